/** The columns that `--geometry` and `--h3` add to a table with a position. */

import type { PlaceOptions } from '../../filters/options.ts';
import type { Batch, ColumnData } from '../../tables/batch.ts';
import { BytesBuilder, TextBuilder } from '../../tables/column-builders.ts';
import { columnNamed } from '../../tables/gather.ts';
import { utf8, viewOf } from '../../tables/strings.ts';
import type { TableSchema } from '../../tables/table.ts';

type EncodePosition = (latitude: number, longitude: number) => Uint8Array;

/** Well-known binary: little-endian (1), a point (1), and then x and y. */
const POINT = Uint8Array.of(1, 1, 0, 0, 0, ...new Uint8Array(16));
const pointView = viewOf(POINT);

const encodePoint: EncodePosition = (latitude, longitude) => {
  pointView.setFloat64(5, longitude, true);
  pointView.setFloat64(13, latitude, true);
  return POINT;
};

function positionColumn(
  builder: BytesBuilder | TextBuilder,
  latitude: ColumnData,
  longitude: ColumnData,
  encode: EncodePosition,
) {
  const rows = latitude.valid.length;
  builder.grow(rows);
  for (let row = 0; row < rows; row++) {
    if (latitude.valid[row] === 0 || longitude.valid[row] === 0) continue;
    const bytes = encode(latitude.values[row], longitude.values[row]);
    builder.setBytes(row, bytes, 0, bytes.length);
  }
  return builder.data(rows);
}

/** Appends the columns to a batch that lacks them, in the order in which tables declare them. */
export async function addPlaces(schema: TableSchema, batch: Batch, { geometry, h3 }: PlaceOptions): Promise<Batch> {
  const [latitude, longitude] = ['latitude', 'longitude'].map((name) => columnNamed(schema, batch, name));
  if (!latitude || !longitude) return batch;
  const columns = [...batch.columns];
  if (geometry) columns.push(positionColumn(new BytesBuilder(), latitude, longitude, encodePoint));
  if (h3 !== undefined) {
    const { latLngToCell } = await import('h3-js');
    columns.push(positionColumn(new TextBuilder(), latitude, longitude, (y, x) => utf8(latLngToCell(y, x, h3))));
  }
  return { rows: batch.rows, columns };
}
