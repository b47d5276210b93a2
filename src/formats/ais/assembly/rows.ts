/** Assigns the listed messages their rows in one table, in the input's order, and fills the columns about reception. */
import { copy } from '../../assembly/bytes';
import {
  ENTRY_BYTES,
  LOOKUP,
  MARKS,
  MESSAGE_COUNT,
  MESSAGE_OF_ROW,
  RECORD_COUNTS,
  ROW_OF_MESSAGE,
  TEXT_ENDS,
  TEXT_STARTS,
} from '../memory-map';
import { storeNumber } from './fields';

/** Notes that each message of a queue has a row in the table. */
export function mark(queue: i32, count: i32): void {
  for (let entry = queue, end = queue + count * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
    const message = load<i32>(entry, 12);
    const word = (message >> 6) << 3;
    store<u64>(word, load<u64>(word, MARKS) | ((1 as u64) << message), MARKS);
  }
}

/** Numbers the marked messages' rows from 0, and clears the marks. Returns how many there are. */
export function numberRows(): i32 {
  let row = 0;
  for (let first = 0, end = load<i32>(MESSAGE_COUNT); first < end; first += 64) {
    for (let marks = load<u64>(first >> 3, MARKS); marks !== 0; marks &= marks - 1) {
      const message = first + (ctz(marks) as i32);
      store<i32>(row << 2, message, MESSAGE_OF_ROW);
      store<i32>(message << 2, row++, ROW_OF_MESSAGE);
    }
    store<u64>(first >> 3, 0, MARKS);
  }
  return row;
}

export function assignRows(queue: i32, count: i32): void {
  for (let entry = queue, end = queue + count * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
    store<i32>(entry, load<i32>(load<i32>(entry, 12) << 2, ROW_OF_MESSAGE), 8);
  }
}

function messageOf(row: i32): i32 {
  return load<i32>(row << 2, MESSAGE_OF_ROW);
}

/** Fills a column from a list of float64. */
export function gather(rows: i32, values: i32, valid: i32, list: i32, isDouble: bool): void {
  for (let row = 0; row < rows; row++) {
    const value = load<f64>(list + (messageOf(row) << 3));
    store<u8>(valid + row, i32(!Number.isNaN(value)));
    storeNumber(values, row, value, isDouble);
  }
}

/**
 * Fills a dictionary column from a list of keys, from the row `first` on. It stops at a key that is not yet in
 * `LOOKUP`, and returns that row. Otherwise it returns `rows`.
 */
export function fillLabels(first: i32, rows: i32, values: i32, valid: i32, list: i32): i32 {
  for (let row = first; row < rows; row++) {
    const key = load<i32>(list + (messageOf(row) << 2));
    if (key < 0) continue;
    const index = load<i32>(key << 2, LOOKUP);
    if (index < 0) return row;
    store<u8>(valid + row, 1);
    store<i32>(values + (row << 2), index);
  }
  return rows;
}

export function textBytes(rows: i32): i32 {
  let total = 0;
  for (let row = 0; row < rows; row++) {
    const word = messageOf(row) << 2;
    total += load<i32>(word, TEXT_ENDS) - load<i32>(word, TEXT_STARTS);
  }
  return total;
}

/**
 * Writes the raw records of the messages that no other table has stored yet, in the layout of `NewRows.addStrings`.
 * `strings` is how many strings the column already has.
 */
export function gatherRaw(rows: i32, values: i32, valid: i32, strings: i32, to: i32, ends: i32, offset: i32): i32 {
  let made = 0;
  let at = to;
  for (let row = 0; row < rows; row++) {
    const word = messageOf(row) << 2;
    if (load<i32>(word, RECORD_COUNTS) < 0) continue;
    const start = load<i32>(word, TEXT_STARTS);
    const length = load<i32>(word, TEXT_ENDS) - start;
    store<u8>(valid + row, 1);
    store<i32>(values + (row << 2), strings + made);
    store<i32>(at, length);
    copy(at + 4, start, length);
    at += 4 + length;
    store<i32>(ends + (made++ << 2), offset + at - to);
  }
  return made;
}

/** Marks these rows' messages as stored. Returns the number of their records that were not stored before. */
export function takeRecords(rows: i32): i32 {
  let total = 0;
  for (let row = 0; row < rows; row++) {
    const word = messageOf(row) << 2;
    const records = load<i32>(word, RECORD_COUNTS);
    total += max(records, 0);
    store<i32>(word, -abs(records), RECORD_COUNTS);
  }
  return total;
}
