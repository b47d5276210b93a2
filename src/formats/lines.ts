/** Lines of text: LF, CR and any mixture end one, and blank ones are no records. */
import { viewOf } from '../tables/strings.ts';
import { type Framing, MAX_RECORD_BYTES, type Span } from './format.ts';
import type { Sink } from './sink.ts';

const LF = 10;
const CR = 13;
const SPACE = 32;
const TAB = 9;

export const isLineEnd = (byte: number): boolean => byte === LF || byte === CR;

/** The index after the last line ending in `span`, or after the last whole piece of an overlong line. */
export function cutLines({ bytes, start, end }: Span): number {
  let at = end;
  while (at > start && !isLineEnd(bytes[at - 1])) at--;
  return end - ((end - at) % MAX_RECORD_BYTES);
}

export const LINES: Framing = {
  name: 'lines',
  cut: cutLines,
  read: ({ bytes, start, end, base }, _state, decoder) => decoder.decode(bytes, start, end, base, true),
};

/** Steps through the lines of some bytes: `reset`, then `start` and `end` after each `next` that is true. */
export class LineReader {
  start = 0;
  end = 0;
  private readonly sink: Sink;
  private readonly beforeOverlong: ((offset: number) => void) | undefined;
  private bytes: Uint8Array = new Uint8Array(0);
  private view = viewOf(this.bytes);
  private base = 0;
  private limit = 0;

  /** Overlong lines go to `sink` as rejects. `beforeOverlong` is told the input offset of each first. */
  constructor(sink: Sink, beforeOverlong?: (offset: number) => void) {
    this.sink = sink;
    this.beforeOverlong = beforeOverlong;
  }

  reset(bytes: Uint8Array, start: number, end: number, base: number): void {
    if (bytes !== this.bytes) this.view = viewOf(bytes);
    this.bytes = bytes;
    this.base = base;
    this.end = start;
    this.limit = end;
  }

  next(): boolean {
    const { bytes, limit } = this;
    let at = this.end;
    for (;;) {
      while (at < limit && isLineEnd(bytes[at])) at++;
      if (at >= limit) return false;
      const end = this.lineEnd(at, Math.min(limit, at + MAX_RECORD_BYTES));
      if (end - at === MAX_RECORD_BYTES) {
        this.beforeOverlong?.(this.base + at);
        this.sink.begin(this.base + at, Number.NaN);
        this.sink.reject('line_too_long', bytes, at, end, true);
      } else {
        // A byte order mark can start any line, since files get concatenated.
        if (bytes[at] === 0xef && at + 3 <= end && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) at += 3;
        if (!isBlank(bytes, at, end)) {
          this.start = at;
          this.end = end;
          return true;
        }
      }
      at = end;
    }
  }

  private lineEnd(start: number, limit: number): number {
    const { bytes, view } = this;
    let at = start;
    while (at < limit) {
      // Skip four bytes at a time while none is below 14, as LF and CR are.
      for (; at + 4 <= limit; at += 4) {
        const word = view.getInt32(at, true);
        if (((word - 0x0e0e0e0e) & ~word & 0x80808080) !== 0) break;
      }
      for (const stop = Math.min(at + 4, limit); at < stop; at++) if (isLineEnd(bytes[at])) return at;
    }
    return limit;
  }
}

export function isBlank(bytes: Uint8Array, start: number, end: number): boolean {
  for (let i = start; i < end; i++) if (bytes[i] !== SPACE && bytes[i] !== TAB) return false;
  return true;
}
