import { type Command, Option } from 'commander';
import { plural } from '../number-text.ts';
import type { SparkChange } from '../spark/repair/change.ts';
import type { RepairOptions, SparkRepair } from '../spark/repair/repair.ts';
import { SPARK_VERSIONS } from '../spark/versions.ts';
import { printByFile, printFindings, shortList } from './findings.ts';
import { progressBar } from './progress.ts';
import { emitJson, examples, interruptSignal, paint, printable, printError, say } from './terminal.ts';

interface Flags extends Pick<RepairOptions, 'output' | 'spark' | 'allowLoss' | 'overwrite'> {
  readonly json?: boolean;
  readonly quiet?: boolean;
}

function describeChange({ kind, from, to, loss }: SparkChange, columns: string): string {
  const lost = loss ? `, rounding down ${plural(loss.values, 'value')} such as ${loss.example}` : '';
  return `  ${kind.padEnd(8)}  ${columns}${printable(kind === 'name' ? `renamed to ${to}` : `${from} to ${to}${lost}`)}`;
}

async function print(result: SparkRepair, { output, spark, quiet }: Flags): Promise<void> {
  const { ok, files, rows, changes, failures, skipped, findings } = result;
  if (!quiet) await printByFile(changes, describeChange);
  await printFindings(findings.filter(({ severity }) => !quiet || severity === 'error'));
  for (const { message } of failures) printError(message);
  if (quiet) return;
  if (skipped.length > 0)
    say(`${paint('yellow', 'note:')} Left out, as hidden or as neither Parquet nor Feather: ${shortList(skipped)}`);
  const verdict = ok
    ? paint('green', `Spark ${spark ?? SPARK_VERSIONS.join(', ')} will read it.`)
    : paint('red', failures.length > 0 ? `${plural(failures.length, 'file')} failed.` : 'The errors above remain.');
  say(`Wrote ${plural(rows, 'row')} in ${plural(files, 'file')} to ${printable(output)}. ${verdict}`);
}

export function repairCommand(program: Command): void {
  program
    .command('repair')
    .description('Rewrite Parquet or Feather as Parquet that Spark reads')
    .argument('<input>', 'a Parquet or Feather (Arrow IPC) file, or a folder of them')
    .requiredOption('-o, --output <path>', 'a file for a file, and a folder for a folder')
    .addOption(new Option('--spark <version>', 'the one version to write for (default: all)').choices(SPARK_VERSIONS))
    .option('--allow-loss', 'round down what the new type cannot hold, such as nanoseconds')
    .option('--overwrite', 'replace output files that exist')
    .option('--json', 'print the result as JSON')
    .option('-q, --quiet', 'print only what could not be mended')
    .addHelpText(
      'after',
      examples(
        'wakeline repair flows.parquet -o flows-spark.parquet',
        'wakeline repair events.feather -o events.parquet --allow-loss',
        'wakeline repair archive -o archive-spark --spark 3.5',
      ),
    )
    .action(async (input: string, flags: Flags) => {
      const [{ repair }, bar] = await Promise.all([import('../spark/repair/repair.ts'), progressBar(flags.quiet)]);
      const result = await repair(input, {
        ...flags,
        signal: interruptSignal(),
        onProgress: ({ rows, ...progress }) => bar?.update({ ...progress, records: rows }),
      }).finally(() => bar?.stop());
      await (flags.json ? emitJson(result) : print(result, flags));
      if (!result.ok) process.exitCode = 1;
    });
}
