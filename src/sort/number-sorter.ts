import type { Batch } from '../tables/batch.ts';
import { float64 } from '../tables/column.ts';
import { Sorter, type SortSpace } from './sorter.ts';

const BATCH_ROWS = 2 ** 16;

/** Sorts rows of numbers by some of their columns. */
export class NumberSorter<N extends string> {
  private readonly names: readonly N[];
  private readonly sorter: Sorter;
  private readonly ready: Batch[] = [];
  private cells: Float64Array[] = [];
  private rows = 0;

  constructor(names: readonly N[], keys: readonly N[], space: SortSpace) {
    const schema = { name: 'keys', columns: names.map((name) => ({ name, ...float64(name) })) };
    this.names = names;
    this.sorter = new Sorter(schema, (batch) => keys.map((key) => byName(names, batch)[key]), space);
  }

  /**
   * Adds one row, with its cells in the order of `names`. Call `flush` regularly: rows pile up in memory until then.
   */
  push(...cells: number[]): void {
    if (this.rows === 0) this.cells = this.names.map(() => new Float64Array(BATCH_ROWS));
    for (let i = 0; i < cells.length; i++) this.cells[i][this.rows] = cells[i];
    if (++this.rows === BATCH_ROWS) this.cut();
  }

  async flush(): Promise<void> {
    for (const batch of this.ready.splice(0)) await this.sorter.add(batch);
  }

  /** Yields the sorted rows in batches, each as its columns by name. */
  async *sorted(): AsyncGenerator<Record<N, Float64Array>> {
    this.cut();
    await this.flush();
    for await (const batch of this.sorter.sorted()) yield byName(this.names, batch);
  }

  close(): Promise<void> {
    return this.sorter.close();
  }

  private cut(): void {
    const { rows } = this;
    if (rows === 0) return;
    const valid = new Uint8Array(rows).fill(1);
    this.ready.push({ rows, columns: this.cells.map((values) => ({ valid, values: values.subarray(0, rows) })) });
    this.rows = 0;
  }
}

export const byName = <N extends string>(names: readonly N[], { columns }: Batch) =>
  Object.fromEntries(names.map((name, index) => [name, columns[index].values])) as Record<N, Float64Array>;
