/**
 * Records as a dataset kept them, each with the time, station and offset that it was given. A header of 32 bytes
 * (little-endian) comes first, then the station, then the record.
 *
 *   0 size of it all, 4    8 offset, float64    24 length of the station, 4    29 reason, 1
 *   4 origin, 4           16 time, float64      28 flags, 1
 */
import { textOf, utf8, viewOf } from '../tables/strings.ts';
import { type Decoder, type Framing, inBatch, type Span } from './format.ts';
import { REASON_LABELS, type Reason } from './rejects.ts';
import type { Sink } from './sink.ts';

export const KEPT_HEADER_BYTES = 32;
export const AT = { origin: 4, offset: 8, time: 16, sourceLength: 24, flags: 28, reason: 29 } as const;

export const IS_LINE = 1;
/** The bytes are not a record but its wrapping, such as a captured frame or a row of a CSV. They are rejected again. */
export const IS_WRAPPING = 2;
/** The record's offset does not show its order in the input, so its time is used for ordering. */
export const BY_TIME = 4;
/** The time was stamped by a recorder, and is not the one that the record itself carries. */
export const IS_STAMPED = 8;

/** A cursor over a stream of kept records. */
export class KeptRecord {
  bytes: Uint8Array = new Uint8Array(0);
  view = viewOf(this.bytes);
  at = 0;
  end = 0;

  /** Puts the cursor before the record at `start`, so that `next` reads that record. */
  reset(bytes: Uint8Array, start = 0): this {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.at = this.end = start;
    return this;
  }

  /** Moves to the next record. Returns false if no whole record lies before `limit`. */
  next(limit = this.bytes.length): boolean {
    if (this.end + KEPT_HEADER_BYTES > limit) return false;
    const size = this.view.getUint32(this.end, true);
    const least = KEPT_HEADER_BYTES + this.view.getUint32(this.end + AT.sourceLength, true);
    if (size < least || this.end + size > limit) return false;
    this.at = this.end;
    this.end += size;
    return true;
  }

  get origin(): number {
    return this.view.getUint32(this.at + AT.origin, true);
  }

  get offset(): number {
    return this.view.getFloat64(this.at + AT.offset, true);
  }

  /** In microseconds, or NaN. */
  get time(): number {
    return this.view.getFloat64(this.at + AT.time, true);
  }

  get flags(): number {
    return this.bytes[this.at + AT.flags];
  }

  /** Where the station ends, and the record itself starts. */
  get start(): number {
    return this.at + KEPT_HEADER_BYTES + this.view.getUint32(this.at + AT.sourceLength, true);
  }
}

const MAGIC = 'Wakeline kept records';
/**
 * An input is identified by this many of its first bytes. The title fills them all, so the records do not affect that.
 */
const TITLE_BYTES = 4096;

/** The title that a stream of kept records starts with. `id` distinguishes this stream from any other. */
export function keptTitle(format: string, id: string): Uint8Array {
  const title = new Uint8Array(TITLE_BYTES);
  title.set(utf8(`${MAGIC} ${format} ${id}`).subarray(0, TITLE_BYTES));
  return title;
}

/** The format that a stream of kept records names, if these are the first bytes of one. */
export function keptFormat(head: Uint8Array): string | undefined {
  const words = textOf(head, 0, Math.min(64, head.length));
  const isKept = words.startsWith(`${MAGIC} `) && head[TITLE_BYTES - 1] === 0;
  return isKept ? words.slice(MAGIC.length).split(' ')[1] : undefined;
}

const recordsOf = ({ bytes, start, base }: Span) => new KeptRecord().reset(bytes, Math.max(start, TITLE_BYTES - base));

function readAll(span: Span, decoder: Decoder, sink: Sink): void {
  const { bytes, end } = span;
  const { defaultTime, defaultSource } = sink;
  const record = recordsOf(span);
  let source: Uint8Array = new Uint8Array(0);
  const rejectDamage = (reason: Reason, from: number, to: number) => {
    sink.defaultTime = defaultTime;
    sink.begin(span.base + from, Number.NaN);
    sink.reject(reason, bytes, from, to, false);
  };
  while (record.next(end)) {
    const { start, offset, time, flags } = record;
    if (!Number.isSafeInteger(offset) || !(Number.isSafeInteger(time) || Number.isNaN(time))) {
      rejectDamage('malformed', record.at, record.end);
      continue;
    }
    const at = record.at + KEPT_HEADER_BYTES;
    if (start - at !== source.length || source.some((byte, i) => byte !== bytes[at + i])) {
      source = bytes.subarray(at, start);
      sink.defaultSource = source.length > 0 ? textOf(source) : defaultSource;
    }
    sink.defaultTime = time;
    sink.isTimeStamped = (flags & IS_STAMPED) !== 0;
    const isLine = (flags & IS_LINE) !== 0;
    if (flags & IS_WRAPPING) {
      sink.begin(offset, Number.NaN);
      sink.reject(REASON_LABELS[bytes[record.at + AT.reason]] ?? 'malformed', bytes, start, record.end, isLine);
    } else {
      decoder.decode(bytes, start, record.end, offset - start, isLine);
    }
  }
  Object.assign(sink, { defaultTime, defaultSource, isTimeStamped: false });
  if (record.end < end) rejectDamage('truncated', record.end, end);
}

/** A lookback takes at most this many times `distance` bytes of the stream, even if the stored offsets are wrong. */
const MAX_STRETCH = 8;

export const KEPT: Framing = {
  name: 'kept',

  cut(span) {
    const record = recordsOf(span);
    while (record.next(span.end));
    return record.end <= span.end ? record.end : span.start;
  },

  read(span, _state, decoder, sink) {
    inBatch(decoder, () => readAll(span, decoder, sink));
  },

  // A decoder measures its lookback in offsets of the original input, so this goes by the stored offsets.
  rewind(span, distance) {
    const last = recordsOf(span);
    while (last.next(span.end));
    let found = span.start;
    for (const record = recordsOf(span); record.next(span.end); ) {
      if (record.offset <= last.offset - distance || record.at <= span.end - MAX_STRETCH * distance) found = record.at;
    }
    return found;
  },
};
