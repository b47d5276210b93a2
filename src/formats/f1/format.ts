import type { Format, Recognition } from '../format.ts';
import { captureFramings } from '../pcap/framing.ts';
import { PacketDecoder } from './decoder.ts';
import { DATAGRAMS, PREFIXED, recogniseDatagrams } from './framings/datagrams.ts';
import { countRecorded, F1_JSON_LINES } from './framings/json-lines.ts';
import { RECORDINGS, recordingOf } from './framings/recordings.ts';
import { GAME_FEED } from './framings/udp.ts';
import { F1_KINDS, F1_TABLES } from './tables.ts';

function recognise(head: Uint8Array): Recognition {
  const recording = recordingOf(head);
  if (recording) return { framing: recording, score: Number.POSITIVE_INFINITY };
  // Every packet has a NUL, and no text does.
  const datagrams = head.includes(0) ? recogniseDatagrams(head) : undefined;
  if (datagrams?.score) return datagrams;
  const score = countRecorded(head);
  return datagrams && score === 0 ? datagrams : { framing: F1_JSON_LINES, score };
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
  framings: [...captureFramings(GAME_FEED), ...RECORDINGS, ...PREFIXED.values(), F1_JSON_LINES, DATAGRAMS],
  udp: GAME_FEED,
  recognise,
  decoder: (sink, options) => new PacketDecoder(sink, options),
};
