import type { Command } from 'commander';
import type { ConvertOptions } from '../convert/options.ts';
import type { Summary } from '../convert/summary.ts';
import { repeatable } from './parse.ts';
import { describeRemoved } from './removed.ts';
import { addDecodeOptions, addShapeOptions, addWriteOptions } from './shared-options.ts';
import { stdoutThatOutlivesReader } from './stdout.ts';
import { checkBinaryStdout, emit, emitJson, examples, interruptSignal, printable, say } from './terminal.ts';

interface Flags extends Omit<ConvertOptions, 'inputs' | 'output'> {
  readonly output: string;
  readonly dryRun?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export function convertCommand(program: Command): void {
  const command = program
    .command('convert')
    .summary('convert files, folders, archives or stdin to Parquet')
    .description('Convert raw AIS, ADS-B or F1 telemetry to Parquet. The same command again converts only what is new.')
    .argument('<input...>', 'files, folders, globs, archives, s3:// URLs, or - for stdin')
    .requiredOption('-o, --output <output>', 'a dataset folder or s3:// URL, name.parquet, or - for an Arrow stream')
    .option('--rejects <file>', 'with -o -, the Parquet file that takes the rejects')
    .option('--overwrite', 'replace the output; of a dataset, only the files that Wakeline wrote')
    .option('--replace', 'in a dataset, swap the rows of inputs that have changed')
    .option('--exclude <glob>', "pass over these files, as in 'README*'; repeatable", repeatable)
    .option('--strict', 'fail at the first damaged record')
    .option('--dry-run', 'print the plan, and write nothing')
    .option('--json', 'print the summary as JSON on stdout')
    .option('-q, --quiet', 'print only errors');
  addDecodeOptions(command);
  addShapeOptions(command);
  addWriteOptions(command);
  command
    .addHelpText(
      'after',
      examples(
        'wakeline convert norway.nm4 -o ships',
        'wakeline convert archive/ -o ships --partition day --compression zstd',
        'wakeline convert flights.sbs -o flights.parquet --timezone Europe/Oslo',
        'wakeline convert race.pcap -o - --table f1_car_telemetry | python plot.py',
      ),
    )
    .action(async (inputs: string[], flags: Flags) => {
      const stdout = () => (flags.rejects && !flags.dryRun ? stdoutThatOutlivesReader() : process.stdout);
      const output = flags.output === '-' ? stdout() : flags.output;
      await (flags.dryRun ? printPlan : run)({ ...flags, inputs, output }, flags);
    });
}

async function run(options: ConvertOptions, { json, quiet, output, rejects }: Flags): Promise<void> {
  if (output === '-') checkBinaryStdout(json);
  const [{ convert }, { IncompleteError }, { progressBar }, { describeSummary }] = await Promise.all([
    import('../convert/convert.ts'),
    import('../convert/summary.ts'),
    import('./progress.ts'),
    import('./summary.ts'),
  ]);
  const print = async (summary: Summary) => {
    if (json) return emitJson(summary);
    if (quiet) return;
    say(describeSummary(summary));
    if (output === '-' && !rejects && summary.rejected > 0)
      say('The rejects were not kept. Add --rejects FILE for that.');
  };
  const bar = await progressBar(quiet);
  try {
    await print(await convert({ ...options, signal: interruptSignal(), onProgress: bar?.update }).finally(bar?.stop));
  } catch (error) {
    if (error instanceof IncompleteError && (json || error.summary.records > 0)) await print(error.summary);
    throw error;
  }
}

async function printPlan(options: ConvertOptions, { json }: Flags): Promise<void> {
  const { planned, removed } = await (await import('../convert/plan.ts')).plan(options);
  if (planned.some(({ action }) => action === 'refuse')) process.exitCode = 1;
  if (json) return emitJson({ plan: planned, removed });
  for (const { action, input, format, from, reason } of planned) {
    const detail = reason ?? [format, from && `from byte ${from}`].filter(Boolean).join(', ');
    await emit(`${printable(`${action.padEnd(7)}  ${input}${detail && `  (${detail})`}`)}\n`);
  }
  if (removed) await emit(`${describeRemoved(removed, true)}\n`);
}
