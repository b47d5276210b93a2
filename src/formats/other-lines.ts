import { textOf } from '../tables/strings.ts';
import type { Reason } from './rejects.ts';

/** Enough of a line to tell what it is. */
const HEAD_BYTES = 512;

const DOS_END_OF_FILE = '\x1a';
const EMPTY_ROW = /^[\s,;"]*$/;
/** Excel's separator hint, or the numbers that pandas gives to unnamed columns. */
const UNNAMED_COLUMNS = /^"?sep=.|^[",;\t]*0[",;\t]+1(?:[",;\t]+\d\d?)*"?$/;
const COLUMN_NAME = /type|kind|hex|icao|time|message|msg|frame|nmea|sentence/i;
const SEPARATOR = /[,;\t]/;
const VALUE = /\d{3}|[,;\t]"?\d/;

/**
 * Whether text that was decoded as UTF-8 is really UTF-16: ASCII characters alternate with zeros, after an optional
 * BOM.
 */
export const isUtf16 = (text: string): boolean => /^\ufffd{0,2}\0?(?:[\t\n\r -~]\0){4}/.test(text);

/** The reason for rejecting a line that holds no record: a comment, an empty row, a header, or else `unrecognised`. */
export function classifyLine(bytes: Uint8Array, start: number, end: number): Reason {
  const line = textOf(bytes, start, Math.min(end, start + HEAD_BYTES)).trim();
  if (line.startsWith('#') || line === DOS_END_OF_FILE) return 'comment';
  if (EMPTY_ROW.test(line)) return 'empty_row';
  const isNames = COLUMN_NAME.test(line) && SEPARATOR.test(line) && !VALUE.test(line);
  return isNames || UNNAMED_COLUMNS.test(line) ? 'header' : 'unrecognised';
}
