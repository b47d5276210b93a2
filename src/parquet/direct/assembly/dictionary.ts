/**
 * Finds the distinct values of `size` bytes by their bits, so that NaN and -0 need no care. They go to `entries` in
 * first-seen order, and each value's index to `indices`. Gives how many there are, or -1 if more than `limit`.
 * `table` has room for eight uint16 an entry.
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
