/** Keeps a worker's heap level. V8 lets it reach four times what is in use, so a long run would need more memory. */
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** The old objects may grow by this much, or by half if that is more. */
const SLACK_BYTES = 4 * 2 ** 20;

const oldBytes = (): number =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'old_space')?.space_used_size ?? 0;

let kept = oldBytes();
let collect: (() => void) | undefined;

/** Collects garbage if enough has gathered. It is quickest between tasks. */
export function trimHeap(): void {
  if (oldBytes() - kept < Math.max(SLACK_BYTES, kept / 2)) return;
  // Not sooner, since threads that start after a flag has changed cannot use Node's compiled code.
  collect ??= exposeCollector();
  collect();
  kept = oldBytes();
}

function exposeCollector(): () => void {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc');
}
