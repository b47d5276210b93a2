/** Handles errors on stdout. A reader that closes the pipe early, such as `head`, is not a failure. */
import { Writable } from 'node:stream';
import { systemCode } from '../errors.ts';
import { printError } from './terminal.ts';

let onReaderGone: () => void = () => process.exit(0);

export function handleStdoutErrors(): void {
  process.stdout.on('error', (error) => {
    if (systemCode(error) === 'EPIPE') return onReaderGone();
    printError(`Cannot write to stdout: ${error.message}`);
    process.exit(1);
  });
}

/**
 * Stdout for a command that must still finish a file if the pipe closes. From then on it discards what is written.
 * `onGone` is called when that happens.
 */
export function stdoutThatOutlivesReader(onGone: () => void = () => {}): Writable {
  let isGone = false;
  onReaderGone = onGone;
  return new Writable({
    write(bytes, _encoding, done) {
      if (isGone) return done();
      // Any other error ends the process.
      process.stdout.write(bytes, (error) => {
        isGone = systemCode(error) === 'EPIPE';
        if (isGone || !error) done();
      });
    },
  });
}
