/**
 * Reads a line of a usual shape, such as `1569888002\s:station,c:1569884202*hh\!AIVDM,1,1,,B,payload,0*hh,r003669987`.
 * All but the sentence is optional, and a `$PGHP` line may come first. It gives up on anything else, which TypeScript
 * then reads. Times and stations go to `record.ts`.
 */
import {
  epochAt,
  firstBytes,
  firstSet,
  hexByte,
  isDigit,
  isLineEnd,
  skipLineEnds,
  wordOfVector,
  xorOfWord,
} from '../../assembly/bytes';
import { readPghp, readPrefix, readSuffix } from './envelope';
import { origin } from './list';
import { offerSource, offerTime, TAG } from './record';

const BANG = 33;
const DOLLAR = 36;
const STAR = 42;
const COMMA = 44;
const BACKSLASH = 92;
/** `c:`, `s:`, `g:` and `T:`, as little-endian numbers. */
const KEY_TIME = 0x3a63;
const KEY_SOURCE = 0x3a73;
const KEY_GROUP = 0x3a67;
const KEY_TIME_TEXT = 0x3a54;

/** What the last line held. `pghpEnd` and `groupEnd` are 0 if it had no such thing. */
export let pghpEnd = 0;
export let hasSuffix = false;
export let groupStart = 0;
export let groupEnd = 0;
export let badTagChecksums = 0;
export let sentence = 0;
export let sequenceId = 0;
export let channel = 0;
export let payloadStart = 0;
export let payloadEnd = 0;
export let fill = 0;

/** The running checksum: the XOR of the bytes last read, as eight bytes that `xorOfWord` folds into one. */
let sum: u64 = 0;

/** Returns the index of the line's ending, or 0. The payload's bits are then at `origin`. */
export function readLine(start: i32, times: i32): i32 {
  let at = start;
  pghpEnd = groupEnd = groupStart = badTagChecksums = 0;
  if (load<u8>(at) === DOLLAR) {
    pghpEnd = readPghp(at, times);
    if (pghpEnd === 0) return 0;
    at = skipLineEnds(pghpEnd);
  }
  if (isDigit(load<u8>(at))) at = readPrefix(at, times);
  if (at !== 0 && load<u8>(at) === BACKSLASH) at = readTags(at + 1);
  if (at !== 0) at = readSentence(at);
  if (at === 0) return 0;
  hasSuffix = !isLineEnd(load<u8>(at));
  return hasSuffix ? readSuffix(at, times) : at;
}

/** Returns the index after the block, or 0. */
function readTags(start: i32): i32 {
  let at = start;
  sum = 0;
  while (true) {
    const end = fieldEnd(at);
    if (!readField(at, end)) return 0;
    at = end + 1;
    if (load<u8>(end) !== COMMA) break;
    sum ^= COMMA;
  }
  const stated = hexByte(at);
  if (load<u8>(at - 1) !== STAR || stated > 255 || load<u8>(at, 2) !== BACKSLASH) return 0;
  badTagChecksums = i32(stated !== xorOfWord(sum));
  return at + 3;
}

/** A field ends at a comma or a star. A backslash, a `!` or a byte that is not printable ASCII ends it too early. */
function fieldEnd(start: i32): i32 {
  let at = start;
  let count = 16;
  for (; count === 16; at += count) {
    const bytes = v128.load(at);
    const ends = v128.or(i8x16.eq(bytes, i8x16.splat(COMMA as i8)), i8x16.eq(bytes, i8x16.splat(STAR as i8)));
    // With its lowest bit flipped, `!` sorts below the space.
    const odd = i8x16.lt_s(v128.xor(bytes, i8x16.splat(1)), i8x16.splat(BANG as i8));
    count = firstSet(v128.or(v128.or(ends, odd), i8x16.eq(bytes, i8x16.splat(BACKSLASH as i8))));
    sum ^= wordOfVector(v128.and(bytes, firstBytes(count)));
  }
  return at;
}

function readField(start: i32, end: i32): bool {
  const key: i32 = load<u16>(start);
  if (key === KEY_TIME) {
    const time = epochAt(start + 2) + (end - start === 12 ? 0 : milliseconds(start + 12, end));
    offerTime(time, TAG);
    return time > 0;
  }
  if (key === KEY_SOURCE) {
    offerSource(start + 2, end, TAG);
  } else if (key === KEY_GROUP) {
    groupStart = start + 2;
    groupEnd = end;
    return end > groupStart;
  }
  return key !== KEY_TIME_TEXT && !isDigit(key & 0xff);
}

/** Three digits, in microseconds. NaN for anything else. */
function milliseconds(start: i32, end: i32): f64 {
  if (end - start !== 3) return f64.NaN;
  let value = 0;
  for (let at = start; at < end; at++) {
    if (!isDigit(load<u8>(at))) return f64.NaN;
    value = value * 10 + load<u8>(at) - 48;
  }
  return value * 1000;
}

function isLetter(character: u32): bool {
  return (character | 32) - 97 < 26;
}

/** Returns the index after the checksum, or 0. */
function readSentence(start: i32): i32 {
  // `VDM,?,?,` or `VDO,?,?,`. The caller checks the fragment count and number.
  const header = load<u64>(start, 3);
  if (load<u8>(start) !== BANG || (header & 0xff00ff00fffdffff) !== 0x2c002c002c4d4456) return 0;
  if (!isLetter(load<u8>(start, 1)) || !isLetter(load<u8>(start, 2))) return 0;
  let at = start + 11;
  sequenceId = isDigit(load<u8>(at)) ? load<u8>(at++) : 0;
  if (load<u8>(at++) !== COMMA) return 0;
  const stated = isLetter(load<u8>(at)) || isDigit(load<u8>(at)) ? (load<u8>(at++) as i32) : 0;
  if (load<u8>(at++) !== COMMA) return 0;
  // Some receivers number the channels A and B as 1 and 2.
  channel = stated === 49 || stated === 50 ? stated + 16 : stated === 0 ? -1 : stated;

  const end = dearmour(at);
  sentence = start;
  payloadStart = at;
  payloadEnd = end;
  fill = (load<u8>(end, 1) as i32) - 48;
  if (load<u8>(end) !== COMMA || (fill as u32) > 5 || load<u8>(end, 2) !== STAR) return 0;
  // Two of the commas cancel out.
  const others = load<u16>(start, 1) ^ sequenceId ^ stated ^ load<u16>(end);
  return xorOfWord(sum ^ header ^ (others as u64)) === hexByte(end + 3) ? end + 5 : 0;
}

/** Unpacks six-bit payload characters from `start` on, to `origin`. Returns the index of the first other character. */
export function dearmour(start: i32): i32 {
  let at = start;
  let total = i8x16.splat(0);
  for (let to = origin - 16, count = 16; count === 16; at += count, to -= 12) {
    const characters = v128.load(at);
    const isHigh = i8x16.gt_s(characters, i8x16.splat(87));
    const codes = i8x16.sub(i8x16.sub(characters, i8x16.splat(48)), v128.and(isHigh, i8x16.splat(8)));
    // The characters 88 to 95 come out as 32 to 39, which belong to lower ones.
    const isGap = v128.and(isHigh, i8x16.lt_s(codes, i8x16.splat(40)));
    count = firstSet(v128.or(isGap, i8x16.gt_u(codes, i8x16.splat(63))));
    const kept = firstBytes(count);
    total = v128.xor(total, v128.and(characters, kept));
    const sixes = v128.and(codes, kept);
    const twelves = v128.or(i16x8.shr_u(i16x8.shl(sixes, 8), 2), i16x8.shr_u(sixes, 8));
    const groups = i32x4.dot_i16x8_s(twelves, i32x4.splat(0x00011000));
    v128.store(to, i8x16.shuffle(groups, groups, 3, 3, 3, 3, 12, 13, 14, 8, 9, 10, 4, 5, 6, 0, 1, 2));
  }
  sum = wordOfVector(total);
  return at;
}
