import type { Batch, ColumnData } from './batch.ts';
import type { Column } from './column.ts';
import { BytesBuilder, columnBuilder, TextBuilder } from './column-builders.ts';
import { LENGTH_BYTES } from './strings.ts';
import type { TableSchema } from './table.ts';

/** A new batch whose row `i` is row `rows[i]` of `batches[sources[i]]`. */
export function gatherRows(
  schema: TableSchema,
  batches: readonly Batch[],
  sources: Int32Array,
  rows: Int32Array,
): Batch {
  const gather = (column: Column, index: number): ColumnData => {
    const from = batches.map(({ columns }) => columns[index]);
    const builder = columnBuilder(column.type);
    builder.grow(rows.length);
    if (builder instanceof TextBuilder || builder instanceof BytesBuilder) {
      gatherStrings(builder, from, sources, rows);
    } else {
      const { valid, values } = builder;
      for (let to = 0; to < rows.length; to++) {
        const data = from[sources[to]];
        valid[to] = data.valid[rows[to]];
        values[to] = data.values[rows[to]];
      }
    }
    return builder.data(rows.length);
  };
  return { rows: rows.length, columns: schema.columns.map(gather) };
}

function gatherStrings(
  builder: TextBuilder | BytesBuilder,
  from: readonly ColumnData[],
  sources: Int32Array,
  rows: Int32Array,
): void {
  // A text that repeats is looked up once a batch: this holds its new index, plus one.
  const moved =
    builder instanceof TextBuilder && from.map(({ strings }) => new Int32Array(strings?.offsets.length ?? 0));
  for (let to = 0; to < rows.length; to++) {
    const { valid, values, strings } = from[sources[to]];
    if (valid[rows[to]] === 0 || !strings) continue;
    const index = values[rows[to]];
    const known = moved ? moved[sources[to]][index] : 0;
    if (known > 0) {
      builder.set(to, known - 1);
      continue;
    }
    builder.setBytes(to, strings.bytes, strings.offsets[index] + LENGTH_BYTES, strings.offsets[index + 1]);
    if (moved) moved[sources[to]][index] = builder.values[to] + 1;
  }
}

/** The rows for which `keeps` holds. It is `batch` itself if that is all of them. */
export function filterRows(schema: TableSchema, batch: Batch, keeps: (row: number) => boolean): Batch {
  const rows = new Int32Array(batch.rows);
  let count = 0;
  for (let row = 0; row < batch.rows; row++) if (keeps(row)) rows[count++] = row;
  return count === batch.rows ? batch : gatherRows(schema, [batch], new Int32Array(count), rows.subarray(0, count));
}

/** The column of this name, if the table has one. */
export const columnNamed = (schema: TableSchema, batch: Batch, name: string | undefined): ColumnData | undefined =>
  batch.columns[schema.columns.findIndex((column) => column.name === name)];
