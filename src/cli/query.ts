import { type Command, Option } from 'commander';
import type { QueryOptions } from '../analysis/query.ts';
import { requireDuckDb } from '../analysis/require-duckdb.ts';
import { WakelineError } from '../errors.ts';
import { byteSize, repeatable, wholeNumber } from './parse.ts';
import { addSelectionOptions } from './shared-options.ts';
import { emit, examples, interruptSignal, notePrinter } from './terminal.ts';

interface Flags extends Omit<QueryOptions, 'signal' | 'onWarning'> {
  readonly csv?: boolean;
  readonly json?: boolean;
  readonly output?: string;
  readonly maxRows: number;
  readonly printViews?: boolean;
  readonly quiet?: boolean;
}

async function printViews(path: string, flags: Flags): Promise<void> {
  const [{ createViews }, { contentsOf }, { script }, { setupOf }] = await Promise.all([
    import('../analysis/catalogue.ts'),
    import('../analysis/contents.ts'),
    import('../analysis/ddl.ts'),
    import('../analysis/setup.ts'),
  ]);
  await emit(script(createViews(await contentsOf(path), 'patterns', await setupOf(flags))));
}

async function run(path: string, sql: string | undefined, flags: Flags): Promise<void> {
  if (sql === undefined) throw new WakelineError('usage', 'Give the SQL after the dataset, such as "show tables".');
  if (flags.geometry && !/\.(parquet|geojson)$/i.test(flags.output ?? '')) {
    throw new WakelineError('usage', '--geometry adds a column to a Parquet file. Give -o with a .parquet name.');
  }
  await requireDuckDb('query');
  const text = sql === '-' ? await (await import('node:stream/consumers')).text(process.stdin) : sql;
  const { query, queryToFile } = await import('../analysis/query.ts');
  const options = { ...flags, signal: interruptSignal(), onWarning: notePrinter(flags.quiet) };
  if (flags.output !== undefined) return queryToFile(path, text, flags.output, options);
  await query(path, text, options, async (result) => {
    if (!flags.csv && !flags.json) {
      return emit(await (await import('./result-table.ts')).resultTable(result, flags.maxRows));
    }
    const { linesOf } = await import('../analysis/lines.ts');
    for await (const lines of linesOf(result, flags.csv ? 'csv' : 'json', options)) {
      options.signal.throwIfAborted();
      await emit(lines);
    }
  });
}

export function queryCommand(program: Command): void {
  const command = program
    .command('query')
    .summary('run SQL over a dataset, through DuckDB')
    .description('Run DuckDB SQL over the tables of a dataset, and over views of its tracks, stops, flights and laps.')
    .argument('<dataset>', 'a dataset folder, or a Parquet file')
    .argument('[sql]', 'the query, or - to read it from stdin')
    .addOption(new Option('--csv', 'print CSV').conflicts(['json', 'output']))
    .addOption(new Option('--json', 'print JSON lines').conflicts('output'))
    .option('-o, --output <file>', 'write a .geojson, .parquet, .csv or .jsonl file')
    .option('--overwrite', 'replace that file')
    .option('--geometry', 'Parquet: add a point column from latitude and longitude')
    .option('--max-rows <count>', 'the most rows of a printed table', wholeNumber, 1000)
    .option('--no-formula-guard', 'CSV: put no apostrophe before text that starts with = + - or @')
    .option('--print-views', 'print the SQL of all tables and views for your own DuckDB, and run nothing')
    .option('-q, --quiet', 'print only the result and errors');
  addSelectionOptions(command);
  command
    .optionsGroup('Views:')
    .option('--zones <file.geojson>', 'the zones of the view zone_visits')
    .option('--set <name=value>', 'change a threshold of the views, as in track_gap_minutes=60', repeatable)
    .option(
      '--memory-limit <size>',
      'spill to disk past this much (default: 2GB for ais_tracks and ais_stops)',
      byteSize,
    )
    .addHelpText(
      'after',
      examples(
        'wakeline query ships "select name, ship_type, last_heard_at from ais_vessels limit 10"',
        'wakeline query ships "from zone_visits" --zones ports.geojson --from 2024-05-17 --until 2024-05-18',
        'wakeline query flights "from adsb_tracks where squawk = \'7700\'" --json',
        'wakeline query race "from f1_laps" -o laps.parquet',
        'wakeline query ships --print-views > views.sql',
      ),
    )
    .action((path: string, sql: string | undefined, flags: Flags) =>
      flags.printViews ? printViews(path, flags) : run(path, sql, flags),
    );
}
