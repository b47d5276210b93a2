/** A stable sort of any number of rows in bounded memory: sorted runs go to files, and are merged from there. */

import type { FileHandle } from 'node:fs/promises';
import { makeFolder } from '../io/folders.ts';
import { scratchFile } from '../io/local-file.ts';
import { copyOf, release } from '../memory.ts';
import { compressSnappy, decompressSnappy } from '../parquet/direct/snappy.ts';
import { type Batch, batchBytes, releaseBatch } from '../tables/batch.ts';
import { takeRows } from '../tables/gather.ts';
import { packBatch, unpackBatch } from '../tables/packed-batch.ts';
import type { TableSchema } from '../tables/table.ts';
import { type KeysOf, merge, SortedRun } from './merge.ts';
import { orderBy } from './radix-sort.ts';

export interface SortSpace {
  /** A local folder for the sorted runs. Their files are deleted when the process ends. */
  readonly folder: string;
  readonly signal?: AbortSignal;
  /** How much memory the rows may take. */
  readonly bytes: number;
}

interface BlockSize {
  readonly stored: number;
  readonly restored: number;
}

/** This many files of one level are merged into one file of the next, with one block of each in memory. */
const FAN_IN = 32;
/** The memory that each column's objects take in a batch, however few rows it has. */
const COLUMN_OVERHEAD_BYTES = 512;

/** An external merge sort. Call `close` unless `sorted` has been read to its end. */
export class Sorter {
  private readonly schema: TableSchema;
  private readonly keysOf: KeysOf;
  private readonly space: SortSpace;
  private readonly files = new Set<FileHandle>();
  private runs: SortedRun[] = [];
  private added = 0;

  constructor(schema: TableSchema, keysOf: KeysOf, space: SortSpace) {
    this.schema = schema;
    this.keysOf = keysOf;
    this.space = space;
  }

  /** Adds a batch. The sorter takes it over and will free its memory, so do not use it afterwards. */
  async add(batch: Batch): Promise<void> {
    if (batch.rows === 0) return;
    const order = orderBy(this.keysOf(batch));
    const sorted = order ? takeRows(this.schema, batch, order) : batch;
    if (order) releaseBatch(batch);
    const overhead = batch.columns.length * COLUMN_OVERHEAD_BYTES;
    const held = this.at(0).reduce((sum, { bytes }) => sum + bytes + overhead, 0);
    if (held + batchBytes(sorted) > this.space.bytes) await this.spill();
    await this.addRun(new SortedRun([sorted].values(), this.added++, 0));
  }

  /** Moves the rows that are in memory to a file. */
  async spill(): Promise<void> {
    for (let level = 0; this.at(level).length >= (level === 0 ? 1 : FAN_IN); level++) {
      // The runs of one level were added one after another, so equal rows stay in order.
      const runs = this.at(level);
      await this.addRun(new SortedRun(await this.write(this.merge(runs)), runs[0].rank, level + 1));
    }
  }

  /** Removes and yields, in order, the rows whose keys are less than `keys`. No such row may be added afterwards. */
  takeBefore(keys: readonly number[]): AsyncGenerator<Batch> {
    return this.merge(this.runs, keys);
  }

  /** Yields all rows in order. The caller owns each batch. */
  async *sorted(): AsyncGenerator<Batch> {
    if (this.files.size > 0) await this.spill();
    yield* this.merge(this.runs);
  }

  async close(): Promise<void> {
    await Promise.all([...this.files].map((file) => file.close()));
  }

  private at(level: number): SortedRun[] {
    return this.runs.filter((run) => run.level === level);
  }

  private async addRun(run: SortedRun): Promise<void> {
    await run.refill(this.keysOf);
    this.runs.push(run);
  }

  private async *merge(runs: readonly SortedRun[], before?: readonly number[]): AsyncGenerator<Batch> {
    for await (const block of merge(this.schema, this.keysOf, runs, this.space.bytes / FAN_IN, before)) {
      this.space.signal?.throwIfAborted();
      yield block;
    }
    this.runs = this.runs.filter((run) => !run.isEmpty);
  }

  /** Writes blocks to a new temporary file, and returns a generator that reads them back. */
  private async write(blocks: AsyncIterable<Batch>): Promise<AsyncGenerator<Batch>> {
    await makeFolder(this.space.folder);
    const file = await scratchFile(this.space.folder);
    this.files.add(file);
    const sizes: BlockSize[] = [];
    for await (const block of blocks) {
      const packed = packBatch(block);
      const bytes = copyOf(compressSnappy([packed]));
      await file.writeFile(bytes);
      sizes.push({ stored: bytes.length, restored: packed.length });
      [packed, bytes].forEach(release);
      releaseBatch(block);
    }
    return this.read(file, sizes);
  }

  private async *read(file: FileHandle, sizes: readonly BlockSize[]): AsyncGenerator<Batch> {
    let position = 0;
    for (const { stored, restored } of sizes) {
      const { buffer } = await file.read(Buffer.allocUnsafeSlow(stored), 0, stored, position);
      position += stored;
      const packed = decompressSnappy(buffer, restored);
      release(buffer);
      yield unpackBatch(packed);
    }
    this.files.delete(file);
    await file.close();
  }
}
