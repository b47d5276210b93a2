import { viewOf } from '../../tables/strings.ts';
import type { Format, Recognition } from '../format.ts';
import { DATAGRAMS } from './capture/datagrams.ts';
import { countRecorded, JSON_LINES } from './capture/json-lines.ts';
import { isPcapHeader, PCAP } from './capture/pcap.ts';
import { isPcapngHeader, PCAPNG } from './capture/pcapng.ts';
import { layoutAt } from './catalogue.ts';
import { PacketDecoder } from './decoder.ts';
import { F1_KINDS, F1_TABLES } from './tables.ts';

/** Enough for the magic numbers of either kind of capture. */
const MAGIC_BYTES = 12;

function recognise(head: Uint8Array): Recognition {
  if (head.length >= MAGIC_BYTES) {
    if (isPcapHeader(viewOf(head), 0)) return { framing: PCAP, score: Number.POSITIVE_INFINITY };
    if (isPcapngHeader(viewOf(head), 0)) return { framing: PCAPNG, score: Number.POSITIVE_INFINITY };
  }
  const first = layoutAt(head, 0, head.length);
  if (first) return { framing: DATAGRAMS, score: Math.floor(head.length / first.bytes) };
  const score = countRecorded(head);
  // Every packet has a NUL, and no text does.
  return { framing: score === 0 && head.includes(0) ? DATAGRAMS : JSON_LINES, score };
}

/** The UDP telemetry of the F1 games. */
export const F1: Format = {
  name: 'f1',
  tables: Object.values(F1_TABLES),
  idColumn: 'car_index',
  kinds: F1_KINDS,
  // About 37,000 rows for each of the four tables that the game sends every frame.
  sliceBytes: 12 * 2 ** 20,
  lookbackBytes: 0,
  framings: [PCAP, PCAPNG, JSON_LINES, DATAGRAMS],
  recognise,
  decoder: (sink, options) => new PacketDecoder(sink, options),
};
