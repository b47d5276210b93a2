/**
 * Parses a plain decimal number, with no loop over its digits: their count varies, and each loop would be mispredicted.
 */
import { POWERS_OF_TEN } from '../memory-map';

const COMMA = 44;
const MINUS = 45;
const DOT = 46;
/** An integer of up to 15 digits and a power of ten are both exact, so dividing them gives the nearest float64. */
const EXACT_DIGITS = 15;

export function preparePowers(): void {
  for (let exponent = 0, power: f64 = 1; exponent <= EXACT_DIGITS; exponent++, power *= 10) {
    store<f64>(exponent << 3, power, POWERS_OF_TEN);
  }
}

/** Parses digits with an optional minus sign, and an optional decimal point or comma. NaN for anything else. */
export function numberIn(start: i32, end: i32): f64 {
  const sign = i32(load<u8>(start) === MINUS);
  const length = end - start - sign;
  if (((length - 1) as u32) >= (EXACT_DIGITS as u32)) return f64.NaN;
  const bytes = v128.load(start + sign);
  const digits = i8x16.sub(bytes, i8x16.splat(48));
  const others = i8x16.bitmask(i8x16.gt_u(digits, i8x16.splat(9))) & ((1 << length) - 1);
  const marks = i8x16.bitmask(
    v128.or(i8x16.eq(bytes, i8x16.splat(DOT as i8)), i8x16.eq(bytes, i8x16.splat(COMMA as i8))),
  );
  // There may be one mark, after a digit.
  if (((others & ~marks) | (others & (others - 1)) | (others & 1)) !== 0) return f64.NaN;
  const point = ctz(others | (1 << length));
  const count = length - i32(others !== 0);

  // Moves the digits to the vector's end, over the mark. A negative index gives a zero.
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const places = i8x16.add(lanes, i8x16.splat((count - 16) as i8));
  const aligned = i8x16.swizzle(digits, i8x16.sub(places, i8x16.ge_s(places, i8x16.splat(point as i8))));
  const twos = i16x8.add(i16x8.mul(v128.and(aligned, i16x8.splat(0xff)), i16x8.splat(10)), i16x8.shr_u(aligned, 8));
  const fours = i32x4.dot_i16x8_s(twos, i32x4.splat(100 | (1 << 16)));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), i32x4.splat(10000 | (1 << 16)));
  const whole = (i32x4.extract_lane(eights, 0) as f64) * 1e8 + (i32x4.extract_lane(eights, 1) as f64);
  const value = whole / load<f64>((count - point) << 3, POWERS_OF_TEN);
  return reinterpret<f64>(reinterpret<i64>(value) | ((sign as i64) << 63));
}
