/** Numbers the distinct keys from 0, and separately the distinct odd cells. `index.ts` explains both terms. */
import { copy, firstBytes, same } from '../../assembly/bytes';
import * as at from '../memory-map';

/** Passed as `field` to look up a row's key, rather than an odd cell of a field. */
export const KEY = at.MAX_FIELDS;
/** An entry is an int32 code, an int32 of its length and field, and the text. */
const TEXT = 8;

let keys = 0;
let oddCells = 0;
let top = at.ENTRIES;

export function clearDictionary(): void {
  if (top > at.ENTRIES) memory.fill(at.SLOTS, 0, 4 << at.SLOT_BITS);
  keys = oddCells = 0;
  top = at.ENTRIES;
}

/** Whether there is room for a full batch of keys, and for one more row's odd cells. Neither can exceed a window. */
export function hasRoom(): bool {
  const mostBytes = 2 * at.WINDOW_BYTES + (at.CAPACITY + at.MAX_FIELDS) * (TEXT + 16);
  const hasCodes = keys + at.CAPACITY <= at.MAX_CODES && oddCells + at.MAX_FIELDS <= at.MAX_CODES;
  return hasCodes && top + mostBytes <= at.ENTRIES_END;
}

/** Where the search for a text starts. */
export function slotOf(field: i32, start: i32, length: i32): i32 {
  let hash = (field | (length << 8)) as u64;
  for (let done = 0; done < length; done += 16) {
    const bytes = v128.and(v128.load(start + done), firstBytes(min(length - done, 16)));
    hash = (rotl<u64>(hash, 23) ^ i64x2.extract_lane(bytes, 0)) * 0x9e3779b97f4a7c15;
    hash = (rotl<u64>(hash, 23) ^ i64x2.extract_lane(bytes, 1)) * 0x9e3779b97f4a7c15;
  }
  return (hash >> (64 - at.SLOT_BITS)) as i32;
}

/** Reads the entry in a slot, which brings it into the cache. The result means nothing. */
export function touch(slot: i32): i32 {
  const entry = load<i32>(slot << 2, at.SLOTS);
  return load<i32>(entry) ^ load<i32>(entry, 60);
}

export function codeOf(field: i32, start: i32, length: i32, firstSlot: i32): i32 {
  const tag = field | (length << 8);
  // Open addressing, with 0 for a free slot.
  let slot = firstSlot;
  for (let entry = load<i32>(slot << 2, at.SLOTS); entry !== 0; entry = load<i32>(slot << 2, at.SLOTS)) {
    if (load<i32>(entry, 4) === tag && same(entry + TEXT, start, length)) return load<i32>(entry);
    slot = (slot + 1) & ((1 << at.SLOT_BITS) - 1);
  }
  const code = field === KEY ? keys++ : oddCells++;
  store<i32>(slot << 2, top, at.SLOTS);
  store<i32>(top, code);
  store<i32>(top, tag, 4);
  copy(top + TEXT, start, length);
  top += (TEXT + length + 3) & ~3;
  return code;
}
