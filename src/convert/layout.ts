/** Which tables an output has, and the columns and footer keys of their files. */
import type { StoredColumn } from '../dataset/commit.ts';
import { WakelineError } from '../errors.ts';
import type { Format } from '../formats/format.ts';
import { formatOfTable, tableNamed } from '../formats/registry.ts';
import { REJECTS } from '../formats/rejects.ts';
import { PARTITION_KEY, TIMEZONE_KEY } from '../tables/footer-keys.ts';
import { publishColumn } from '../tables/published.ts';
import { schemaOf, type TableSchema } from '../tables/table.ts';
import type { Settings } from './settings.ts';

export interface TableLayout {
  /** The schema of the table's batches in memory. */
  readonly schema: TableSchema;
  /**
   * The schema of its files: `schema` without `kindColumn`, which is in the path, or columns that the dataset lacks.
   */
  readonly fileSchema: TableSchema;
  /** The column that `--partition kind` splits on, if the table has it. */
  readonly kindColumn: string | undefined;
  /** The footer keys that depend on the options. */
  readonly keys: Readonly<Record<string, string>>;
}

/** A cache, because a table's layout is needed several times for every file, however small. */
const layouts = new WeakMap<Settings, Map<string, TableLayout>>();

export function layoutOf(name: string, settings: Settings): TableLayout {
  const known = layouts.get(settings) ?? new Map<string, TableLayout>();
  const layout = known.get(name) ?? newLayout(name, settings);
  layouts.set(settings, known.set(name, layout));
  return layout;
}

function newLayout(name: string, settings: Settings): TableLayout {
  const table = tableNamed(name);
  const schema = schemaOf(table, settings);
  const kind = formatOfTable(name)?.kindColumn;
  const kindColumn = settings.partition.includes('kind') && kind && kind in table.columns ? kind : undefined;
  const columns = schema.columns.filter((column) => column.name !== kindColumn);
  const kept = settings.schemas?.[name]?.flatMap((stored) => columns.filter((column) => column.name === stored.name));
  return {
    schema,
    fileSchema: { name, columns: kept ?? columns },
    kindColumn,
    keys: { [TIMEZONE_KEY]: settings.timezone, ...(kindColumn && { [PARTITION_KEY]: JSON.stringify([kindColumn]) }) },
  };
}

/** The columns of a table's files, as the log records them. */
export const storedColumns = ({ fileSchema }: TableLayout): StoredColumn[] =>
  fileSchema.columns.map(publishColumn).map(({ name, type, nullable }) => ({ name, type, nullable }));

/** The only table to write for this format, or undefined if all its tables are written. */
export function onlyTable(format: Format, { table, form }: Settings): string | undefined {
  if (table !== undefined) return tableNamed(table, format).name;
  if (form === 'dataset' || form === 'messages') return undefined;
  if (format.singleTable) return format.singleTable.name;
  const names = format.tables.map(({ name }) => name).join(', ');
  throw new WakelineError('usage', `One file or stream holds one table. Add --table with one of: ${names}.`);
}

export const isRejects = (table: string): boolean => table === REJECTS.name;
