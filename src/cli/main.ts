#!/usr/bin/env node
import { CommanderError } from 'commander';
import { shortageIn, WakelineError } from '../errors.ts';
import { tuneEngineWhenNeeded } from './engine.ts';
import { buildProgram } from './program.ts';
import { handleStdoutErrors } from './stdout.ts';
import { printError } from './terminal.ts';

const program = buildProgram();
tuneEngineWhenNeeded();
handleStdoutErrors();

try {
  await program.parseAsync();
} catch (thrown) {
  const error = shortageIn(thrown) ?? thrown;
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof WakelineError) {
    printError(error.message);
    process.exitCode = error.code === 'usage' ? 2 : 1;
  } else if (error instanceof Error && error.name === 'AbortError') {
    printError('Interrupted.');
    process.exitCode = 130;
  } else {
    throw error;
  }
}
