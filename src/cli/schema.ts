import { type Command, Option } from 'commander';
import { DIALECTS, type Dialect } from '../analysis/dialects.ts';
import type { PublishedSchema } from '../tables/published.ts';
import { emit, emitJson, examples } from './terminal.ts';

interface Flags {
  readonly as?: Dialect | 'json';
  readonly json?: boolean;
  readonly dataset?: string;
}

async function print(schemas: readonly PublishedSchema[], isList: boolean): Promise<void> {
  const [{ grid }, { columnNotes }] = await Promise.all([import('./grid.ts'), import('../tables/published.ts')]);
  if (isList) {
    const rows = schemas.map(({ table, columns, meaning }) => [table, String(columns.length), meaning]);
    return emit(grid(['table', 'columns', 'holds'], rows, [false, true]));
  }
  const [{ table, meaning, columns }] = schemas;
  const rows = columns.map((column) => [column.name, column.type, column.unit ?? '', columnNotes(column).join('. ')]);
  return emit(`${table}: ${meaning}\n\n${grid(['column', 'type', 'unit', 'meaning'], rows)}`);
}

export function schemaCommand(program: Command): void {
  program
    .command('schema')
    .summary('list the tables, or print one as columns, JSON or DDL')
    .description('List the tables, or print one. DDL comes with the statement that loads the files.')
    .argument('[table]', 'default: all tables')
    .addOption(new Option('--as <form>', 'JSON, or the DDL of this system').choices(['json', ...DIALECTS]))
    .addOption(new Option('--json', 'the same as --as json').conflicts('as'))
    .option('--dataset <path>', 'take the tables, columns, partitions and location from this dataset or file')
    .addHelpText(
      'after',
      examples(
        'wakeline schema',
        'wakeline schema ais_positions',
        'wakeline schema adsb_messages --as vertica',
        'wakeline schema --as duckdb --dataset ships | duckdb ships.duckdb',
      ),
    )
    .action(async (name: string | undefined, { json, dataset, as = json ? 'json' : undefined }: Flags) => {
      const { ddlOf, placedTables, published } = await import('../analysis/schemas.ts');
      const tables = await placedTables(name, dataset);
      if (as && as !== 'json') return emit(ddlOf(tables, as));
      const schemas = tables.map(published);
      if (as) return emitJson(name === undefined ? schemas : schemas[0]);
      return print(schemas, name === undefined);
    });
}
