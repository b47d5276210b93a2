import { readSync } from 'node:fs';
import { overwritten } from './damage.ts';

const SAMPLE_BYTES = 4096;

interface Sample {
  readonly position: number;
  readonly bytes: Uint8Array;
}

const reread = Buffer.allocUnsafe(SAMPLE_BYTES);

/**
 * Notices that an open file is overwritten in place, as `cp`, `curl -o` and `dd` do. They write from front to back, so
 * by the time that a read meets new content, the bytes before it are new too. A few of those are therefore read again
 * after each read. The modification time would not do: it is coarse, and also changes when a log merely grows.
 */
export class OverwriteGuard {
  private readonly fd: number;
  private readonly size: number;
  /** The start of the first read. */
  private head: Sample | undefined;
  /** The last bytes that were read. */
  private tail: Sample | undefined;

  /** `size` is the file's size when it was opened. */
  constructor(fd: number, size: number) {
    this.fd = fd;
    this.size = size;
  }

  /**
   * Call this with the bytes that were just read at `position`, or with no bytes at the end of the file. It throws if
   * the file has been overwritten or truncated since the earlier reads.
   */
  check(bytes: Uint8Array, position: number): void {
    const start = { position, bytes: bytes.subarray(0, SAMPLE_BYTES) };
    const isCut = bytes.length === 0 && position < this.size;
    if (isCut || ![this.head, this.tail, start].every((sample) => this.stillHolds(sample))) throw overwritten();
    if (bytes.length === 0) return;

    this.head ??= { position, bytes: Buffer.from(start.bytes) };
    // A short read, such as of one new line, adds to the sample before it.
    const before = this.tail && this.tail.position + this.tail.bytes.length === position ? [this.tail.bytes] : [];
    const last = Buffer.concat([...before, bytes.subarray(-SAMPLE_BYTES)]).subarray(-SAMPLE_BYTES);
    this.tail = { position: position + bytes.length - last.length, bytes: last };
  }

  private stillHolds(sample: Sample | undefined): boolean {
    if (!sample?.bytes.length) return true;
    // These pages were just read and are cached, so a trip through the thread pool would cost more than the read.
    const count = readSync(this.fd, reread, 0, sample.bytes.length, sample.position);
    return reread.subarray(0, count).equals(sample.bytes);
  }
}
