/** The least and greatest of some values are left here, as two float64. */
const RANGE = 0;

/** Repeats the first value after the last, so that a vector that reaches past the end changes no bound. */
function padded<T>(values: i32, count: i32): i32 {
  const end = values + count * (sizeof<T>() as i32);
  v128.store(end, v128.splat<T>(load<T>(values)));
  return end;
}

export function intRange(values: i32, count: i32): void {
  let least = v128.load32_splat(values);
  let most = least;
  for (let at = values, end = padded<i32>(values, count); at < end; at += 16) {
    least = i32x4.min_s(least, v128.load(at));
    most = i32x4.max_s(most, v128.load(at));
  }
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  most = i32x4.max_s(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  store<f64>(RANGE, min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1)));
  store<f64>(RANGE + 8, max(i32x4.extract_lane(most, 0), i32x4.extract_lane(most, 1)));
}

/** For floats of `size` bytes. False if one is NaN. */
export function floatRange(values: i32, count: i32, size: i32): bool {
  const end = size === 4 ? padded<i32>(values, count) : padded<i64>(values, count);
  let least = f64x2.splat(f64.POSITIVE_INFINITY);
  let most = f64x2.splat(f64.NEGATIVE_INFINITY);
  let unordered = i8x16.splat(0);
  for (let at = values; at < end; at += 2 * size) {
    const pair = size === 4 ? f64x2.promote_low_f32x4(v128.load(at)) : v128.load(at);
    least = f64x2.pmin(least, pair);
    most = f64x2.pmax(most, pair);
    unordered = v128.or(unordered, f64x2.ne(pair, pair));
  }
  store<f64>(RANGE, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
  store<f64>(RANGE + 8, max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)));
  return !v128.any_true(unordered);
}

/** Turns whole numbers in float64 into int64. */
export function toLongs(values: i32, count: i32): void {
  for (let at = values, end = values + 8 * count; at < end; at += 8) store<i64>(at, load<f64>(at) as i64);
}

/** Sets a byte of `used` for each of the int32 `indices`. */
export function markUsed(indices: i32, count: i32, used: i32): void {
  for (let at = indices, end = indices + 4 * count; at < end; at += 4) store<u8>(used + load<i32>(at), 1);
}
