/**
 * Keeps a worker's heap level. Only a V8 flag gives access to the collector, and flags hold for a whole process. So
 * the command sets it (`cli/engine.ts`), and in another program's process V8 decides when to collect.
 */
import { getHeapSpaceStatistics } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** The old objects may grow by this much, or by half if that is more. */
const SLACK_BYTES = 4 * 2 ** 20;

const oldBytes = (): number =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'old_space')?.space_used_size ?? 0;

let kept = oldBytes();
let collector: { readonly gc?: () => void } | undefined;

/** Collects garbage if enough has gathered. It is quickest between tasks. */
export function trimHeap(): void {
  if (oldBytes() - kept < Math.max(SLACK_BYTES, kept / 2)) return;
  // The flag may have been set after this thread started, and only a context made since then has the function.
  collector ??= runInNewContext('globalThis');
  collector?.gc?.();
  kept = oldBytes();
}
