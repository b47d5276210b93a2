import { KernelMemory, Scratch } from '../../kernel/memory.ts';
import type { Values } from '../../tables/batch.ts';
import { encoderKernel } from './kernel.ts';

/** Numbers of `size` bytes each, in the kernel's memory. */
export interface Numbers {
  readonly at: number;
  readonly count: number;
  readonly size: number;
}

/**
 * The largest dictionary. Beyond this its hash table no longer fits in the processor's cache, and indices save little.
 */
const MAX_ENTRIES = 2 ** 14;
/** A dictionary is used only if each entry occurs at least this many times on average. */
const MIN_REPEATS = 3;

/**
 * Runs the WebAssembly kernel on one column. Arrays that are already in the kernel's memory are read in place and never
 * changed; others are copied to its scratch region. Results are valid until the scratch region is next used.
 */
export class Workspace {
  private readonly kernel = encoderKernel();
  private readonly memory = KernelMemory.get();
  private readonly scratch = new Scratch();
  private readonly rows: number;
  private readonly valid: number;
  /** The address for a result that the caller uses before the next call: a min and max, or packed bits. */
  private readonly result: number;

  constructor(valid: Uint8Array) {
    this.rows = valid.length;
    this.result = this.scratch.take(4 * this.rows);
    this.valid = this.addressOf(valid);
  }

  /** How many of these rows are not null. */
  countValid(start: number, rows: number): number {
    return this.kernel.countFlags(this.valid + start, rows);
  }

  /** A bit for each of these rows. */
  packValid(start: number, rows: number): Uint8Array {
    this.kernel.packFlags(this.valid + start, rows, this.result);
    return this.bytes({ at: this.result, count: Math.ceil(rows / 8), size: 1 });
  }

  /** The `count` values that are not null. */
  knownValues(values: Values, count: number): Numbers {
    const size = values.BYTES_PER_ELEMENT;
    const from = this.addressOf(values);
    if (count === this.rows) return { at: from, count, size };
    const at = this.memory.holds(values) ? this.scratch.take(count * size) : from;
    this.kernel.dropNulls(from, this.valid, this.rows, size, at);
    return { at, count, size };
  }

  bytes({ at, count, size }: Numbers, start = 0, end = count): Uint8Array {
    return this.memory.bytes.subarray(at + start * size, at + end * size);
  }

  /** Int32 values from `start` up to `end`, less `bias`, lowest bit first, padded to a multiple of eight. */
  pack({ at }: Numbers, start: number, end: number, bias: number, width: number): Uint8Array {
    this.kernel.pack(at + 4 * start, end - start, bias, width, this.result);
    return this.bytes({ at: this.result, count: Math.ceil((end - start) / 8), size: width });
  }

  intRange({ at, count }: Numbers): [number, number] {
    this.kernel.intRange(at, count, this.result);
    return this.range();
  }

  /** The min and max, or undefined if any value is NaN, because readers order NaN in different ways. */
  floatRange({ at, count, size }: Numbers): [number, number] | undefined {
    return this.kernel.floatRange(at, count, size, this.result) ? this.range() : undefined;
  }

  /** Whole numbers in doubles, as 64-bit integers. */
  toLongs(doubles: Numbers): Numbers {
    const longs = { ...doubles, at: this.scratch.take(8 * doubles.count) };
    this.kernel.toLongs(doubles.at, doubles.count, longs.at);
    return longs;
  }

  /** For each of a dictionary's entries, whether any of `indices` names it. */
  used(indices: Numbers, entries: number): Uint8Array {
    const used = this.bytes({ at: this.scratch.take(entries), count: entries, size: 1 }).fill(0);
    this.kernel.markUsed(indices.at, indices.count, used.byteOffset);
    return used;
  }

  /** The distinct values, and each value's index among them. None if they repeat too little. */
  dictionary({ at, count, size }: Numbers): { distinct: Numbers; indices: Numbers } | undefined {
    const limit = Math.min(MAX_ENTRIES, Math.floor(count / MIN_REPEATS));
    if (limit === 0) return undefined;
    const [table, entries, indices] = [16 * limit, size * limit, 4 * count].map((bytes) => this.scratch.take(bytes));
    const found = this.kernel.findDistinct(at, count, size, limit, table, entries, indices);
    if (found < 0) return undefined;
    return { distinct: { at: entries, count: found, size }, indices: { at: indices, count, size: 4 } };
  }

  /** Copies the array into the scratch region, unless it is in the kernel's memory. */
  private addressOf(array: ArrayBufferView): number {
    if (this.memory.holds(array)) return array.byteOffset;
    const at = this.scratch.take(array.byteLength);
    this.memory.bytes.set(bytesOf(array), at);
    return at;
  }

  private range(): [number, number] {
    return [this.memory.doubles[this.result >> 3], this.memory.doubles[(this.result >> 3) + 1]];
  }
}

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
