/**
 * Copies, compares and hashes bytes in 32-bit words. When a length is not a multiple of the step, the last word
 * overlaps the one before it, so that no loop over single bytes is needed.
 */

const ONES = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;

/** Not 0 if some byte of the word is below `limit`, which is at most 128. */
export const bytesBelow = (word: number, limit: number): number => (word - Math.imul(ONES, limit)) & ~word & HIGH_BITS;

/** Not 0 if some byte of the word is `byte`. */
export const bytesEqual = (word: number, byte: number): number => bytesBelow(word ^ Math.imul(ONES, byte), 1);

export function xorOfBytes(word: number): number {
  const half = word ^ (word >>> 16);
  return (half ^ (half >>> 8)) & 0xff;
}

/** Copies `from[start..end)` to `to` at `at`, and tells whether it was all ASCII. */
export function copyWords(from: DataView, start: number, end: number, to: DataView, at: number): boolean {
  const shift = (at - start) | 0;
  let seen = 0;
  if (end - start < 8) {
    for (let i = start; i < end; i++) {
      seen |= from.getUint8(i);
      to.setUint8(i + shift, from.getUint8(i));
    }
    return seen < 0x80;
  }
  const last = (end - 8) | 0;
  for (let i = start; ; i = Math.min((i + 8) | 0, last)) {
    const low = from.getInt32(i, true);
    const high = from.getInt32((i + 4) | 0, true);
    to.setInt32((i + shift) | 0, low, true);
    to.setInt32((i + shift + 4) | 0, high, true);
    seen |= low | high;
    if (i === last) return (seen & HIGH_BITS) === 0;
  }
}

/** Whether `a[start..end)` stands in `b` at `at`. */
export function sameWords(a: DataView, start: number, end: number, b: DataView, at: number): boolean {
  const shift = (at - start) | 0;
  if (end - start < 4) {
    for (let i = start; i < end; i++) if (a.getUint8(i) !== b.getUint8(i + shift)) return false;
    return true;
  }
  const last = end - 4;
  for (let i = start; i < last; i += 4) if (a.getInt32(i, true) !== b.getInt32(i + shift, true)) return false;
  return a.getInt32(last, true) === b.getInt32(last + shift, true);
}

function mix(state: number, word: number): number {
  const product = Math.imul(state ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A hash whose low bits depend on every byte. */
export function hashWords(view: DataView, start: number, end: number): number {
  let state = end - start;
  if (state < 4) {
    for (let i = start; i < end; i++) state = mix(state, view.getUint8(i) << 8);
    return state;
  }
  const last = end - 4;
  for (let i = start; i < last; i += 4) state = mix(state, view.getInt32(i, true));
  return mix(mix(state, view.getInt32(last, true)), 0);
}
