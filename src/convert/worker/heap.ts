/**
 * Keeps a worker's heap from growing, by running the garbage collector between tasks. That needs a V8 flag, which
 * affects the whole process. So only the command sets it (`cli/engine.ts`). When Wakeline is used as a library, V8
 * decides when to collect.
 */
import { getHeapSpaceStatistics } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Collect once V8's old space has grown by this much, or by half if that is more. */
const SLACK_BYTES = 4 * 2 ** 20;

const oldBytes = (): number =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'old_space')?.space_used_size ?? 0;

let kept = oldBytes();
let collector: { readonly gc?: () => void } | undefined;

/** Collects garbage if enough has built up. Call it between tasks, when collecting is quickest. */
export function trimHeap(): void {
  if (oldBytes() - kept < Math.max(SLACK_BYTES, kept / 2)) return;
  // The flag may have been set after this thread started, and only a context created since then has `gc`.
  collector ??= runInNewContext('globalThis');
  collector?.gc?.();
  kept = oldBytes();
}
