/** The pauses between attempts at something that may fail for a while, such as a connection or a write. */
import { setTimeout as sleep } from 'node:timers/promises';

export interface BackoffOptions {
  readonly firstMs: number;
  readonly longestMs: number;
  /** An attempt that lasts this long counts as a success, and resets the pause to `firstMs`. Default: never. */
  readonly steadyMs?: number;
}

/** The longest pause that we grant to a peer that asks for one, as with HTTP's Retry-After. */
const LONGEST_ASKED_MS = 24 * 3_600_000;

/** Waits, and resolves early when `signal` aborts. */
export const pause = (ms: number, signal?: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => {});

/** Exponential backoff. Create one just before the first attempt, and call `wait` after each failure. */
export class Backoff {
  private readonly options: BackoffOptions;
  private nextMs: number;
  private attemptedAt = performance.now();

  constructor(options: BackoffOptions) {
    this.options = options;
    this.nextMs = options.firstMs;
  }

  /** An attempt has worked, so the next pause is the first again. */
  reset(): void {
    this.nextMs = this.options.firstMs;
  }

  /**
   * Waits out the next pause, or `askedMs` if the peer asked for a longer one. `announce` is first told the length in
   * seconds. It resolves early when `signal` aborts.
   */
  async wait(signal?: AbortSignal, announce?: (seconds: number) => void, askedMs = 0): Promise<void> {
    const { longestMs, steadyMs = Number.POSITIVE_INFINITY } = this.options;
    if (performance.now() - this.attemptedAt > steadyMs) this.reset();
    const ms = Math.max(this.nextMs, Math.min(askedMs, LONGEST_ASKED_MS));
    this.nextMs = Math.min(2 * this.nextMs, longestMs);
    announce?.(ms / 1000);
    await pause(ms, signal);
    this.attemptedAt = performance.now();
  }
}
