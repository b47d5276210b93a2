import type { Schema, Table } from 'apache-arrow';
import type { Compression } from './choices.ts';
import { writeFooter } from './footer.ts';
import { MAGIC } from './magic.ts';
import type { PlacedRowGroup } from './row-group.ts';
import { encodeArrow, generalSchema } from './wasm-encoder.ts';

/**
 * Streams a Parquet file of any Arrow schema. Each table that has rows becomes a row group, and only one is in memory
 * at a time. The schema's metadata is read after the last table and written as footer keys, so a caller may still
 * change it while it yields tables.
 */
export async function* arrowFile(
  schema: Schema,
  rowGroups: AsyncIterable<Table> | Iterable<Table>,
  compression: Compression = 'snappy',
): AsyncGenerator<Uint8Array> {
  const groups: PlacedRowGroup[] = [];
  let offset = MAGIC.length;
  yield MAGIC;
  for await (const table of rowGroups) {
    if (table.numRows === 0) continue;
    const { bytes, meta } = encodeArrow(table, compression);
    groups.push({ offset, meta });
    offset += bytes.length;
    yield bytes;
  }
  yield writeFooter(generalSchema(schema), groups);
}
