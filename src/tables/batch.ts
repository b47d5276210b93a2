import { release } from '../memory.ts';
import type { Strings } from './strings.ts';

export type Values = Int32Array | Float32Array | Float64Array;

export interface ColumnData {
  /** 1 for a value and 0 for null, a byte a row. */
  readonly valid: Uint8Array;
  /** Numbers, or indices into an enumeration's labels or `strings`. Under a null it may hold anything. */
  readonly values: Values;
  /**
   * For `text` and `label`, each distinct string once. For `record` and `binary`, one string for each non-null row, in
   * row order.
   */
  readonly strings?: Strings;
}

/**
 * Rows of one table, a `ColumnData` for each column of its `TableSchema`. It is a record batch as plain typed
 * arrays: it crosses threads as it is, and the Parquet encoder reads it with no Arrow objects in between.
 */
export interface Batch {
  readonly rows: number;
  readonly columns: readonly ColumnData[];
  /** Set by `unpackBatch`: the one buffer that all the batch's arrays are views of. */
  readonly packed?: Uint8Array;
}

/** The memory that a batch takes. */
export function batchBytes({ columns }: Batch): number {
  let bytes = 0;
  for (const { valid, values, strings } of columns) {
    bytes += valid.length + values.byteLength + (strings ? strings.bytes.length + strings.offsets.byteLength : 0);
  }
  return bytes;
}

/** Frees the memory of a batch that nothing else uses. See `release`. */
export function releaseBatch({ columns, packed }: Batch): void {
  if (packed) release(packed);
  for (const { valid, values, strings } of columns) [valid, values, strings?.bytes ?? valid].forEach(release);
}
