/** Checks a call's inputs and output at run time, because no compiler checks a caller in plain JavaScript. */
import type { Writable } from 'node:stream';
import { refuse, WakelineError } from '../errors.ts';
import { otherScheme } from '../io/names.ts';

export function checkInputs(inputs: readonly string[]): void {
  if (Array.isArray(inputs) && inputs.length > 0 && inputs.every((input) => typeof input === 'string')) return;
  throw new WakelineError('usage', 'Name at least one input: `inputs` is an array of paths or URLs.');
}

export function checkOutput(output: string | Writable): void {
  const scheme = typeof output === 'string' && otherScheme(output);
  if (scheme) refuse(`Cannot write to a URL that starts with ${scheme}. Give a path or an s3:// URL.`);
  if (typeof output === 'string' ? output !== '' : typeof output?.write === 'function') return;
  throw new WakelineError(
    'usage',
    'Name an output. Give a folder, a .parquet file or an s3:// URL with -o, or as `output` in the library.',
  );
}
