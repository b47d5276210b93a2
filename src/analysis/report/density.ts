/** Positions, counted in the cells of a map. */
import { type Band, boundsAround, MAP, type MapBounds, sharesOf } from './bounds.ts';
import { type Reader, unionOf } from './reader.ts';

export interface Density {
  readonly bounds: MapBounds;
  readonly columns: number;
  readonly rows: number;
  /** Row by row, from the north-west. */
  readonly cells: Float64Array;
  readonly positions: number;
  /** Those of them that lie off the map. */
  readonly outside: number;
}

const BANDS_A_DEGREE = 100;

/** Of the finest grid, whose cells are two pixels wide. */
const [COLUMNS, ROWS] = [MAP.width / 2, MAP.height / 2];

/** How many cells to merge along each side. When few cells have positions, they must be larger to be visible. */
const cellsToMerge = (occupied: number): number => (occupied < 400 ? 3 : occupied < 2500 ? 2 : 1);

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
  const bounds = boundsAround(await bandsOf('longitude'), latitudes);
  const positions = latitudes.reduce((sum, band) => sum + band.positions, 0);

  const counts = await reader.rows<{ across: number; down: number; count: number }>(`
    SELECT least(floor(x * ${COLUMNS}), ${COLUMNS - 1})::SMALLINT AS across,
      least(floor(y * ${ROWS}), ${ROWS - 1})::SMALLINT AS down, count(*) AS count
    FROM (SELECT ${sharesOf(bounds)} FROM ${placed})
    WHERE x BETWEEN 0 AND 1 AND y BETWEEN 0 AND 1 GROUP BY ALL`);
  const joined = cellsToMerge(counts.length);
  const [columns, rows] = [COLUMNS / joined, ROWS / joined];
  const cells = new Float64Array(columns * rows);
  for (const { across, down, count } of counts)
    cells[Math.floor(down / joined) * columns + Math.floor(across / joined)] += count;
  return { bounds, columns, rows, cells, positions, outside: cells.reduce((left, count) => left - count, positions) };
}
