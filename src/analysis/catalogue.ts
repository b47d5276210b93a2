/** What a query can name: a dataset's tables, the other tables of its formats, and the views. */

import { mayHold, type Selection } from '../filters/selection.ts';
import { FORMATS, TABLES } from '../formats/registry.ts';
import { REJECTS } from '../formats/rejects.ts';
import { schemaOf, type Table } from '../tables/table.ts';
import type { Contents, StoredTable } from './contents.ts';
import { duckdbList, duckdbPattern, noRows, scan } from './ddl.ts';
import { createMacros } from './macros.ts';
import type { TableColumns } from './scope.ts';
import { aroundName, conditionOn, scopeOf, widened } from './scope.ts';
import type { Setup } from './setup.ts';
import { identifier } from './sql.ts';
import { ADSB_FLIGHT_MESSAGES, ADSB_FLIGHTS } from './views/adsb-flights.ts';
import { ADSB_TRACKS } from './views/adsb-tracks.ts';
import { AIS_FIXES } from './views/ais-fixes.ts';
import { AIS_PARTICULARS } from './views/ais-particulars.ts';
import { AIS_STOPS } from './views/ais-stops.ts';
import { AIS_TRACK_LINES, AIS_TRACKS } from './views/ais-tracks.ts';
import { AIS_VESSELS } from './views/ais-vessels.ts';
import { F1_LAP_TELEMETRY } from './views/f1-lap-telemetry.ts';
import { F1_LAPS } from './views/f1-laps.ts';
import type { View } from './views/view.ts';
import { ZONE_VISITS } from './views/zone-visits.ts';
import { createZones } from './zones.ts';

/** All the views, in the order in which they are created. Each may read the ones before it. */
export const VIEWS: readonly View[] = [
  AIS_FIXES,
  AIS_PARTICULARS,
  AIS_TRACKS,
  AIS_TRACK_LINES,
  AIS_STOPS,
  ADSB_FLIGHT_MESSAGES,
  ADSB_FLIGHTS,
  AIS_VESSELS,
  ADSB_TRACKS,
  F1_LAPS,
  F1_LAP_TELEMETRY,
];

/** The folder key that each value of `--partition` gives. */
const TIME_KEYS = new Map([
  ['day', 'date'],
  ['hour', 'hour'],
]);

export const tableColumnsOf = (tables: readonly Pick<StoredTable, 'name' | 'columns' | 'partitions'>[]): TableColumns =>
  new Map(tables.map(({ name, columns, partitions }) => [name, [...columns, ...partitions]]));

const appliesTo = ({ needs }: View, tables: TableColumns): boolean => needs.some((name) => tables.has(name));

const createView = (name: string, select: string): string => `CREATE OR REPLACE VIEW ${name} AS\n${select}`;

/** Whether a statement of `createViews` makes a view that reads the tables. */
export const makesView = (statement: string): boolean =>
  [...VIEWS, ZONE_VISITS].some(({ name }) => statement.startsWith(createView(name, '')));

/**
 * The tables of the dataset's formats that have no rows yet. They are created empty, so that a query on one gives no
 * rows and not an error.
 */
export function emptyTables({ tables, options }: Contents): Table[] {
  const has = ({ name }: Table) => tables.some((table) => table.name === name);
  if (!options) return [];
  // A dataset with no rows yet could still get any format.
  const isOpen = tables.every(({ name }) => name === REJECTS.name);
  const formats = FORMATS.filter((format) => isOpen || format.tables.some(has));
  const only = TABLES.filter(({ name }) => name === options.table);
  return [...new Set(only.length > 0 ? only : formats.flatMap((format) => format.tables)), REJECTS].filter(
    (table) => !has(table),
  );
}

/** The tables that have no rows yet, with the columns that they would have. */
function withoutRows(contents: Contents): Map<Table, string[]> {
  const raw = contents.options?.raw !== false;
  const estimateTimes = contents.options?.estimateTimes === true;
  const inPaths = contents.tables.flatMap(({ partitions }) => partitions.filter((key) => /^(date|hour)$/.test(key)));
  const { partition } = contents.options ?? {};
  const chosen = Array.isArray(partition) ? partition.flatMap((key) => TIME_KEYS.get(key) ?? []) : [];
  return new Map(
    emptyTables(contents).map((table) => {
      const columns = schemaOf(table, { raw, estimateTimes }).columns.map(({ name }) => name);
      return [table, table === REJECTS ? columns : [...columns, ...new Set([...inPaths, ...chosen])]];
    }),
  );
}

/** The columns of every table that a query can name. */
function allTables(contents: Contents): TableColumns {
  const empty = [...withoutRows(contents)].map(([{ name }, columns]) => [name, columns] as const);
  return new Map([...tableColumnsOf(contents.tables), ...empty]);
}

/** The views that a query can name, except `zone_visits`, which also needs --zones. */
export function viewsOf(contents: Contents): View[] {
  const all = allTables(contents);
  return VIEWS.filter((view) => appliesTo(view, all) && !view.name.startsWith('helpers.'));
}

type FileNaming = 'files' | 'patterns';

/** A query for the rows of a stored table that pass `selection`. */
function rowsOf(stored: StoredTable, by: FileNaming, selection: Selection): string {
  const table = TABLES.find(({ name }) => name === stored.name);
  const columns = [...stored.columns, ...stored.partitions];
  const files = stored.files.filter((_, i) => mayHold({ times: stored.times[i] }, selection));
  const named = by === 'files' ? duckdbList({ ...stored, files }) : duckdbPattern(stored);
  if (table && by === 'files' && files.length === 0) return noRows(table, columns);
  const condition = conditionOn(columns, selection);
  return `${scan(table, named, stored.partitions)}${condition === 'true' ? '' : `\nWHERE ${condition}`}`;
}

/**
 * The statements that make every table, macro and view. With `files`, they read the files that the manifest lists
 * now. With `patterns` they read whatever the folders hold, which stays right as a dataset grows.
 */
export function createViews(contents: Contents, by: FileNaming, { selection, thresholds, zones }: Setup): string[] {
  const stored = tableColumnsOf(contents.tables);
  const all = allTables(contents);
  const scope = scopeOf(selection, stored);
  const views = [...VIEWS, ...(zones ? [ZONE_VISITS] : [])].filter((view) => appliesTo(view, all));
  const around = (table: StoredTable) => {
    const id = table.columns.includes('mmsi') ? 'mmsi' : 'icao';
    const rows = rowsOf(table, by, widened(selection, table.name, thresholds));
    return createView(aroundName(table.name), `FROM (${rows})\nWHERE ${scope.wasInBox(id)}`);
  };
  return [
    'CREATE SCHEMA IF NOT EXISTS helpers',
    ...createMacros(thresholds),
    ...contents.tables.map((table) => createView(identifier(table.name), rowsOf(table, by, selection))),
    ...[...withoutRows(contents)].map(([table, columns]) => createView(identifier(table.name), noRows(table, columns))),
    ...contents.tables.filter(({ name }) => scope.around(name) !== name).map(around),
    ...(zones ? [createZones(zones)] : []),
    // If none of a view's tables has rows, it reads the empty tables, so that it exists but is empty too.
    ...views.map((view) => createView(view.name, view.select(appliesTo(view, stored) ? stored : all, scope))),
  ];
}
