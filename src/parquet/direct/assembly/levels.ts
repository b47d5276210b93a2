/** Flags are a byte each, 0 or 1. Arguments that are not counts are addresses, with 64 spare bytes after each array. */

export function countFlags(flags: i32, count: i32): i32 {
  let total = 0;
  let i = 0;
  for (; i + 16 <= count; i += 16) total += popcnt(sixteenFlags(flags + i));
  return total + popcnt(sixteenFlags(flags + i) & ((1 << (count - i)) - 1));
}

/** Eight to a byte, lowest bit first. */
export function packFlags(flags: i32, count: i32, to: i32): void {
  for (let i = 0; i < count; i += 16) store<u16>(to + (i >> 3), sixteenFlags(flags + i));
  clearFrom(to, count);
}

function sixteenFlags(at: i32): i32 {
  return i8x16.bitmask(i8x16.neg(v128.load(at)));
}

/** Zeroes the padding that follows the first `bits` bits at `to`. */
export function clearFrom(to: i32, bits: i64): void {
  const at = to + ((bits >> 3) as i32);
  store<u8>(at, (load<u8>(at) as i32) & ((1 << ((bits as i32) & 7)) - 1));
  v128.store(at, i8x16.splat(0), 1);
  v128.store(at, i8x16.splat(0), 17);
}

/** Copies the values of `size` bytes, 4 or 8, whose flag is 1. `to` may be `values`. */
export function dropNulls(values: i32, flags: i32, rows: i32, size: i32, to: i32): void {
  if (size === 4) copyValid<u32>(values, flags, rows, to);
  else copyValid<u64>(values, flags, rows, to);
}

/** Avoids a branch for each row: every value is copied, but the write position advances only after a valid one. */
function copyValid<T>(values: i32, flags: i32, rows: i32, first: i32): void {
  const size = sizeof<T>() as i32;
  let to = first;
  for (let from = values, flag = flags, end = flags + rows; flag < end; from += 4 * size, flag += 4) {
    // The flags after the last row may be anything.
    const four = load<u32>(flag);
    store<T>(to, load<T>(from));
    to += (four & 1) * size;
    store<T>(to, load<T>(from + size));
    to += ((four >> 8) & 1) * size;
    store<T>(to, load<T>(from + 2 * size));
    to += ((four >> 16) & 1) * size;
    store<T>(to, load<T>(from + 3 * size));
    to += ((four >> 24) & 1) * size;
  }
}
