/** Splits text into lines. LF, CR and any mixture of them end a line. Blank lines are skipped. */
import { viewOf } from '../tables/strings.ts';
import { bytesBelow } from '../tables/words.ts';
import { type Framing, MAX_RECORD_BYTES, type Span } from './format.ts';
import type { Sink } from './sink.ts';

const LF = 10;
const CR = 13;
const SPACE = 32;
const TAB = 9;

export const isLineEnd = (byte: number): boolean => byte === LF || byte === CR;

/** Whether UTF-8's byte order mark starts at this index. */
export const hasBom = (bytes: Uint8Array, at: number): boolean =>
  bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf;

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

  /** Returns where the next line starts without reading it, or the limit if there is none. */
  peek(): number {
    const { bytes, limit } = this;
    let at = this.end;
    while (at < limit && isLineEnd(bytes[at])) at++;
    return at;
  }

  next(): boolean {
    const { bytes, limit } = this;
    for (;;) {
      let at = this.peek();
      if (at >= limit) return false;
      const end = this.lineEnd(at, Math.min(limit, at + MAX_RECORD_BYTES));
      if (end - at === MAX_RECORD_BYTES) {
        this.beforeOverlong?.(this.base + at);
        this.sink.begin(this.base + at, Number.NaN);
        this.sink.reject('line_too_long', bytes, at, end, true);
      } else {
        // A byte order mark can start any line, since files get concatenated.
        if (hasBom(bytes, at) && at + 3 <= end) at += 3;
        if (!isBlank(bytes, at, end)) {
          this.start = at;
          this.end = end;
          return true;
        }
      }
      this.end = end;
    }
  }

  private lineEnd(start: number, limit: number): number {
    const { bytes, view } = this;
    let at = start;
    while (at < limit) {
      // Skip four bytes at a time while none is below 14, as LF and CR are.
      while (at + 4 <= limit && bytesBelow(view.getInt32(at, true), CR + 1) === 0) at += 4;
      for (const stop = Math.min(at + 4, limit); at < stop; at++) if (isLineEnd(bytes[at])) return at;
    }
    return limit;
  }
}

export function isBlank(bytes: Uint8Array, start: number, end: number): boolean {
  for (let i = start; i < end; i++) if (bytes[i] !== SPACE && bytes[i] !== TAB) return false;
  return true;
}
