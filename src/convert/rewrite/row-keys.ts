/** Reduces each row to the few numbers that `compact --dedupe` needs to find duplicates. */

import { formatOfTable } from '../../formats/registry.ts';
import type { Batch, ColumnData } from '../../tables/batch.ts';
import { columnNamed } from '../../tables/gather.ts';
import { LENGTH_BYTES } from '../../tables/strings.ts';
import type { TableSchema } from '../../tables/table.ts';
import { hashContent, hashRows } from '../shape/row-hashes.ts';

/**
 * The columns of a row's keys. `receptionLow` and `receptionHigh` are a 64-bit hash of where and when its message was
 * received, and `low` and `high` a 64-bit hash of what the row says.
 */
export const ROW_KEYS = ['receptionLow', 'receptionHigh', 'low', 'high', 'time', 'records'] as const;

const NEWLINE = 10;

/** How many records a row holds in `raw` or `raw_bytes`. */
function recordsOf(row: number, text: ColumnData | undefined, binary: ColumnData | undefined): number {
  if (!text?.strings || text.valid[row] === 0) return binary?.valid[row] ?? 0;
  const { bytes, offsets } = text.strings;
  const end = offsets[text.values[row] + 1];
  let records = 1;
  for (let at = offsets[text.values[row]] + LENGTH_BYTES; at < end; at++) if (bytes[at] === NEWLINE) records++;
  return records;
}

/**
 * Hashes the columns that all tables of a format share: where and when the message was received, and its header.
 * Nothing else links the rows of one message. If the dataset has `input_offset`, the hash identifies a message exactly.
 * Without it, a few different messages may be taken for one.
 */
function hashReceptions(schema: TableSchema, batch: Batch): Int32Array {
  const { name = '', tables = [], idColumn } = formatOfTable(schema.name) ?? {};
  // A nullable id, such as an F1 car's index, differs between the rows of one message, so it is left out.
  return hashRows(schema, batch, name, (column) => {
    const isShared = tables.every(({ columns }) => column.name in columns);
    return (
      isShared &&
      column.type !== 'record' &&
      column.type !== 'binary' &&
      (column.name !== idColumn || !!column.required)
    );
  });
}

/** A batch of `ROW_KEYS`. The time of an undated row is NaN. */
export function rowKeys(schema: TableSchema, batch: Batch): Batch {
  const { rows } = batch;
  const contents = hashContent(schema, batch);
  const receptions = hashReceptions(schema, batch);
  const [times, text, binary] = ['received_at', 'raw', 'raw_bytes'].map((name) => columnNamed(schema, batch, name));
  const cells: Record<(typeof ROW_KEYS)[number], (row: number) => number> = {
    receptionLow: (row) => receptions[2 * row],
    receptionHigh: (row) => receptions[2 * row + 1],
    low: (row) => contents[2 * row],
    high: (row) => contents[2 * row + 1],
    time: (row) => (times?.valid[row] ? times.values[row] : Number.NaN),
    records: (row) => recordsOf(row, text, binary),
  };
  const columns = ROW_KEYS.map((name) => ({
    valid: new Uint8Array(rows).fill(1),
    values: new Float64Array(rows).map((_, row) => cells[name](row)),
  }));
  return { rows, columns };
}
