/** Rows as plain objects, whose types follow from the name of their table. */
import type { RecordBatch } from 'apache-arrow';
import type { DecodedBatch } from '../formats/push-decoder.ts';
import { tableNamed } from '../formats/registry.ts';
import type { TableRows } from '../tables/row-types.ts';
import { type ReadOptions, read } from './read.ts';

/** The name of a table. */
export type TableName = keyof TableRows;

/**
 * One row of a table. A time is in milliseconds since 1970, with its microseconds as the fraction.
 * A column is optional if some datasets lack it.
 */
export type Row<T extends TableName> = TableRows[T];

/** Which rows and columns `readRows` gives. */
export interface ReadRowsOptions<T extends TableName, C extends keyof Row<T> = keyof Row<T>>
  extends Omit<ReadOptions, 'table' | 'columns'> {
  readonly table: T;
  /** The columns to read, in this order. Default: all. */
  readonly columns?: readonly C[];
}

function* objectsOf(batch: RecordBatch): Generator<object> {
  const names = batch.schema.fields.map(({ name }) => name);
  const columns = names.map((_, index) => batch.getChildAt(index));
  // Copies of one object share its layout, which makes them quicker to fill and to read.
  const blank: Record<string, unknown> = Object.fromEntries(names.map((name) => [name, null]));
  for (let index = 0; index < batch.numRows; index++) {
    const row = { ...blank };
    for (let column = 0; column < names.length; column++) row[names[column]] = columns[column]?.get(index);
    yield row;
  }
}

/** As `read`, but a row at a time, as an object that has the types of the chosen columns. */
export function readRows<T extends TableName, C extends keyof Row<T>>(
  path: string,
  options: ReadRowsOptions<T, C> & { readonly columns: readonly C[] },
): AsyncGenerator<Required<Pick<Row<T>, C>>>;
/** As `read`, but a row at a time, as an object that has the types of the table's columns. */
export function readRows<T extends TableName>(
  path: string,
  options: ReadRowsOptions<T> & { readonly columns?: undefined },
): AsyncGenerator<Row<T>>;
export async function* readRows(path: string, options: ReadOptions): AsyncGenerator<object> {
  for await (const batch of read(path, options)) {
    for (const row of objectsOf(batch)) {
      options?.signal?.throwIfAborted();
      yield row;
    }
  }
}

/** The rows of one table among the batches that a decoder's `take` gave. */
export function rowsOf<T extends TableName>(batches: readonly DecodedBatch[], table: T): Row<T>[] {
  tableNamed(table);
  return batches.flatMap((one) => (one.table === table ? ([...objectsOf(one.batch)] as Row<T>[]) : []));
}
