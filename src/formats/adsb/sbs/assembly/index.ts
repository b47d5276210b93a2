/**
 * Reads lines of the usual shape, `MSG,3,1,1,4CA7B5,1,2024/05/17,09:30:00.000,2024/05/17,09:30:00.050,,5475,…`, exactly
 * as `SbsLine` would. It stops at the first line that has anything else, which TypeScript then reads.
 */
import { hexByte, isDigit, isLineEnd } from '../../../assembly/bytes';
import * as at from '../memory-map';
import { readTail } from './tail';

export { storeColumn } from '../../../assembly/store-column';

const COMMA = 44;
/** `MSG,` as a little-endian number. */
const MSG = 0x2c47534d;
const STAMP_BYTES = 24;

/** The date that lines must have: its first eight bytes, its last three with a comma, and its value in microseconds. */
let dateHead: u64 = 0;
let dateTail = 0;
let day: f64 = 0;

/** The words are big-endian, from the bytes 0, 4 and 7 of the date's ten. */
export function setDate(first: u32, second: u32, third: i32, microseconds: f64): void {
  dateHead = bswap<u64>(((first as u64) << 32) | (second as u64));
  dateTail = (bswap(third) & 0xffffff) | (COMMA << 24);
  day = microseconds;
}

/** Reads the lines from `start` on, and returns how many. The text ends with a zero. */
export function scan(start: i32): i32 {
  let rows = 0;
  for (let next = start; ; rows++) {
    while (isLineEnd(load<u8>(next))) next++;
    store<f64>(rows << 3, next, at.STARTS);
    next = readHead(next, rows << 3);
    if (next !== 0) next = readTail(next, rows << 3);
    if (next === 0) break;
    store<f64>(rows << 3, next, at.ENDS);
  }
  return rows;
}

/** Reads the first ten fields into the `cell` of each column. Returns the index after them, or 0. */
function readHead(start: i32, cell: i32): i32 {
  const kind = (load<u8>(start, 4) as u32) - 49;
  if (load<i32>(start) !== MSG || kind > 7 || load<u8>(start, 5) !== COMMA) return 0;
  store<f64>(cell, kind, at.KINDS);
  let next = readId(start + 6, at.SESSION_IDS + cell);
  if (next !== 0) next = readId(next, at.AIRCRAFT_IDS + cell);
  if (next === 0) return 0;

  const high = hexByte(next);
  const middle = hexByte(next + 2);
  const low = hexByte(next + 4);
  if ((high | middle | low) > 255 || load<u8>(next, 6) !== COMMA) return 0;
  store<f64>(cell, (high << 16) | (middle << 8) | low, at.ADDRESSES);
  next = readId(next + 7, at.FLIGHT_IDS + cell);

  const isTimed = next !== 0 && readStamp(next, at.GENERATED + cell) && readStamp(next + STAMP_BYTES, at.LOGGED + cell);
  return isTimed ? next + 2 * STAMP_BYTES : 0;
}

/** Returns the index after the field's comma, or 0. */
function readId(start: i32, to: i32): i32 {
  let end = start;
  let value = 0;
  while (isDigit(load<u8>(end))) value = value * 10 + load<u8>(end++) - 48;
  store<f64>(to, end === start ? f64.NaN : value);
  return end - start <= 9 && load<u8>(end) === COMMA ? end + 1 : 0;
}

/** Reads the date from `setDate` and then `HH:MM:SS.mmm`, each followed by a comma. */
function readStamp(start: i32, to: i32): bool {
  // XOR with `00:00:00` and `.000` leaves each digit's value, and zero for each mark.
  const clock = load<u64>(start, 11) ^ 0x30303a30303a3030;
  const fraction = load<u32>(start, 19) ^ 0x3030302e;
  const overNine = clock | (clock + 0x06060f06060f0606) | ((fraction | (fraction + 0x0606060f)) as u64);
  const pairs = clock * 10 + (clock >> 8);
  const hour = (pairs as i32) & 255;
  const minute = ((pairs >> 24) as i32) & 255;
  const second = ((pairs >> 48) as i32) & 255;
  const millisecond = ((fraction >> 8) & 15) * 100 + ((fraction >> 16) & 15) * 10 + (fraction >> 24);
  store<f64>(to, day + ((((hour * 60 + minute) * 60 + second) * 1000 + millisecond) as f64) * 1000);
  const isDate = load<u64>(start) === dateHead && load<i32>(start, 7) === dateTail;
  const isTime = (overNine & 0xf0f0f0f0f0f0f0f0) === 0 && hour < 24 && minute < 60 && second < 60;
  return isDate && isTime && load<u8>(start, 23) === COMMA;
}
