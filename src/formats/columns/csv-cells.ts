/**
 * Finds the rows and cells of a CSV. CSV libraries cannot be used: they return strings, but not offsets into the bytes.
 */
import { textOf } from '../../tables/strings.ts';
import { MAX_RECORD_BYTES } from '../format.ts';
import { isLineEnd } from '../lines.ts';

const QUOTE = 34;
const SPACE = 32;
const LAST_BOM_BYTE = 0xbf;

export const COMMA = 44;
/** Tab, semicolon, bar and comma. The comma comes last because files with the others have it in their values. */
export const DELIMITERS = [9, 59, 124, COMMA];

/**
 * The index of the line ending that closes the row at `start`, or of the end of one piece of an overlong line.
 * -1 if that takes more bytes than there are up to `end`, unless these are the last.
 *
 * A quoted cell may hold line endings. But a quote that is never properly closed, as a logger leaves when it dies,
 * must not swallow the rows after it: its row ends with its line.
 */
export function rowEnd(bytes: Uint8Array, start: number, end: number, isLast: boolean): number {
  const limit = Math.min(end, start + MAX_RECORD_BYTES);
  const isDecided = isLast || limit - start === MAX_RECORD_BYTES;
  let heedsQuotes = true;
  for (let at = start; at < limit; at++) {
    const byte = bytes[at];
    if (byte > QUOTE) continue;
    if (isLineEnd(byte)) return at;
    if (byte !== QUOTE || !heedsQuotes || !startsCell(bytes, start, at)) continue;
    const close = closingQuote(bytes, at, limit);
    const after = skipSpaces(bytes, close + 1, limit);
    if (after >= limit && !isDecided) return -1;
    heedsQuotes = close < limit && (after === limit || isLineEnd(bytes[after]) || DELIMITERS.includes(bytes[after]));
    if (heedsQuotes) at = close;
  }
  return isDecided ? limit : -1;
}

function startsCell(bytes: Uint8Array, start: number, quote: number): boolean {
  let at = quote;
  while (at > start && bytes[at - 1] === SPACE) at--;
  return at === start || DELIMITERS.includes(bytes[at - 1]) || (at === start + 3 && bytes[at - 1] === LAST_BOM_BYTE);
}

/** The index of the quote that closes the one at `open`, or `limit`. Two quotes stand for one. */
function closingQuote(bytes: Uint8Array, open: number, limit: number): number {
  for (let at = open + 1; at < limit; at++) {
    if (bytes[at] !== QUOTE) continue;
    if (at + 1 === limit || bytes[at + 1] !== QUOTE) return at;
    at++;
  }
  return limit;
}

function skipSpaces(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] === SPACE) at++;
  return at;
}

/** The cells of one row, without their quotes and the spaces around them. */
export class Cells {
  count = 0;
  /** False if a quote is left open, or is followed by more than a delimiter. */
  isValid = true;
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly quoted: boolean[] = [];

  split(bytes: Uint8Array, start: number, end: number, delimiter: number): this {
    this.count = 0;
    this.isValid = true;
    for (let at = start; at <= end; at++) {
      let first = skipSpaces(bytes, at, end);
      let last: number;
      const isQuoted = first < end && bytes[first] === QUOTE;
      if (isQuoted) {
        last = closingQuote(bytes, first++, end);
        at = skipSpaces(bytes, last + 1, end);
        if (last === end || (at < end && bytes[at] !== delimiter)) this.isValid = false;
      } else {
        at = first;
        while (at < end && bytes[at] !== delimiter) at++;
        last = at;
        while (last > first && bytes[last - 1] === SPACE) last--;
      }
      this.starts[this.count] = first;
      this.ends[this.count] = last;
      this.quoted[this.count++] = isQuoted;
    }
    return this;
  }

  get isBlank(): boolean {
    for (let i = 0; i < this.count; i++) if (this.starts[i] < this.ends[i]) return false;
    return true;
  }

  texts(bytes: Uint8Array): string[] {
    return Array.from({ length: this.count }, (_, i) =>
      textOf(bytes, this.starts[i], this.ends[i]).replaceAll('""', '"').trim(),
    );
  }
}

/** A quoted cell's bytes with its doubled quotes made single, or undefined if it has none. */
export function unescaped(bytes: Uint8Array, start: number, end: number): Uint8Array | undefined {
  let at = start;
  while (at < end && bytes[at] !== QUOTE) at++;
  if (at === end) return undefined;
  let quotes = 0;
  return bytes.subarray(start, end).filter((byte) => byte !== QUOTE || quotes++ % 2 === 0);
}
