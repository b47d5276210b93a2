/** Byte streams that allow peeking, so that a format can be recognised by its first bytes before they are consumed. */
import { copyInto } from '../memory.ts';

const NOTHING: Uint8Array = new Uint8Array(0);

/** The size of the pieces in which bytes pass from one stage to the next. */
export const CHUNK_BYTES = 2 ** 20;

/** Bytes on a disk, in a bucket or in a pipe. */
export interface StoredBytes {
  /** Known unless it is a pipe, which gives its next bytes whatever `position` is. */
  readonly size?: number;
  read(target: Uint8Array, position: number): Promise<number>;
  close(): Promise<void>;
}

export abstract class Source {
  /** The offset of the next byte. */
  position = 0;
  /** What has been fetched but not taken, next chunk last. */
  protected held: Uint8Array[] = [];
  private failure: unknown;

  /** A chunk that the caller may keep, empty only at the end. */
  protected abstract fetch(wanted: number): Promise<Uint8Array>;
  abstract close(): Promise<void>;

  /** The next bytes, at most `limit`, and none only at the end. */
  async take(limit = CHUNK_BYTES): Promise<Uint8Array> {
    const chunk = this.held.pop() ?? (await this.fetch(CHUNK_BYTES));
    this.position += chunk.length;
    this.putBack(chunk.subarray(limit));
    return chunk.subarray(0, limit);
  }

  /** Returns bytes to the front of the stream. They must be the last ones that were taken. */
  putBack(chunk: Uint8Array): void {
    if (chunk.length > 0) this.held.push(chunk);
    this.position -= chunk.length;
  }

  /**
   * The next `count` bytes, without consuming them. There are fewer at the end of the stream, or if a read failed. In
   * that case `take` throws the failure when it gets there.
   */
  async peek(count: number): Promise<Buffer> {
    let head = this.held.pop() ?? NOTHING;
    while (head.length < count) {
      const more = this.held.pop() ?? (await this.fetch(count - head.length).catch(() => NOTHING));
      if (more.length === 0) break;
      head = head.length > 0 ? Buffer.concat([head, more]) : more;
    }
    if (head.length > 0) this.held.push(head);
    return Buffer.from(head.buffer, head.byteOffset, Math.min(count, head.length));
  }

  async read(target: Uint8Array): Promise<number> {
    const chunk = await this.take(target.length);
    copyInto(target, chunk);
    return chunk.length;
  }

  /**
   * Runs a read. After one has failed, every later one throws the same error, so that a failure is never mistaken for
   * the end.
   */
  protected async rememberingFailure<T>(get: () => Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    try {
      return await get();
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}

/** A file of up to this size is fetched whole by the first look at it. */
const SMALL_BYTES = 128 * 2 ** 10;
const PAGE_BYTES = 4096;
const PIPE_BYTES = 64 * 2 ** 10;

export class StoredSource extends Source {
  /** How many bytes have been read or skipped. */
  progress = 0;
  readonly size: number | undefined;
  private readonly stored: StoredBytes;
  private fetched = 0;
  private end: number | undefined;

  constructor(stored: StoredBytes) {
    super();
    this.stored = stored;
    this.size = stored.size;
  }

  override async read(target: Uint8Array): Promise<number> {
    if (this.held.length > 0) return super.read(target);
    const count = await this.fill(target);
    this.position += count;
    return count;
  }

  /** Only where the size is known. */
  seek(position: number): void {
    this.held = [];
    this.position = this.fetched = position;
  }

  skip(count: number): void {
    this.progress += Math.max(0, this.position + count - this.fetched);
    this.seek(this.position + count);
  }

  close(): Promise<void> {
    return this.stored.close();
  }

  protected async fetch(wanted: number): Promise<Uint8Array> {
    const left = this.size === undefined || this.size < this.fetched ? PIPE_BYTES : this.size - this.fetched;
    // One byte more shows, with no further read, whether a log has grown since its size was taken.
    const room = left <= SMALL_BYTES ? left + 1 : Math.min(left, Math.max(wanted, PAGE_BYTES));
    const target = Buffer.allocUnsafe(room);
    const count = await this.fill(target);
    if (count < room && this.fetched === this.size) this.end = this.size;
    return target.subarray(0, count);
  }

  private async fill(target: Uint8Array): Promise<number> {
    if (this.fetched === this.end) return 0;
    const count = await this.rememberingFailure(() => this.stored.read(target, this.fetched));
    this.fetched += count;
    this.progress += count;
    return count;
  }
}

/** Whether a source is a file or an object, which can be read in any order. */
export const isSeekable = (source: Source): source is StoredSource & { size: number } =>
  source instanceof StoredSource && source.size !== undefined;

export class ChunkSource extends Source {
  private readonly chunks: AsyncIterator<Uint8Array>;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    super();
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }

  protected async fetch(): Promise<Uint8Array> {
    for (;;) {
      const { done, value } = await this.rememberingFailure(() => this.chunks.next());
      if (done) return NOTHING;
      if (value.length > 0) return value;
    }
  }
}

/** The rest of a source, or its next `count` bytes. */
export async function* chunksOf(source: Source, count = Number.POSITIVE_INFINITY): AsyncGenerator<Uint8Array> {
  for (const end = source.position + count; source.position < end; ) {
    const chunk = await source.take(Math.min(CHUNK_BYTES, end - source.position));
    if (chunk.length === 0) return;
    yield chunk;
  }
}
