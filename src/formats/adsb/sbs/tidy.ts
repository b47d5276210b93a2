/** Undoes what a spreadsheet or a CSV library does to a line: other separators, quotes, spaces, decimal commas. */
import { textOf } from '../../../tables/strings.ts';
import { isDigit } from '../../time-text.ts';
import { COMMA, DOT, QUOTE, SEMICOLON, SPACE, TAB } from '../characters.ts';

/** The separator of a tidied line. It is a line feed, which no field can hold. */
export const TIDY_SEPARATOR = 10;

/** An SBS-1 line has about 100 bytes, and 200 with every field quoted. */
export const LONGEST_UNTIDY_LINE = 1024;

const BAR = 124;
/** The shortest records, AIR and CLK, have ten fields. */
const MIN_SEPARATORS = 9;

function separatorOf(bytes: Uint8Array, start: number, end: number): number {
  let others = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if ((byte === SEMICOLON || byte === TAB || byte === BAR) && ++others === MIN_SEPARATORS) return byte;
  }
  return COMMA;
}

const N = 78;

/** What R, pandas and databases write for an empty cell. */
const isNoValue = (bytes: Uint8Array, start: number, end: number): boolean =>
  end - start <= 4 && (bytes[start] & ~32) === N && /^(?:NA|N\/A|NaN|NULL)$/i.test(textOf(bytes, start, end));

/** Writes the bare fields of `bytes[start..end)` to `out`, and returns their length. */
export function tidy(bytes: Uint8Array, start: number, end: number, out: Uint8Array): number {
  const separator = separatorOf(bytes, start, end);
  let length = 0;
  let field = 0;
  let quoted = false;
  for (let at = start; at <= end; at++) {
    const byte = bytes[at];
    if (at === end || (byte === separator && !quoted)) {
      while (length > field && out[length - 1] <= SPACE) length--;
      if (isNoValue(out, field, length)) length = field;
      out[length++] = TIDY_SEPARATOR;
      field = length;
    } else if (byte === QUOTE && (quoted || length === field)) {
      if (quoted && at + 1 < end && bytes[at + 1] === QUOTE) out[length++] = bytes[at++];
      else quoted = !quoted;
    } else if (byte === COMMA && separator !== COMMA && length > field && isDigit(out[length - 1])) {
      out[length++] = DOT;
    } else if (byte > SPACE || length > field) {
      out[length++] = byte;
    }
  }
  return length - 1;
}
