import { clearFrom } from './levels';

/** Subtracts `bias` from each int32 value and packs it into `width` bits, lowest bit first. `width` is at most 28. */
export function pack(values: i32, count: i32, bias: i32, width: i32, to: i32): void {
  if (width <= 8 && 8 % width === 0) packSixteens(values, values + 4 * count, bias, width, to);
  else packPairs(values, values + 4 * count, bias, width, to);
  clearFrom(to, (count as i64) * width);
}

function packSixteens(start: i32, end: i32, bias: i32, width: i32, first: i32): void {
  const less = i32x4.splat(bias);
  for (let at = start, to = first; at < end; at += 64, to += 2 * width) {
    const low = i16x8.narrow_i32x4_u(i32x4.sub(v128.load(at), less), i32x4.sub(v128.load(at, 16), less));
    const high = i16x8.narrow_i32x4_u(i32x4.sub(v128.load(at, 32), less), i32x4.sub(v128.load(at, 48), less));
    let bytes = i8x16.narrow_i16x8_u(low, high);
    if (width === 1) {
      store<u16>(to, i8x16.bitmask(i16x8.shl(bytes, 7)));
      continue;
    }
    // Each round merges neighbours, and so halves the bytes.
    for (let used = width; used < 8; used <<= 1) {
      const merged = i16x8.shr_u(i16x8.shl(v128.or(bytes, i16x8.shl(i16x8.shr_u(bytes, 8), used)), 8), 8);
      bytes = i8x16.narrow_i16x8_u(merged, merged);
    }
    v128.store(to, bytes);
  }
}

function packPairs(start: i32, end: i32, bias: i32, width: i32, first: i32): void {
  let bits: u64 = 0;
  let used = 0;
  for (let at = start, to = first; at < end; at += 8) {
    const pair = ((load<i32>(at) - bias) as u32 as u64) | (((load<i32>(at, 4) - bias) as u32 as u64) << width);
    bits |= pair << used;
    used += 2 * width;
    store<u64>(to, bits);
    to += used >> 3;
    bits >>= used & ~7;
    used &= 7;
  }
}
