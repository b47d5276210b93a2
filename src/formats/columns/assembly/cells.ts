/** The cells of the row that was last split: the fields of a CSV row, or all the values in a line of JSON. */
import { CELL_BYTES, CELLS, MAX_CELLS } from '../memory-map';

/** Six int32 a cell. Its text lies from its start to its end, without its quotes. Only JSON has the last three. */
const START = CELLS;
const END = CELLS + 4;
const FLAGS = CELLS + 8;
const KEY_START = CELLS + 12;
const KEY_END = CELLS + 16;
const PARENT = CELLS + 20;

export const QUOTED = 1;
/** Its text has doubled quotes, or backslashes. */
export const ESCAPED = 2;

export const NO_CELL = -1;

export let count = 0;

export function clear(): void {
  count = 0;
}

/** Returns the number of a new cell, or `NO_CELL` if the row has too many. */
export function add(): i32 {
  return count < MAX_CELLS ? count++ : NO_CELL;
}

export function setText(cell: i32, start: i32, end: i32, flags: i32): void {
  store<i32>(cell * CELL_BYTES, start, START);
  store<i32>(cell * CELL_BYTES, end, END);
  store<i32>(cell * CELL_BYTES, flags, FLAGS);
}

/** `parent` is the cell of the object or array that holds it. */
export function setPlace(cell: i32, parent: i32, keyStart: i32, keyEnd: i32): void {
  store<i32>(cell * CELL_BYTES, parent, PARENT);
  store<i32>(cell * CELL_BYTES, keyStart, KEY_START);
  store<i32>(cell * CELL_BYTES, keyEnd, KEY_END);
}

export function startOf(cell: i32): i32 {
  return load<i32>(cell * CELL_BYTES, START);
}

export function endOf(cell: i32): i32 {
  return load<i32>(cell * CELL_BYTES, END);
}

export function has(cell: i32, flag: i32): bool {
  return (load<i32>(cell * CELL_BYTES, FLAGS) & flag) !== 0;
}

export function keyStartOf(cell: i32): i32 {
  return load<i32>(cell * CELL_BYTES, KEY_START);
}

export function keyEndOf(cell: i32): i32 {
  return load<i32>(cell * CELL_BYTES, KEY_END);
}

export function parentOf(cell: i32): i32 {
  return load<i32>(cell * CELL_BYTES, PARENT);
}
