/**
 * Takes a column of float64 at `from`, with NaN for null and room for eight rows more. Gives it as int32 at `ints`,
 * with a byte a row at `valid` that says whether it has a value. False if it is all null.
 */
export function finishColumn(from: i32, rows: i32, ints: i32, valid: i32): bool {
  // Nulls fill up the last eight.
  for (let pair = 0; pair < 64; pair += 16) v128.store(from + (rows << 3) + pair, i8x16.splat(-1));
  let any = i8x16.splat(0);
  for (let row = 0; row < rows; row += 8) {
    const doubles = from + (row << 3);
    const words = ints + (row << 2);
    const known = i16x8.narrow_i32x4_s(finishFour(doubles, words), finishFour(doubles + 32, words + 16));
    const flags = i8x16.abs(i8x16.narrow_i16x8_s(known, known));
    v128.store64_lane(valid + row, flags, 0);
    any = v128.or(any, flags);
  }
  return v128.any_true(any);
}

/** Gives four int32 that are -1 for a value and 0 for null. */
function finishFour(from: i32, to: i32): v128 {
  const low = v128.load(from);
  const high = v128.load(from, 16);
  // Adding this leaves a whole number in the low half of a float64.
  const shifter = f64x2.splat(6755399441055744);
  v128.store(to, i32x4.shuffle(f64x2.add(low, shifter), f64x2.add(high, shifter), 0, 2, 4, 6));
  return i32x4.shuffle(f64x2.eq(low, low), f64x2.eq(high, high), 0, 2, 4, 6);
}
