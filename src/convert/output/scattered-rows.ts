import { Sorter, type SortSpace } from '../../sort/sorter.ts';
import { type Batch, batchBytes } from '../../tables/batch.ts';
import { packBatch, unpackBatch } from '../../tables/packed-batch.ts';
import { layoutOf } from '../layout.ts';
import type { Settings } from '../settings.ts';
import { partitionKeys } from '../worker/partition.ts';

/** `sorted` ends a set of batches at this size, which also limits the size of a row group. */
const SET_BYTES = 16 * 2 ** 20;

/** A table's rows that belong to very many partitions. They wait on disk, and come back a partition at a time. */
export class ScatteredRows {
  private readonly keysOf: (batch: Batch) => Float64Array;
  private readonly sorter: Sorter;

  constructor(table: string, settings: Settings, space: SortSpace) {
    const layout = layoutOf(table, settings);
    this.keysOf = (batch) => {
      const { keyOf } = partitionKeys(layout, batch, settings);
      return new Float64Array(batch.rows).map((_, row) => keyOf(row));
    };
    this.sorter = new Sorter(layout.schema, (batch) => [this.keysOf(batch)], space);
  }

  add(packed: Uint8Array): Promise<void> {
    return this.sorter.add(unpackBatch(packed));
  }

  spill(): Promise<void> {
    return this.sorter.spill();
  }

  close(): Promise<void> {
    return this.sorter.close();
  }

  /**
   * Yields the rows by partition, as sets of packed batches. A set ends once it covers `partitions` partitions or
   * reaches `SET_BYTES`. Within a partition, rows keep their order.
   */
  async *sorted(partitions: number): AsyncGenerator<Uint8Array[]> {
    const batches: Uint8Array[] = [];
    const keys = new Set<number>();
    let bytes = 0;
    for await (const batch of this.sorter.sorted()) {
      batches.push(packBatch(batch));
      for (const key of this.keysOf(batch)) keys.add(key);
      bytes += batchBytes(batch);
      if (keys.size < partitions && bytes < SET_BYTES) continue;
      yield batches.splice(0);
      keys.clear();
      bytes = 0;
    }
    if (batches.length > 0) yield batches;
  }
}
