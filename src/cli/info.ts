import type { Command } from 'commander';
import type { DatasetInfo, InputInfo, TableInfo } from '../dataset/info.ts';
import { count, percent, plural, size } from '../number-text.ts';
import { emit, emitJson, examples, printable } from './terminal.ts';

interface Flags {
  readonly json?: boolean;
  readonly files?: boolean;
}

/** The most inputs that are listed. `--json` gives all of them. */
const INPUTS_SHOWN = 20;

const seconds = (time: string | null) => time?.replace(/\.\d+/, '') ?? '';

function describePartitions(tables: readonly TableInfo[]): string {
  const all = [...new Set(tables.flatMap(({ partitions }) => partitions))].sort((a, b) =>
    a.localeCompare(b, 'en', { numeric: true }),
  );
  return all.length > 2 ? `${count(all.length)}, from ${all[0]} to ${all.at(-1)}` : all.join(', ') || 'none';
}

async function describe({ formatVersion, version, options, tables, inputs, files }: DatasetInfo): Promise<string> {
  const [{ grid }, { spellOptions }] = await Promise.all([import('./grid.ts'), import('../convert/flags.ts')]);
  const tableRow = ([name, { rows, files, bytes, from, until, undated }]: [string, TableInfo]) => [
    name,
    ...[count(rows), count(files), size(bytes), seconds(from), seconds(until), percent(undated / rows)],
  ];
  const inputRow = ({ name, format, bytes, options }: InputInfo) => [name, format, size(bytes), spellOptions(options)];
  const earlier = inputs.length - INPUTS_SHOWN;
  const toRight = [false, true, true, true, false, false, true];
  const sections = [
    Object.keys(tables).length === 0
      ? 'It has no rows yet.\n'
      : grid(
          ['table', 'rows', 'files', 'size', 'from', 'until', 'undated'],
          Object.entries(tables).map(tableRow),
          toRight,
        ),
    inputs.length > 0 &&
      grid(['input', 'format', 'size', 'options'], inputs.slice(-INPUTS_SHOWN).map(inputRow), [false, false, true]) +
        (earlier > 0 ? `and ${plural(earlier, 'earlier input')}, which --json lists\n` : ''),
    files?.length &&
      grid(
        ['file', 'rows', 'size'],
        files.map(({ path, rows, bytes }) => [path, count(rows), size(bytes)]),
        toRight,
      ),
    `Partitions: ${printable(describePartitions(Object.values(tables)))}\nOptions: ${printable(spellOptions(options))}\n` +
      `Format version ${formatVersion}${version > 0 ? `, ${plural(version, 'commit')}` : ''}\n`,
  ];
  return sections.filter(Boolean).join('\n');
}

export function infoCommand(program: Command): void {
  program
    .command('info')
    .summary('say what a dataset holds')
    .description("Print a dataset's tables, time range, partitions, inputs and options. It reads only the log.")
    .argument('<dataset>', 'a folder or s3:// URL')
    .option('--files', 'list every live file too')
    .option('--json', 'print it as JSON')
    .addHelpText('after', examples('wakeline info ships', 'wakeline info s3://lake/ships --json --files'))
    .action(async (dataset: string, flags: Flags) => {
      const found = await (await import('../dataset/info.ts')).info(dataset, flags);
      await (flags.json ? emitJson(found) : emit(await describe(found)));
    });
}
