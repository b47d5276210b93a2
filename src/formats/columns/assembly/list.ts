/** Writes the list that `../record-list.ts` reads. */
import { firstSet } from '../../assembly/bytes';
import { LIST_BASES, LIST_COUNT, LIST_ENDS, LIST_TEXT, LIST_TIMES, MAX_RECORDS } from '../memory-map';

const LF = 10;
const SPACE = 32;

/** Where the text of the next record starts, and how far it has got. */
let start = 0;
let end = 0;

export function clear(): void {
  store<i32>(LIST_COUNT, 0);
  start = end = LIST_TEXT;
}

export function isFull(): bool {
  return load<i32>(LIST_COUNT) === MAX_RECORDS;
}

/** Adds to the next record's text, up to the first byte that is `stop` or is not ASCII. Returns the index reached. */
export function append(from: i32, limit: i32, stop: i32): i32 {
  let at = from;
  for (let count = 16; count === 16; at += count, end += count) {
    const bytes = v128.load(at);
    v128.store(end, bytes);
    // Only the top bit of each byte counts for `firstSet`.
    count = min(firstSet(v128.or(bytes, i8x16.eq(bytes, i8x16.splat(stop as i8)))), limit - at);
  }
  return at;
}

export function appendByte(byte: i32): void {
  store<u8>(end++, byte);
}

/** Lists the record that was appended, unless it might be blank. `offset` is the input offset of its first byte. */
export function add(offset: f64, time: f64): bool {
  if (end === start || (load<u8>(start) as i32) <= SPACE) return false;
  const record = load<i32>(LIST_COUNT);
  store<i32>(LIST_COUNT, record + 1);
  store<f64>(record << 3, offset - start, LIST_BASES);
  store<f64>(record << 3, time, LIST_TIMES);
  store<i32>(record << 2, end, LIST_ENDS);
  appendByte(LF);
  start = end;
  return true;
}
