/** What the `schema` command prints. */
import { WakelineError } from '../errors.ts';
import { TABLES, tableNamed } from '../formats/registry.ts';
import { type PublishedSchema, publishSchema } from '../tables/published.ts';
import { schemaOf, type Table } from '../tables/table.ts';
import { absolute, checkHasRows, contentsOf } from './contents.ts';
import { ddl, type Placement } from './ddl.ts';
import type { Dialect } from './dialects.ts';

export interface PlacedTable {
  readonly table: Table;
  readonly placement: Placement;
  /** Whether the columns are those of a real dataset. If not, they are all the columns that any option can add. */
  readonly isStored: boolean;
}

/** The dataset that load statements read unless the user names one. */
const DEFAULT_DATASET = 'out';

/** One table or all of them: as `dataset` holds them, or else as default options write them. */
export async function placedTables(name: string | undefined, dataset: string | undefined): Promise<PlacedTable[]> {
  const wanted = name === undefined ? TABLES : [tableNamed(name)];
  if (dataset === undefined) {
    return wanted.map((table) => {
      const columns = schemaOf(table).columns.map((column) => column.name);
      const isFile = table.name === 'ais_messages';
      const location = absolute(isFile ? `${DEFAULT_DATASET}.parquet` : `${DEFAULT_DATASET}/${table.name}`);
      return { table, isStored: false, placement: { location, isFile, files: [], columns, partitions: [] } };
    });
  }
  const contents = await contentsOf(dataset);
  checkHasRows(contents);
  const { tables } = contents;
  const found = wanted.flatMap((table) =>
    tables.filter((stored) => stored.name === table.name).map((placement) => ({ table, placement, isStored: true })),
  );
  if (found.length > 0) return found;
  const held = tables.map((stored) => stored.name).join(', ');
  throw new WakelineError('input', `${dataset} has no ${name ?? 'table of Wakeline'}. It holds: ${held}.`);
}

export function published({ table, placement, isStored }: PlacedTable): PublishedSchema {
  const schema = publishSchema(table);
  const held = [...placement.columns, ...placement.partitions];
  return isStored ? { ...schema, columns: schema.columns.filter(({ name }) => held.includes(name)) } : schema;
}

export const ddlOf = (tables: readonly PlacedTable[], dialect: Dialect): string =>
  tables.map(({ table, placement }) => ddl(table, dialect, placement)).join('\n');
