/**
 * The files of two recorders. A record is a time in nanoseconds (8), a length and the datagram. All is little-endian.
 *
 *            file header                                        time                        length
 *   .f1raw   "F1RAW\0", version (2)                             since the recording began   2
 *   .f1tr    "F1TR", version (2), when made (8), spare (32)     since 1970                  4
 */
import { utf8, viewOf } from '../../../tables/strings.ts';
import { dateMicros } from '../../clock.ts';
import { type Container, cutBlocks, readBlocks } from '../../container.ts';
import { type Framing, inBatch } from '../../format.ts';
import { startTimeOf } from '../../time-text.ts';
import { IDENTITY_BYTES } from '../catalogue.ts';
import { hasYear, packetBytes } from './datagrams.ts';

interface Recorder {
  readonly name: string;
  /** With the version, which is 1. */
  readonly magic: Uint8Array;
  readonly fileHeaderBytes: number;
  readonly lengthBytes: 2 | 4;
  readonly isUnixTime: boolean;
}

const RECORDERS: readonly Recorder[] = [
  { name: 'f1raw', magic: utf8('F1RAW\0\x01\0'), fileHeaderBytes: 8, lengthBytes: 2, isUnixTime: false },
  { name: 'f1tr', magic: utf8('F1TR\x01\0'), fileHeaderBytes: 46, lengthBytes: 4, isUnixTime: true },
];

/** How many file headers have passed, since recordings get concatenated. */
type State = { files?: number };

const TIME_BYTES = 8;
/** Every packet fits one Ethernet frame. */
const MAX_PACKET_BYTES = 1500;
const LAST_TIME = dateMicros(2254, 12, 31);

const hasMagic = ({ magic }: Recorder, view: DataView, at: number): boolean =>
  magic.every((byte, i) => view.getUint8(at + i) === byte);

function containerOf(recorder: Recorder): Container<State> {
  const { magic, fileHeaderBytes, lengthBytes } = recorder;
  const prefixBytes = TIME_BYTES + lengthBytes;
  const peekBytes = prefixBytes + IDENTITY_BYTES;
  const lengthAt = (view: DataView, at: number): number =>
    lengthBytes === 2 ? view.getUint16(at + TIME_BYTES, true) : view.getUint32(at + TIME_BYTES, true);
  return {
    headerBytes: magic.length,
    peekBytes,
    size(view, at, _state, end) {
      if (hasMagic(recorder, view, at)) return fileHeaderBytes;
      if (at + peekBytes > end) return peekBytes;
      const length = lengthAt(view, at);
      // A packet of a year or a type that is not known is still a record, for the decoder to name its fault.
      const expected = packetBytes(view, at + prefixBytes) || Math.min(MAX_PACKET_BYTES, length);
      return length === expected && length >= IDENTITY_BYTES && hasYear(view, at + prefixBytes)
        ? prefixBytes + length
        : 0;
    },
    resumes: (view, at) =>
      hasMagic(recorder, view, at) ||
      (lengthAt(view, at) > 0 && lengthAt(view, at) === packetBytes(view, at + prefixBytes)),
    enter(view, at, _size, state) {
      if (hasMagic(recorder, view, at)) state.files = (state.files ?? 0) + 1;
    },
  };
}

function framingOf(recorder: Recorder): Framing {
  const { name, lengthBytes, isUnixTime } = recorder;
  const container = containerOf(recorder);
  return {
    name,
    packets: 'wrapped',
    cut: (span, state) => cutBlocks(container, span, state),
    read(span, state, decoder, sink, options) {
      const origin = isUnixTime ? 0 : startTimeOf(options);
      const readRecord = (view: DataView, at: number, size: number) => {
        if (hasMagic(recorder, view, at)) return;
        const time = origin + Number(view.getBigUint64(at, true) / 1000n);
        // A start time is that of the first recording. Each later one counts from 0 again.
        if (time > 0 && time < LAST_TIME && (isUnixTime || state.files === 1)) sink.defaultTime = time;
        decoder.decode(span.bytes, at + TIME_BYTES + lengthBytes, at + size, span.base, false);
      };
      inBatch(decoder, () => readBlocks(container, span, state, sink, readRecord));
    },
  };
}

export const RECORDINGS: readonly Framing[] = RECORDERS.map(framingOf);

/** The framing of a recording that starts with these bytes, if any does. */
export const recordingOf = (head: Uint8Array): Framing | undefined =>
  RECORDINGS[RECORDERS.findIndex((one) => head.length >= one.magic.length && hasMagic(one, viewOf(head), 0))];
