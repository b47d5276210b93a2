import { KernelMemory, Scratch } from '../kernel/memory.ts';
import type { ColumnBuilder } from './column-builders.ts';
import type { StringList } from './strings.ts';

/** Where a kernel writes a column: the addresses of the first new row's value and validity byte. */
export interface Cells {
  readonly values: number;
  readonly valid: number;
}

/**
 * The rows that were just added to a table, for a kernel to fill. A column in the kernel's memory is written where it
 * is. Any other is staged in the scratch region, and copied by `close`.
 */
export class NewRows {
  readonly first: number;
  readonly count: number;
  readonly scratch: Scratch;
  private readonly memory = KernelMemory.get();
  private readonly staged = new Map<ColumnBuilder, Cells>();

  constructor(first: number, count: number, scratch = new Scratch()) {
    this.first = first;
    this.count = count;
    this.scratch = scratch;
  }

  /** The column's new cells, which are null until they are written. */
  cells(column: ColumnBuilder): Cells {
    const { memory, first, count, scratch } = this;
    const { values, valid } = column;
    const size = values.BYTES_PER_ELEMENT;
    if (memory.holds(values) && memory.holds(valid)) {
      return { values: values.byteOffset + first * size, valid: valid.byteOffset + first };
    }
    let cells = this.staged.get(column);
    if (!cells) {
      cells = { values: scratch.take(count * size), valid: scratch.take(count) };
      memory.bytes.fill(0, cells.valid, cells.valid + count);
      this.staged.set(column, cells);
    }
    return cells;
  }

  /**
   * Lets a kernel add strings to a list: at most one for each row, and at most `bytes` bytes in all. `write` must lay
   * them out at the address `to` in the form of `Strings`, store where each ends (counting from `offset`) at the
   * address `ends`, and return how many it wrote.
   */
  addStrings(list: StringList, bytes: number, write: (to: number, ends: number, offset: number) => number): void {
    const { memory, scratch, count } = this;
    list.reserve(count, bytes);
    const offset = list.offsets[list.count];
    if (memory.holds(list.bytes) && memory.holds(list.offsets)) {
      list.count += write(list.bytes.byteOffset + offset, list.offsets.byteOffset + 4 * (list.count + 1), offset);
      return;
    }
    const [to, at] = [scratch.take(bytes), scratch.take(4 * count)];
    const ends = memory.words.subarray(at >> 2, (at >> 2) + write(to, at, 0));
    list.addAll(memory.bytes.subarray(to, to + (ends.at(-1) ?? 0)), ends);
  }

  close(): void {
    const { memory, first, count } = this;
    for (const [{ values, valid }, cells] of this.staged) {
      const size = values.BYTES_PER_ELEMENT;
      const bytes = new Uint8Array(values.buffer, values.byteOffset + first * size, count * size);
      bytes.set(memory.bytes.subarray(cells.values, cells.values + bytes.length));
      valid.set(memory.bytes.subarray(cells.valid, cells.valid + count), first);
    }
  }
}
