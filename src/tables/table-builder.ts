import type { Batch } from './batch.ts';
import { type BuilderOf, BytesBuilder, type ColumnBuilder, columnBuilder } from './column-builders.ts';
import type { ColumnSpecs, Table, TableSchema } from './table.ts';

export type Builders<C extends ColumnSpecs> = { readonly [K in keyof C]: BuilderOf<C[K]['type']> };

const FIRST_CAPACITY = 256;
/** A table in the kernel's memory has room for this many times the rows that it last held. */
const HEADROOM = 1.5;

/** Collects rows. Its buffers are kept through `clear`, so a long run allocates only at its start. */
export class TableBuilder<C extends ColumnSpecs = ColumnSpecs> {
  readonly columns: Builders<C>;
  rows = 0;
  private capacity = 0;
  /** Whether it has grown since it was last moved into the kernel's memory. */
  private hasGrown = false;
  private readonly all: ColumnBuilder[];

  constructor(table: Table<C>) {
    const entries = Object.entries(table.columns).map(([name, spec]) => [name, columnBuilder(spec.type)] as const);
    this.columns = Object.fromEntries(entries) as Builders<C>;
    this.all = entries.map(([, builder]) => builder);
  }

  /** Adds a row of nulls and gives its index. It may replace the columns' arrays. */
  addRow(): number {
    if (this.rows === this.capacity) this.grow(this.rows + 1);
    return this.rows++;
  }

  /** As `addRow` for several rows, and gives the number of rows that there now are. */
  addRows(count: number): number {
    if (this.rows + count > this.capacity) this.grow(this.rows + count);
    this.rows += count;
    return this.rows;
  }

  /** The rows so far, in the columns of `schema`. It shares this builder's memory, so use it before `clear`. */
  batch(schema: TableSchema): Batch {
    return { rows: this.rows, columns: schema.columns.map(({ name }) => this.columns[name].data(this.rows)) };
  }

  clear(): void {
    if (this.rows === 0) return;
    for (const column of this.all) column.clear(this.rows);
    this.rows = 0;
  }

  /**
   * Like `clear`, but also moves the columns into the kernel's memory, where kernels fill and encode them with no copy.
   * That memory is never freed, so use this only for a builder that lives as long as its thread. A builder that
   * outgrows its space carries on in ordinary arrays until the next call. `scale` is the expected size of later
   * batches, as a multiple of the present one.
   */
  clearIntoKernel(scale = 1): void {
    const { rows, hasGrown } = this;
    for (const column of this.all) if (column instanceof BytesBuilder) column.list.clearIntoKernel(scale * HEADROOM);
    this.clear();
    if (!hasGrown) return;
    this.hasGrown = false;
    this.capacity = Math.max(FIRST_CAPACITY, Math.ceil(rows * scale * HEADROOM));
    for (const column of this.all) column.moveIntoKernel(this.capacity);
  }

  private grow(needed: number): void {
    this.capacity = Math.max(FIRST_CAPACITY, needed, this.capacity * 4);
    this.hasGrown = true;
    for (const column of this.all) column.grow(this.capacity);
  }
}
