/**
 * The fast path for archives in CSV. Fields are of two kinds.
 *
 * A plain field is a number or a time that changes from row to row, and is parsed here. A cell of such a field that
 * cannot be parsed here is an "odd cell", and is left to TypeScript.
 *
 * The other cells, such as a ship's MMSI, name and size, repeat together in many rows. Joined, they are the row's
 * "key". Each distinct key gets a code, and TypeScript parses its cells only once.
 */
import { copy, isNone, skipLineEnds } from '../../assembly/bytes';
import * as at from '../memory-map';
import { codeOf, hasRoom, KEY, slotOf, touch } from './dictionary';
import { numberIn, preparePowers } from './number';
import { endOf, split, startOf } from './split';
import { timeIn } from './time';

export { storeColumn } from '../../assembly/store-column';
export { clearDictionary, hasRoom } from './dictionary';

const LF = 10;

let oddEnd = at.ODD_CELLS;

/** How many odd cells the rows that were last read have. */
export function oddCount(): i32 {
  return (oddEnd - at.ODD_CELLS) / at.ODD_BYTES;
}

/** Reads up to `most` rows of `width` cells from `start` on, and returns how many. It stops at any other row. */
export function readRows(start: i32, delimiter: i32, width: i32, plans: i32, runs: i32, most: i32): i32 {
  let rows = 0;
  let keyEnd = at.KEYS;
  preparePowers();
  oddEnd = at.ODD_CELLS;
  // What is not ASCII at the start of a line may be a byte order mark.
  for (let next = skipLineEnds(start); rows < most && load<u8>(next) < 0x80 && hasRoom(); rows++) {
    const end = split(next, delimiter, width);
    if (end === 0 || !readNumbers(rows, plans)) break;
    codeOddCells(rows);
    keyEnd = appendKey(rows, runs, keyEnd);
    store<i32>(rows << 2, next, at.STARTS);
    store<i32>(rows << 2, end, at.ENDS);
    next = skipLineEnds(end);
  }
  codeKeys(rows);
  return rows;
}

/** A bit for each plain field of the current row that has an odd cell. */
let oddFields: u64 = 0;

/** False for a row with no plain number, which may be a header or have only empty cells. */
function readNumbers(row: i32, plans: i32): bool {
  let hasNumber = false;
  oddFields = 0;
  for (let field = 0, plan = at.PLANS; field < plans; field++, plan += at.PLAN_BYTES) {
    const start = startOf(load<i32>(plan));
    const end = endOf(load<i32>(plan));
    const parsed = load<i32>(plan, 4) !== 0 ? timeIn(start, end) : numberIn(start, end);
    if (!isNone(parsed)) hasNumber = true;
    else if (end > start) oddFields |= (1 as u64) << field;
    const value = parsed * load<f64>(plan, 24);
    const isOutside = i64(value < load<f64>(plan, 8)) | i64(value > load<f64>(plan, 16));
    // All ones are a NaN.
    store<i64>((field * at.CAPACITY + row) << 3, reinterpret<i64>(value) | -isOutside, at.NUMBERS);
  }
  return hasNumber;
}

function codeOddCells(row: i32): void {
  for (let left = oddFields; left !== 0; left &= left - 1, oddEnd += at.ODD_BYTES) {
    const field = ctz(left) as i32;
    const cell = load<i32>(field * at.PLAN_BYTES, at.PLANS);
    store<i32>(oddEnd, row);
    store<i32>(oddEnd, field, 4);
    const length = endOf(cell) - startOf(cell);
    store<i32>(oddEnd, codeOf(field, startOf(cell), length, slotOf(field, startOf(cell), length)), 8);
    store<i32>(oddEnd, startOf(cell), 12);
    store<i32>(oddEnd, endOf(cell), 16);
  }
}

/** Writes the key of the current row at `to`, and returns its end. */
function appendKey(row: i32, runs: i32, to: i32): i32 {
  let end = to;
  for (let run = 0; run < runs; run++) {
    const start = startOf(load<i32>(run << 3, at.RUNS));
    const length = endOf(load<i32>(run << 3, at.RUNS + 4)) - start;
    copy(end, start, length);
    store<u8>(end + length, LF);
    end += length + 1;
  }
  store<i32>(row << 2, end, at.KEY_ENDS);
  store<i32>(row << 2, slotOf(KEY, to, end - to), at.KEY_SLOTS);
  return end;
}

function codeKeys(rows: i32): void {
  // Prefetch: the dictionary is larger than the cache. These reads are independent, so their cache misses overlap.
  for (let row = 0; row < rows; row++) store<i32>(row << 2, touch(load<i32>(row << 2, at.KEY_SLOTS)), at.KEY_CODES);
  for (let row = 0, start = at.KEYS; row < rows; row++) {
    const end = load<i32>(row << 2, at.KEY_ENDS);
    store<i32>(row << 2, codeOf(KEY, start, end - start, load<i32>(row << 2, at.KEY_SLOTS)), at.KEY_CODES);
    start = end;
  }
}

/** Gives each row the values of its key, which has `width` of them. */
export function spreadKeys(rows: i32, width: i32): void {
  // As in `codeKeys`, a first pass brings them into the cache.
  for (let row = 0; row < rows; row++) {
    const first = at.KEY_VALUES + ((load<i32>(row << 2, at.KEY_CODES) * width) << 3);
    const last = first + (width << 3) - 8;
    store<i32>(row << 2, load<i32>(first) ^ load<i32>((first + last) >> 1) ^ load<i32>(last), at.KEY_SLOTS);
  }
  for (let row = 0; row < rows; row++) {
    let from = at.KEY_VALUES + ((load<i32>(row << 2, at.KEY_CODES) * width) << 3);
    let to = at.KEY_COLUMNS + (row << 3);
    for (const end = from + (width << 3); from < end; from += 8, to += 8 * at.CAPACITY) store<u64>(to, load<u64>(from));
  }
}
