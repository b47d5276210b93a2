import { type Command, Option } from 'commander';
import { plural } from '../number-text.ts';
import type { SparkCheck } from '../spark/check.ts';
import { SPARK_VERSIONS, type SparkVersion } from '../spark/versions.ts';
import { printFindings } from './findings.ts';
import { emit, emitJson, examples, interruptSignal, paint, say } from './terminal.ts';

interface Flags {
  readonly spark?: SparkVersion;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

const VERDICTS = {
  ok: ['green', 'reads it'],
  warning: ['yellow', 'reads it, with warnings'],
  error: ['red', 'refuses it'],
} as const;

async function print({ files, verdicts, findings }: SparkCheck, { quiet }: Flags): Promise<void> {
  await printFindings(findings);
  if (quiet) return;
  for (const [version, verdict] of Object.entries(verdicts)) {
    const [colour, words] = VERDICTS[verdict];
    const errors = findings.filter((one) => one.severity === 'error' && one.versions.some((own) => own === version));
    const isMisread = errors.length > 0 && errors.every(({ misreads }) => misreads);
    await emit(`Spark ${version}: ${paint(colour, isMisread ? 'misreads it' : words, process.stdout)}\n`);
  }
  say(`Checked ${plural(files, 'file')}.`);
}

export function checkCommand(program: Command): void {
  program
    .command('check')
    .description('Tell whether Spark will read this Parquet, whoever wrote it')
    .argument('<path>', 'a Parquet file, a folder, a dataset, or a schema such as schemas/<table>.json; local or s3://')
    .addOption(new Option('--spark <version>', 'the one version to judge for (default: all)').choices(SPARK_VERSIONS))
    .option('--json', 'print the result as JSON')
    .option('-q, --quiet', 'print only the findings')
    .addHelpText(
      'after',
      examples(
        'wakeline check flows.parquet',
        'wakeline check s3://lake/flows --spark 3.5 --json',
        'wakeline check schemas/ais_positions.json',
      ),
    )
    .action(async (path: string, flags: Flags) => {
      const { check } = await import('../spark/check.ts');
      const result = await check(path, { spark: flags.spark, signal: interruptSignal() });
      await (flags.json ? emitJson(result) : print(result, flags));
      if (!result.ok) process.exitCode = 1;
    });
}
