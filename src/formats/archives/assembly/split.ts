/** Finds the cells of a row that is one line. A bare cell keeps the spaces around it. */
import * as cells from '../../columns/assembly/cells';
import { splitCsvRow } from '../../columns/assembly/csv';
import { CELL_ENDS, CELL_STARTS } from '../memory-map';

const LF = 10;
const CR = 13;
const QUOTE = 34;

export function startOf(cell: i32): i32 {
  return load<i32>(cell << 2, CELL_STARTS);
}

export function endOf(cell: i32): i32 {
  return load<i32>(cell << 2, CELL_ENDS);
}

function bitsOf(bytes: v128, character: i32): i32 {
  return i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(character as i8)));
}

/** Returns the index of the row's line ending, or 0 unless it has `width` valid cells. */
export function split(start: i32, delimiter: i32, width: i32): i32 {
  let count = 0;
  store<i32>(CELL_STARTS, start);
  for (let block = start; count < width; block += 16) {
    const bytes = v128.load(block);
    const stops = bitsOf(bytes, LF) | bitsOf(bytes, CR) | bitsOf(bytes, QUOTE) | bitsOf(bytes, 0);
    // Only the delimiters before the first stop count.
    for (let found = bitsOf(bytes, delimiter) & ((stops - 1) & ~stops); found !== 0; found &= found - 1) {
      store<i32>(count << 2, block + ctz(found), CELL_ENDS);
      store<i32>(++count << 2, block + ctz(found) + 1, CELL_STARTS);
    }
    if (stops === 0) continue;
    const end = block + ctz(stops);
    if (load<u8>(end) === QUOTE) return splitQuoted(start, delimiter, width);
    store<i32>(count << 2, end, CELL_ENDS);
    return count + 1 === width && load<u8>(end) !== 0 ? end : 0;
  }
  return 0;
}

function splitQuoted(start: i32, delimiter: i32, width: i32): i32 {
  const end = splitCsvRow(start, delimiter);
  if (end === 0 || cells.count !== width) return 0;
  // A quote that is left open must not run on into the next line.
  for (let block = start; block < end; block += 16) {
    const endings = bitsOf(v128.load(block), LF) | bitsOf(v128.load(block), CR);
    if (endings !== 0 && block + ctz(endings) < end) return 0;
  }
  for (let cell = 0; cell < width; cell++) {
    if (cells.has(cell, cells.ESCAPED)) return 0;
    store<i32>(cell << 2, cells.startOf(cell), CELL_STARTS);
    store<i32>(cell << 2, cells.endOf(cell), CELL_ENDS);
  }
  return end;
}
