import { loadKernel } from '../kernel.ts';
import { type ColumnBuilder, DoubleBuilder } from '../tables/column-builders.ts';

const PAGE_BYTES = 2 ** 16;

interface Finishing {
  finishColumn(from: number, rows: number, ints: number, valid: number): number;
}

/** A decoder's kernel. It stages each column as a float64 a row, with NaN for null. */
export class ColumnKernel<Exports> {
  readonly run: Exports & Finishing;
  /** Its memory, which never grows again. */
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly doubles: Float64Array;
  readonly view: DataView;
  private readonly ints: number;
  private readonly valid: number;

  /** `ints` and `valid` are where a column is put into its builder's form. */
  constructor(name: string, { size, ints, valid }: Readonly<Record<'size' | 'ints' | 'valid', number>>) {
    const exports = loadKernel<Exports & Finishing>(name);
    exports.memory.grow(Math.ceil(size / PAGE_BYTES));
    const { buffer } = exports.memory;
    this.run = exports;
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.view = new DataView(buffer);
    this.ints = ints;
    this.valid = valid;
  }

  /** Copies the `count` rows that are staged at `from` into a column, whose cells from `first` on are null. */
  copyColumn(from: number, count: number, column: ColumnBuilder, first: number): void {
    const { ints, valid } = this;
    if (!this.run.finishColumn(from, count, ints, valid)) return;
    column.valid.set(this.bytes.subarray(valid, valid + count), first);
    const values =
      column instanceof DoubleBuilder
        ? this.doubles.subarray(from >> 3, (from >> 3) + count)
        : this.words.subarray(ints >> 2, (ints >> 2) + count);
    column.values.set(values, first);
  }

  /** Copies input to `address` or just after, and gives where. Shared memory is slow to copy unless aligned alike. */
  place(input: Uint8Array, address: number): number {
    const aligned = address + ((input.byteOffset - address) & 7);
    this.bytes.set(input, aligned);
    return aligned;
  }
}
