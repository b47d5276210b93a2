/**
 * A batch in one buffer, to wait or to cross threads: hundreds of small arrays would each be cloned and collected.
 * After the counts of rows and columns, each column has four int32, and then its arrays, at multiples of eight.
 */
import type { Batch, ColumnData } from './batch.ts';
import { hasValues } from './validity.ts';

const KINDS = [Int32Array, Float32Array, Float64Array] as const;
const NO_STRINGS = -1;

const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

export function packBatch({ rows, columns }: Batch): Uint8Array {
  const header = [rows, columns.length];
  const arrays: ArrayBufferView[] = [];
  for (const { valid, values, strings } of columns) {
    const isKept = hasValues(valid);
    const kind = KINDS.findIndex((Kind) => values instanceof Kind);
    header.push(kind, Number(isKept), strings?.offsets.length ?? NO_STRINGS, strings?.bytes.length ?? 0);
    if (isKept) arrays.push(valid, values);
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
  const columns = Array.from({ length: count }, (_, index): ColumnData => {
    const [kind, isKept, offsets, bytes] = header.subarray(4 * index, 4 * index + 4);
    const cells = <A>(Kind: ArrayKind<A>) => (isKept ? take(Kind, rows) : new Kind(zeros, 0, rows));
    return {
      valid: cells(Uint8Array),
      values: cells<ColumnData['values']>(KINDS[kind]),
      strings:
        offsets === NO_STRINGS ? undefined : { offsets: take(Int32Array, offsets), bytes: take(Uint8Array, bytes) },
    };
  });
  return { rows, columns };
}
