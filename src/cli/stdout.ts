/** What happens when stdout cannot be written. A reader that has seen enough, such as `head`, is no failure. */
import { Writable } from 'node:stream';
import { systemCode } from '../errors.ts';
import { complain } from './terminal.ts';

let onReaderGone: () => void = () => process.exit(0);

export function handleStdoutErrors(): void {
  process.stdout.on('error', (error) => {
    if (systemCode(error) === 'EPIPE') return onReaderGone();
    complain(`Cannot write to stdout: ${error.message}`);
    process.exit(1);
  });
}

/** Stdout for a command that has a file to finish. Once the reader has gone, it calls `onGone` and drops the bytes. */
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
