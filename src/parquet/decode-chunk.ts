/**
 * Decodes a column chunk that Wakeline wrote straight into a batch's column. It is the fast path for rewriting our own
 * files, as `compact` does.
 *
 * It knows only the flat v1 pages that our encoders write, and it trusts the bytes, so check the file's checksum first.
 * To read any other file, or to verify one, use `reader.ts`.
 */
import { memoized } from '../memoized.ts';
import { release } from '../memory.ts';
import type { ColumnData, Values } from '../tables/batch.ts';
import type { Column, ColumnType } from '../tables/column.ts';
import { sliceRows, wordsOf } from '../tables/gather.ts';
import { LENGTH_BYTES, type Strings, stringAt, textOf, viewOf } from '../tables/strings.ts';
import { hasNulls, hasValues } from '../tables/validity.ts';
import { pageAt } from './page-header.ts';

/** Gives the `size` bytes that a page had before compression. */
export type Decompress = (page: Uint8Array, size: number) => Uint8Array;

const DOUBLES: readonly ColumnType[] = ['float64', 'int64', 'timestamp'];
const STRINGS: readonly ColumnType[] = ['text', 'label', 'record', 'binary'];

const valuesFor = ({ type }: Column, rows: number): Values =>
  new (DOUBLES.includes(type) ? Float64Array : type === 'float32' ? Float32Array : Int32Array)(rows);

/** With no pages, the column is all null. */
export function decodeChunk(column: Column, rows: number, pages: Uint8Array, decompress: Decompress): ColumnData {
  const valid = new Uint8Array(rows);
  const values = valuesFor(column, rows);
  const plain = new PlainValues(column);
  let dictionary = valuesFor(column, 0);
  let hasPlainValues = false;
  const spent: Uint8Array[] = [];
  for (let offset = 0, row = 0; offset < pages.length; ) {
    const page = pageAt(pages, offset);
    if (!page) throw new Error(`a page of "${column.name}" has a damaged header`);
    offset = page.end;
    let body = decompress(pages.subarray(page.bodyStart, page.end), page.uncompressedSize);
    spent.push(body);
    if (!page.data) {
      dictionary = plain.read(body);
      continue;
    }
    const { values: length, encoding } = page.data;
    const flags = valid.subarray(row, row + length);
    let count = length;
    if (column.required) {
      flags.fill(1);
    } else {
      const end = LENGTH_BYTES + viewOf(body).getUint32(0, true);
      flags.set(unpack(body.subarray(LENGTH_BYTES, end), 1, length));
      if (hasNulls(flags)) count = hasValues(flags) ? sum(flags) : 0;
      body = body.subarray(end);
    }
    hasPlainValues ||= encoding === 'PLAIN' && count > 0;
    if (encoding === 'PLAIN') spread(plain.read(body), undefined, flags, values, row, count);
    else if (encoding === 'RLE_DICTIONARY')
      spread(dictionary, unpack(body.subarray(1), body[0], count), flags, values, row, count);
    else throw new Error(`"${column.name}" has the encoding ${encoding}, which Wakeline does not write`);
    row += length;
  }
  const data = { valid, values, strings: plain.strings() };
  spent.forEach(release);
  const isText = column.type === 'text' || column.type === 'label';
  return data.strings && (isText ? hasPlainValues : dictionary.length > 0) ? regathered(column, data) : data;
}

/**
 * Rebuilds a column's strings in the form that a batch requires: each distinct value once for `text` and `label`, and
 * one string a row for `record` and `binary`. The pages may have the other form, because parquet-wasm chooses between a
 * dictionary and PLAIN by size alone.
 */
function regathered(column: Column, data: ColumnData): ColumnData {
  const rows = data.valid.length;
  return sliceRows({ name: '', columns: [column] }, { rows, columns: [data] }, 0, rows).columns[0];
}

function sum(levels: Uint8Array): number {
  let total = 0;
  for (let i = 0; i < levels.length; i++) total += levels[i];
  return total;
}

/**
 * Spreads a page's `count` values over the rows whose flag is 1, starting at row `first` of `to`. The values are `from`
 * in order, or for a dictionary page the entries of `from` that `indices` name.
 */
function spread(
  from: Values,
  indices: Int32Array | undefined,
  flags: Uint8Array,
  to: Values,
  first: number,
  count: number,
): void {
  if (count === 0) return;
  if (!indices && count === flags.length) {
    to.set(from.subarray(0, count), first);
    return;
  }
  if (to instanceof Float64Array) spreadDoubles(from, indices, flags, to, first);
  else spreadWords(wordsOf(from), indices, flags, wordsOf(to), first);
}

// The next two functions are the same on purpose. Each sees only one kind of typed array, so V8 compiles a fast loop
// for it.
function spreadWords(from: Values, indices: Int32Array | undefined, flags: Uint8Array, to: Values, first: number) {
  for (let row = 0, next = 0; row < flags.length; row++) {
    if (flags[row] === 1) to[first + row] = from[indices ? indices[next++] : next++];
  }
}

function spreadDoubles(from: Values, indices: Int32Array | undefined, flags: Uint8Array, to: Values, first: number) {
  for (let row = 0, next = 0; row < flags.length; row++) {
    if (flags[row] === 1) to[first + row] = from[indices ? indices[next++] : next++];
  }
}

let unpacked = new Int32Array(0);

/** `count` numbers of `width` bits, from Parquet's hybrid of repeated and bit-packed runs. Valid until the next call. */
function unpack(bytes: Uint8Array, width: number, count: number): Int32Array {
  if (unpacked.length < count) unpacked = new Int32Array(2 * count);
  const numbers = unpacked.subarray(0, count);
  for (let at = 0, done = 0; done < count; ) {
    if (at >= bytes.length) throw new Error('a page ends before its values do');
    // A run starts with a varint. Its lowest bit tells a count of groups of eight from a count of repeats.
    let header = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = bytes[at++];
      header |= (byte & 0x7f) << shift;
    }
    const length = header >>> 1;
    if (header & 1) {
      unpackBits(bytes, at, width, numbers, done, Math.min(count, done + 8 * length));
      at += length * width;
      done += 8 * length;
    } else {
      let value = 0;
      for (let shift = 0; shift < width; shift += 8) value |= bytes[at++] << shift;
      numbers.fill(value, done, done + length);
      done += length;
    }
  }
  return numbers;
}

/**
 * The widest index that can be unpacked: up to 7 bits are left over from the previous byte, and both must fit in 32. No
 * row group has enough rows to need a wider one.
 */
const MAX_WIDTH = 25;

function unpackBits(bytes: Uint8Array, start: number, width: number, to: Int32Array, from: number, end: number): void {
  if (width > MAX_WIDTH) throw new Error(`a dictionary has indices of ${width} bits`);
  const mask = (1 << width) - 1;
  for (let i = from, at = start, held = 0, bits = 0; i < end; i++) {
    for (; bits < width; bits += 8) held |= bytes[at++] << bits;
    to[i] = held & mask;
    held >>>= width;
    bits -= width;
  }
}

/** Where each string of a PLAIN page starts, and where the last one ends. Their layout is that of `Strings`. */
function stringsIn(bytes: Uint8Array): Strings {
  const view = viewOf(bytes);
  let count = 0;
  for (let at = 0; at < bytes.length; at += LENGTH_BYTES + view.getUint32(at, true)) count++;
  const offsets = new Int32Array(count + 1);
  for (let i = 0; i < count; i++) offsets[i + 1] = offsets[i] + LENGTH_BYTES + view.getUint32(offsets[i], true);
  return { offsets, bytes };
}

/**
 * Maps the entries of a dictionary page to their positions in the column's label list. The result is cached, because
 * all files of a table have the same dictionary pages.
 */
const labelIndices = memoized(
  (column: Column, { bytes }: Strings) => `${column.labels} ${textOf(bytes)}`,
  ({ name, labels = [] }, strings) =>
    new Int32Array(strings.offsets.length - 1).map((_, i) => {
      const label = textOf(stringAt(strings, i));
      if (!labels.includes(label)) throw new Error(`"${name}" holds "${label}", which this release does not know`);
      return labels.indexOf(label);
    }),
);

/** Reads the PLAIN pages of one chunk. A string becomes its index among the labels, or else among `strings`. */
class PlainValues {
  private readonly column: Column;
  private readonly pages: Uint8Array[] = [];
  private count = 0;

  constructor(column: Column) {
    this.column = column;
  }

  read(bytes: Uint8Array): Values {
    const { column } = this;
    if (column.type === 'bool') {
      const flags = new Int32Array(8 * bytes.length);
      unpackBits(bytes, 0, 1, flags, 0, flags.length);
      return flags;
    }
    if (column.type === 'enum' || STRINGS.includes(column.type)) return this.readStrings(stringsIn(bytes));
    const values = valuesFor(column, bytes.length / (DOUBLES.includes(column.type) ? 8 : 4));
    new Uint8Array(values.buffer).set(bytes);
    if (column.type === 'int64' || column.type === 'timestamp') {
      const words = wordsOf(values);
      for (let i = 0; i < values.length; i++) values[i] = (words[2 * i] >>> 0) + words[2 * i + 1] * 2 ** 32;
    }
    return values;
  }

  strings(): Strings | undefined {
    if (!STRINGS.includes(this.column.type)) return undefined;
    return stringsIn(Buffer.concat(this.pages));
  }

  private readStrings(strings: Strings): Int32Array {
    const { column, count } = this;
    if (column.type === 'enum') return labelIndices(column, strings);
    const indices = new Int32Array(strings.offsets.length - 1);
    for (let i = 0; i < indices.length; i++) indices[i] = count + i;
    this.pages.push(strings.bytes);
    this.count += indices.length;
    return indices;
  }
}
