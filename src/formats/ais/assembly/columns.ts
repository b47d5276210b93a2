/**
 * Makes one column of many rows at a time, in `STAGED`. A queue has three int32 an entry. No loop has a branch to
 * mispredict: a value becomes null by having all its bits set, which makes it NaN.
 */

import { copy } from '../../assembly/bytes';
import { RAW, RAW_ENDS, STAGED, TEXT_ENDS, TEXT_STARTS } from '../memory-map';

const ENTRY = 12;

export function clearColumn(rows: i32): void {
  memory.fill(STAGED, 0xff, rows << 3);
}

/** A section's entries are a message's origin, its length and its row. This gives 32 of its bits from `offset` on. */
function bitsAt(entry: i32, offset: i32): i32 {
  return (load<u64>(load<i32>(entry) - (offset >> 3) - 5) >> (8 - (offset & 7))) as i32;
}

/** `value` for the entry's row, or null if `margin` is negative. */
function stage(entry: i32, value: f64, margin: i32): void {
  store<i64>(load<i32>(entry, 8) << 3, reinterpret<i64>(value) | ((margin >> 31) as i64), STAGED);
}

export function readNumbers(
  queue: i32,
  count: i32,
  offset: i32,
  width: i32,
  isSigned: bool,
  least: i32,
  most: i32,
  bias: i32,
  divisor: f64,
): void {
  // An arithmetic shift brings the field down from the top of a word, and the mask then removes a false sign.
  const mask = isSigned ? -1 : (1 << width) - 1;
  for (let entry = queue, end = queue + count * ENTRY; entry < end; entry += ENTRY) {
    const raw = (bitsAt(entry, offset) >> (32 - width)) & mask;
    stage(entry, (raw + bias) as f64, (raw - least) | (most - raw) | (load<i32>(entry, 4) - (offset + width)));
  }
  if (divisor === 1) return;
  for (let entry = queue, end = queue + count * ENTRY; entry < end; entry += ENTRY) {
    stage(entry, load<f64>(load<i32>(entry, 8) << 3, STAGED) / divisor, 0);
  }
}

/** `table` has a float64 for each code. */
export function readLookups(queue: i32, count: i32, offset: i32, width: i32, table: i32): void {
  for (let entry = queue, end = queue + count * ENTRY; entry < end; entry += ENTRY) {
    const code = bitsAt(entry, offset) >>> (32 - width);
    stage(entry, load<f64>(table + (code << 3)), load<i32>(entry, 4) - (offset + width));
  }
}

/** Makes a row null where another, signed field lies beyond ±`limit`. */
export function dropBeyond(queue: i32, count: i32, offset: i32, width: i32, limit: i32): void {
  for (let entry = queue, end = queue + count * ENTRY; entry < end; entry += ENTRY) {
    const raw = bitsAt(entry, offset) >> (32 - width);
    stage(entry, load<f64>(load<i32>(entry, 8) << 3, STAGED), (raw + limit) | (limit - raw));
  }
}

/** A table's entries are a message's number, whether this row holds its records, and the row. */
export function gather(queue: i32, count: i32, list: i32): void {
  for (let row = 0; row < count; row++) {
    store<i64>(row << 3, load<i64>(list + (load<i32>(queue + row * ENTRY) << 3)), STAGED);
  }
}

/** Lays out the raw values, each after its length, to follow so many other `strings`. Gives how many. */
export function gatherRaw(queue: i32, count: i32, strings: i32): i32 {
  let made = 0;
  let to = RAW;
  for (let entry = queue, end = queue + count * ENTRY; entry < end; entry += ENTRY) {
    const holdsRecords = load<i32>(entry, 4);
    stage(entry, strings + made, holdsRecords - 1);
    if (holdsRecords === 0) continue;
    const start = load<i32>(load<i32>(entry) << 2, TEXT_STARTS);
    const length = load<i32>(load<i32>(entry) << 2, TEXT_ENDS) - start;
    store<i32>(to, length);
    copy(to + 4, start, length);
    to += 4 + length;
    store<i32>(made++ << 2, to - RAW, RAW_ENDS);
  }
  return made;
}
