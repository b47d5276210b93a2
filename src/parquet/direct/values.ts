/** Chooses how a column chunk's non-null values are written, and finds their bounds. */
import type { ColumnData } from '../../tables/batch.ts';
import type { Column } from '../../tables/column.ts';
import { StringList, type Strings, stringAt, utf8 } from '../../tables/strings.ts';
import { appendRun, beginPacked, indexWidth, pack } from './bit-packing.ts';
import type { ByteBuffer } from './byte-buffer.ts';
import { numberDictionary } from './number-dictionary.ts';
import { bytesOf, Scratch, wordsOf } from './scratch.ts';

/** Valid until the next column's values are planned. */
export interface PlannedValues {
  readonly dictionary?: { readonly size: number; readonly bytes: Uint8Array };
  /** The least and greatest value, PLAIN-encoded. */
  readonly bounds?: readonly [Uint8Array, Uint8Array];
  /** Appends a page's worth of the non-null values. */
  append(out: ByteBuffer, start: number, end: number): void;
}

const denseSpace = new Scratch();
const longSpace = new Scratch();

/** `count` is how many of the values are not null. */
export function planValues(column: Column, { valid, values, strings }: ColumnData, count: number): PlannedValues {
  if (count === 0) return { append: () => {} };
  if (strings && (column.type === 'record' || column.type === 'binary')) {
    return {
      append: (out, start, end) => out.append(strings.bytes.subarray(strings.offsets[start], strings.offsets[end])),
    };
  }
  const stride = values.BYTES_PER_ELEMENT / 4;
  const all = count === valid.length ? wordsOf(values) : dropNulls(wordsOf(values), valid, stride - 1, count);
  const words = column.type !== 'bool' && isConstant(all, stride) ? all.subarray(0, SAMPLE_VALUES * stride) : all;
  if (strings || column.labels) return planStrings(words, strings ?? labelStrings(column.labels ?? []));
  switch (column.type) {
    case 'bool':
      return planFlags(words);
    case 'float32':
    case 'float64':
      return planFloats(words, stride);
    case 'int64':
    case 'timestamp':
      return planLongs(words);
    default:
      return planInts(words);
  }
}

/** A constant column is planned from so many values: enough for a dictionary, whose one index is written as a run. */
const SAMPLE_VALUES = 4;

/** Compares the column with itself one value on, natively and only as far as the first difference. */
const isConstant = (words: Int32Array, stride: number): boolean =>
  Buffer.compare(bytesOf(words.subarray(stride)), bytesOf(words.subarray(0, -stride))) === 0;

/** `wide` is 1 for two-word values, else 0. Every value is copied, and kept only if it is valid: no branch. */
function dropNulls(words: Int32Array, valid: Uint8Array, wide: number, count: number): Int32Array {
  const dense = denseSpace.take((count + 1) << wide);
  const rows = valid.length;
  if (wide === 0) {
    for (let row = 0, at = 0; row < rows; at += valid[row++]) dense[at] = words[row];
  } else {
    for (let row = 0, at = 0; row < rows; at += valid[row++] << 1) {
      dense[at] = words[row << 1];
      dense[at + 1] = words[(row << 1) + 1];
    }
  }
  return dense.subarray(0, count << wide);
}

function intRange(values: Int32Array): [number, number] {
  let min = values[0];
  let max = min;
  for (let i = 1, count = values.length; i < count; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}

/** None if a value is NaN, which readers order in different ways. */
function floatRange(values: Float32Array | Float64Array): [number, number] | undefined {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  for (let i = 0, count = values.length; i < count; i++) {
    const value = values[i];
    if (Number.isNaN(value)) return undefined;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}

/** Appends `indices` less `bias`, or only the first of them if they are all the `same`. */
function indexAppender(indices: Int32Array, bias: number, size: number, same: boolean): PlannedValues['append'] {
  const width = indexWidth(size);
  return (out, start, end) => {
    out.appendInt(width, 1);
    if (start === end) return;
    if (same) return appendRun(out, indices[0] - bias, end - start, width);
    beginPacked(out, end - start);
    pack(out, indices, start, end, bias, width);
  };
}

/** Dictionary-encodes numbers if they repeat. `distinct` are the dictionary's values, or else all of them. */
function planNumbers(words: Int32Array, stride: number, encode = (plain: Int32Array) => plain) {
  const found = numberDictionary(words, stride);
  const distinct = found?.words ?? words;
  const bytes = bytesOf(encode(distinct));
  const size = distinct.length / stride;
  const planned: PlannedValues = found
    ? { dictionary: { size, bytes }, append: indexAppender(found.indices, 0, size, size === 1) }
    : { append: (out, start, end) => out.append(bytes.subarray(start * stride * 4, end * stride * 4)) };
  return { planned, distinct };
}

function planFlags(flags: Int32Array): PlannedValues {
  const [min, max] = [flags.includes(0) ? 0 : 1, flags.includes(1) ? 1 : 0];
  return {
    bounds: [Uint8Array.of(min), Uint8Array.of(max)],
    append: (out, start, end) => pack(out, flags, start, end, 0, 1),
  };
}

/** A narrow range needs no search: its dictionary is every number in it. */
const MAX_NARROW_RANGE = 512;

function planInts(values: Int32Array): PlannedValues {
  const [min, max] = intRange(values);
  const bounds = [bytesOf(Int32Array.of(min)), bytesOf(Int32Array.of(max))] as const;
  const size = max - min + 1;
  if (size > Math.min(MAX_NARROW_RANGE, values.length / 4)) return { ...planNumbers(values, 1).planned, bounds };
  const bytes = bytesOf(new Int32Array(size).map((_, i) => min + i));
  return { dictionary: { size, bytes }, bounds, append: indexAppender(values, min, size, size === 1) };
}

const doublesOf = (words: Int32Array) => new Float64Array(words.buffer, words.byteOffset, words.length / 2);

function planFloats(words: Int32Array, stride: number): PlannedValues {
  const { planned, distinct } = planNumbers(words, stride);
  const Floats = stride === 1 ? Float32Array : Float64Array;
  const range = floatRange(
    stride === 1 ? new Float32Array(distinct.buffer, distinct.byteOffset, distinct.length) : doublesOf(distinct),
  );
  // The format wants a bound of zero to cover both zeros.
  return { ...planned, bounds: range && [bytesOf(Floats.of(range[0] || -0)), bytesOf(Floats.of(range[1] || 0))] };
}

function planLongs(words: Int32Array): PlannedValues {
  const { planned, distinct } = planNumbers(words, 2, toLongs);
  const range = floatRange(doublesOf(distinct));
  const long = (value: number) => bytesOf(BigInt64Array.of(BigInt(value)));
  return { ...planned, bounds: range && [long(range[0]), long(range[1])] };
}

/** Whole numbers in doubles, as 64-bit integers. */
function toLongs(words: Int32Array): Int32Array {
  const doubles = doublesOf(words);
  const longs = longSpace.take(words.length);
  for (let i = 0, count = doubles.length; i < count; i++) {
    longs[2 * i] = doubles[i];
    longs[2 * i + 1] = Math.floor(doubles[i] * 2 ** -32);
  }
  return longs;
}

/** Longer bounds would swell the footer, and prune nothing. */
const MAX_BOUND_BYTES = 256;

function planStrings(indices: Int32Array, strings: Strings): PlannedValues {
  const size = strings.offsets.length - 1;
  const used = new Uint8Array(size);
  if (size === 1) used[0] = 1;
  else for (let i = 0, count = indices.length; i < count; i++) used[indices[i]] = 1;

  let [least, greatest] = [indices[0], indices[0]];
  for (let index = 0; index < size; index++) {
    if (used[index] === 0) continue;
    if (precedes(strings, index, least)) least = index;
    else if (precedes(strings, greatest, index)) greatest = index;
  }
  const bounds = [stringAt(strings, least), stringAt(strings, greatest)] as const;
  return {
    dictionary: { size, bytes: strings.bytes },
    bounds: bounds.every((bound) => bound.length <= MAX_BOUND_BYTES) ? bounds : undefined,
    append: indexAppender(indices, 0, size, least === greatest),
  };
}

function precedes({ offsets, bytes }: Strings, a: number, b: number): boolean {
  let [i, j] = [offsets[a] + 4, offsets[b] + 4];
  for (; i < offsets[a + 1] && j < offsets[b + 1]; i++, j++) if (bytes[i] !== bytes[j]) return bytes[i] < bytes[j];
  return j < offsets[b + 1];
}

/** The dictionary page holds every label, used or not, so that pandas gets the same categories from every file. */
function labelStrings(labels: readonly string[]): Strings {
  const list = new StringList();
  for (const label of labels.map(utf8)) {
    list.open();
    list.append(label, 0, label.length);
  }
  return list.strings();
}
