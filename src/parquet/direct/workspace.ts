import { loadKernel } from '../../kernel.ts';
import type { Values } from '../../tables/batch.ts';

/** What `assembly/` exports. */
interface Exports {
  countFlags(flags: number, count: number): number;
  packFlags(flags: number, count: number, to: number): void;
  dropNulls(values: number, flags: number, rows: number, size: number): void;
  pack(values: number, count: number, bias: number, width: number, to: number): void;
  intRange(values: number, count: number): void;
  floatRange(values: number, count: number, size: number): number;
  toLongs(values: number, count: number): void;
  markUsed(indices: number, count: number, used: number): void;
  findDistinct(
    values: number,
    count: number,
    size: number,
    limit: number,
    table: number,
    entries: number,
    indices: number,
  ): number;
}

/** Numbers of `size` bytes each, in the workspace. */
export interface Numbers {
  readonly at: number;
  readonly count: number;
  readonly size: number;
}

/** Beyond this the table leaves the cache, and an index saves little. */
const MAX_ENTRIES = 2 ** 14;
/** A dictionary must hold no more than one value in this many. */
const MIN_REPEATS = 3;

const PAGE_BYTES = 2 ** 16;
/** The kernel may read and write so far past the end of an array. */
const SLACK_BYTES = 128;
const TABLE = SLACK_BYTES;
const ENTRIES = TABLE + 16 * MAX_ENTRIES;
const VALID = ENTRIES + 8 * MAX_ENTRIES + SLACK_BYTES;

/** The kernel's memory, which holds one column at a time. What it gives is valid until the next `loadValid`. */
export class Workspace {
  private readonly kernel = loadKernel<Exports>('encoder');
  private memory = new Uint8Array(0);
  private rows = 0;
  private values = 0;
  private indices = 0;
  private result = 0;

  /** Starts on a column, whose dictionary has so many `entries`. */
  loadValid(valid: Uint8Array, entries: number): void {
    const room = Math.ceil(valid.length / SLACK_BYTES + 1) * SLACK_BYTES;
    this.rows = valid.length;
    this.values = VALID + room;
    this.indices = this.values + 8 * room;
    this.result = this.indices + 4 * room;
    const lacking = this.result + Math.max(4 * room, entries) - this.memory.length;
    if (lacking > 0) {
      this.kernel.memory.grow(Math.ceil(lacking / PAGE_BYTES));
      this.memory = new Uint8Array(this.kernel.memory.buffer);
    }
    this.memory.set(valid, VALID);
    this.memory.fill(0, VALID + valid.length, this.values);
  }

  /** How many of these rows are not null. */
  countValid(start: number, rows: number): number {
    return this.kernel.countFlags(VALID + start, rows);
  }

  /** A bit for each of these rows. */
  packValid(start: number, rows: number): Uint8Array {
    this.kernel.packFlags(VALID + start, rows, this.result);
    return this.bytes({ at: this.result, count: Math.ceil(rows / 8), size: 1 });
  }

  /** Takes the `count` values that are not null. */
  loadValues(values: Values, count: number): Numbers {
    const size = values.BYTES_PER_ELEMENT;
    this.memory.set(bytesOf(values), this.values);
    if (count < this.rows) this.kernel.dropNulls(this.values, VALID, this.rows, size);
    return { at: this.values, count, size };
  }

  bytes({ at, count, size }: Numbers, start = 0, end = count): Uint8Array {
    return this.memory.subarray(at + start * size, at + end * size);
  }

  /** Int32 values from `start` up to `end`, less `bias`, lowest bit first, padded to a multiple of eight. */
  pack({ at }: Numbers, start: number, end: number, bias: number, width: number): Uint8Array {
    this.kernel.pack(at + 4 * start, end - start, bias, width, this.result);
    return this.bytes({ at: this.result, count: Math.ceil((end - start) / 8), size: width });
  }

  intRange({ at, count }: Numbers): [number, number] {
    this.kernel.intRange(at, count);
    return this.range();
  }

  /** None if a value is NaN, which readers order in different ways. */
  floatRange({ at, count, size }: Numbers): [number, number] | undefined {
    return this.kernel.floatRange(at, count, size) ? this.range() : undefined;
  }

  /** Turns whole numbers in doubles into 64-bit integers, where they lie. */
  toLongs({ at, count }: Numbers): void {
    this.kernel.toLongs(at, count);
  }

  /** For each of a dictionary's entries, whether any of `indices` names it. */
  used(indices: Numbers, entries: number): Uint8Array {
    const used = this.bytes({ at: this.result, count: entries, size: 1 }).fill(0);
    this.kernel.markUsed(indices.at, indices.count, this.result);
    return used;
  }

  /** The distinct values, and each value's index among them. None if they repeat too little. */
  dictionary({ at, count, size }: Numbers): { distinct: Numbers; indices: Numbers } | undefined {
    const limit = Math.min(MAX_ENTRIES, Math.floor(count / MIN_REPEATS));
    const found = limit === 0 ? -1 : this.kernel.findDistinct(at, count, size, limit, TABLE, ENTRIES, this.indices);
    if (found < 0) return undefined;
    return { distinct: { at: ENTRIES, count: found, size }, indices: { at: this.indices, count, size: 4 } };
  }

  private range(): [number, number] {
    const [least, greatest] = new Float64Array(this.memory.buffer, 0, 2);
    return [least, greatest];
  }
}

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
