import { buffer } from 'node:stream/consumers';
import { Table } from 'apache-arrow';
import { explain, WakelineError } from '../errors.ts';
import { arrowFile } from '../parquet/arrow-file.ts';
import { COMPRESSIONS, type Compression } from '../parquet/choices.ts';
import { openParquet } from '../parquet/reader.ts';
import { compareSchemas } from './compare-schemas.ts';
import { compareValues } from './compare-values.ts';
import type { Difference } from './difference.ts';

/** How `roundtrip` writes the table. */
export interface RoundtripOptions {
  /** The most rows in a row group. Default: a third of the table, because some faults show only across groups. */
  readonly rowGroupSize?: number;
  /** Default: snappy. */
  readonly compression?: Compression;
  readonly signal?: AbortSignal;
  /** Called after each row group is read back. */
  readonly onProgress?: (progress: { readonly rows: number; readonly totalRows: number }) => void;
}

const DEFAULT_ROW_GROUPS = 3;

function* slices(table: Table, size: number, signal: AbortSignal | undefined): Generator<Table> {
  for (let start = 0; start < table.numRows; start += size) {
    signal?.throwIfAborted();
    yield table.slice(start, start + size);
  }
}

/**
 * Writes any Arrow table to Parquet in memory, in several row groups, reads it back, and lists what differs: the
 * schema, then the first few values of each column. An empty list means that the table survives.
 */
export async function roundtrip(table: Table, options: RoundtripOptions = {}): Promise<Difference[]> {
  const totalRows = table.numRows;
  const { rowGroupSize = Math.ceil(totalRows / DEFAULT_ROW_GROUPS) || 1, compression = 'snappy', signal } = options;
  if (!Number.isInteger(rowGroupSize) || rowGroupSize < 1) {
    throw new WakelineError('usage', `rowGroupSize must be a whole number from 1, not ${rowGroupSize}.`);
  }
  if (!COMPRESSIONS.includes(compression)) {
    throw new WakelineError(
      'usage',
      `There is no compression "${compression}". Choose from: ${COMPRESSIONS.join(', ')}.`,
    );
  }
  const file = await buffer(arrowFile(table.schema, slices(table, rowGroupSize, signal), compression)).catch(
    (error) => {
      signal?.throwIfAborted();
      throw explain('output', 'This table cannot be written as Parquet', error);
    },
  );

  const reader = await openParquet(file);
  const batches = [];
  let rows = 0;
  for await (const batch of reader) {
    signal?.throwIfAborted();
    batches.push(batch);
    rows += batch.numRows;
    options.onProgress?.({ rows, totalRows });
  }
  return [...compareSchemas(table.schema, reader.schema), ...compareValues(table, new Table(reader.schema, batches))];
}
