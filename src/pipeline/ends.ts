/** Checks a call's inputs and output, which a caller in plain JavaScript can get wrong without being told. */
import type { Writable } from 'node:stream';
import { WakelineError } from '../errors.ts';

export function checkInputs(inputs: readonly string[]): void {
  if (Array.isArray(inputs) && inputs.length > 0 && inputs.every((input) => typeof input === 'string')) return;
  throw new WakelineError('usage', 'Name at least one input: `inputs` is an array of paths or URLs.');
}

export function checkOutput(output: string | Writable): void {
  if (typeof output === 'string' ? output !== '' : typeof output?.write === 'function') return;
  throw new WakelineError('usage', 'Name an output.');
}
