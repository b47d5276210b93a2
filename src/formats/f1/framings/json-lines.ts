/** Recordings with a line a datagram: `{"time": …, "message": {"type": "Buffer", "data": [231, 7, …]}}`. */
import { textOf, utf8 } from '../../../tables/strings.ts';
import { Zone } from '../../clock.ts';
import type { Framing } from '../../format.ts';
import { cutLines, LineReader } from '../../lines.ts';
import { DateTimeReader, readEpoch } from '../../time-text.ts';

interface Recorded {
  readonly time?: unknown;
  readonly message?: { readonly data?: unknown } | null;
}

const isByte = (value: unknown): boolean => typeof value === 'number' && value === (value & 255);

function parse(line: string): Recorded | undefined {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return undefined;
  }
}

/** A date with a time, or a Unix time in any unit. NaN if it is neither. */
function readTime(time: unknown, dates: DateTimeReader): number {
  if (typeof time !== 'string' && typeof time !== 'number') return Number.NaN;
  const bytes = utf8(String(time).trim());
  const date = dates.read(bytes, 0, bytes.length);
  return Number.isNaN(date) || dates.end < bytes.length ? readEpoch(bytes, 0, bytes.length) : date;
}

/** How many lines seem to hold a packet, whose second byte is the high byte of its year. */
export const countRecorded = (head: Uint8Array): number =>
  textOf(head).match(/"message"\s*:\s*\{[^{[]{0,40}"data"\s*:\s*\[\s*\d+\s*,\s*7\s*,/g)?.length ?? 0;

export const F1_JSON_LINES: Framing = {
  name: 'f1-json-lines',
  packets: 'wrapped',
  cut: cutLines,

  read({ bytes, start, end, base }, _state, decoder, sink, options) {
    const dates = new DateTimeReader(new Zone(options.timezone));
    const lines = new LineReader(sink);
    const { defaultTime } = sink;
    lines.reset(bytes, start, end, base);
    while (lines.next()) {
      const recorded = parse(textOf(bytes, lines.start, lines.end));
      const data = recorded?.message?.data;
      const time = readTime(recorded?.time, dates);
      if (Array.isArray(data) && data.every(isByte)) {
        if (!Number.isNaN(time)) sink.defaultTime = time;
        else if ((recorded?.time ?? null) !== null) sink.warn('unreadable_time');
        decoder.decode(new Uint8Array(data), 0, data.length, base + lines.start, false);
        sink.defaultTime = defaultTime;
      } else {
        sink.begin(base + lines.start, time);
        sink.reject(recorded && data === undefined ? 'unrecognised' : 'malformed', bytes, lines.start, lines.end, true);
      }
    }
  },
};
