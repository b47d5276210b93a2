/** A stable sort of any number of rows in bounded memory: sorted runs go to files, and are merged from there. */
import { randomUUID } from 'node:crypto';
import { appendFile, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { compress, uncompress } from 'snappy';
import { LocalStore } from '../../io/local-store.ts';
import { type Batch, batchBytes, type Values } from '../../tables/batch.ts';
import { gatherRows } from '../../tables/gather.ts';
import type { TableSchema } from '../../tables/table.ts';
import { mergeRuns } from './merge.ts';

/** What rows are ordered by: a number a row for each key, the most significant key first. None may be NaN. */
export type KeysOf = (batch: Batch) => Values[];

export interface Workspace {
  /** A local folder for the runs. */
  readonly folder: string;
  readonly signal?: AbortSignal;
  /** The memory for rows. */
  readonly bytes: number;
}

/** So many runs are merged at once, with one block of each in memory. */
const FAN_IN = 64;
/** What a batch's objects take, however few its rows. */
const COLUMN_OVERHEAD_BYTES = 512;

interface Run {
  readonly name: string;
  /** Where each of its blocks ends. */
  readonly ends: number[];
}

export class Sorter {
  private readonly schema: TableSchema;
  private readonly keysOf: KeysOf;
  private readonly space: Workspace;
  private readonly runs: Run[] = [];
  private held: Batch[] = [];
  private heldBytes = 0;
  private totalBytes = 0;
  private totalRows = 0;

  constructor(schema: TableSchema, keysOf: KeysOf, space: Workspace) {
    this.schema = schema;
    this.keysOf = keysOf;
    this.space = space;
  }

  async add(batch: Batch): Promise<void> {
    if (batch.rows === 0) return;
    this.held.push(batch);
    this.heldBytes += batchBytes(batch) + batch.columns.length * COLUMN_OVERHEAD_BYTES;
    this.totalBytes += batchBytes(batch);
    this.totalRows += batch.rows;
    if (this.heldBytes >= this.space.bytes) await this.spill();
  }

  /** Moves the rows that are in memory to a file. */
  async spill(): Promise<void> {
    if (this.held.length > 0) this.runs.push(await this.write(this.sortHeld()));
  }

  /** All rows in order, as batches that share memory with nothing. Call it once, after the last `add`. */
  async *sorted(): AsyncGenerator<Batch> {
    const { runs } = this;
    if (runs.length === 0) return yield* this.sortHeld();
    await this.spill();
    // Only neighbours are merged, which keeps equal rows in order.
    for (let at = 0; runs.length > FAN_IN; at = at + 2 < runs.length ? at + 1 : 0) {
      const some = runs.slice(at, at + Math.min(FAN_IN, runs.length - FAN_IN + 1));
      runs.splice(at, some.length, await this.write(this.merge(some)));
    }
    yield* this.merge(runs);
  }

  private get blockRows(): number {
    return Math.ceil(((this.space.bytes / FAN_IN) * this.totalRows) / this.totalBytes);
  }

  private *sortHeld(): Generator<Batch> {
    const batches = this.held.splice(0);
    this.heldBytes = 0;
    const count = batches.reduce((sum, { rows }) => sum + rows, 0);
    const [sources, rows] = [new Int32Array(count), new Int32Array(count)];
    const keys: Float64Array[] = [];
    let at = 0;
    for (const [source, batch] of batches.entries()) {
      for (const [index, values] of this.keysOf(batch).entries()) {
        keys[index] ??= new Float64Array(count);
        keys[index].set(values, at);
      }
      sources.fill(source, at, at + batch.rows);
      for (let row = 0; row < batch.rows; row++) rows[at++] = row;
    }
    const order = rows.map((_, index) => index);
    order.sort((a, b) => {
      for (let i = 0; i < keys.length; i++) if (keys[i][a] !== keys[i][b]) return keys[i][a] < keys[i][b] ? -1 : 1;
      return a - b;
    });
    for (let start = 0; start < count; start += this.blockRows) {
      const block = order.subarray(start, start + this.blockRows);
      const picked = (from: Int32Array) => block.map((index) => from[index]);
      yield gatherRows(this.schema, batches, picked(sources), picked(rows));
    }
  }

  private merge(runs: readonly Run[]): AsyncGenerator<Batch> {
    const blocks = runs.map((run) => this.read(run));
    return mergeRuns(this.schema, blocks, this.keysOf, this.blockRows);
  }

  private async write(blocks: Iterable<Batch> | AsyncIterable<Batch>): Promise<Run> {
    const { folder, signal } = this.space;
    const run: Run = { name: `run-${randomUUID()}.tmp`, ends: [] };
    await mkdir(folder, { recursive: true });
    for await (const block of blocks) {
      signal?.throwIfAborted();
      const bytes = await compress(serialize(block));
      await appendFile(join(folder, run.name), bytes);
      run.ends.push((run.ends.at(-1) ?? 0) + bytes.length);
    }
    return run;
  }

  private async *read({ name, ends }: Run): AsyncGenerator<Batch> {
    const { folder, signal } = this.space;
    const store = new LocalStore(folder);
    for (const [index, end] of ends.entries()) {
      signal?.throwIfAborted();
      const bytes = await store.read(name, { start: ends[index - 1] ?? 0, end });
      yield deserialize((await uncompress(bytes, { asBuffer: true })) as Buffer);
    }
    await rm(join(folder, name));
  }
}
