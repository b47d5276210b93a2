/** Reads the times that loggers write beside records, straight from bytes. */
import { WakelineError } from '../errors.ts';
import { textOf, utf8 } from '../tables/strings.ts';
import { dateMicros, HOUR, MINUTE, SECOND, timeMicros, Zone } from './clock.ts';
import type { DecodeOptions } from './format.ts';
import { ANY_TIMES, NO_TIMES, ZONED_TIMES } from './kernel-times.ts';

const ZERO = 48;
const DOT = 46;
const COMMA = 44;
const COLON = 58;
const MINUS = 45;
const PLUS = 43;
const SLASH = 47;
const SPACE = 32;
/** Letters in lower case, as `byte | 32` gives them. */
const T = 116;
const Z = 122;
const M = 109;

/** Which forms of time a kernel parses exactly as this file does under these options. Kernels know no zone but UTC. */
export const kernelTimes = ({ timezone = 'UTC', timeFormat }: DecodeOptions): number =>
  timeFormat !== undefined ? NO_TIMES : timezone === 'UTC' ? ANY_TIMES : ZONED_TIMES;

export const ignoresTimes = ({ timeFormat }: DecodeOptions): boolean => timeFormat === 'none';

/** The separator between a date and a time of day that is in the next cell. */
const NEXT_CELL = /^"?[,;\t|] ?"?(?=\d\d:\d\d:\d\d)/;

export const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

const isLetter = (byte: number): boolean => (byte | 32) >= 97 && (byte | 32) <= Z;

export function skipDigits(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && isDigit(bytes[at])) at++;
  return at;
}

/** The whole number in `bytes[start..end)`. NaN if that is empty or holds anything but digits. */
export function readDigits(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let i = start; i < end; i++) {
    if (!isDigit(bytes[i])) return Number.NaN;
    value = value * 10 + (bytes[i] - ZERO);
  }
  return start < end ? value : Number.NaN;
}

/** The digits after a decimal point, as whole microseconds. */
export function readFraction(bytes: Uint8Array, start: number, end: number): number {
  let micros = 0;
  for (let i = start; i < start + 6; i++) micros = micros * 10 + (i < end ? bytes[i] - ZERO : 0);
  return micros;
}

/** Times before 1973, such as the 0 of a receiver with no clock, have fewer digits of seconds than this. */
const MIN_EPOCH_DIGITS = 9;
const LAST_EPOCH = dateMicros(2254, 12, 31);

/**
 * A Unix time in seconds, with or without a fraction, or in milli-, micro- or nanoseconds, told apart by the
 * number of digits. NaN if `bytes[start..end)` is anything else.
 */
export function readEpoch(bytes: Uint8Array, start: number, end: number): number {
  const point = skipDigits(bytes, start, end);
  const digits = point - start;
  if (digits < MIN_EPOCH_DIGITS || digits > 19) return Number.NaN;
  if (point < end && (bytes[point] !== DOT || skipDigits(bytes, point + 1, end) < end)) return Number.NaN;
  const finer = digits <= 11 ? 0 : digits <= 14 ? 3 : digits <= 17 ? 6 : 9;
  let micros = readDigits(bytes, start, point - finer) * SECOND;
  if (finer > 0) micros += readFraction(bytes, point - finer, point);
  if (point < end) micros += Math.floor(readFraction(bytes, point + 1, end) / 10 ** finer);
  return micros < LAST_EPOCH ? micros : Number.NaN;
}

/** The number that four digits spell, or a negative one if they are not all digits. */
function fourDigits(word: number): number {
  const digits = word ^ 0x30303030;
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  const isBad = (digits | (digits + 0x06060606)) & 0xf0f0f0f0;
  return isBad ? -1 : (pairs & 0xff) * 100 + (pairs >> 16);
}

/** As `readEpoch` for the usual ten digits of seconds, which it reads four at a time. Anything else gives 0. */
export function readEpochSeconds(view: DataView, start: number): number {
  const high = fourDigits((view.getUint16(start, true) << 16) | 0x3030);
  const middle = fourDigits(view.getInt32(start + 2, true));
  const low = fourDigits(view.getInt32(start + 6, true));
  const micros = (high * 1e8 + (middle * 1e4 + low)) * SECOND;
  return (high | middle | low) >= 0 && micros < LAST_EPOCH ? micros : 0;
}

/**
 * Whether the digits after a time and a comma are the next field of a CSV, rather than a fraction of a second.
 * Fractions after a comma do occur: loggers write `,804`, and the `date` command writes `,804123456+01`.
 */
function startsField(digits: number, next: number): boolean {
  if (next === COMMA) return digits !== 3;
  return digits > 9 || (isLetter(next) && (next | 32) !== Z);
}

/** Abbreviations of zones. They are ambiguous, and so give no offset: CST is used in Chicago, Havana and Shanghai. */
const ZONE_NAME =
  /^(?:[CEMW]ES?T|(?:[ACEHMNP]|A[CEKW]|NZ)[DS]T|(?:[BIJKS]|SA)ST|(?:AR|BR|CA|CL|EA|HK|IC|MY|PH|PK|SG|TR|WA)T)$/;

/**
 * Reads year-first dates with a time: `2023-10-03T01:02:03.456Z`, `2019/04/19 00:00:00,804`,
 * `20260817T000000.199Z`, `20260817000000`, `2014-12-10 00.00.01`, `2023-10-03 01:02:03+02:00`,
 * `2023-10-03 01:02:03 PM`.
 */
export class DateTimeReader {
  /** The index after the time that was last read. */
  end = 0;
  /** Whether that time named its zone. */
  zoned = false;
  private readonly zone: Zone;
  private bytes: Uint8Array = new Uint8Array(0);
  private limit = 0;

  /** `zone` is that of times that name none. */
  constructor(zone: Zone) {
    this.zone = zone;
  }

  /** The time that starts at `start`, or NaN. */
  read(bytes: Uint8Array, start: number, limit: number): number {
    this.bytes = bytes;
    this.end = start;
    this.limit = limit;
    const date = dateMicros(this.number(4), this.after(MINUS, SLASH, DOT), this.after(MINUS, SLASH, DOT));
    if ((this.peek() | 32) === T || this.peek() === SPACE) this.end++;
    else if (this.end !== start + 8 || skipDigits(bytes, this.end, limit) !== start + 14) {
      const gap = Number.isNaN(date) ? null : NEXT_CELL.exec(textOf(bytes, this.end, Math.min(limit, this.end + 12)));
      if (!gap) return Number.NaN;
      this.end += gap[0].length;
    }
    const time = timeMicros(this.number(2), this.after(COLON, DOT, MINUS), this.after(COLON, DOT, MINUS));
    const local = date + this.fraction() + this.inHalfOfDay(time);
    const offset = this.offset();
    this.zoned = !Number.isNaN(offset);
    if (this.zoned) return local - offset;
    return this.zone.name === 'UTC' && ZONE_NAME.test(this.word(T)) ? Number.NaN : this.zone.toUtc(local);
  }

  /**
   * Returns the next word of up to four letters, after an optional space, if it ends in the letter `last`. Otherwise
   * ''.
   */
  private word(last: number): string {
    const start = this.peek() === SPACE ? 1 : 0;
    let end = start;
    while (end < start + 4 && isLetter(this.peek(end))) end++;
    const fits = end > start && (this.peek(end - 1) | 32) === last && !isLetter(this.peek(end));
    return fits && !isDigit(this.peek(end)) ? textOf(this.bytes, this.end + start, this.end + end) : '';
  }

  private inHalfOfDay(time: number): number {
    const word = this.word(M);
    if (word === '' || !/^[ap]m$/i.test(word)) return time;
    this.end += this.peek() === SPACE ? 3 : 2;
    const isMorning = /^a/i.test(word);
    if (time >= 13 * HOUR) return isMorning ? Number.NaN : time;
    return (time % (12 * HOUR)) + (isMorning ? 0 : 12 * HOUR);
  }

  private peek(ahead = 0): number {
    return this.end + ahead < this.limit ? this.bytes[this.end + ahead] : 0;
  }

  private number(digits: number): number {
    this.end += digits;
    return this.end <= this.limit ? readDigits(this.bytes, this.end - digits, this.end) : Number.NaN;
  }

  /** Two digits, after one of these separators or none. */
  private after(a: number, b: number, c: number): number {
    const next = this.peek();
    if (next === a || next === b || next === c) this.end++;
    return this.number(2);
  }

  private fraction(): number {
    if ((this.peek() !== DOT && this.peek() !== COMMA) || !isDigit(this.peek(1))) return 0;
    const start = this.end + 1;
    const digits = skipDigits(this.bytes, start, this.limit) - start;
    if (this.peek() === COMMA && startsField(digits, this.peek(digits + 1))) return 0;
    this.end = start + digits;
    return readFraction(this.bytes, start, this.end);
  }

  private offset(): number {
    const gap = this.peek() === SPACE ? 1 : 0;
    const mark = this.peek(gap);
    if ((mark | 32) === Z || this.spells(gap, 'UTC') || this.spells(gap, 'GMT')) {
      this.end += gap + ((mark | 32) === Z ? 1 : 3);
      const more = this.offset();
      return Number.isNaN(more) ? 0 : more;
    }
    if ((mark !== PLUS && mark !== MINUS) || !isDigit(this.peek(gap + 1))) return Number.NaN;
    // One digit, as in GMT+2, is an offset only straight after the time or the name: ` -5` may be a signal level.
    const digits = isDigit(this.peek(gap + 2)) ? 2 : 1;
    if (digits === 1 && gap === 1) return Number.NaN;
    this.end += gap + 1;
    const hours = this.number(digits);
    const hasMinutes = isDigit(this.peek(this.peek() === COLON ? 1 : 0));
    const minutes = hasMinutes ? this.after(COLON, COLON, COLON) : 0;
    return (mark === PLUS ? 1 : -1) * (hours * HOUR + minutes * MINUTE);
  }

  private spells(ahead: number, word: string): boolean {
    for (let i = 0; i < word.length; i++) if (this.peek(ahead + i) !== word.charCodeAt(i)) return false;
    return true;
  }
}

/** The option `startTime` in microseconds, or NaN without it. */
export function startTimeOf({ startTime, timezone }: DecodeOptions): number {
  if (startTime === undefined) return Number.NaN;
  const bytes = utf8(startTime.replace(/^[\d-]{10}$/, '$&T00:00').replace(/^.{11}\d\d:\d\d(?!:)/, '$&:00'));
  const reader = new DateTimeReader(new Zone(timezone));
  const start = reader.read(bytes, 0, bytes.length);
  if (!Number.isNaN(start) && reader.end === bytes.length) return start;
  throw new WakelineError('usage', `"${startTime}" is no start time. Write it like 2026-07-14T02:06:16Z.`);
}
