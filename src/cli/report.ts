import type { Command } from 'commander';
import type { ReportOptions } from '../analysis/report/report.ts';
import { requireDuckDb } from '../analysis/require-duckdb.ts';
import { place } from './parse.ts';
import { addSelectionOptions } from './shared-options.ts';
import { examples, interruptSignal, notePrinter, printable, say } from './terminal.ts';

interface Flags extends Omit<ReportOptions, 'signal' | 'onWarning'> {
  readonly output: string;
  readonly quiet?: boolean;
}

export function reportCommand(program: Command): void {
  const command = program
    .command('report')
    .summary('draw what a dataset holds, on one HTML page')
    .description('Write one page that needs no network: tracks, flights, F1 laps, sources, gaps and rejects.')
    .argument('<dataset>', 'a dataset folder, or a Parquet file that Wakeline wrote')
    .requiredOption('-o, --output <page.html>', 'the page to write')
    .option('--overwrite', 'replace that page')
    .option('--receiver <lat,lon>', 'where the receiver stands, to draw its range by bearing', place)
    .option('-q, --quiet', 'print only errors');
  addSelectionOptions(command);
  command
    .addHelpText(
      'after',
      examples(
        'wakeline report ships -o ships.html',
        'wakeline report flights.parquet -o flights.html --receiver 52.3,4.76',
      ),
    )
    .action(async (path: string, { output, quiet, ...options }: Flags) => {
      await requireDuckDb('report');
      const { report } = await import('../analysis/report/report.ts');
      await report(path, output, { ...options, signal: interruptSignal(), onWarning: notePrinter(quiet) });
      if (!quiet) say(`Wrote ${printable(output)}`);
    });
}
