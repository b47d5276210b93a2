/** A pipe whose bytes must move on soon after they come, and not only when there are enough for a slice. */
import { once } from 'node:events';
import { later } from '../../concurrency.ts';
import type { InputStream } from '../../io/input.ts';
import { pause } from '../../retry.ts';

/** How long a byte waits for others. */
const LINGER_MS = 100;
const READ_BYTES = 2 ** 18;

export class LivePipe {
  private readonly stream: InputStream;
  private readonly signal: AbortSignal;
  /** A read may outlast the call that began it, so it cannot go to the caller's buffer. */
  private readonly buffer = new Uint8Array(READ_BYTES);
  private reading: Promise<number> | undefined;
  private unread: Uint8Array = this.buffer.subarray(0, 0);
  private dueAt: number | undefined;

  constructor(stream: InputStream, signal: AbortSignal) {
    this.stream = stream;
    this.signal = signal;
  }

  /** As `InputStream.read`, but gives undefined once the bytes given since `linger` have waited long enough. */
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

  /** The bytes so far are dealt with, so the next read waits for more. */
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
