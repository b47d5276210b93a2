/** Lays a batch's columns out as Arrow does. It needs no Arrow library, so a worker can do it without loading one. */
import type { Batch, ColumnData, Values } from './batch.ts';
import { type Column, indexBits } from './column.ts';
import { LENGTH_BYTES, type Strings, utf8, viewOf } from './strings.ts';
import type { TableSchema } from './table.ts';
import { hasNulls, hasValues } from './validity.ts';
import { copyWords } from './words.ts';

type Integers = Int8Array | Int16Array | Int32Array;

/** The buffers of one Arrow array. The cell under a null is zero or empty. */
export interface ArrowBuffers {
  readonly length: number;
  readonly nullCount: number;
  /** A bit a row, if there are nulls. */
  readonly validity?: Uint8Array;
  /** Where each string starts in `data`. */
  readonly offsets?: Int32Array;
  readonly data: Values | Integers | Uint8Array | BigInt64Array;
  readonly dictionary?: ArrowBuffers;
}

const INTEGERS = { 8: Int8Array, 16: Int16Array, 32: Int32Array };

/** The Arrow buffers of each column of a batch. They are copies, so the batch may be reused. */
export const arrowBuffers = (schema: TableSchema, { columns }: Batch): ArrowBuffers[] =>
  columns.map((data, index) => {
    const { valid } = data;
    const validity = hasNulls(valid) ? bitmap(valid) : undefined;
    const nullCount = validity ? valid.length - countBits(validity) : 0;
    return { length: valid.length, nullCount, validity, ...cellsOf(schema.columns[index], data) };
  });

function cellsOf(column: Column, data: ColumnData): Pick<ArrowBuffers, 'offsets' | 'data' | 'dictionary'> {
  const { valid, values, strings } = data;
  const { length } = valid;
  switch (column.type) {
    case 'bool':
      return { data: bitmap(copyCells(data, new Int8Array(length))) };
    case 'int8':
      return { data: copyCells(data, new Int8Array(length)) };
    case 'int16':
      return { data: copyCells(data, new Int16Array(length)) };
    case 'int32':
      return { data: copyCells(data, new Int32Array(length)) };
    case 'float32':
      return { data: copyCells(data, new Float32Array(length)) };
    case 'float64':
      return { data: copyCells(data, new Float64Array(length)) };
    case 'int64':
    case 'timestamp':
      return { data: longs(valid, values) };
    case 'enum':
    case 'label':
      return {
        data: copyCells(data, new INTEGERS[indexBits(column)](length)),
        dictionary: strings ? dictionaryOf(strings) : labelsOf(column.labels ?? []),
      };
    default:
      return stringCells(valid, values, strings ?? { offsets: new Int32Array(1), bytes: new Uint8Array(0) });
  }
}

/** Copies all cells in one native call, which also narrows their type, and then zeroes the null ones. */
function copyCells<A extends Values | Integers>({ valid, values }: ColumnData, cells: A): A {
  if (!hasValues(valid)) return cells;
  cells.set(values);
  if (hasNulls(valid)) clearNulls(valid, new Uint8Array(cells.buffer), cells.BYTES_PER_ELEMENT);
  return cells;
}

const FOUR_VALUES = 0x01010101;

/** Zeroes the `width` bytes of each null cell. Four rows at a time are passed over if none of them is null. */
function clearNulls(valid: Uint8Array, bytes: Uint8Array, width: number): void {
  const [flags, cells] = [viewOf(valid), viewOf(bytes)];
  const whole = valid.length & ~3;
  for (let row = 0; row < whole; row += 4) {
    const four = flags.getInt32(row, true);
    if (four === FOUR_VALUES) continue;
    if (width === 1) {
      cells.setInt32(row, cells.getInt32(row, true) & Math.imul(four, 0xff), true);
      continue;
    }
    for (let next = row; next < row + 4; next++) {
      if (valid[next] === 1) continue;
      if (width === 2) cells.setInt16(2 * next, 0);
      else if (width === 4) cells.setInt32(4 * next, 0);
      else cells.setFloat64(8 * next, 0);
    }
  }
  for (let row = whole; row < valid.length; row++) if (valid[row] === 0) bytes.fill(0, row * width, (row + 1) * width);
}

function longs(valid: Uint8Array, values: Values): BigInt64Array {
  const words = new Int32Array(2 * valid.length);
  for (let row = 0; row < valid.length; row++) {
    if (valid[row] === 0) continue;
    // Storing a number in an Int32Array keeps its low 32 bits.
    words[2 * row] = values[row];
    words[2 * row + 1] = Math.floor(values[row] / 2 ** 32);
  }
  return new BigInt64Array(words.buffer);
}

/** Multiplying by this moves the lowest bits of a word's four bytes next to each other, into its highest byte. */
const GATHER_BITS = 0x01020408;

/** A bit for each of these zeros and ones, padded to eight bytes. */
function bitmap(flags: Uint8Array | Int8Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(flags.length / 64) * 8);
  const view = viewOf(flags);
  const whole = flags.length & ~7;
  for (let at = 0; at < whole; at += 8) {
    const eight = view.getInt32(at, true) | (view.getInt32(at + 4, true) << 4);
    bits[at >> 3] = Math.imul(eight, GATHER_BITS) >>> 24;
  }
  for (let at = whole; at < flags.length; at++) bits[at >> 3] |= view.getUint8(at) << (at & 7);
  return bits;
}

const BITS_SET = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll('0', '').length);

function countBits(bits: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < bits.length; at++) count += BITS_SET[bits[at]];
  return count;
}

/** The string of each row that is not null, without its length. */
function stringCells(valid: Uint8Array, indices: Values, { offsets: starts, bytes }: Strings) {
  const offsets = new Int32Array(valid.length + 1);
  for (let row = 0, size = 0; row < valid.length; row++) {
    if (valid[row] === 1) size += starts[indices[row] + 1] - starts[indices[row]] - LENGTH_BYTES;
    offsets[row + 1] = size;
  }
  const data = new Uint8Array(offsets[valid.length]);
  const [from, to] = [viewOf(bytes), viewOf(data)];
  for (let row = 0; row < valid.length; row++) {
    if (valid[row] === 1)
      copyWords(from, starts[indices[row]] + LENGTH_BYTES, starts[indices[row] + 1], to, offsets[row]);
  }
  return { offsets, data };
}

function dictionaryOf(strings: Strings): ArrowBuffers {
  const length = strings.offsets.length - 1;
  const indices = new Int32Array(length).map((_, index) => index);
  return { length, nullCount: 0, ...stringCells(new Uint8Array(length).fill(1), indices, strings) };
}

function labelsOf(labels: readonly string[]): ArrowBuffers {
  const offsets = new Int32Array(labels.length + 1);
  for (const [index, label] of labels.entries()) offsets[index + 1] = offsets[index] + Buffer.byteLength(label);
  return { length: labels.length, nullCount: 0, offsets, data: utf8(labels.join('')) };
}
