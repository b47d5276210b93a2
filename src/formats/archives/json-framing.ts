/**
 * Finds the records of an archive in JSON. A record is one top-level object: a line, or a document of many lines.
 *
 * A JSON string cannot hold a line ending. So a new record starts at a line that begins with `{`, unless the text
 * before it ends in `,`, `[` or `:`, which makes it a nested object. A truncated document can end in those too, so a
 * line that begins like one of readsb's documents always starts a record.
 */
import type { Framing } from '../format.ts';
import { cutLines, hasBom, isLineEnd, LINES } from '../lines.ts';

/** The longest real traces and snapshots have about half of this. */
export const MAX_DOCUMENT_BYTES = 24 * 2 ** 20;

const OPEN = 123;
const CLOSE = 125;
const SPACE = 32;
const BEFORE_A_VALUE = [...',[:'].map((mark) => mark.charCodeAt(0));

const DOCUMENT_START = /^\{\s*"(?:icao|now)"/;
const START_BYTES = 24;

/** The index after the last byte in `bytes[start..end)` that is no white space. */
function trimmedEnd(bytes: Uint8Array, start: number, end: number): number {
  let at = end;
  while (at > start && bytes[at - 1] <= SPACE) at--;
  return at;
}

/** The start of the line on which the `{` at `open` begins a record, or -1 if it does not. */
function recordAt(bytes: Buffer, start: number, open: number): number {
  const line = open - 3 > start && hasBom(bytes, open - 3) ? open - 3 : open;
  if (!isLineEnd(bytes[line - 1])) return -1;
  const mayBeInner = BEFORE_A_VALUE.includes(bytes[trimmedEnd(bytes, start, line) - 1]);
  return !mayBeInner || DOCUMENT_START.test(bytes.toString('latin1', open, open + START_BYTES)) ? line : -1;
}

const searchable = (bytes: Uint8Array, end: number) => Buffer.from(bytes.buffer, bytes.byteOffset, end);

/** Finds the records of `bytes[start..end)`: `start` and `end` after each `next` that is true. */
export class JsonRecords {
  start = 0;
  end: number;
  /** Whether more bytes could have made the last record longer. */
  isIncomplete = false;
  private readonly bytes: Buffer;
  /**
   * The index of the next LF and the next CR. They are cached, so a file with only one kind is not searched repeatedly.
   */
  private readonly endings = [-1, -1];

  constructor(bytes: Uint8Array, start: number, end: number) {
    this.bytes = searchable(bytes, end);
    this.end = start;
  }

  next(): boolean {
    const { bytes } = this;
    let start = this.end;
    for (let at = start; ; at++) {
      if (at >= bytes.length) return false;
      if (isLineEnd(bytes[at])) start = at + 1;
      else if (at === start && hasBom(bytes, at)) [start, at] = [at + 3, at + 2];
      else if (bytes[at] > SPACE) break;
    }
    this.start = start;
    this.end = this.lineEnd(start);
    this.isIncomplete = this.end === bytes.length;
    if (bytes[start] !== OPEN || bytes[trimmedEnd(bytes, start, this.end) - 1] === CLOSE) return true;
    let next = -1;
    for (let open = bytes.indexOf(OPEN, this.end); open >= 0 && next < 0; open = bytes.indexOf(OPEN, open + 1)) {
      next = recordAt(bytes, start, open);
    }
    this.isIncomplete = next < 0;
    this.end = next < 0 ? bytes.length : next;
    while (isLineEnd(bytes[this.end - 1])) this.end--;
    return true;
  }

  private lineEnd(start: number): number {
    const { bytes, endings } = this;
    for (const [index, ending] of [10, 13].entries()) {
      if (endings[index] < start) endings[index] = (bytes.indexOf(ending, start) + 1 || bytes.length + 1) - 1;
    }
    return Math.min(endings[0], endings[1]);
  }
}

export const JSON_RECORDS: Framing = {
  ...LINES,
  name: 'json-records',
  cut(span) {
    const { bytes, start, end } = span;
    const known = searchable(bytes, end);
    const text = known.subarray(start);
    let last = -1;
    for (let open = text.lastIndexOf(OPEN); open > 0 && last < 0; open = text.lastIndexOf(OPEN, open - 1)) {
      last = recordAt(known, start, start + open);
    }
    let whole = Math.max(start, last);
    for (const records = new JsonRecords(bytes, whole, end); records.next(); whole = records.end) {
      if (records.isIncomplete) return end - whole > MAX_DOCUMENT_BYTES && whole === start ? cutLines(span) : whole;
    }
    return cutLines({ ...span, start: whole });
  },
};
