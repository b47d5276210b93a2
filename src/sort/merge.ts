/** Merges sorted runs of rows. */
import { type Batch, batchBytes, releaseBatch } from '../tables/batch.ts';
import { joinSlices, type RowSlice, takeRows } from '../tables/gather.ts';
import type { TableSchema } from '../tables/table.ts';

/** Computes a batch's sort keys, the most significant first. Each is an array with a number for each row, never NaN. */
export type KeysOf = (batch: Batch) => Float64Array[];

/** One row's place in the sort order. If two have equal keys, the one with the lower `rank` comes first. */
interface Position {
  readonly keys: readonly Float64Array[];
  readonly row: number;
  readonly rank: number;
}

function isBefore(a: Position, b: Position): boolean {
  for (let i = 0; i < a.keys.length; i++) {
    const x = a.keys[i][a.row];
    const y = b.keys[i][b.row];
    if (x !== y) return x < y;
  }
  return a.rank < b.rank;
}

/** A cursor over sorted rows that are read one block at a time. `row` is the first row of `block` not yet taken. */
export class SortedRun implements Position {
  keys: readonly Float64Array[] = [];
  row = 0;
  readonly rank: number;
  /** How many times its rows have been written to a file. 0 means that they are still in memory. */
  readonly level: number;
  block: Batch = { rows: 0, columns: [] };
  /** The size of `block`. */
  bytes = 0;
  private readonly blocks: AsyncIterator<Batch> | Iterator<Batch>;

  constructor(blocks: SortedRun['blocks'], rank: number, level: number) {
    this.blocks = blocks;
    this.rank = rank;
    this.level = level;
  }

  get isEmpty(): boolean {
    return this.row === this.block.rows;
  }

  /** Moves to the next block. At the end of the run it stays empty. */
  async refill(keysOf: KeysOf): Promise<void> {
    const { done, value } = await this.blocks.next();
    if (done) return;
    this.block = value;
    this.keys = keysOf(value);
    this.row = 0;
    this.bytes = batchBytes(value);
  }
}

/** Puts `run` at the top of a binary heap, and lets it sink to its place. */
function replaceTop(heap: SortedRun[], run: SortedRun): void {
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
    if (!isBefore(heap[child], run)) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = run;
}

/**
 * Merges runs into blocks of about `blockBytes`. With `before`, it stops at the first row whose keys are not less than
 * those.
 */
export async function* merge(
  schema: TableSchema,
  keysOf: KeysOf,
  runs: readonly SortedRun[],
  blockBytes: number,
  before?: readonly number[],
): AsyncGenerator<Batch> {
  const limit = before && { keys: before.map((key) => Float64Array.of(key)), row: 0, rank: -1 };
  const isDue = (run: SortedRun) => !run.isEmpty && (!limit || isBefore(run, limit));
  const heap = runs.filter(isDue).sort((a, b) => (isBefore(a, b) ? -1 : 1));
  while (heap.length > 0) {
    const picked = new Picked();
    while (picked.bytes < blockBytes && heap.length > 0) {
      const top = heap[0];
      const start = top.row;
      skipLeading(heap, limit, blockBytes - picked.bytes);
      picked.add(top, start);
      if (top.isEmpty) await top.refill(keysOf);
      const next = isDue(top) ? top : heap.pop();
      if (next && heap.length > 0) replaceTop(heap, next);
    }
    yield picked.gather(schema);
  }
}

/**
 * Advances the run at the top of the heap past all its rows that sort before the other runs' next row. It stops after
 * about `bytes`, or at the end of its block.
 */
function skipLeading(heap: readonly SortedRun[], limit: Position | undefined, bytes: number): void {
  const top = heap[0];
  const second = heap.length > 2 && isBefore(heap[2], heap[1]) ? heap[2] : heap.at(1);
  // Every run in the heap is before the limit, so the limit matters only when there is no second run.
  const rival = second ?? limit;
  const end = Math.min(top.block.rows, top.row + Math.ceil((bytes / top.bytes) * top.block.rows));
  do top.row++;
  while (top.row < end && (!rival || isBefore(top, rival)));
}

/**
 * The rows picked for one merged block. Those from one source block are consecutive in it, so they are kept as a slice.
 */
class Picked {
  bytes = 0;
  private readonly slices = new Map<Batch, RowSlice & { end: number; readonly index: number }>();
  /** The order in which rows were picked, as flat pairs: the index of a slice, and how many rows were taken from it. */
  private readonly turns: number[] = [];

  /** Adds a run's rows from `start` up to its current row. */
  add({ block, row: end, bytes }: SortedRun, start: number): void {
    const slice = this.slices.get(block) ?? { batch: block, start, end, index: this.slices.size };
    if (slice.start === start) this.slices.set(block, slice);
    slice.end = end;
    this.turns.push(slice.index, end - start);
    this.bytes += (bytes * (end - start)) / block.rows;
  }

  /** Copies the picked rows into one batch, in order, and frees the source blocks that are used up. */
  gather(schema: TableSchema): Batch {
    const { turns } = this;
    const slices = [...this.slices.values()];
    const joined = joinSlices(schema, slices);
    for (const { batch, end } of slices) if (end === batch.rows) releaseBatch(batch);
    if (turns.length === 2 * slices.length) return joined;

    const next = [0];
    for (const { start, end, index } of slices) next.push(next[index] + end - start);
    const rows = new Int32Array(joined.rows);
    for (let i = 0, at = 0; i < turns.length; i += 2) {
      for (const end = at + turns[i + 1]; at < end; at++) rows[at] = next[turns[i]]++;
    }
    const block = takeRows(schema, joined, rows);
    releaseBatch(joined);
    return block;
  }
}
