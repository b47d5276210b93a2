/** Makes a new batch of rows of others. `takeRows` picks rows one by one, and `joinSlices` copies them in bulk. */
import { release } from '../memory.ts';
import type { Batch, ColumnData, Values } from './batch.ts';
import type { Column } from './column.ts';
import { LENGTH_BYTES, StringSet, type Strings, viewOf } from './strings.ts';
import type { TableSchema } from './table.ts';
import { hasNulls, hasValues } from './validity.ts';
import { copyWords } from './words.ts';

/** The rows of a batch from `start` up to `end`. */
export interface RowSlice {
  readonly batch: Batch;
  readonly start: number;
  readonly end: number;
}

/** A stretch of a new column's rows, ending at `end`, whose values still index the `strings` of the source column. */
interface Borrowed {
  readonly strings: Strings | undefined;
  readonly end: number;
}

/** From this length on, a native copy is worth the `subarray` that it needs. */
const NATIVE_COPY_BYTES = 256;
/** Searching a column for a null is about this many times as fast as picking its rows. */
const SEARCH_SPEED = 32;

/** Cells of every type are copied as words, so that V8 compiles a loop for one kind of array. */
export const wordsOf = ({ buffer, byteOffset, byteLength }: Values) =>
  new Int32Array(buffer, byteOffset, byteLength / 4);

/** An all-null column of the same type. Until its values are written, their pages take no RAM. */
const nullsLike = ({ values }: ColumnData, rows: number) => ({
  valid: new Uint8Array(rows),
  values: new (values.constructor as new (rows: number) => Values)(rows),
});

/** A new batch of the given rows, in the given order. */
export function takeRows(schema: TableSchema, batch: Batch, rows: Int32Array): Batch {
  const isWorthSearching = rows.length * SEARCH_SPEED > batch.rows;
  const columns = batch.columns.map((from, index) => {
    const { valid, values } = nullsLike(from, rows.length);
    if (!isWorthSearching || hasValues(from.valid)) {
      if (isWorthSearching && !hasNulls(from.valid)) valid.fill(1);
      else takeBytes(from.valid, rows, valid);
      (values.BYTES_PER_ELEMENT === 8 ? takeDoubles : takeWords)(from.values, rows, values);
    }
    return withStrings(schema.columns[index], { valid, values }, [{ strings: from.strings, end: rows.length }]);
  });
  return { rows: rows.length, columns };
}

function takeBytes(from: Uint8Array, rows: Int32Array, to: Uint8Array): void {
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
}

function takeWords(source: Values, rows: Int32Array, target: Values): void {
  const from = wordsOf(source);
  const to = wordsOf(target);
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
}

function takeDoubles(from: Values, rows: Int32Array, to: Values): void {
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
}

/** A new batch of the rows of these slices, of which there is at least one. */
export function joinSlices(schema: TableSchema, slices: readonly RowSlice[]): Batch {
  const rows = slices.reduce((sum, { start, end }) => sum + end - start, 0);
  const columns = schema.columns.map((column, index) => {
    const { valid, values } = nullsLike(slices[0].batch.columns[index], rows);
    let at = 0;
    const borrowed = slices.map(({ batch, start, end }) => {
      const from = batch.columns[index];
      const flags = from.valid.subarray(start, end);
      if (hasValues(flags)) {
        valid.set(flags, at);
        values.set(from.values.subarray(start, end), at);
      }
      at += end - start;
      return { strings: from.strings, end: at };
    });
    return withStrings(column, { valid, values }, borrowed);
  });
  return { rows, columns };
}

/**
 * If the column holds strings, copies those that it uses from the source columns, and renumbers its values to match.
 */
function withStrings({ type }: Column, data: ColumnData, borrowed: readonly Borrowed[]): ColumnData {
  if (type === 'text' || type === 'label') return { ...data, strings: ownTexts(data, borrowed) };
  return type === 'record' || type === 'binary' ? { ...data, strings: ownRecords(data, borrowed) } : data;
}

function ownTexts({ valid, values }: ColumnData, borrowed: readonly Borrowed[]): Strings {
  const distinct = new StringSet();
  if (!hasValues(valid)) return distinct.list.strings();
  let row = 0;
  for (const { strings, end } of borrowed) {
    const { offsets, bytes } = strings ?? NO_STRINGS;
    // Each text is looked up once. This holds its new index, plus one.
    const known = new Int32Array(offsets.length);
    for (; row < end; row++) {
      if (valid[row] === 0) continue;
      const index = values[row];
      known[index] ||= distinct.intern(bytes, offsets[index] + LENGTH_BYTES, offsets[index + 1]) + 1;
      values[row] = known[index] - 1;
    }
  }
  return distinct.list.strings();
}

const NO_STRINGS: Strings = { offsets: new Int32Array(1), bytes: new Uint8Array(0) };

function ownRecords({ valid, values }: ColumnData, borrowed: readonly Borrowed[]): Strings {
  if (!hasValues(valid)) return { offsets: new Int32Array(1), bytes: new Uint8Array(0) };
  const [starts, ends] = [new Int32Array(valid.length), new Int32Array(valid.length + 1)];
  const counts: number[] = [];
  let [row, count] = [0, 0];
  for (const { strings, end } of borrowed) {
    const { offsets } = strings ?? NO_STRINGS;
    for (; row < end; row++) {
      if (valid[row] === 0) continue;
      starts[count] = offsets[values[row]];
      ends[count + 1] = ends[count] + offsets[values[row] + 1] - starts[count];
      values[row] = count++;
    }
    counts.push(count);
  }
  const bytes = new Uint8Array(ends[count]);
  for (const [i, { strings = NO_STRINGS }] of borrowed.entries()) {
    copyRecords(strings.bytes, starts, bytes, ends, counts[i - 1] ?? 0, counts[i]);
  }
  release(starts);
  return { offsets: ends.subarray(0, count + 1), bytes };
}

/**
 * Copies the strings numbered `first` up to `last`, each from `starts[i]` in `from` to `offsets[i]` in `to`. Strings
 * that are adjacent in the source are copied in one go.
 */
function copyRecords(
  from: Uint8Array,
  starts: Int32Array,
  to: Uint8Array,
  offsets: Int32Array,
  first: number,
  last: number,
): void {
  const [source, target] = [viewOf(from), viewOf(to)];
  for (let i = first; i < last; ) {
    const at = offsets[i];
    const start = starts[i];
    do i++;
    while (i < last && starts[i] - start === offsets[i] - at);
    const end = start + offsets[i] - at;
    if (end - start < NATIVE_COPY_BYTES) copyWords(source, start, end, target, at);
    else to.set(from.subarray(start, end), at);
  }
}

/** A new batch of the rows from `start` up to `end`. */
export const sliceRows = (schema: TableSchema, batch: Batch, start: number, end: number): Batch =>
  joinSlices(schema, [{ batch, start, end: Math.min(end, batch.rows) }]);

/** The rows of all the batches, in order. It is the batch itself if there is only one. */
export function concatBatches(schema: TableSchema, batches: readonly Batch[]): Batch {
  const slices = batches.map((batch) => ({ batch, start: 0, end: batch.rows }));
  return batches.length === 1 ? batches[0] : joinSlices(schema, slices);
}

/** The rows for which `keeps` holds. It is `batch` itself if that is all of them. */
export function filterRows(schema: TableSchema, batch: Batch, keeps: (row: number) => boolean): Batch {
  const rows = new Int32Array(batch.rows);
  let count = 0;
  for (let row = 0; row < batch.rows; row++) if (keeps(row)) rows[count++] = row;
  return count === batch.rows ? batch : takeRows(schema, batch, rows.subarray(0, count));
}

/** The column of this name, if the table has one. */
export const columnNamed = (schema: TableSchema, batch: Batch, name: string | undefined): ColumnData | undefined =>
  batch.columns[schema.columns.findIndex((column) => column.name === name)];
