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
/** Not a record but what lay around one, such as a captured frame or a row of a CSV. It stays a reject. */
export const IS_WRAPPING = 2;
/** Its offset does not give its place, so its time does. */
export const BY_TIME = 4;
/** Its time is not the one that the record itself carries. */
export const IS_STAMPED = 8;

/** Looks at one kept record after another. */
export class KeptRecord {
  bytes: Uint8Array = new Uint8Array(0);
  view = viewOf(this.bytes);
  at = 0;
  end = 0;

  /** Stands before the record at `start`. */
  reset(bytes: Uint8Array, start = 0): this {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.at = this.end = start;
    return this;
  }

  /** Moves on, if a whole record lies before `limit`. */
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
/** As much as an input is known by, so that its records play no part in that. */
const TITLE_BYTES = 4096;

/** What a stream of kept records starts with. `id` tells it from any other. */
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

/** No lookback is longer than this many times its distance, whatever the offsets say. */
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

  // Decoders measure their memory in the offsets of the first input.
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
