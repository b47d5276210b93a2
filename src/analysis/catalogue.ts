/** What a query can name: a dataset's tables, the other tables of its formats, and the views. */
import { FORMATS, TABLES } from '../formats/registry.ts';
import { REJECTS } from '../formats/rejects.ts';
import { schemaOf, type Table } from '../tables/table.ts';
import type { Contents, StoredTable } from './contents.ts';
import { duckdbList, duckdbPattern, noRows, scan } from './ddl.ts';
import { identifier } from './sql.ts';
import { ADSB_TRACKS } from './views/adsb-tracks.ts';
import { AIS_VESSELS } from './views/ais-vessels.ts';
import { F1_LAP_TELEMETRY } from './views/f1-lap-telemetry.ts';
import { F1_LAPS } from './views/f1-laps.ts';
import type { Available, View } from './views/view.ts';

export const VIEWS: readonly View[] = [AIS_VESSELS, ADSB_TRACKS, F1_LAPS, F1_LAP_TELEMETRY];

/** The folder key that each value of `--partition` gives. */
const TIME_KEYS = new Map([
  ['day', 'date'],
  ['hour', 'hour'],
]);

export const availableIn = (tables: readonly Pick<StoredTable, 'name' | 'columns' | 'partitions'>[]): Available =>
  new Map(tables.map(({ name, columns, partitions }) => [name, [...columns, ...partitions]]));

const isOver = ({ needs }: View, tables: Available): boolean => needs.some((name) => tables.has(name));

export const createView = (name: string, select: string): string =>
  `CREATE OR REPLACE VIEW ${identifier(name)} AS\n${select}`;

/** The tables that would be in a dataset if a record had given them a row, so that counting their rows gives 0. */
export function emptyTables({ tables, options }: Contents): Table[] {
  const has = ({ name }: Table) => tables.some((table) => table.name === name);
  if (!options) return [];
  // Until a dataset has its first row, it is open which format that will have.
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

/** Each view with its query. One that has no stored table to read reads the empty ones, and has no rows itself. */
export function viewsOf(contents: Contents): { name: string; select: string }[] {
  const stored = availableIn(contents.tables);
  const all = new Map(stored);
  for (const [{ name }, columns] of withoutRows(contents)) all.set(name, columns);
  return VIEWS.filter((view) => isOver(view, all)).map((view) => ({
    name: view.name,
    select: view.select(isOver(view, stored) ? stored : all),
  }));
}

/**
 * The statements that make every view. With `files`, they read the files that the manifest lists now. With
 * `patterns` they read whatever the folders hold, which stays right as a dataset grows.
 */
export function createViews(contents: Contents, by: 'files' | 'patterns'): string[] {
  const stored = contents.tables.map((one) => {
    const files = by === 'files' ? duckdbList(one) : duckdbPattern(one);
    const table = TABLES.find(({ name }) => name === one.name);
    return createView(one.name, scan(table, files, one.partitions));
  });
  const empty = [...withoutRows(contents)].map(([table, columns]) => createView(table.name, noRows(table, columns)));
  return [...stored, ...empty, ...viewsOf(contents).map(({ name, select }) => createView(name, select))];
}
