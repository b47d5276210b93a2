import { MessagePort } from 'node:worker_threads';
import { type ErrorCode, messageOf, shortageIn, systemCode, WakelineError } from '../../errors.ts';
import type { Tasks } from './tasks.ts';

export interface Request<N extends keyof Tasks> {
  readonly name: N;
  readonly task: Parameters<Tasks[N]>[0];
}

export interface Reply {
  readonly result?: unknown;
  readonly failure?: Failure;
}

/** An error as plain data, since its class and code would not survive the trip to another thread. */
interface Failure extends Pick<Error, 'name' | 'message' | 'stack'> {
  readonly code: unknown;
}

export function failureOf(thrown: unknown): Failure {
  const error = shortageIn(thrown) ?? thrown;
  const { name, message, stack } = error instanceof Error ? error : new Error(messageOf(error));
  return { name, message, stack, code: systemCode(error) };
}

export function errorFrom(failure: Failure): Error {
  if (failure.name === 'WakelineError') return new WakelineError(failure.code as ErrorCode, failure.message);
  return Object.assign(new Error(), failure);
}

/** Below this size, copying a buffer to another thread is cheaper than transferring it. */
const MIN_TRANSFER_BYTES = 2 ** 14;

/** Lists the ports and large buffers anywhere in a message, to transfer. The sender cannot use them afterwards. */
export function buffersOf(value: unknown, found = new Set<ArrayBuffer | MessagePort>()): typeof found {
  if (value instanceof MessagePort) {
    found.add(value);
  } else if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer && value.byteLength >= MIN_TRANSFER_BYTES) found.add(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const member of Object.values(value)) buffersOf(member, found);
  }
  return found;
}
