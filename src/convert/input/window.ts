import type { InputStream } from '../../io/input.ts';
import { copyInto } from '../../memory.ts';
import type { LivePipe } from './live-pipe.ts';

/** Buffers that workers read in place. They are reused, since a fresh page costs more than filling it. */
export class BufferPool {
  private readonly free: Uint8Array[] = [];

  take(size: number): Uint8Array {
    const index = this.free.findIndex((buffer) => buffer.length >= size);
    // Rounding up lets a buffer serve again when the lookback differs a little.
    return index < 0
      ? new Uint8Array(new SharedArrayBuffer(Math.ceil(size / 2 ** 20 + 1) * 2 ** 20))
      : this.free.splice(index, 1)[0];
  }

  give(buffer: Uint8Array): void {
    this.free.push(buffer);
  }
}

/** A window that moves forward over an input. `bytes[0..length)` are the input's from offset `base`. */
export class Window {
  bytes: Uint8Array;
  length = 0;
  base = 0;
  ended = false;
  /** Why the input ended early, if it did. What came before still counts. */
  failure: unknown;
  /** If the stream is read through this, `fill` may stop short before the input has ended. */
  readonly pipe: LivePipe | undefined;
  private readonly stream: InputStream;
  private readonly buffers: BufferPool;

  constructor(stream: InputStream, buffers: BufferPool, size: number, pipe?: LivePipe) {
    this.pipe = pipe;
    this.stream = stream;
    this.buffers = buffers;
    this.bytes = buffers.take(size);
  }

  /** The input offset after the last byte held. */
  get end(): number {
    return this.base + this.length;
  }

  view(start: number, end: number): Uint8Array {
    return this.bytes.subarray(start - this.base, Math.min(end, this.end) - this.base);
  }

  /** Reads until it holds the input up to `end`, or all that there is. */
  async fill(end: number): Promise<void> {
    if (end - this.base > this.bytes.length) this.buffers.give(this.renew(this.base, end - this.base));
    try {
      while (!this.ended && this.end < end) {
        const count = await (this.pipe ?? this.stream).read(this.bytes.subarray(this.length, end - this.base));
        if (count === undefined) return;
        this.length += count;
        this.ended = count === 0;
      }
    } catch (error) {
      this.failure = error;
      this.ended = true;
    }
  }

  /** As `fill`, however long a live pipe takes. */
  async fillWhole(end: number): Promise<void> {
    for (await this.fill(end); !this.ended && this.end < end; await this.fill(end)) this.pipe?.linger();
  }

  /** Forgets the bytes before `start`, which it holds. */
  drop(start: number): void {
    this.bytes.copyWithin(0, start - this.base, this.length);
    this.length = this.end - start;
    this.base = start;
  }

  /** Jumps to `start` without reading, if the input can. */
  async skip(start: number): Promise<boolean> {
    if (!this.stream.skip || start <= this.end) return false;
    await this.stream.skip(start - this.end);
    this.base = start;
    this.length = 0;
    return true;
  }

  /** Moves the bytes from `start` on to another buffer, and gives up the one that held them. */
  renew(start: number, size: number): Uint8Array {
    const old = this.bytes;
    const kept = this.view(start, this.end);
    this.bytes = this.buffers.take(Math.max(size, kept.length));
    copyInto(this.bytes, kept);
    this.base = start;
    this.length = kept.length;
    return old;
  }

  close(): void {
    this.buffers.give(this.bytes);
  }
}
