import { explain, WakelineError } from '../errors.ts';

/** A fault in a file or an archive. The message is the rest of a sentence that starts with the name: "is cut short". */
export class Damage extends Error {}

class CutShort extends Damage {}

export const cutShort = (): Damage =>
  new CutShort('is cut short. If it is still being written or copied, run again when it is whole.');

export const damaged = (how: string): Damage => new Damage(`is damaged (${how}). Restore it from another copy.`);

class Overwritten extends Damage {}

export const overwritten = (): Damage =>
  new Overwritten('was overwritten or truncated while it was being read. Run again when it is whole.');

export const encrypted = (): Damage => new Damage('is encrypted. Unpack it with its password, and give the files.');

/** Turns any failure to read `name` into a `WakelineError` that names the file. */
export const readError = (name: string, error: unknown): Error =>
  error instanceof Damage
    ? new WakelineError('input', `${name} ${error.message}`, { cause: error })
    : explain('input', `Cannot read ${name}`, error);

/** Whether `name` itself, and not a file in it, was found to be cut short. */
export const wasCutShort = (name: string, error: unknown): boolean =>
  error instanceof Error && error.cause instanceof CutShort && error.message === readError(name, error.cause).message;

/** Whether reading failed because the file was overwritten meanwhile. */
export const wasOverwritten = (error: unknown): boolean =>
  error instanceof Overwritten || (error instanceof Error && wasOverwritten(error.cause));
