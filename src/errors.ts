/**
 * What went wrong, for programs:
 * - `usage`: the call itself is wrong
 * - `input`: an input is missing, unreadable or holds nothing that we can decode
 * - `output`: the output cannot be written
 * - `conflict`: the output already holds something that this job would spoil
 * - `verification`: a file is not what was meant to be written
 * - `dependency`: an optional package or a service is missing
 * - `resources`: the process has run out of memory or file descriptors, through no fault of any file
 */
export type ErrorCode = 'usage' | 'input' | 'output' | 'conflict' | 'verification' | 'dependency' | 'resources';

/** An expected failure. Its message names the cause and, where there is one, the remedy. */
export class WakelineError extends Error {
  override readonly name = 'WakelineError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Throws a `usage` error: the caller gave a wrong argument or option. */
export function refuse(message: string): never {
  throw new WakelineError('usage', message);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

/** The message of anything that was thrown, whether or not it is an Error. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The resources that a process can run out of. Each is recognised by a system error code, or by the message that V8,
 * the dynamic loader or DuckDB gives for it.
 */
const SHORTAGES = [
  {
    codes: ['EMFILE', 'ENFILE'],
    words: /^Worker initialization failure: E[MN]FILE|: Too many open files$/,
    message: 'Too many files are open. Raise the limit with "ulimit -n", or give fewer --threads.',
  },
  {
    codes: ['ENOMEM', 'Z_MEM_ERROR', 'ERR_MEMORY_ALLOCATION_FAILED', 'ERR_WORKER_OUT_OF_MEMORY'],
    words: /^Array buffer allocation failed|Unable to grow instance memory$|failed to map segment from shared object$/,
    message: 'Out of memory. Raise the limit, such as "ulimit -v" or the container\'s, or give fewer --threads.',
  },
  {
    codes: [],
    words: /WebAssembly\.\w+\(\): (Out of memory|could not allocate memory)/,
    message:
      'Out of virtual memory: Node reserves about 10 GB of addresses for each WebAssembly module, and uses few of them. ' +
      'Lift "ulimit -v", or set NODE_OPTIONS=--disable-wasm-trap-handler, which reserves only what is used.',
  },
  {
    codes: ['ERR_WORKER_INIT_FAILED'],
    message: 'A thread cannot be started. Raise "ulimit -u" or "ulimit -v", or give fewer --threads.',
  },
];

/** The `resources` error to report, if this error or one of its causes is a lack of memory or file descriptors. */
export function shortageIn(error: unknown): WakelineError | undefined {
  if (!(error instanceof Error)) return undefined;
  // Do not match the patterns against our own messages. They quote records and file names, which could hold any text.
  if (error instanceof WakelineError) return error.code === 'resources' ? error : shortageIn(error.cause);
  const code = String(systemCode(error));
  const found = SHORTAGES.find(({ codes, words }) => codes.includes(code) || words?.test(error.message));
  return found ? new WakelineError('resources', found.message, { cause: error }) : shortageIn(error.cause);
}

/**
 * Throws if the error is a lack of memory or file descriptors. Call it in a `catch` before blaming or skipping a file,
 * because the file itself may be fine.
 */
export function throwIfShortage(error: unknown): void {
  const shortage = shortageIn(error);
  if (shortage) throw shortage;
}

/**
 * Wraps an error from Node or a library in a `WakelineError` whose message is "context: cause". A `WakelineError` or an
 * abort is returned unchanged, and a lack of memory or file descriptors becomes a `resources` error.
 */
export function explain(code: ErrorCode, context: string, error: unknown): Error {
  const shortage = shortageIn(error);
  if (shortage) return shortage;
  if (error instanceof WakelineError || (error instanceof Error && error.name === 'AbortError')) return error;
  // Node words system errors as "ENOSPC: no space left on device, write '/path'".
  const words = messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*$/s, '$1');
  return new WakelineError(code, `${context}: ${words}`, { cause: error });
}
