/** The order of a batch's rows, by a radix sort. A sort with a comparison function takes ten times as long. */
import { release } from '../memory.ts';

/**
 * Returns the row numbers in the order of their keys, or undefined if the rows are already in order. The first key is
 * the most significant. Rows with equal keys keep their order.
 */
export function orderBy(keys: readonly Float64Array[]): Int32Array | undefined {
  const rows = new Int32Array(keys[0].length);
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  const order = keys.reduceRight((order, key) => (ascends(key, order) ? order : sortBy(key, order)), rows);
  return order === rows ? undefined : order;
}

function ascends(key: Float64Array, order: Int32Array): boolean {
  for (let i = 1; i < order.length; i++) if (key[order[i - 1]] > key[order[i]]) return false;
  return true;
}

/**
 * Turns each number into eight bytes, the least significant first, whose order as unsigned integers is that of the
 * numbers.
 */
function sortableBytes(key: Float64Array): Uint8Array {
  const numbers = new Float64Array(key.length);
  const words = new Int32Array(numbers.buffer);
  for (let row = 0; row < key.length; row++) {
    // Adding 0 turns -0 into 0. Then a negative number has all its bits flipped, and any other only its sign.
    numbers[row] = key[row] + 0;
    const sign = words[2 * row + 1] >> 31;
    words[2 * row] ^= sign;
    words[2 * row + 1] ^= sign | (1 << 31);
  }
  return new Uint8Array(numbers.buffer);
}

function sortBy(key: Float64Array, order: Int32Array): Int32Array<ArrayBuffer> {
  const bytes = sortableBytes(key);
  const starts = new Int32Array(257);
  let [from, to] = [order.slice(), new Int32Array(order.length)];
  for (let byte = 0; byte < 8; byte++) {
    starts.fill(0);
    for (let at = byte; at < bytes.length; at += 8) starts[bytes[at] + 1]++;
    if (starts[bytes[byte] + 1] === from.length) continue;
    for (let value = 1; value < 256; value++) starts[value] += starts[value - 1];
    for (let i = 0; i < from.length; i++) to[starts[bytes[8 * from[i] + byte]]++] = from[i];
    [from, to] = [to, from];
  }
  [bytes, to].forEach(release);
  return from;
}
