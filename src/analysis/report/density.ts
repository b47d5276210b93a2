/** Positions, counted in the cells of a map. */
import { type Band, type Frame, frameAround, MAP } from './frame.ts';
import { type Reader, unionOf } from './reader.ts';

export interface Density {
  readonly frame: Frame;
  readonly columns: number;
  readonly rows: number;
  /** Row by row, from the north-west. */
  readonly cells: Float64Array;
  readonly positions: number;
  /** Those of them that lie off the map. */
  readonly outside: number;
}

const BANDS_A_DEGREE = 100;

/** In pixels. Few positions need large cells to be seen. */
const cellSize = (positions: number): number => (positions < 2000 ? 6 : positions < 50_000 ? 4 : 2);

export async function densityOf(reader: Reader, tables: readonly string[]): Promise<Density | undefined> {
  if (tables.length === 0) return undefined;
  const placed = `${unionOf(tables, 'longitude, latitude')}
    WHERE longitude BETWEEN -180 AND 180 AND latitude BETWEEN -90 AND 90`;
  // A receiver with no fix may send 0°, 0° all day. Those are drawn if the map reaches there, but do not move it.
  const bandsOf = (axis: string) =>
    reader.rows<Band & { positions: number }>(`
      SELECT min(${axis}) AS low, max(${axis}) AS high, count(*) AS positions,
        count(*) FILTER (longitude <> 0 OR latitude <> 0) AS weight
      FROM ${placed} GROUP BY (${axis} * ${BANDS_A_DEGREE})::INTEGER ORDER BY low`);
  const latitudes = await bandsOf('latitude');
  if (latitudes.length === 0) return undefined;
  const frame = frameAround(await bandsOf('longitude'), latitudes);
  const positions = latitudes.reduce((sum, band) => sum + band.positions, 0);
  const [columns, rows] = [MAP.width, MAP.height].map((pixels) => pixels / cellSize(positions));

  const [west, east, south, north] = [frame.west, frame.east, frame.south, frame.north].map((at) => `(${at})::DOUBLE`);
  const counts = await reader.rows<{ cell: number; count: number }>(`
    SELECT least(floor(y * ${rows}), ${rows - 1})::INTEGER * ${columns}
      + least(floor(x * ${columns}), ${columns - 1})::INTEGER AS cell, count(*) AS count
    FROM (
      SELECT (longitude + CASE WHEN longitude < ${west} THEN 360 WHEN longitude > ${east} THEN -360 ELSE 0 END - ${west})
        / (${east} - ${west}) AS x, (${north} - latitude) / (${north} - ${south}) AS y
      FROM ${placed}
    )
    WHERE x BETWEEN 0 AND 1 AND y BETWEEN 0 AND 1 GROUP BY cell`);
  const cells = new Float64Array(columns * rows);
  for (const { cell, count } of counts) cells[cell] = count;
  return { frame, columns, rows, cells, positions, outside: cells.reduce((left, count) => left - count, positions) };
}
