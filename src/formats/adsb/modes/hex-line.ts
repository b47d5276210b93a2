/**
 * A frame on a line of text. AVR is one of
 *
 *   *frame;   :frame;   @ticks frame;   %ticks frame;   <ticks signal frame;
 *
 * in hex without the spaces. CSV has the frame, or a whole Beast record, in one field and a time in another.
 */
import { Zone } from '../../clock.ts';
import type { DecodeOptions } from '../../format.ts';
import { LineTime } from '../../line-time.ts';
import type { Reason } from '../../rejects.ts';
import { DateTimeReader, isDigit, readEpoch, readFraction, skipDigits } from '../../time-text.ts';
import { COMMA, HEX, QUOTE, SEMICOLON, SPACE, TAB } from '../characters.ts';
import { BeastReader, ESCAPE } from './beast.ts';
import { type Frame, LONG_BYTES, MODE_AC_BYTES, SHORT_BYTES } from './frame.ts';

const TICKS_BYTES = 6;
const ADDRESS_DIGITS = 6;

/** How many bytes come before the frame after each of AVR's marks. -1 for any other character. */
const HEAD_BYTES = new Int8Array(256).fill(-1);
for (const [mark, length] of Object.entries({ '*': 0, ':': 0, '@': 6, '%': 6, '<': 7 })) {
  HEAD_BYTES[mark.charCodeAt(0)] = length;
}

const BAR = 124;
const IS_SEPARATOR = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number([COMMA, SEMICOLON, SPACE, TAB, QUOTE, BAR].includes(byte)),
);

/** A long Beast record in which every byte is doubled. */
const LONGEST_BYTES = 44;

/** Finds the frame and the time on one line after another. */
export class HexLine {
  /** The time that the last line gave, or NaN. */
  time = Number.NaN;
  /** That line had no time that we can read, but a field before its frame that may be one. */
  hasUnreadTime = false;
  private readonly frame: Frame;
  private readonly dates: DateTimeReader;
  private readonly lineTime: LineTime;
  private readonly beast = new BeastReader();
  private readonly unpacked = new Uint8Array(LONGEST_BYTES);
  /** The index after the field that was last read. */
  private at = 0;

  constructor(frame: Frame, options: DecodeOptions) {
    this.frame = frame;
    this.dates = new DateTimeReader(new Zone(options.timezone));
    this.lineTime = new LineTime(options);
  }

  /** Reads a line into the frame. If it holds none, returns the reason. */
  read(bytes: Uint8Array, start: number, end: number): Reason | undefined {
    const stated = this.lineTime.split(bytes, start, end);
    if (!stated) return this.readFields(bytes, start, end);
    const fault = this.readFields(stated.record, 0, stated.record.length);
    this.time = stated.time;
    this.hasUnreadTime = stated.isUnread;
    return fault;
  }

  private readFields(bytes: Uint8Array, start: number, end: number): Reason | undefined {
    let fault: Reason | undefined = 'unrecognised';
    let hasOther = false;
    // Fourteen decimal digits may be a time or a serial number. They count as the frame only if no other field is one.
    let isSure = false;
    this.time = Number.NaN;
    for (this.at = start; this.at < end; ) {
      const first = this.at;
      if (IS_SEPARATOR[bytes[first]]) {
        this.at++;
      } else if (HEAD_BYTES[bytes[first]] >= 0 && !isSure) {
        // Some receivers add fields of their own after the semicolon.
        fault = this.readAvr(bytes, first, end);
        break;
      } else if (!isSure && this.readBare(bytes, first, end)) {
        hasOther ||= fault === undefined;
        isSure = skipDigits(bytes, first, this.at) < this.at;
        fault = undefined;
      } else if (!this.readTime(bytes, first, end)) {
        hasOther ||= fault !== undefined && this.at - first !== ADDRESS_DIGITS;
      }
    }
    this.hasUnreadTime = hasOther && Number.isNaN(this.time);
    return fault === 'unrecognised' && !Number.isNaN(this.time) ? 'malformed' : fault;
  }

  /** Converts pairs of hex digits to bytes, up to the first pair that is not hex. Returns the number of bytes. */
  private unpack(bytes: Uint8Array, start: number, end: number): number {
    const { unpacked } = this;
    let at = start;
    let length = 0;
    for (; at + 1 < end && length < LONGEST_BYTES; at += 2) {
      const byte = (HEX[bytes[at]] << 4) | HEX[bytes[at + 1]];
      if (byte < 0) break;
      unpacked[length++] = byte;
    }
    this.at = at;
    return length;
  }

  private readAvr(bytes: Uint8Array, start: number, end: number): Reason | undefined {
    const head = HEAD_BYTES[bytes[start]];
    const length = this.unpack(bytes, start + 1, end) - head;
    const { at } = this;
    if (at === start + 1) return 'unrecognised';
    const isClosed = at < end && bytes[at] === SEMICOLON;
    // A spreadsheet may remove the semicolon. But two bytes without one are more likely a truncated frame than Mode
    // A/C.
    const isWhole = length === SHORT_BYTES || length === LONG_BYTES || (length === MODE_AC_BYTES && isClosed);
    if (at < end && !IS_SEPARATOR[bytes[at]]) return at + 1 === end && HEX[bytes[at]] >= 0 ? 'truncated' : 'malformed';
    if (!isWhole) return isClosed ? 'wrong_length' : 'truncated';
    // Reject a line with a second frame, which would otherwise be lost silently.
    if (at + 1 < end && HEAD_BYTES[bytes[at + 1]] >= 0) return 'malformed';
    this.take(head, length);
    return undefined;
  }

  private readBare(bytes: Uint8Array, start: number, end: number): boolean {
    const { unpacked, beast } = this;
    const length = this.unpack(bytes, start, end);
    if (length < SHORT_BYTES || (this.at < end && !IS_SEPARATOR[bytes[this.at]])) return false;
    if (length === SHORT_BYTES || length === LONG_BYTES) {
      this.take(0, length);
      return true;
    }
    if (unpacked[0] !== ESCAPE) return false;
    // jet1090 writes Beast records without doubling 0x1A. Such a record has exactly the length that its type says.
    const plain = length - 2 - HEAD_BYTES['<'.charCodeAt(0)];
    if (plain === (unpacked[1] === 0x33 ? LONG_BYTES : unpacked[1] === 0x32 ? SHORT_BYTES : -1)) {
      unpacked.copyWithin(0, 2);
      this.take(length - 2 - plain, plain);
      return true;
    }
    if (beast.next(unpacked, 0, length) !== 'frame' || beast.end < length) return false;
    beast.fill(this.frame);
    return true;
  }

  private take(head: number, length: number): void {
    const { unpacked, frame } = this;
    const { bytes } = frame;
    let ticks = 0;
    if (head > 0) for (let i = 0; i < TICKS_BYTES; i++) ticks = ticks * 256 + unpacked[i];
    for (let i = 0; i < length; i++) bytes[i] = unpacked[head + i];
    frame.length = length;
    frame.ticks = ticks;
    frame.signal = head > TICKS_BYTES ? unpacked[TICKS_BYTES] : 0;
  }

  /** Skips a field. If it is the line's first field that holds a time, it becomes the line's time. */
  private readTime(bytes: Uint8Array, start: number, end: number): boolean {
    let at = start;
    while (at < end && !IS_SEPARATOR[bytes[at]]) at++;
    this.at = at;
    if (!Number.isNaN(this.time) || !isDigit(bytes[start])) return false;
    this.time = readEpoch(bytes, start, at);
    if (!Number.isNaN(this.time)) {
      // Seconds with a decimal comma, which only another separator after them can show.
      const last = at < end && bytes[at] === COMMA && at - start <= 10 ? skipDigits(bytes, at + 1, end) : end;
      if (last < end && (bytes[last] === SEMICOLON || bytes[last] === TAB || bytes[last] === QUOTE)) {
        this.time += readFraction(bytes, at + 1, last);
        this.at = last;
      }
      return true;
    }
    this.time = this.dates.read(bytes, start, end);
    if (Number.isNaN(this.time)) return false;
    this.at = this.dates.end;
    return true;
  }
}
