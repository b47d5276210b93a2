/** Merges sorted runs of rows. */
import { type Batch, batchBytes, releaseBatch } from '../tables/batch.ts';
import { joinSlices, type RowSlice, takeRows } from '../tables/gather.ts';
import type { TableSchema } from '../tables/table.ts';

/** What rows are ordered by: a number a row for each key, the most significant key first. None may be NaN. */
export type KeysOf = (batch: Batch) => Float64Array[];

/** A place in the order. Of two with equal keys, the one with the lower `rank` comes first. */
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

/** Sorted rows that come a block at a time. It stands at the first one that has not been taken. */
export class SortedRun implements Position {
  keys: readonly Float64Array[] = [];
  row = 0;
  readonly rank: number;
  /** How often its rows have been written to a file. */
  readonly level: number;
  block: Batch = { rows: 0, columns: [] };
  /** Those of the block. */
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

/** Takes the rows whose keys are less than `before`, or else all, from the runs. They come in blocks of `blockBytes`. */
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

/** Moves the run at the top of the heap past the rows that come before all others, as far as `bytes` of its block. */
function skipLeading(heap: readonly SortedRun[], limit: Position | undefined, bytes: number): void {
  const top = heap[0];
  const second = heap.length > 2 && isBefore(heap[2], heap[1]) ? heap[2] : heap.at(1);
  // Every run in the heap is before the limit.
  const rival = second ?? limit;
  const end = Math.min(top.block.rows, top.row + Math.ceil((bytes / top.bytes) * top.block.rows));
  do top.row++;
  while (top.row < end && (!rival || isBefore(top, rival)));
}

/** The rows of one merged block. Those from one block follow each other there, so they are a slice of it. */
class Picked {
  bytes = 0;
  private readonly slices = new Map<Batch, RowSlice & { end: number; readonly index: number }>();
  /** The index of a slice and a count of its next rows, in turn. */
  private readonly turns: number[] = [];

  /** Takes the rows from `start` up to where the run stands. */
  add({ block, row: end, bytes }: SortedRun, start: number): void {
    const slice = this.slices.get(block) ?? { batch: block, start, end, index: this.slices.size };
    if (slice.start === start) this.slices.set(block, slice);
    slice.end = end;
    this.turns.push(slice.index, end - start);
    this.bytes += (bytes * (end - start)) / block.rows;
  }

  /** Also frees the blocks that are used up. */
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
