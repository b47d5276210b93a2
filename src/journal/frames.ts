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

/** A message's position in Kafka. A polled HTTP feed uses it too, to record which version of the document it read. */
export interface Position {
  readonly topic: string;
  readonly partition: number;
  /** The message's own offset, not that of the next one. */
  readonly offset: number;
  /** Distinguishes this message from one at the same offset in a topic that was deleted and created again. */
  readonly checksum?: number;
}

export const FLAG = {
  /** The payload is one whole datagram or Kafka message, and not a part of a byte stream. */
  message: 1,
  position: 2,
  /** The payload is a piece of a line that was too long. */
  overlong: 4,
  /** The message goes on in the next frame. */
  partial: 8,
  /** A mark, with no payload: everything before it had been synced to disk when it was written. */
  synced: 16,
  /** A mark, with no payload: the next segment continues this one, and deals with its unfinished messages. */
  continued: 32,
  checksum: 64,
} as const;

/**
 * The largest payload, and so the longest line of a live feed. A frame must fit in the `sliceBytes` of every format.
 */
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
  const positionAt = HEAD_BYTES + station.length;
  const checksum = position?.checksum;
  const payloadAt = positionAt + (position ? POSITION_BYTES + topic.length : 0) + (checksum === undefined ? 0 : 4);
  const frame = Buffer.allocUnsafe(payloadAt + payload.length);
  frame.writeInt32LE(frame.length, 0);
  frame.writeInt32LE(frame.length ^ MAGIC, 4);
  frame[12] = flags | (position ? FLAG.position : 0) | (checksum === undefined ? 0 : FLAG.checksum);
  frame[13] = station.length;
  frame.writeDoubleLE(time, 14);
  frame.writeDoubleLE(offset, 22);
  frame.set(station, HEAD_BYTES);
  if (position) {
    frame.writeInt32LE(position.partition, positionAt);
    frame.writeDoubleLE(position.offset, positionAt + 4);
    frame[positionAt + 12] = topic.length;
    frame.set(topic, positionAt + POSITION_BYTES);
  }
  if (checksum !== undefined) frame.writeUInt32LE(checksum, payloadAt - 4);
  frame.set(payload, payloadAt);
  frame.writeUInt32LE(crc32(frame.subarray(CHECKED_FROM)), 8);
  return frame;
}

export const encodeMark = (flags: number): Buffer => encodeFrame({ flags, time: 0, offset: 0 });

/** Iterates over the valid frames in some bytes, skipping any damage between them. */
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

  /** Moves to the next valid frame. If there is none it returns false, and `end` stays at the end of the last one. */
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
    return this.positionAt > start ? textOf(this.bytes, start, this.positionAt) : undefined;
  }

  get position(): Position | undefined {
    if (!this.has(FLAG.position)) return undefined;
    const { view, positionAt } = this;
    const topic = textOf(this.bytes, positionAt + POSITION_BYTES, this.positionEnd);
    const place = { topic, partition: view.getInt32(positionAt, true), offset: view.getFloat64(positionAt + 4, true) };
    return this.has(FLAG.checksum) ? { ...place, checksum: view.getUint32(this.positionEnd, true) } : place;
  }

  get payloadAt(): number {
    return this.positionEnd + (this.has(FLAG.checksum) ? 4 : 0);
  }

  get payload(): Uint8Array {
    return this.bytes.subarray(this.payloadAt, this.end);
  }

  /** The feed's offset after this frame. */
  get nextOffset(): number {
    return this.offset + advance(this.end - this.payloadAt, this.end - this.start);
  }

  private get positionEnd(): number {
    const { positionAt } = this;
    return this.has(FLAG.position) ? positionAt + POSITION_BYTES + this.bytes[positionAt + 12] : positionAt;
  }

  private get positionAt(): number {
    return this.start + HEAD_BYTES + this.bytes[this.start + 13];
  }
}

/**
 * How far a frame advances the feed offset. That is normally the size of its payload, but at least an eighth of the
 * whole frame. A lookback is measured in feed offsets, so without this minimum it could span a huge number of tiny
 * frames.
 */
export const advance = (payloadBytes: number, frameBytes: number): number => Math.max(payloadBytes, frameBytes >> 3);
