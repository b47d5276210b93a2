/**
 * Beast records: 0x1A, a type, and a body in which each 0x1A is doubled.
 *
 *   0x31, 0x32, 0x33   time 6, signal 1, then Mode A/C 2, short frame 7 or long frame 14
 *   0x34               Radarcape status: time 6, signal 1, data 14
 *   0x35               Radarcape position, 21
 *   0xE3               readsb: the id of the receiver of what follows, 8
 *   0xE8               readsb: the Unix milliseconds of what follows, 8, little-endian and not doubled
 */
import { utf8, viewOf } from '../../../tables/strings.ts';
import { type Frame, LONG_BYTES, MODE_AC_BYTES, SHORT_BYTES } from './frame.ts';
import type { Receiver } from './receiver.ts';

export const ESCAPE = 0x1a;

const STATUS = 0x34;
const RECEIVER_ID = 0xe3;
const WALL_TIME = 0xe8;
/** Time and signal. */
const HEAD_BYTES = 7;

/** The length of each type's body. 0 for a type that is not defined. */
const BODY_BYTES = new Uint8Array(256);
BODY_BYTES.set(
  [MODE_AC_BYTES, SHORT_BYTES, LONG_BYTES, LONG_BYTES, LONG_BYTES].map((n) => n + HEAD_BYTES),
  0x31,
);
BODY_BYTES[RECEIVER_ID] = 8;
BODY_BYTES[WALL_TIME] = 8;

/** Bytes that belong to no record are rejected in pieces of about this size. */
const JUNK_BYTES = 4096;

const HEX_DIGITS = utf8('0123456789abcdef');

/** A `notice` is a record about the receiver. `cut` is a truncated record, and `junk` is bytes that are no record. */
export type RecordKind = 'frame' | 'notice' | 'cut' | 'junk';

/** Tests four bytes at once: the result has the top bit of some byte set if, and only if, the word holds 0x1A. */
function escapesIn(word: number): number {
  const zeroed = word ^ 0x1a1a1a1a;
  return (zeroed - 0x01010101) & ~zeroed;
}

/** Skips whole frames that have no doubled 0x1A, which is nearly all of them. It checks four bytes at a time. */
export function skipPlainFrames(view: DataView, start: number, limit: number): number {
  let at = start;
  while (at + 2 + HEAD_BYTES + LONG_BYTES <= limit && view.getUint8(at) === ESCAPE) {
    const type = view.getUint8(at + 1);
    if (type >= STATUS || BODY_BYTES[type] === 0) break;
    const lastWord = at + 2 + BODY_BYTES[type] - 4;
    let escapes = escapesIn(view.getInt32(lastWord, true));
    for (let i = at + 2; i < lastWord; i += 4) escapes |= escapesIn(view.getInt32(i, true));
    if ((escapes & 0x80808080) !== 0) break;
    at = lastWord + 4;
  }
  return at;
}

/** Reads Beast records one at a time: call `next`, and then take what it found. */
export class BeastReader {
  /** The index after the record or junk that was last read. */
  end = 0;
  /** Whether it ran into the end of the bytes, so that more input could make it longer. */
  isIncomplete = false;
  private type = 0;
  private readonly body = new Uint8Array(HEAD_BYTES + LONG_BYTES);
  private readonly view = viewOf(this.body);

  /** Reads the record or junk that starts at `start`, and returns which kind it is. */
  next(bytes: Uint8Array, start: number, limit: number): RecordKind {
    if (bytes[start] !== ESCAPE) return this.junk(bytes, start, limit);
    if (start + 1 === limit) return this.stop('cut', limit, true);
    const type = bytes[start + 1];
    const length = BODY_BYTES[type];
    if (length === 0) return this.junk(bytes, start, limit);
    const { body } = this;
    let at = start + 2;
    for (let i = 0; i < length; i++) {
      if (at === limit) return this.stop('cut', limit, true);
      const byte = bytes[at++];
      if (byte === ESCAPE && type !== WALL_TIME) {
        if (at === limit) return this.stop('cut', limit, true);
        if (bytes[at++] !== ESCAPE) return this.stop('cut', at - 2, false);
      }
      body[i] = byte;
    }
    this.type = type;
    return this.stop(type < STATUS ? 'frame' : 'notice', at, false);
  }

  /** The 48-bit timestamp of the `frame` that was last read. */
  get ticks(): number {
    return this.view.getUint16(0) * 2 ** 32 + this.view.getUint32(2);
  }

  /** Copies the `frame` that was last read. */
  fill(frame: Frame): void {
    const { body } = this;
    const { bytes } = frame;
    const length = BODY_BYTES[this.type] - HEAD_BYTES;
    for (let i = 0; i < length; i++) bytes[i] = body[HEAD_BYTES + i];
    frame.length = length;
    frame.ticks = this.ticks;
    frame.signal = body[HEAD_BYTES - 1];
  }

  /** Applies the `notice` that was last read to the receiver's state. */
  updateReceiver(receiver: Receiver, offset: number): void {
    const { body, view, type } = this;
    if (type === STATUS) {
      receiver.setMode(body[HEAD_BYTES] & 0x10 ? 1 : 0, (body[HEAD_BYTES + 2] & 0x80) !== 0, offset);
    } else if (type === WALL_TIME) {
      receiver.setWall(view.getInt32(4, true) * 2 ** 32 + view.getUint32(0, true), offset);
    } else if (type === RECEIVER_ID) {
      if (receiver.id.length === 0) receiver.id = new Uint8Array(16);
      for (let i = 0; i < 16; i++) receiver.id[i] = HEX_DIGITS[(body[i >> 1] >> (i & 1 ? 0 : 4)) & 15];
    }
  }

  /** Skips to the next 0x1A that is not doubled and has a known type after it. */
  private junk(bytes: Uint8Array, start: number, limit: number): RecordKind {
    let at = start;
    while (at < limit && at - start < JUNK_BYTES) {
      if (bytes[at++] !== ESCAPE) continue;
      if (at === limit) return this.stop('junk', limit, true);
      if (BODY_BYTES[bytes[at]] !== 0) return this.stop('junk', at - 1, false);
      at++;
    }
    return this.stop('junk', at, at - start < JUNK_BYTES);
  }

  private stop(kind: RecordKind, end: number, isIncomplete: boolean): RecordKind {
    this.end = end;
    this.isIncomplete = isIncomplete;
    return kind;
  }
}
