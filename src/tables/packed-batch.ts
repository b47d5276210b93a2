/**
 * Packs a batch into one buffer, for holding it in memory, sending it to another thread or writing it to a file.
 * Otherwise each of its hundreds of small arrays would be cloned and garbage-collected separately.
 *
 * The buffer starts with int32 values: the counts of rows and of columns, and then four for each column (its kind of
 * array, which nulls it has, and the lengths of its string offsets and string bytes). The columns' arrays follow, each
 * at a multiple of eight bytes.
 */
import type { Batch, ColumnData, Values } from './batch.ts';
import { hasNulls, hasValues } from './validity.ts';

const KINDS = [Int32Array, Float32Array, Float64Array] as const;
const NO_STRINGS = -1;
/** Which arrays a column has. One that is all null needs neither, and one with no null needs no `valid`. */
const [ALL_NULL, NO_NULL, SOME_NULL] = [0, 1, 2];

const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

export function packBatch({ rows, columns }: Batch): Uint8Array {
  const header = [rows, columns.length];
  const arrays: ArrayBufferView[] = [];
  for (const { valid, values, strings } of columns) {
    const nulls = !hasValues(valid) ? ALL_NULL : hasNulls(valid) ? SOME_NULL : NO_NULL;
    const kind = KINDS.findIndex((Kind) => values instanceof Kind);
    header.push(kind, nulls, strings?.offsets.length ?? NO_STRINGS, strings?.bytes.length ?? 0);
    if (nulls === SOME_NULL) arrays.push(valid);
    if (nulls !== ALL_NULL) arrays.push(values);
    if (strings) arrays.push(strings.offsets, strings.bytes);
  }
  arrays.unshift(Int32Array.from(header));
  const packed = new Uint8Array(arrays.reduce((sum, { byteLength }) => sum + padded(byteLength), 0));
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    packed.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += padded(byteLength);
  }
  return packed;
}

type ArrayKind<A> = { BYTES_PER_ELEMENT: number; new (buffer: ArrayBuffer, offset: number, length: number): A };

/** The batch shares the memory of `packed`. */
export function unpackBatch(packed: Uint8Array): Batch {
  const buffer = packed.buffer as ArrayBuffer;
  let at = packed.byteOffset;
  const take = <A>(Kind: ArrayKind<A>, length: number): A => {
    const array = new Kind(buffer, at, length);
    at += padded(length * Kind.BYTES_PER_ELEMENT);
    return array;
  };
  const [rows, count] = take(Int32Array, 2);
  const header = take(Int32Array, 4 * count);
  const zeros = new ArrayBuffer(8 * rows);
  const [none, all] = [new Uint8Array(zeros, 0, rows), new Uint8Array(rows).fill(1)];
  const columns = Array.from({ length: count }, (_, index): ColumnData => {
    const [kind, nulls, offsets, bytes] = header.subarray(4 * index, 4 * index + 4);
    const Kind: ArrayKind<Values> = KINDS[kind];
    return {
      valid: nulls === SOME_NULL ? take(Uint8Array, rows) : nulls === NO_NULL ? all : none,
      values: nulls === ALL_NULL ? new Kind(zeros, 0, rows) : take(Kind, rows),
      strings:
        offsets === NO_STRINGS ? undefined : { offsets: take(Int32Array, offsets), bytes: take(Uint8Array, bytes) },
    };
  });
  return { rows, columns, packed };
}
