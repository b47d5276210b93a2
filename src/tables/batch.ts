import type { Column } from './column.ts';
import { BytesBuilder, columnBuilder, TextBuilder } from './column-builders.ts';
import { LENGTH_BYTES, type Strings } from './strings.ts';
import type { TableSchema } from './table.ts';
import { hasValues } from './validity.ts';

export type Values = Int32Array | Float32Array | Float64Array;

export interface ColumnData {
  /** 1 for a value and 0 for null, a byte a row. */
  readonly valid: Uint8Array;
  /** Numbers, or indices into an enumeration's labels or `strings`. Under a null it may hold anything. */
  readonly values: Values;
  /** Distinct for `text` and `label`; one a non-null row, in row order, for `record` and `binary`. */
  readonly strings?: Strings;
}

/**
 * Rows of one table, a `ColumnData` for each column of its `TableSchema`. It is a record batch as plain typed
 * arrays: it crosses threads as it is, and the Parquet encoder reads it with no Arrow objects in between.
 */
export interface Batch {
  readonly rows: number;
  readonly columns: readonly ColumnData[];
}

/** The memory that a batch takes. */
export function batchBytes({ columns }: Batch): number {
  let bytes = 0;
  for (const { valid, values, strings } of columns) {
    bytes += valid.length + values.byteLength + (strings ? strings.bytes.length + strings.offsets.byteLength : 0);
  }
  return bytes;
}

/** A new batch of the given rows, in the given order. */
export function takeRows(schema: TableSchema, batch: Batch, rows: ArrayLike<number>): Batch {
  const take = (column: Column, index: number): ColumnData => {
    const { valid, values, strings } = batch.columns[index];
    const builder = columnBuilder(column.type);
    builder.grow(rows.length);
    for (let to = 0; to < rows.length; to++) {
      const from = rows[to];
      if (valid[from] === 0) continue;
      if (strings && (builder instanceof TextBuilder || builder instanceof BytesBuilder)) {
        const at = values[from];
        builder.setBytes(to, strings.bytes, strings.offsets[at] + LENGTH_BYTES, strings.offsets[at + 1]);
      } else {
        builder.set(to, values[from]);
      }
    }
    return builder.data(rows.length);
  };
  return { rows: rows.length, columns: schema.columns.map(take) };
}

/** A new batch of the rows from `start` up to `end`. */
export function sliceRows(schema: TableSchema, batch: Batch, start: number, end: number): Batch {
  const length = Math.min(end, batch.rows) - start;
  return takeRows(
    schema,
    batch,
    new Int32Array(length).map((_, i) => start + i),
  );
}

/** The rows of all the batches, in order. */
export function concatBatches(schema: TableSchema, batches: readonly Batch[]): Batch {
  if (batches.length === 1) return batches[0];
  const rows = batches.reduce((sum, batch) => sum + batch.rows, 0);
  const concat = (column: Column, index: number): ColumnData => {
    const builder = columnBuilder(column.type);
    builder.grow(rows);
    if (builder instanceof BytesBuilder) {
      const bytes = batches.reduce((sum, { columns }) => sum + (columns[index].strings?.bytes.length ?? 0), 0);
      builder.list.reserve(rows, bytes);
    }
    let at = 0;
    for (const batch of batches) {
      const { valid, values, strings } = batch.columns[index];
      if (hasValues(valid)) {
        builder.valid.set(valid, at);
        if (strings && builder instanceof TextBuilder) appendTexts(builder, at, valid, values, strings);
        else if (strings && builder instanceof BytesBuilder) appendRecords(builder, at, values, strings);
        else builder.values.set(values, at);
      }
      at += batch.rows;
    }
    return builder.data(rows);
  };
  return { rows, columns: schema.columns.map(concat) };
}

function appendRecords({ list, values }: BytesBuilder, at: number, indices: Values, { offsets, bytes }: Strings): void {
  for (let row = 0; row < indices.length; row++) values[at + row] = indices[row] + list.count;
  list.addAll(bytes, offsets.subarray(1));
}

function appendTexts(
  builder: TextBuilder,
  at: number,
  valid: Uint8Array,
  indices: Values,
  { offsets, bytes }: Strings,
) {
  const moved = new Int32Array(offsets.length).fill(-1);
  for (let row = 0; row < valid.length; row++) {
    if (valid[row] === 0) continue;
    const index = indices[row];
    if (moved[index] < 0) {
      builder.setBytes(at + row, bytes, offsets[index] + LENGTH_BYTES, offsets[index + 1]);
      moved[index] = builder.values[at + row];
    }
    builder.values[at + row] = moved[index];
  }
}
