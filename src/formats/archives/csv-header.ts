/** Finds the headers of an archive in CSV. Files that were joined have several, and their columns may differ. */
import { utf8 } from '../../tables/strings.ts';
import { Cells, DELIMITERS } from '../columns/csv-cells.ts';
import { isLineEnd } from '../lines.ts';
import { plainName } from './fields.ts';
import type { CsvSource } from './source.ts';

export interface CsvHeader {
  readonly delimiter: number;
  readonly names: readonly string[];
}

/** The longest known header, Spire's, has 2 KB. */
export const MAX_HEADER_BYTES = 16 * 2 ** 10;

/** Parses a line as a header of this source, and lists the required columns that it lacks. */
export function asHeader(line: string, { required }: CsvSource): CsvHeader & { readonly lacking: string[] } {
  const bytes = utf8(line.replace(/^\ufeff/, ''));
  const splits = DELIMITERS.map((delimiter) => {
    const cells = new Cells().split(bytes, 0, bytes.length, delimiter);
    // Quoted names come apart at any delimiter, but only the right one gives valid cells.
    const names = cells.isValid ? cells.texts(bytes) : [];
    const present = new Set(names.map(plainName));
    const lacking = required.filter((key) => !key.split('|').some((name) => present.has(plainName(name))));
    return { delimiter, names, lacking: lacking.map((key) => key.split('|')[0]) };
  });
  return splits.reduce((best, other) => (other.lacking.length < best.lacking.length ? other : best));
}

/** The text of each header in `bytes[start..end)`, and where it starts. */
export function headersIn(bytes: Uint8Array, start: number, end: number, source: CsvSource) {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset + start, end - start);
  // Search for the first required name without its first letter. Two searches then find `mmsi`, `Mmsi` and `MMSI`.
  const mark = source.required[0].slice(1);
  const found: { at: number; line: string }[] = [];
  for (const sought of [mark.toLowerCase(), mark.toUpperCase()]) {
    for (let to = text.indexOf(sought); to >= 0; to = text.indexOf(sought, to)) {
      let from = to;
      while (from > 0 && !isLineEnd(text[from - 1])) from--;
      while (to < text.length && !isLineEnd(text[to])) to++;
      const line = to - from <= MAX_HEADER_BYTES ? text.toString('utf8', from, to) : '';
      if (isHeader(line, source)) found.push({ at: from, line });
    }
  }
  return found.sort((a, b) => a.at - b.at);
}

/**
 * Whether a line is a header. It may be another source's, and lack some of this source's columns. A line with five
 * digits in a row is data, and is ruled out without being split.
 */
export function isHeader(line: string, source: CsvSource): boolean {
  if (/\d{5}/.test(line)) return false;
  const { names, lacking } = asHeader(line, source);
  return names.length >= source.required.length && !lacking.includes(source.required[0]);
}
