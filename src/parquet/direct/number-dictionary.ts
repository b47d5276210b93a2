/** Finds the distinct values of a column by their bits, so that NaN and -0 need no care. */
import { Scratch } from './scratch.ts';

export interface NumberDictionary {
  /** The distinct values, in first-seen order. */
  readonly words: Int32Array;
  readonly indices: Int32Array;
}

/** Beyond this the table leaves the cache, and an index saves little. */
const MAX_ENTRIES = 2 ** 14;
/** A dictionary must hold no more than one value in this many. */
const MIN_REPEATS = 3;

const tableSpace = new Scratch();
const entrySpace = new Scratch();
const indexSpace = new Scratch();

/** The dictionary of values that are `stride` words each (1 or 2), or none if they repeat too little. */
export function numberDictionary(words: Int32Array, stride: number): NumberDictionary | undefined {
  const count = words.length / stride;
  const limit = Math.min(MAX_ENTRIES, Math.floor(count / MIN_REPEATS));
  if (limit === 0) return undefined;
  const shift = Math.clz32(limit * 4 - 1);
  // Open addressing: an entry's index plus one, or 0 for a free slot.
  const table = tableSpace.take(2 ** (32 - shift)).fill(0);
  const entries = entrySpace.take(limit * stride);
  const indices = indexSpace.take(count);
  const size = index(words, stride - 1, table, shift, entries, indices);
  return size < 0 ? undefined : { words: entries.subarray(0, size * stride), indices };
}

/** `wide` is 1 for two-word values. For one-word values it is 0, and the one word serves as both. */
function index(
  words: Int32Array,
  wide: number,
  table: Int32Array,
  shift: number,
  entries: Int32Array,
  indices: Int32Array,
): number {
  const mask = table.length - 1;
  const limit = entries.length >> wide;
  const count = indices.length;
  let size = 0;
  for (let i = 0; i < count; i++) {
    const low = words[i << wide];
    const high = words[(i << wide) + wide];
    let slot = Math.imul(low ^ Math.imul(high ^ (high >>> 15), 0x85ebca6b), 0x9e3779b1) >>> shift;
    let entry = table[slot] - 1;
    while (entry >= 0 && (entries[entry << wide] !== low || entries[(entry << wide) + wide] !== high)) {
      slot = (slot + 1) & mask;
      entry = table[slot] - 1;
    }
    if (entry < 0) {
      if (size === limit) return -1;
      entry = size++;
      table[slot] = size;
      entries[entry << wide] = low;
      entries[(entry << wide) + wide] = high;
    }
    indices[i] = entry;
  }
  return size;
}
