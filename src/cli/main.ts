#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { systemCode, WakelineError } from '../errors.ts';
import { DESCRIPTION, VERSION } from '../version.ts';
import { COMMANDS } from './commands.ts';
import { complain } from './terminal.ts';

const program = new Command('wakeline')
  .description(DESCRIPTION)
  .version(VERSION)
  .showHelpAfterError('Add --help for the options.')
  .hook('preAction', async () => (await import('./engine.ts')).tuneEngine())
  .exitOverride();
for (const register of COMMANDS) register(program);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error) => {
  if (systemCode(error) !== 'EPIPE') complain(`Cannot write to stdout: ${error.message}`);
  process.exit(systemCode(error) === 'EPIPE' ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof WakelineError) {
    complain(error.message);
    process.exitCode = error.code === 'usage' ? 2 : 1;
  } else if (error instanceof Error && error.name === 'AbortError') {
    complain('Interrupted.');
    process.exitCode = 130;
  } else {
    throw error;
  }
}
