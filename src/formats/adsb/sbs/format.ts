import { textOf } from '../../../tables/strings.ts';
import type { Format, Framing, Span } from '../../format.ts';
import { cutLines, LineReader } from '../../lines.ts';
import { captureFramings } from '../../pcap/framing.ts';
import { lineStream, streamFeed } from '../../pcap/streams.ts';
import { Sink } from '../../sink.ts';
import { SbsClock } from './clock.ts';
import { SbsDecoder } from './decoder.ts';
import { SbsLine } from './line.ts';
import { ADSB_MESSAGES, KINDS } from './table.ts';

/** Enough bytes for a few lines. */
const TAIL_BYTES = 1024;

/** The clock after the lines of `span`. */
function clockAfter({ bytes, start, end, base }: Span, previous: unknown, timezone: string): SbsClock {
  const clock = new SbsClock(timezone);
  const line = new SbsLine();
  const lines = new LineReader(new Sink('sbs'));
  if (typeof previous === 'number') clock.previous = previous;
  lines.reset(bytes, start, end, base);
  while (lines.next()) if (line.read(bytes, lines.start, lines.end) === undefined) clock.read(line);
  return clock;
}

/**
 * Lines, with the last line's time as the state. The hour that repeats when summer time ends can be longer than any
 * lookback.
 */
const SBS_LINES: Framing = {
  name: 'sbs_lines',

  cut(span, state, { timezone }) {
    const end = cutLines(span);
    if (timezone === undefined || end === span.start) return end;
    // A line outside a repeated hour does not depend on earlier lines, so reading the last few is nearly always enough.
    const start = cutLines({ ...span, end: Math.max(span.start, end - TAIL_BYTES) });
    const tail = clockAfter({ ...span, start, end }, undefined, timezone);
    const { previous } = tail.settled ? tail : clockAfter({ ...span, end }, state.previous, timezone);
    if (!Number.isNaN(previous)) state.previous = previous;
    return end;
  },

  read({ bytes, start, end, base }, { previous }, decoder) {
    if (decoder instanceof SbsDecoder) decoder.clock.previous = typeof previous === 'number' ? previous : Number.NaN;
    decoder.decode(bytes, start, end, base, true);
  },
};

/** A kind, a transmission type, two ids and an address, however they are separated and quoted. */
const RECORD =
  /\b(?:MSG|MLAT|AIR|ID|STA|SEL|CLK)(?:[" ]{0,3}[,;\t|][" ]{0,3}[-\d.]{0,12}){3}[" ]{0,3}[,;\t|][" ]{0,3}[~@]?[\dA-F]{0,7}[" ]{0,3}[,;\t|]/gi;

const countRecords = (head: Uint8Array): number => textOf(head).match(RECORD)?.length ?? 0;

const FEED = streamFeed(
  lineStream({
    recognises: (text) => countRecords(text) > 0,
    startsAnew: (datagram) => /^(?:MSG|MLAT|AIR|ID|STA|SEL|CLK),\d?,\d*,\d*,~?[\dA-F]{6},/i.test(datagram),
    // All 22 fields. If the last is empty, its value may be in the next datagram.
    whole: /^MSG(?:,[^,]*){20},-?\d$/,
  }),
);

/** SBS-1 (BaseStation) lines, as dump1090 writes them on port 30003. */
export const SBS: Format = {
  name: 'sbs',
  tables: [ADSB_MESSAGES],
  singleTable: ADSB_MESSAGES,
  idColumn: 'icao',
  kindColumn: 'kind',
  kinds: KINDS.map((name, value) => ({ names: [name, name.replace('msg_', '')], value })),
  sliceBytes: 16 * 2 ** 20,
  lookbackBytes: 0,
  framings: [...captureFramings(FEED), SBS_LINES],
  udp: FEED,
  recognise: (head) => ({ framing: SBS_LINES, score: countRecords(head) }),
  decoder: (sink, options) => new SbsDecoder(sink, options),
};
