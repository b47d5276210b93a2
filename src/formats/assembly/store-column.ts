/**
 * Converts a column to a builder's layout: float64 or int32 at `values`, and one byte for each row at `valid`. The
 * column at `from` is float64 with NaN for null, and must have room for eight more rows.
 */
export function storeColumn(from: i32, rows: i32, values: i32, valid: i32, isDouble: bool): void {
  // Pad the column with eight nulls, because the loop takes eight rows at a time.
  for (let pair = 0; pair < 64; pair += 16) v128.store(from + (rows << 3) + pair, i8x16.splat(-1));
  if (isDouble) memory.copy(values, from, rows << 3);
  for (let row = 0; row < rows; row += 8) {
    const doubles = from + (row << 3);
    const known = i16x8.narrow_i32x4_s(knownOfFour(doubles), knownOfFour(doubles + 32));
    v128.store64_lane(valid + row, i8x16.abs(i8x16.narrow_i16x8_s(known, known)), 0);
    if (isDouble) continue;
    v128.store(values + (row << 2), intsOfFour(doubles));
    v128.store(values + (row << 2), intsOfFour(doubles + 32), 16);
  }
}

/** Four int32 that are -1 for a value and 0 for null. */
function knownOfFour(from: i32): v128 {
  const low = v128.load(from);
  const high = v128.load(from, 16);
  return i32x4.shuffle(f64x2.eq(low, low), f64x2.eq(high, high), 0, 2, 4, 6);
}

function intsOfFour(from: i32): v128 {
  // Adding this leaves a whole number in the low half of a float64.
  const shifter = f64x2.splat(6755399441055744);
  return i32x4.shuffle(f64x2.add(v128.load(from), shifter), f64x2.add(v128.load(from, 16), shifter), 0, 2, 4, 6);
}
