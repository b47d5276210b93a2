/**
 * 64-bit hashes of rows, as pairs of 32-bit words. With 32 bits, or a double's 53, a large archive would lose messages
 * to collisions. Datasets store some of these hashes between runs, so the hash function must never change.
 */
import type { Batch, ColumnData } from '../../tables/batch.ts';
import type { Column } from '../../tables/column.ts';
import { LENGTH_BYTES, type Strings, utf8, viewOf } from '../../tables/strings.ts';
import type { TableSchema } from '../../tables/table.ts';
import { hashWords } from '../../tables/words.ts';

/** Mixes two words into the hash at `state[at]`. Every step is reversible, so different words give different states. */
export function mix(state: Int32Array, at: number, low: number, high: number): void {
  let a = Math.imul(state[at] ^ low, 0x9e3779b1);
  a ^= a >>> 16;
  let b = Math.imul((state[at + 1] ^ high) + a, 0x85ebca6b);
  b ^= b >>> 15;
  a = Math.imul(a + b, 0xc2b2ae35);
  a ^= a >>> 13;
  state[at] = a;
  state[at + 1] = b + Math.imul(a, 0x27d4eb2f);
}

function hashStrings({ offsets, bytes }: Strings): Int32Array {
  const hashes = new Int32Array(2 * (offsets.length - 1));
  const view = viewOf(bytes);
  for (let index = 0; index < offsets.length - 1; index++) {
    const end = offsets[index + 1];
    let at = offsets[index] + LENGTH_BYTES;
    for (; at + 4 <= end; at += 4) mix(hashes, 2 * index, view.getInt32(at, true), 1);
    let rest = 0;
    for (; at < end; at++) rest = (rest << 8) | bytes[at];
    mix(hashes, 2 * index, rest, end - offsets[index]);
  }
  return hashes;
}

const seedOf = (name: string): number => hashWords(viewOf(utf8(name)), 0, name.length);

function mixColumn(hashes: Int32Array, seed: number, { valid, values, strings }: ColumnData): void {
  const words = new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4);
  const pairs = strings ? hashStrings(strings) : values.BYTES_PER_ELEMENT === 8 ? words : undefined;
  for (let row = 0; row < valid.length; row++) {
    if (valid[row] === 0) continue;
    const at = 2 * (strings ? words[row] : row);
    if (pairs) mix(hashes, 2 * row, pairs[at], pairs[at + 1] ^ seed);
    else mix(hashes, 2 * row, words[row], seed);
  }
}

/** Hashes the chosen columns of each row. `name` is the seed, so give two tables the same one to compare their rows. */
export function hashRows(schema: TableSchema, batch: Batch, name: string, chosen: (column: Column) => boolean) {
  const hashes = new Int32Array(2 * batch.rows).fill(seedOf(name));
  for (const [index, column] of schema.columns.entries()) {
    if (chosen(column)) mixColumn(hashes, seedOf(column.name), batch.columns[index]);
  }
  return hashes;
}

/**
 * Hashes what each row says, leaving out the columns on how it was received and those that options add. A message's
 * hash is the sum of its rows' hashes.
 */
export const hashContent = (schema: TableSchema, batch: Batch): Int32Array =>
  hashRows(schema, batch, schema.name, ({ reception, option }) => !reception && !option);
