/**
 * Reads the plain forms of what `../envelope.ts` and `../companions.ts` read. Each function returns the index after
 * what it has read, or 0 if it gives up. `times` is one of the choices in `kernel-times.ts`.
 */
import { firstBytes, firstSet, hexByte, isDigit, isLineEnd, wordOfVector, xorOfWord } from '../../assembly/bytes';
import { isUnixTime, readTime, timeEnd, utcMicros } from '../../assembly/time';
import { NO_TIMES } from '../../kernel-times';
import { offerSource, offerStamp, offerTime, PGHP, PREFIX, SUFFIX } from './record';

const TAB = 9;
const SPACE = 32;
const STAR = 42;
const COMMA = 44;
const MINUS = 45;
const DOT = 46;
const NINE = 57;
const COLON = 58;
const SEMICOLON = 59;
const BACKSLASH = 92;
const BAR = 124;
/** The keys of the Coast Guard's fields: `r`, `b`, `d`, `S` and `T`. */
const RECEIVER = 114;
const BASE = 98;
const SIGNAL = 100;
const SLOT = 83;
const ARRIVAL = 84;

/** `$PGHP,1,`, as a little-endian number. */
const PGHP_START: u64 = 0x2c312c5048475024;
/** Well inside the limit of `companions.ts`. */
const MAX_PGHP_BYTES = 128;

/** Of the suffix that was last read. NaN for none. */
export let signal: f64 = 0;
export let slot: f64 = 0;
export let arrival: f64 = 0;

/** The index after the number that was last read, or 0 if there was none. */
let cursor = 0;

function endsField(character: i32): bool {
  return character === COMMA || character === SEMICOLON || character === TAB || character === BAR;
}

/** Reads a logger's time, and the separator between it and the tag block or the sentence. */
export function readPrefix(start: i32, times: i32): i32 {
  const time = readTime(start, times, COMMA);
  if (!(time > 0)) return 0;
  if (isUnixTime) offerStamp(time, PREFIX);
  else offerTime(time, PREFIX);
  let at = timeEnd;
  while (load<u8>(at) === SPACE || load<u8>(at) === COLON || endsField(load<u8>(at))) at++;
  return at;
}

/** The fields from the checksum to the line's ending: times, and the Coast Guard's `d-109,S2105,T56.137,r003669987`. */
export function readSuffix(start: i32, times: i32): i32 {
  signal = slot = arrival = f64.NaN;
  let at = load<u8>(start) === SPACE ? readSuffixField(start, times) : start;
  while (at !== 0 && endsField(load<u8>(at))) at = readSuffixField(at + 1, times);
  return at !== 0 && isLineEnd(load<u8>(at)) ? at : 0;
}

function readSuffixField(start: i32, times: i32): i32 {
  let at = start;
  while (load<u8>(at) === SPACE) at++;
  const key = load<u8>(at);
  if (isDigit(key)) {
    const time = readTime(at, times);
    offerStamp(time, SUFFIX);
    return time > 0 ? timeEnd : 0;
  }
  if (key === SIGNAL || key === SLOT || key === ARRIVAL) {
    const value = readNumber(at + 1);
    if (key === ARRIVAL) arrival = value;
    else if (key === SLOT) slot = trunc(value);
    else signal = trunc(value);
    return cursor;
  }
  const end = wordEnd(at);
  if (key === RECEIVER || key === BASE) offerSource(at, end, SUFFIX);
  return end;
}

/** Finds the end of a run of letters, digits and `-./_`. The TypeScript reader treats none of those as special. */
function wordEnd(start: i32): i32 {
  let at = start;
  for (let count = 16; count === 16; at += count) {
    const bytes = v128.load(at);
    const isLetter = i8x16.lt_u(i8x16.sub(v128.or(bytes, i8x16.splat(32)), i8x16.splat(97)), i8x16.splat(26));
    const isNumeric = i8x16.le_u(i8x16.sub(bytes, i8x16.splat(MINUS as i8)), i8x16.splat((NINE - MINUS) as i8));
    count = firstSet(v128.not(v128.or(v128.or(isLetter, isNumeric), i8x16.eq(bytes, i8x16.splat(95)))));
  }
  return at;
}

/** A decimal such as `-097` or `56.137`, with up to four digits before its point and nine after. Else `cursor` is 0. */
function readNumber(start: i32): f64 {
  const isNegative = load<u8>(start) === MINUS;
  const first = start + i32(isNegative);
  let at = first;
  let value: i64 = 0;
  let scale: i64 = 1;
  for (; isDigit(load<u8>(at)) && at < first + 4; at++) value = value * 10 + load<u8>(at) - 48;
  const hasDigits = at > first;
  if (load<u8>(at) === DOT && isDigit(load<u8>(at, 1))) {
    for (at++; isDigit(load<u8>(at)) && scale < 1000000000; at++, scale *= 10) value = value * 10 + load<u8>(at) - 48;
  }
  cursor = hasDigits ? at : 0;
  return ((isNegative ? -value : value) as f64) / (scale as f64);
}

/** The line `$PGHP,1,year,month,day,hour,minute,second,millisecond,country,region,station,…*hh`, up to its ending. */
export function readPghp(start: i32, times: i32): i32 {
  if (load<u64>(start) !== PGHP_START || times === NO_TIMES) return 0;
  const star = checkedEnd(start + 1);
  if (star === 0 || star - start > MAX_PGHP_BYTES) return 0;
  cursor = start + 8;
  const year = nextInteger();
  const month = nextInteger();
  const day = nextInteger();
  const hour = nextInteger();
  const minute = nextInteger();
  const second = nextInteger();
  const milliseconds = nextInteger();
  const time = utcMicros(year, month, day, hour, minute, second);
  if (!(time > 0) || milliseconds > 999) return 0;
  const station = commaOrStar(commaOrStar(cursor, star) + 1, star) + 1;
  if (station > star) return 0;
  offerTime(time + milliseconds * 1000, PGHP);
  offerSource(station, commaOrStar(station, star), PGHP);

  // Some feeds add a time to every line. On a `$PGHP` line it is ignored.
  const end = load<u8>(star, 3) === COMMA ? wordEnd(star + 4) : star + 3;
  return isLineEnd(load<u8>(end)) ? end : 0;
}

/** The index of the star, if the bytes before it start no other record and their checksum follows it. */
function checkedEnd(start: i32): i32 {
  let at = start;
  let sum = i8x16.splat(0);
  for (let count = 16; count === 16; at += count) {
    const bytes = v128.load(at);
    // Below the comma lie the star, `!`, `$`, the line endings and, as signed bytes, all that is not ASCII.
    const isLow = v128.andnot(i8x16.lt_s(bytes, i8x16.splat(COMMA as i8)), i8x16.eq(bytes, i8x16.splat(SPACE as i8)));
    count = firstSet(v128.or(isLow, i8x16.eq(bytes, i8x16.splat(BACKSLASH as i8))));
    sum = v128.xor(sum, v128.and(bytes, firstBytes(count)));
  }
  return load<u8>(at) === STAR && hexByte(at + 1) === xorOfWord(wordOfVector(sum)) ? at : 0;
}

/**
 * Reads the field at `cursor`, and moves past its comma. Returns 10000, which no part of a time can be, unless the
 * field has one to four digits.
 */
function nextInteger(): i32 {
  const start = cursor;
  let at = start;
  let value = 0;
  for (; isDigit(load<u8>(at)); at++) value = value * 10 + load<u8>(at) - 48;
  cursor = at + 1;
  return at > start && at <= start + 4 && load<u8>(at) === COMMA ? value : 10000;
}

function commaOrStar(start: i32, star: i32): i32 {
  let at = start;
  while (at < star && load<u8>(at) !== COMMA) at++;
  return at;
}
