/**
 * The frames of a journal. Numbers are little-endian.
 *
 *    0  size of the whole frame, 4
 *    4  size xor MAGIC, 4: a damaged size is never believed, and the next frame can be found after damage
 *    8  CRC-32 of all that follows, 4
 *   12  flags, 1
 *   13  length of the source, 1
 *   14  time in microseconds, float64
 *   22  offset of the payload in the feed, float64
 *   30  source; with POSITION then partition 4, offset float64, length of the topic 1, topic;
 *       with CHECKSUM then the position's checksum 4; then the payload
 */
import { crc32 } from 'node:zlib';
import { textOf, utf8, viewOf } from '../tables/strings.ts';

/** A message's place in Kafka, or which version of a polled document it comes from. */
export interface Position {
  readonly topic: string;
  readonly partition: number;
  /** The message's own offset, not that of the next one. */
  readonly offset: number;
  /** Tells the message from one with the same offset in a topic that was made anew. */
  readonly checksum?: number;
}

export const FLAG = {
  /** The payload is one datagram or Kafka value, and not a run of a stream. */
  message: 1,
  position: 2,
  /** The payload is a piece of a line that was too long. */
  overlong: 4,
  /** The message goes on in the next frame. */
  partial: 8,
  /** No payload: all before this frame was on disk when it was written. */
  synced: 16,
  /** No payload: the next segment goes on from here, and settles the messages that are unfinished. */
  continued: 32,
  checksum: 64,
} as const;

/** Also the longest line of a live feed. A frame must fit in a slice of any format. */
export const MAX_PAYLOAD_BYTES = 2 ** 20;
export const MAX_FRAME_BYTES = MAX_PAYLOAD_BYTES + 1024;

const MAGIC = 0x4a4c57b7;
const CHECKED_FROM = 12;
const HEAD_BYTES = 30;
const POSITION_BYTES = 13;
const MAX_NAME_BYTES = 255;
const NOTHING = new Uint8Array(0);

export interface FrameHead {
  readonly flags: number;
  readonly time: number;
  readonly offset: number;
  readonly source?: string;
  readonly position?: Position;
}

const nameBytes = (name: string | undefined) => (name ? utf8(name).subarray(0, MAX_NAME_BYTES) : NOTHING);

export function encodeFrame(
  { flags, time, offset, source, position }: FrameHead,
  payload: Uint8Array = NOTHING,
): Buffer {
  const station = nameBytes(source);
  const topic = nameBytes(position?.topic);
  const placeAt = HEAD_BYTES + station.length;
  const checksum = position?.checksum;
  const payloadAt = placeAt + (position ? POSITION_BYTES + topic.length : 0) + (checksum === undefined ? 0 : 4);
  const frame = Buffer.allocUnsafe(payloadAt + payload.length);
  frame.writeInt32LE(frame.length, 0);
  frame.writeInt32LE(frame.length ^ MAGIC, 4);
  frame[12] = flags | (position ? FLAG.position : 0) | (checksum === undefined ? 0 : FLAG.checksum);
  frame[13] = station.length;
  frame.writeDoubleLE(time, 14);
  frame.writeDoubleLE(offset, 22);
  frame.set(station, HEAD_BYTES);
  if (position) {
    frame.writeInt32LE(position.partition, placeAt);
    frame.writeDoubleLE(position.offset, placeAt + 4);
    frame[placeAt + 12] = topic.length;
    frame.set(topic, placeAt + POSITION_BYTES);
  }
  if (checksum !== undefined) frame.writeUInt32LE(checksum, payloadAt - 4);
  frame.set(payload, payloadAt);
  frame.writeUInt32LE(crc32(frame.subarray(CHECKED_FROM)), 8);
  return frame;
}

export const encodeMark = (flags: number): Buffer => encodeFrame({ flags, time: 0, offset: 0 });

/** Steps through the sound frames of some bytes, and over any damage between them. */
export class FrameReader {
  /** Where the current frame starts and ends. From `gap` to `start` is damage. */
  gap = 0;
  start = 0;
  end: number;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly limit: number;

  constructor(bytes: Uint8Array, start = 0, limit = bytes.length) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.end = start;
    this.limit = limit;
  }

  /** When it gives false, `end` is still that of the last sound frame. */
  next(): boolean {
    const { bytes, view, limit } = this;
    for (let at = this.end; at + HEAD_BYTES <= limit; at++) {
      const size = view.getInt32(at, true);
      if ((size ^ MAGIC) !== view.getInt32(at + 4, true) || size < HEAD_BYTES || size > MAX_FRAME_BYTES) continue;
      if (at + size > limit) return false;
      if (crc32(bytes.subarray(at + CHECKED_FROM, at + size)) !== view.getUint32(at + 8, true)) continue;
      this.gap = this.end;
      this.start = at;
      this.end = at + size;
      return true;
    }
    return false;
  }

  has(flag: number): boolean {
    return (this.bytes[this.start + 12] & flag) !== 0;
  }

  get isMark(): boolean {
    return this.has(FLAG.synced | FLAG.continued);
  }

  get time(): number {
    return this.view.getFloat64(this.start + 14, true);
  }

  get offset(): number {
    return this.view.getFloat64(this.start + 22, true);
  }

  get source(): string | undefined {
    const start = this.start + HEAD_BYTES;
    return this.placeAt > start ? textOf(this.bytes, start, this.placeAt) : undefined;
  }

  get position(): Position | undefined {
    if (!this.has(FLAG.position)) return undefined;
    const { view, placeAt } = this;
    const topic = textOf(this.bytes, placeAt + POSITION_BYTES, this.placeEnd);
    const place = { topic, partition: view.getInt32(placeAt, true), offset: view.getFloat64(placeAt + 4, true) };
    return this.has(FLAG.checksum) ? { ...place, checksum: view.getUint32(this.placeEnd, true) } : place;
  }

  get payloadAt(): number {
    return this.placeEnd + (this.has(FLAG.checksum) ? 4 : 0);
  }

  get payload(): Uint8Array {
    return this.bytes.subarray(this.payloadAt, this.end);
  }

  /** The feed's offset after this frame. */
  get nextOffset(): number {
    return this.offset + advance(this.end - this.payloadAt, this.end - this.start);
  }

  private get placeEnd(): number {
    const { placeAt } = this;
    return this.has(FLAG.position) ? placeAt + POSITION_BYTES + this.bytes[placeAt + 12] : placeAt;
  }

  private get placeAt(): number {
    return this.start + HEAD_BYTES + this.bytes[this.start + 13];
  }
}

/** Offsets count payload. A tiny one counts for more, so that a lookback is a bounded number of journal bytes. */
export const advance = (payloadBytes: number, frameBytes: number): number => Math.max(payloadBytes, frameBytes >> 3);
