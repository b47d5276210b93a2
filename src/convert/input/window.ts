import type { InputStream } from '../../io/input.ts';
import { copyInto } from '../../memory.ts';
import type { LivePipe } from './live-pipe.ts';

/** Shared buffers that workers read in place. They are reused, because new memory pages cost more than filling them. */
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

/** A sliding window over an input. `bytes[0..length)` holds the input's bytes from offset `base` on. */
export class Window {
  bytes: Uint8Array;
  length = 0;
  base = 0;
  ended = false;
  /** The error that ended the input early, if any. The bytes read before it are still converted. */
  failure: unknown;
  /** Set for a live pipe. `fill` may then return with fewer bytes than asked for, although the input has not ended. */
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

  /** Like `fill`, but keeps waiting on a live pipe until it has the bytes or the pipe ends. */
  async fillWhole(end: number): Promise<void> {
    for (await this.fill(end); !this.ended && this.end < end; await this.fill(end)) this.pipe?.linger();
  }

  /** Drops the bytes before the input offset `start`, which must be inside the window. */
  drop(start: number): void {
    this.bytes.copyWithin(0, start - this.base, this.length);
    this.length = this.end - start;
    this.base = start;
  }

  /** Seeks forward to `start` without reading. Returns false if the stream cannot seek, or has been read that far. */
  async skip(start: number): Promise<boolean> {
    if (!this.stream.skip || start <= this.end) return false;
    await this.stream.skip(start - this.end);
    this.base = start;
    this.length = 0;
    return true;
  }

  /** Moves the bytes from offset `start` onwards to a new buffer. Returns the old buffer, which the caller now owns. */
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
