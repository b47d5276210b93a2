/**
 * Builds a dictionary of `count` values of `size` bytes each. Values are compared by their bits, so NaN and -0 need no
 * special case. The distinct values are written to `entries` in the order first seen, and each value's index to
 * `indices`. Returns the number of entries, or -1 if there are more than `limit`. `table` is space for the hash table:
 * eight uint16 for each entry allowed.
 */
export function findDistinct(
  values: i32,
  count: i32,
  size: i32,
  limit: i32,
  table: i32,
  entries: i32,
  indices: i32,
): i32 {
  return size === 4
    ? index<u32>(values, count, limit, table, entries, indices)
    : index<u64>(values, count, limit, table, entries, indices);
}

function index<T>(values: i32, count: i32, limit: i32, table: i32, entries: i32, indices: i32): i32 {
  const size = sizeof<T>() as i32;
  const bits = 32 - clz(limit * 4 - 1);
  const mask = (1 << bits) - 1;
  // Open addressing: an entry's index plus one, or 0 for a free slot.
  memory.fill(table, 0, 2 << bits);
  let found = 0;
  for (let at = values, to = indices, end = indices + 4 * count; to < end; at += size, to += 4) {
    const value = load<T>(at);
    let slot = ((((value as u64) ^ ((value as u64) >> 32)) * 0x9e3779b97f4a7c15) >> (64 - bits)) as i32;
    let entry = (load<u16>(table + 2 * slot) as i32) - 1;
    while (entry >= 0 && load<T>(entries + entry * size) !== value) {
      slot = (slot + 1) & mask;
      entry = (load<u16>(table + 2 * slot) as i32) - 1;
    }
    if (entry < 0) {
      if (found === limit) return -1;
      entry = found++;
      store<u16>(table + 2 * slot, found);
      store<T>(entries + entry * size, value);
    }
    store<i32>(to, entry);
  }
  return found;
}
