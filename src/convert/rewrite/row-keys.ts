/** What finding duplicates needs of each row, as a narrow table of numbers that can be sorted. */

import { formatOfTable } from '../../formats/registry.ts';
import type { Batch, ColumnData } from '../../tables/batch.ts';
import { columnNamed } from '../../tables/gather.ts';
import { LENGTH_BYTES } from '../../tables/strings.ts';
import type { TableSchema } from '../../tables/table.ts';
import { hashContent, hashRows } from '../shape/row-hashes.ts';

/** `hearing` and `content` are hashes of two words each. */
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
 * The rows of one message are tied together by nothing but the columns that they share: where and when it was
 * heard, and its header. With `input_offset` that singles a message out. Without, a few messages may look like one.
 */
function hashReceptions(schema: TableSchema, batch: Batch): Int32Array {
  const { name = '', tables = [], idColumn } = formatOfTable(schema.name) ?? {};
  // An id that may be null is the row's own, as a car's index is, and not the message's.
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
