import type { Command } from 'commander';
import type { RemoveOptions, RemoveSummary } from '../convert/rewrite/remove.ts';
import { plural } from '../number-text.ts';
import { repeatable } from './parse.ts';
import { describeRemoved, listOf } from './removed.ts';
import { addWriteOptions } from './shared-options.ts';
import { emitJson, examples, interruptSignal, say } from './terminal.ts';

interface Flags extends Omit<RemoveOptions, 'inputs'> {
  readonly input?: string[];
  readonly json?: boolean;
  readonly quiet?: boolean;
}

function describe(summary: RemoveSummary, isDryRun: boolean): string {
  const { missing, undated } = summary;
  return [
    describeRemoved(summary, isDryRun),
    missing.length > 0 && `Already deleted by hand: ${listOf(missing)}`,
    undated > 0 && `--before does not remove the ${plural(undated, 'row')} with no time.`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function removeCommand(program: Command): void {
  const command = program
    .command('remove')
    .summary('take old rows or whole inputs out of a dataset')
    .description('Take rows out of a dataset, in one commit. If it is stopped, it has taken all of them or none.')
    .argument('<dataset>', 'a folder or s3:// URL')
    .option('--before <time>', 'the rows received before this date or time; convert does not bring them back')
    .option('--input <name or glob>', 'all rows of these inputs, which are then forgotten; repeatable', repeatable)
    .option('--missing', 'accept that files were deleted by hand')
    .option('--dry-run', 'say what would go, and change nothing')
    .option('--json', 'print the summary as JSON on stdout')
    .option('-q, --quiet', 'print only errors');
  addWriteOptions(command, { compression: false });
  command
    .addHelpText(
      'after',
      examples(
        'wakeline remove ships --before 2024-01-01 --dry-run',
        "wakeline remove ships --input 'logs/test-*.nm4'",
        'wakeline remove ships --missing',
      ),
    )
    .action(async (dataset: string, flags: Flags) => {
      const { remove } = await import('../convert/rewrite/remove.ts');
      const bar = await (await import('./progress.ts')).progressBar(flags.quiet);
      const options = { ...flags, inputs: flags.input, signal: interruptSignal(), onProgress: bar?.update };
      const summary = await remove(dataset, options).finally(bar?.stop);
      if (flags.json) await emitJson(summary);
      else if (!flags.quiet) say(describe(summary, flags.dryRun === true));
    });
}
