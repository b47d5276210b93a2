/** Parses lists of MMSIs and ICAO addresses. One list serves every format, and each uses the entries that fit it. */
import { WakelineError } from '../errors.ts';

/** Spreadsheets and pandas turn an MMSI into `244660000.0`, and readsb marks a non-ICAO address with `~`. */
const ID = /^(?:(\d{1,9})(?:[.,]0+)?|(?:0x|~)?([\da-f]{1,6}))$/i;

/** An id in its canonical form, in upper case and without leading zeros. Undefined if the text is not an id. */
export function spellId(text: string): string | undefined {
  const [, decimal, hex] = ID.exec(text.trim()) ?? [];
  return (decimal ?? hex)?.toUpperCase().replace(/^0+(?=.)/, '');
}

const ID_HEADING = /^(?:.*[\s_])?(?:mmsi|icao|icao24|hex|hex_?ident|car_index)s?(?:[\s_](?:number|address|code|id))?$/i;
const CELL = /\s*(?:"((?:[^"]|"")*)"|([^\0]*?))\s*(?:\0|$)/gy;

function cellsOf(line: string, separator: RegExp): string[] {
  const parted = line.replace(/"[^"]*"|[^"]+/g, (part) => (part[0] === '"' ? part : part.replace(separator, '\0')));
  return [...parted.matchAll(CELL)].map(([, quoted, bare]) => (quoted ?? bare).trim().replace(/^'|'$/g, ''));
}

/** If this line is a header with a column of ids, returns that column's index and the separator of the cells. */
function headingOf(line: string): { separator: RegExp; column: number } | undefined {
  for (const separator of [/\t/g, /;/g, /,/g, /\|/g]) {
    if (line.search(separator) < 0) continue;
    const column = cellsOf(line, separator).findIndex((cell) => ID_HEADING.test(cell));
    if (column >= 0) return { separator, column };
  }
  return undefined;
}

/**
 * The ids in a file: a plain list, or the `mmsi` or `icao` column of a CSV. Titles above the ids, blank lines and `#`
 * comments are skipped. Anything else is an error, because a missed id would silently lose its rows.
 */
export function parseIdFile(bytes: Uint8Array, name: string): string[] {
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0')) throw new WakelineError('usage', `${name} is binary, or UTF-16 text. Save it as UTF-8.`);
  const lines = text.split(/\r\n?|\n/);
  const ids: string[] = [];
  let heading: ReturnType<typeof headingOf>;
  let titleColumns = 0;
  const refuse = (cause: string) =>
    new WakelineError('usage', `${cause}. Give one id a line, or a CSV with a column named mmsi or icao.`);
  for (const [index, line] of lines.entries()) {
    if (/^\s*#/.test(line)) continue;
    const found = ids.length === 0 && !heading ? headingOf(line) : undefined;
    heading ??= found;
    const cells = heading
      ? [cellsOf(line, heading.separator)[heading.column]]
      : cellsOf(line.replace(/\s#.*/, ''), /[\s,;[\]]+/g);
    const filled = cells.filter(Boolean);
    const invalid = filled.find((cell) => spellId(cell) === undefined);
    if (invalid === undefined) {
      if (!heading && filled.length > 1 && filled.length === titleColumns) {
        throw refuse(`${name} has ${titleColumns} columns, and no heading says which holds the ids`);
      }
      for (const cell of filled) ids.push(spellId(cell) ?? cell);
    } else if (!found && (heading || ids.length > 0 || filled.some(resemblesId))) {
      throw refuse(`Line ${index + 1} of ${name} has "${invalid.slice(0, 40)}", which is no MMSI or ICAO address`);
    } else titleColumns = line.split(/[\t;,|]/).length;
  }
  if (ids.length === 0) throw refuse(`${name} holds no MMSI or ICAO address`);
  return ids;
}

/** Whether a cell looks like a mistyped id. That tells a bad first line from a title, which may contain a year. */
const resemblesId = (cell: string): boolean =>
  /^(?:[\da-f]{6}|\w*\d{5}\w*|\w?\d\w\d\w{2,3}|\d[.,]\d+e\+\d+)$/i.test(cell);
