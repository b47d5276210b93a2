import type { Command } from 'commander';
import { plural } from '../number-text.ts';
import type { Verification } from '../verify/verify.ts';
import { emit, emitJson, examples, interruptSignal, paint, printable, say } from './terminal.ts';

interface Flags {
  readonly schema?: string;
  readonly deep?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

async function print({ ok, files, rows, faults, notes }: Verification, { quiet, deep }: Flags): Promise<void> {
  let file: string | undefined;
  for (const fault of faults) {
    if (fault.file !== file) await emit(`${paint('bold', printable(fault.file), process.stdout)}\n`);
    file = fault.file;
    await emit(`  ${printable(fault.message)}\n`);
  }
  if (quiet) return;
  for (const note of notes) say(`${paint('yellow', 'note:')} ${note}`);
  const checked = `${plural(files, 'file')}, ${plural(rows, 'row')}${deep ? ', every page read' : ''}`;
  say(`${ok ? paint('green', 'Verified') : paint('red', `Found ${plural(faults.length, 'fault')} in`)} ${checked}.`);
}

export function verifyCommand(program: Command): void {
  program
    .command('verify')
    .description('Check that schema and data survived the roundtrip')
    .argument('<path>', 'a Parquet file, a dataset, or a folder of Parquet files; local or s3://')
    .option('--schema <file>', 'the intended schema, in the form of schemas/<table>.json')
    .option('--deep', 'decode every page, and check the statistics against the values')
    .option('--json', 'print the result as JSON')
    .option('-q, --quiet', 'print only the faults')
    .addHelpText(
      'after',
      examples(
        'wakeline verify out',
        'wakeline verify out --deep --json',
        'wakeline verify flows.parquet --schema flows.json',
      ),
    )
    .action(async (path: string, flags: Flags) => {
      const { verify } = await import('../verify/verify.ts');
      const result = await verify(path, { schema: flags.schema, deep: flags.deep, signal: interruptSignal() });
      await (flags.json ? emitJson(result) : print(result, flags));
      if (!result.ok) process.exitCode = 1;
    });
}
