/** The orders that `compact` sorts rows into. */
import type { DataFile, SortOrder } from '../../dataset/commit.ts';
import { idNumbers } from '../../filters/message-filter.ts';
import { formatOfTable, tableNamed } from '../../formats/registry.ts';
import { placeIndex } from '../../sort/hilbert.ts';
import type { KeysOf } from '../../sort/merge.ts';
import type { Batch, ColumnData } from '../../tables/batch.ts';
import { columnNamed } from '../../tables/gather.ts';
import type { TableSchema } from '../../tables/table.ts';

/**
 * The order that a table really gets when `wanted` is asked for. A table with no position cannot be sorted by place.
 */
export const orderFor = (table: string, wanted: SortOrder): SortOrder =>
  wanted === 'place' && !('latitude' in tableNamed(table).columns) ? 'identity' : wanted;

/** The order that these files are in, or undefined unless they were all sorted together. */
export function orderOfFiles(files: readonly DataFile[]): SortOrder | undefined {
  const [{ sorted, sortedBy = 'identity' }] = files;
  return sorted !== undefined && files.every((file) => file.sorted === sorted) ? sortedBy : undefined;
}

function columnKey(data: ColumnData): Float64Array {
  const { valid, values, strings } = data;
  const key = new Float64Array(values);
  const numberAt = strings && idNumbers(data);
  for (let row = 0; row < key.length; row++) {
    if (valid[row] === 0) key[row] = Infinity;
    else if (numberAt) key[row] = numberAt(row);
  }
  return key;
}

function placeKey(x: ColumnData, y: ColumnData, rows: number): Float64Array {
  const key = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    key[row] = x.valid[row] & y.valid[row] ? placeIndex(x.values[row], y.values[row]) : Infinity;
  }
  return key;
}

/**
 * The sort keys of an order. `time` sorts by time, `identity` by vehicle and then time, and `place` by position, then
 * vehicle, then time. Nulls come last.
 */
export function keysOf(schema: TableSchema, order: SortOrder): KeysOf {
  const id = formatOfTable(schema.name)?.idColumn;
  const columnsOf = (batch: Batch, names: readonly (string | undefined)[]) =>
    names.flatMap((name) => columnNamed(schema, batch, name) ?? []);
  return (batch) => {
    const keys = columnsOf(batch, order === 'time' ? ['received_at'] : [id, 'received_at']).map(columnKey);
    if (order !== 'place') return keys;
    const [x, y] = columnsOf(batch, ['longitude', 'latitude']);
    return [placeKey(x, y, batch.rows), ...keys];
  };
}

/**
 * How many rows a row group of a sorted folder gets, or undefined for as many as fit. A reader can skip only whole row
 * groups, and a bounding box touches several, so a folder sorted by place or time is cut into about 128. Groups under
 * 4,096 rows are avoided, because their entries in the footer would cost more than skipping saves.
 */
export function groupRowsOf(order: SortOrder | undefined, rows: number): number | undefined {
  if (order !== 'place' && order !== 'time') return undefined;
  return Math.min(2 ** 17, Math.max(2 ** 12, Math.ceil(rows / 128)));
}
