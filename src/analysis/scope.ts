/**
 * Applies --from, --until, --bbox and --ids in SQL. A table simply shows its selected rows. A view of movement, such as
 * `ais_tracks`, needs more rows to get those right: the fix before the first selected one, a name heard yesterday, the
 * part of a track outside the box. So it reads a wider range of rows, and then keeps the results that touch the
 * selection.
 */
import { type Selection, storedIds } from '../filters/selection.ts';
import { literal } from './sql.ts';
import type { Thresholds } from './thresholds.ts';

/** The tables that a view can read, each with the names of its columns. */
export type TableColumns = ReadonlyMap<string, readonly string[]>;

export interface Scope {
  /** The name of the view that has this table's wider range of rows. It is the table itself if none is needed. */
  around(table: string): string;
  /** SQL condition: the row's `received_at` is in the selected time, and its position is in the box. */
  readonly isSelected: string;
  /** SQL condition: the row's position is in the box. */
  readonly isInBox: string;
  /** SQL condition: the period between these two columns overlaps the selected time. */
  overlaps(start: string, end: string): string;
  /** SQL condition: the row's vehicle has at least one selected position. Always true without --bbox. */
  wasInBox(id: 'mmsi' | 'icao'): string;
}

/** The tables that the views of movement read. */
const MOVEMENT_TABLES = /^(ais_(positions|static|messages|reports)|adsb_(messages|states)|modes_frames)$/;

const HOUR = 3_600_000_000;

export const aroundName = (table: string): string => `helpers.${table}_around`;

/** Widens a selection to what the views must read of `table`: a longer time, and no box. */
export function widened({ from, until, ids }: Selection, table: string, limits: Thresholds): Selection {
  const hoursBefore = Math.max(limits.lookback_hours, table === 'ais_static' ? limits.name_lookback_days * 24 : 0);
  return {
    from: from === undefined ? undefined : from - Math.round(hoursBefore * HOUR),
    until: until === undefined ? undefined : until + Math.round(limits.lookahead_hours * HOUR),
    ids,
  };
}

const allOf = (conditions: readonly string[]): string => conditions.join(' AND ') || 'true';

const timeConditions = ({ from, until }: Selection, start: string, end: string): string[] => [
  ...(from === undefined ? [] : [`${end} >= make_timestamptz(${from})`]),
  ...(until === undefined ? [] : [`${start} < make_timestamptz(${until})`]),
];

/** One condition a column, which lets DuckDB skip row groups by their statistics. */
function boxConditions({ bbox }: Selection): [column: string, condition: string][] {
  if (!bbox) return [];
  const [west, south, east, north] = bbox.map((edge) => `'${edge}'::DOUBLE`);
  // 180 and -180 are one meridian.
  const twin = [bbox[0], bbox[2]].find((edge) => Math.abs(edge) === 180);
  const orTwin = twin === undefined ? '' : ` OR longitude = ${-twin}`;
  return [
    ['latitude', `(latitude >= ${south} AND latitude <= ${north})`],
    ['longitude', `(longitude >= ${west} ${bbox[0] > bbox[2] ? 'OR' : 'AND'} longitude <= ${east}${orTwin})`],
  ];
}

function idConditions(columns: readonly string[], { ids }: Selection): string[] {
  const column = ['mmsi', 'icao', 'car_index'].find((name) => columns.includes(name));
  if (!ids || column === undefined) return [];
  const values = storedIds(ids, column === 'icao').map((id) => (typeof id === 'string' ? literal(id) : id));
  return [values.length > 0 ? `${column} IN (${values.join(', ')})` : 'false'];
}

/** Whether a row of a table with these columns is selected. A filter does not apply to a table without its column. */
export function conditionOn(columns: readonly string[], selection: Selection): string {
  return allOf([
    ...(columns.includes('received_at') ? timeConditions(selection, 'received_at', 'received_at') : []),
    ...boxConditions(selection)
      .filter(([column]) => columns.includes(column))
      .map(([column, inside]) => `(${column} IS NULL OR ${inside})`),
    ...idConditions(columns, selection),
  ]);
}

export function scopeOf(selection: Selection, tables: TableColumns): Scope {
  const { from, until, bbox } = selection;
  const needsMore = [from, until, bbox].some((filter) => filter !== undefined);
  const inBox = boxConditions(selection).map(([, inside]) => inside);
  return {
    around: (table) => (needsMore && tables.has(table) && MOVEMENT_TABLES.test(table) ? aroundName(table) : table),
    isSelected: allOf([...timeConditions(selection, 'received_at', 'received_at'), ...inBox]),
    isInBox: allOf(inBox),
    overlaps: (start, end) => allOf(timeConditions(selection, start, end)),
    wasInBox(id) {
      if (!bbox) return 'true';
      const sightings = [...tables]
        .filter(([name, columns]) => MOVEMENT_TABLES.test(name) && columns.includes(id) && columns.includes('latitude'))
        .map(([name]) => `SELECT ${id} FROM ${name} WHERE latitude IS NOT NULL`);
      return sightings.length > 0 ? `${id} IN (${sightings.join(' UNION ALL ')})` : 'false';
    },
  };
}
