/**
 * Reads the fields 11 to 22. Most are empty, so it finds all commas at once and visits only the fields with a value.
 */
import { isLineEnd } from '../../../assembly/bytes';
import { COLUMN_BYTES, NUMBER_FIELDS, NUMBERS, SQUAWK_FIELD, TEXT_ENDS, TEXT_STARTS } from '../memory-map';

const SPACE = 32;
const HASH = 35;
const COMMA = 44;
const MINUS = 45;
const DOT = 46;

/** The largest value of each number: altitude, speed, track, latitude, longitude, rate, squawk and four flags. */
const MAXIMA = memory.data<f64>([1e9, 1e9, 1e9, 90, 180, 1e9, 7777, 1, 1, 1, 1]);
const DECIMAL_FIELDS = 0b11110;
const POWERS_OF_TEN = memory.data<f64>([1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14]);
const LONGEST_NUMBER = 15;

/**
 * Reads the fields into the `cell` of each column, if they fit in 63 bytes. Returns the index of the line's ending, or
 * 0.
 */
export function readTail(start: i32, cell: i32): i32 {
  let commas: u64 = 0;
  let controls: u64 = 0;
  for (let done = 0; done < 64; done += 16) {
    const bytes = v128.load(start + done);
    commas |= (i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(COMMA as i8))) as u64) << done;
    controls |= (i8x16.bitmask(i8x16.lt_u(bytes, i8x16.splat(SPACE as i8))) as u64) << done;
  }
  const end = start + (ctz(controls) as i32);
  const inLine = (controls & -controls) - 1;
  commas &= inLine;
  if (controls === 0 || !isLineEnd(load<u8>(end)) || popcnt(commas) !== NUMBER_FIELDS) return 0;
  if (!readText(start, start + (ctz(commas) as i32), cell)) return 0;

  for (let field = 0; field < NUMBER_FIELDS; field++) store<i64>(field * COLUMN_BYTES + cell, -1, NUMBERS);
  for (let firsts = (commas << 1) & ~commas & inLine; firsts !== 0; firsts &= firsts - 1) {
    const before = (firsts & -firsts) - 1;
    const from = start + (ctz(firsts) as i32);
    const to = start + (ctz((commas | controls) & ~before) as i32);
    if (!readNumber(from, to, (popcnt(commas & before) as i32) - 1, cell)) return 0;
  }
  return end;
}

function readText(start: i32, padded: i32, cell: i32): bool {
  let end = padded;
  while (end > start && load<u8>(end - 1) === SPACE) end--;
  store<f64>(cell, start, TEXT_STARTS);
  store<f64>(cell, end, TEXT_ENDS);
  // A quote or a space at the start means that the line needs tidying.
  return end === start || (load<u8>(start) as i32) >= HASH;
}

function readNumber(start: i32, end: i32, field: i32, cell: i32): bool {
  const isNegative = load<u8>(start) === MINUS;
  const first = start + i32(isNegative);
  let point = 0;
  let digits: i64 = 0;
  // A squawk is octal.
  const highest: u32 = field === SQUAWK_FIELD ? 7 : 9;
  for (let next = first; next < end; next++) {
    const digit = (load<u8>(next) as u32) - 48;
    if (digit <= highest) digits = digits * 10 + digit;
    else if (load<u8>(next) === DOT && point === 0) point = next;
    else return false;
  }
  if (end - first <= i32(point !== 0) || end - first > LONGEST_NUMBER) return false;
  if (point !== 0 ? ((DECIMAL_FIELDS >> field) & 1) === 0 : isNegative && field === SQUAWK_FIELD) return false;

  const size = (digits as f64) / load<f64>(POWERS_OF_TEN + (select(end - point - 1, 0, point) << 3));
  // Of a flag, both -1 and 1 are true.
  store<f64>(field * COLUMN_BYTES + cell, isNegative && field < SQUAWK_FIELD ? 0 - size : size, NUMBERS);
  return size <= load<f64>(MAXIMA + (field << 3));
}
