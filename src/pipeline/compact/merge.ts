import type { Batch, Values } from '../../tables/batch.ts';
import { gatherRows } from '../../tables/gather.ts';
import type { TableSchema } from '../../tables/table.ts';
import type { KeysOf } from './sorter.ts';

/** The next row of one run. */
interface Cursor {
  readonly run: number;
  readonly block: Batch;
  readonly keys: Values[];
  row: number;
  /** The block's index among those that the rows being gathered come from, or -1. */
  source: number;
}

function isBefore(a: Cursor, b: Cursor): boolean {
  for (let i = 0; i < a.keys.length; i++) {
    const x = a.keys[i][a.row];
    const y = b.keys[i][b.row];
    if (x !== y) return x < y;
  }
  return a.run < b.run;
}

/** Puts `cursor` at the top of a binary heap, and lets it sink to its place. */
function replaceTop(heap: Cursor[], cursor: Cursor): void {
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
    if (!isBefore(heap[child], cursor)) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = cursor;
}

/** Merges sorted runs into batches of `size` rows. Of equal rows, those of the earlier run come first. */
export async function* mergeRuns(
  schema: TableSchema,
  runs: readonly AsyncIterator<Batch>[],
  keysOf: KeysOf,
  size: number,
): AsyncGenerator<Batch> {
  const nextBlock = async (run: number): Promise<Cursor | undefined> => {
    const { done, value: block } = await runs[run].next();
    return done ? undefined : { run, block, keys: keysOf(block), row: 0, source: -1 };
  };
  const firsts = await Promise.all(runs.map((_, run) => nextBlock(run)));
  const heap = firsts.flatMap((cursor) => cursor ?? []).sort((a, b) => (isBefore(a, b) ? -1 : 1));
  firsts.length = 0;
  const [sources, rows] = [new Int32Array(size), new Int32Array(size)];
  while (heap.length > 0) {
    const blocks: Batch[] = [];
    let count = 0;
    for (; count < size && heap.length > 0; count++) {
      const top = heap[0];
      if (top.source < 0) top.source = blocks.push(top.block) - 1;
      sources[count] = top.source;
      rows[count] = top.row++;
      const next = top.row < top.block.rows ? top : ((await nextBlock(top.run)) ?? heap.pop());
      if (next && heap.length > 0) replaceTop(heap, next);
    }
    for (const cursor of heap) cursor.source = -1;
    yield gatherRows(schema, blocks, sources, rows.subarray(0, count));
  }
}
