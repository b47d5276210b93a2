import type { Command } from 'commander';
import { emit, examples, interruptSignal } from './terminal.ts';

export function rawCommand(program: Command): void {
  program
    .command('raw')
    .summary('give back the original records')
    .description('Print the original records in input order: text as lines, Beast frames as they were, F1 as a pcap.')
    .argument('<dataset>', 'a dataset, or name.parquet with its rejects beside it; local or s3://')
    .option('--input <name>', 'only the records whose input column is this')
    .option('--format <name>', 'only the records of this format, such as ais or noaa')
    .addHelpText(
      'after',
      examples(
        'wakeline raw ships | gzip > ships.nm4.gz',
        'wakeline raw ships --input archive/2022-01-31.nm4 | head',
        'wakeline raw race > race.pcap',
      ),
    )
    .action(async (path: string, flags: { input?: string; format?: string }) => {
      const { raw } = await import('../read/raw/raw.ts');
      for await (const bytes of raw(path, { ...flags, signal: interruptSignal() })) await emit(bytes);
    });
}
