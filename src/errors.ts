/**
 * What went wrong, for programs:
 * - `usage`: the call itself is wrong
 * - `input`: an input is missing, unreadable or holds nothing that we can decode
 * - `output`: the output cannot be written
 * - `conflict`: the output already holds something that this job would spoil
 * - `verification`: a file is not what was meant to be written
 * - `dependency`: an optional package or a service is missing
 */
export type ErrorCode = 'usage' | 'input' | 'output' | 'conflict' | 'verification' | 'dependency';

/** An expected failure. Its message names the cause and, where there is one, the remedy. */
export class WakelineError extends Error {
  override readonly name = 'WakelineError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Fails a call that is wrong in itself. */
export function refuse(message: string): never {
  throw new WakelineError('usage', message);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

/** The words of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Turns a foreign error into ours, as "`context`: its words". Ours, and aborts, pass through. */
export function explain(code: ErrorCode, context: string, error: unknown): Error {
  if (error instanceof WakelineError || (error instanceof Error && error.name === 'AbortError')) return error;
  // Node words system errors as "ENOSPC: no space left on device, write '/path'".
  const words = messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*$/s, '$1');
  return new WakelineError(code, `${context}: ${words}`, { cause: error });
}
