/**
 * Reads the plain forms of the times that `time-text.ts` reads, as microseconds. Anything else gives NaN.
 * The caller must check that what comes at `timeEnd` cannot be more of the time.
 */
import { ANY_TIMES, NO_TIMES } from '../kernel-times';
import { epochAt, isDigit } from './bytes';

const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const COLON = 58;
const LETTER_T = 84;
const LETTER_Z = 90;
/** ` UTC`, as a little-endian number. */
const UTC = 0x43545520;

/** Of the time that was last read: the index after it, and whether it was a Unix time. */
export let timeEnd = 0;
export let isUnixTime = false;

/** The last sixteen bytes that were read as a date, such as `2024-05-17T06:00`. The next line mostly has the same. */
let minuteText = i8x16.splat(0);
let minute: f64 = f64.NaN;
let minuteLength = 0;

/** `times` says which to read. Three digits after `decimalMark` are milliseconds, as in a logger's `00:00:00,804`. */
export function readTime(start: i32, times: i32, decimalMark: i32 = DOT): f64 {
  if (times === NO_TIMES) return f64.NaN;
  const unixTime = readUnixTime(start);
  isUnixTime = unixTime > 0;
  return isUnixTime ? unixTime : readDateTime(start, times === ANY_TIMES, decimalMark);
}

/** Ten digits of seconds, and then a fraction, or three, six or nine digits more. */
function readUnixTime(start: i32): f64 {
  const seconds = epochAt(start);
  if (!(seconds > 0)) return seconds;
  timeEnd = start + 10;
  if (!isDigit(load<u8>(timeEnd))) return seconds + readFraction(DOT);
  const micros = readMicros(timeEnd);
  const digits = timeEnd - start;
  return digits === 13 || digits === 16 || digits === 19 ? seconds + micros : f64.NaN;
}

/** ISO 8601, with or without its dashes and colons, and with a space or a `T`. Also `20260817000000`. */
function readDateTime(start: i32, isUtc: bool, decimalMark: i32): f64 {
  const text = v128.load(start);
  if (v128.any_true(v128.xor(text, minuteText))) {
    minuteText = text;
    minute = readMinute(start);
    minuteLength = timeEnd - start;
  }
  timeEnd = start + minuteLength;
  const second = twoDigitsAfter(COLON);
  // With nothing between the date and the time, there may be no other separator either.
  if (second > 60 || (minuteLength === 12 && timeEnd !== start + 14)) return f64.NaN;
  const local = minute + second * 1e6 + readFraction(decimalMark);
  return local - readOffset(isUtc);
}

/** Reads a date, an hour and a minute, which take up to sixteen bytes. */
function readMinute(start: i32): f64 {
  timeEnd = start;
  const century = twoDigits();
  const year = century * 100 + twoDigits();
  const month = twoDigitsAfter(MINUS);
  const day = twoDigitsAfter(MINUS);
  const isParted = skip(LETTER_T) || skip(SPACE);
  const hour = twoDigits();
  const time = utcMicros(year, month, day, hour, twoDigitsAfter(COLON), 0);
  return isParted || timeEnd === start + 12 ? time : f64.NaN;
}

function readOffset(isUtc: bool): f64 {
  if (skip(LETTER_Z)) return 0;
  if (load<i32>(timeEnd) === UTC) {
    timeEnd += 4;
    return 0;
  }
  const sign = skip(PLUS) ? 1 : skip(MINUS) ? -1 : 0;
  if (sign === 0) return isUtc ? 0 : f64.NaN;
  const hours = twoDigits();
  const hasMinutes = isDigit(load<u8>(timeEnd + i32(load<u8>(timeEnd) === COLON)));
  const minutes = hasMinutes ? twoDigitsAfter(COLON) : 0;
  return hours < 24 && minutes < 60 ? ((sign * (hours * 60 + minutes)) as f64) * 60e6 : f64.NaN;
}

/** NaN if there is no such time from 1971 to 2254. Second 60 is a leap second. No argument may be negative. */
export function utcMicros(year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32): f64 {
  if (year < 1971 || year > 2254 || month < 1 || month > 12 || hour > 23 || minute > 59 || second > 60) return f64.NaN;
  const days = daysBefore(year, month) + day - 1;
  if (day < 1 || (day > 28 && days >= daysBefore(year, month + 1))) return f64.NaN;
  return ((days as f64) * 86400 + (((hour * 60 + minute) * 60 + second) as f64)) * 1e6;
}

/** From 1970 to the start of a month, which may be 13. Counting years from March puts the leap day last. */
function daysBefore(year: u32, month: u32): i32 {
  const years = month > 2 ? year : year - 1;
  const months = month > 2 ? month - 3 : month + 9;
  // Each five months from March on have 153 days, and 1970 began 719,468 days after March of the year 0 did.
  return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 - 719468;
}

function skip(character: i32): bool {
  const isThere = load<u8>(timeEnd) === character;
  if (isThere) timeEnd++;
  return isThere;
}

/** Reads two digits. Returns 10000, which no part of a time can be, if they are not both digits. */
function twoDigits(): i32 {
  const tens = (load<u8>(timeEnd) as u32) - 48;
  const ones = (load<u8>(timeEnd, 1) as u32) - 48;
  timeEnd += 2;
  return tens < 10 && ones < 10 ? tens * 10 + ones : 10000;
}

function twoDigitsAfter(separator: i32): i32 {
  skip(separator);
  return twoDigits();
}

function readFraction(decimalMark: i32): f64 {
  const start = timeEnd;
  const mark = load<u8>(start);
  if ((mark !== DOT && mark !== decimalMark) || !isDigit(load<u8>(start, 1))) return 0;
  const micros = readMicros(start + 1);
  return mark === DOT || timeEnd === start + 4 ? micros : f64.NaN;
}

/** The digits of a fraction of a second. Those after the sixth are dropped. */
function readMicros(start: i32): f64 {
  let at = start;
  let micros = 0;
  for (let place = 0; place < 6; place++) micros = micros * 10 + (isDigit(load<u8>(at)) ? load<u8>(at++) - 48 : 0);
  while (isDigit(load<u8>(at))) at++;
  timeEnd = at;
  return micros;
}
