/** Reads a pipe whose bytes must be passed on soon after they arrive, without waiting for enough to fill a slice. */
import { once } from 'node:events';
import { later } from '../../concurrency.ts';
import type { InputStream } from '../../io/input.ts';
import { pause } from '../../retry.ts';

/** How long bytes that have arrived wait for more before they are passed on. */
const LINGER_MS = 100;
const READ_BYTES = 2 ** 18;

export class LivePipe {
  private readonly stream: InputStream;
  private readonly signal: AbortSignal;
  /** A read may still be pending when `read` returns, so it needs a buffer of its own rather than the caller's. */
  private readonly buffer = new Uint8Array(READ_BYTES);
  private reading: Promise<number> | undefined;
  private unread: Uint8Array = this.buffer.subarray(0, 0);
  private dueAt: number | undefined;

  constructor(stream: InputStream, signal: AbortSignal) {
    this.stream = stream;
    this.signal = signal;
  }

  /**
   * Like `InputStream.read`, but returns undefined once `LINGER_MS` have passed since the first bytes after the last
   * call of `linger`. The caller should then process what it has.
   */
  async read(target: Uint8Array): Promise<number | undefined> {
    if (this.unread.length === 0) {
      const count = await this.nextCount();
      if (count === undefined) return undefined;
      this.reading = undefined;
      this.unread = this.buffer.subarray(0, count);
    }
    const taken = this.unread.subarray(0, target.length);
    target.set(taken);
    this.unread = this.unread.subarray(taken.length);
    this.dueAt ??= performance.now() + LINGER_MS;
    return taken.length;
  }

  /** Tells the pipe that the bytes so far have been processed, so that the next `read` blocks until more arrive. */
  linger(): void {
    this.dueAt = undefined;
  }

  private async nextCount(): Promise<number | undefined> {
    const { signal, dueAt } = this;
    signal.throwIfAborted();
    if (dueAt !== undefined && dueAt <= performance.now()) return undefined;
    this.reading ??= later(this.stream.read(this.buffer));
    const over = new AbortController();
    const ends: Promise<unknown>[] = [once(signal, 'abort', { signal: over.signal })];
    if (dueAt !== undefined) ends.push(pause(Math.max(1, dueAt - performance.now()), over.signal));
    const count = await Promise.race([this.reading, Promise.race(ends).then(() => undefined)]).finally(() =>
      over.abort(),
    );
    signal.throwIfAborted();
    return count;
  }
}
