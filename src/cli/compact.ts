import { type Command, Option } from 'commander';
import type { CompactSummary } from '../compact/compact.ts';
import type { CompactOptions } from '../compact/compaction.ts';
import { SORT_ORDERS } from '../dataset/commit.ts';
import { count, plural } from '../number-text.ts';
import { timeWindow } from './parse.ts';
import { addWriteOptions } from './shared-options.ts';
import { emitJson, examples, interruptSignal, say } from './terminal.ts';

interface Flags extends CompactOptions {
  readonly json?: boolean;
  readonly quiet?: boolean;
}

function describe({ before, after, replaced, duplicates, removed, seconds }: CompactSummary): string {
  if (replaced === 0) return 'Nothing to compact.';
  const size = ({ files, bytes }: typeof before) => `${plural(files, 'file')} (${(bytes / 1e6).toFixed(1)} MB)`;
  const tables = Object.entries(removed).map(([table, rows]) => `${count(rows)} of ${table}`);
  const dropped =
    duplicates > 0 ? `\n${count(duplicates)} duplicates removed, with their rows: ${tables.join(', ')}` : '';
  return `${size(before)} became ${size(after)} in ${seconds.toFixed(1)} s${dropped}`;
}

export function compactCommand(program: Command): void {
  const command = program
    .command('compact')
    .summary('merge the small files of a dataset, and sort it')
    .description('Merge the small files of a dataset. If it is stopped, nothing is lost: run it again.')
    .argument('<dataset>', 'a folder or s3:// URL')
    .option('--sort', "order each folder's rows by identity, then time")
    .addOption(new Option('--sort-by <order>', 'the order, where identity is that of --sort').choices(SORT_ORDERS))
    .option('--dedupe <window>', 'keep one copy of a message within this time, across inputs', timeWindow)
    .option('--json', 'print the summary as JSON on stdout')
    .option('-q, --quiet', 'print only errors');
  addWriteOptions(command, { compression: false });
  command
    .addHelpText('after', examples('wakeline compact ships', 'wakeline compact s3://lake/ships --sort --dedupe 10s'))
    .action(async (dataset: string, flags: Flags) => {
      const [{ compact }, { progressBar }] = await Promise.all([
        import('../compact/compact.ts'),
        import('./progress.ts'),
      ]);
      const bar = await progressBar(flags.quiet);
      const options = { ...flags, signal: interruptSignal(), onProgress: bar?.update };
      const summary = await compact(dataset, options).finally(bar?.stop);
      if (flags.json) await emitJson(summary);
      else if (!flags.quiet) say(describe(summary));
    });
}
