/**
 * There is one builder class for each kind of typed array, so that each `set` method sees only one kind and V8 can
 * inline it. A cell is null until it is set.
 */
import { type ArrayKind, KernelMemory } from '../kernel/memory.ts';
import { release } from '../memory.ts';
import type { ColumnData, Values } from './batch.ts';
import type { ColumnType } from './column.ts';
import { StringList, StringSet, utf8 } from './strings.ts';
import { hasValues } from './validity.ts';

/** Up to this many rows, a loop is faster than a call of `fill`. */
const NATIVE_FILL_ROWS = 64;

export abstract class ColumnBuilder<V extends Values = Values> {
  valid = new Uint8Array(0);
  values: V;
  private readonly Kind: ArrayKind<V>;

  constructor(Kind: ArrayKind<V>) {
    this.Kind = Kind;
    this.values = new Kind(0);
  }

  abstract set(row: number, value: number): void;

  grow(capacity: number): void {
    const { valid, values } = this;
    this.valid = new Uint8Array(capacity);
    this.values = new this.Kind(capacity);
    // If the column is all null so far, skip the copy. Memory pages that are never written take no RAM.
    if (!hasValues(valid)) return;
    this.valid.set(valid);
    this.values.set(values);
  }

  /** Gives the empty builder its arrays in the kernel's memory. */
  moveIntoKernel(capacity: number): void {
    const memory = KernelMemory.get();
    [this.valid, this.values].forEach(release);
    this.valid = memory.allocate(Uint8Array, capacity);
    this.values = memory.allocate(this.Kind, capacity);
  }

  /** Copies the cell at `row` into the null cells after it, up to `end`. */
  repeat(row: number, end: number): void {
    const { valid, values } = this;
    if (valid[row] === 0) return;
    if (end - row > NATIVE_FILL_ROWS) {
      values.fill(values[row], row, end);
      valid.fill(1, row, end);
      return;
    }
    for (let next = row + 1, value = values[row]; next < end; next++) {
      values[next] = value;
      valid[next] = 1;
    }
  }

  /** The first `rows` cells, valid until the builder next changes. */
  data(rows: number): ColumnData {
    return { valid: this.valid.subarray(0, rows), values: this.values.subarray(0, rows) };
  }

  clear(rows: number): void {
    this.valid.fill(0, 0, rows);
  }
}

/** Integers up to 32 bits, flags as 0 or 1, and an enumeration's label indices. */
export class IntBuilder extends ColumnBuilder<Int32Array> {
  constructor() {
    super(Int32Array);
  }

  set(row: number, value: number): void {
    this.values[row] = value;
    this.valid[row] = 1;
  }
}

export class FloatBuilder extends ColumnBuilder<Float32Array> {
  constructor() {
    super(Float32Array);
  }

  set(row: number, value: number): void {
    this.values[row] = value;
    this.valid[row] = 1;
  }
}

/** float64, int64 and timestamps. */
export class DoubleBuilder extends ColumnBuilder<Float64Array> {
  constructor() {
    super(Float64Array);
  }

  set(row: number, value: number): void {
    this.values[row] = value;
    this.valid[row] = 1;
  }

  /** As `set`, but NaN leaves the cell null. */
  setKnown(row: number, value: number): void {
    if (!Number.isNaN(value)) this.set(row, value);
  }
}

const RECENT_BITS = 11;

/** Text that repeats. Each value is kept once, and a cell is its index. */
export class TextBuilder extends IntBuilder {
  private readonly distinct = new StringSet();
  private readonly byKey = new Map<number, number>();
  /**
   * A small cache in front of `byKey`, holding pairs of a key and its index. Few builders use keys, so it is allocated
   * on first use.
   */
  private recent: Int32Array | undefined;
  private lastText: string | undefined;
  private lastIndex = 0;

  /** The index that cells with this text have. */
  indexOf(bytes: Uint8Array, start: number, end: number): number {
    return this.distinct.intern(bytes, start, end);
  }

  setBytes(row: number, bytes: Uint8Array, start: number, end: number): void {
    this.set(row, this.distinct.intern(bytes, start, end));
  }

  /** Fast when `text` is the same as last time. */
  setText(row: number, text: string): void {
    if (text !== this.lastText) {
      this.lastIndex = this.intern(text);
      this.lastText = text;
    }
    this.set(row, this.lastIndex);
  }

  /**
   * The index of a text that is identified by an integer from 0 to 2^31, such as an aircraft's address. `textOfKey` is
   * called only the first time that a key is seen.
   */
  indexOfKey(key: number, textOfKey: (key: number) => string): number {
    this.recent ??= new Int32Array(2 << RECENT_BITS).fill(-1);
    const { recent } = this;
    const slot = 2 * (Math.imul(key, 0x9e3779b1) >>> (32 - RECENT_BITS));
    if (recent[slot] !== key) this.cacheKey(recent, slot, key, textOfKey);
    return recent[slot + 1];
  }

  setKey(row: number, key: number, textOfKey: (key: number) => string): void {
    this.set(row, this.indexOfKey(key, textOfKey));
  }

  override data(rows: number): ColumnData {
    return { ...super.data(rows), strings: this.distinct.list.strings() };
  }

  override clear(rows: number): void {
    super.clear(rows);
    this.distinct.clear();
    if (this.byKey.size > 0) this.recent?.fill(-1);
    this.byKey.clear();
    this.lastText = undefined;
  }

  private cacheKey(recent: Int32Array, slot: number, key: number, textOfKey: (key: number) => string): void {
    const index = this.byKey.get(key) ?? this.intern(textOfKey(key));
    this.byKey.set(key, index);
    recent[slot] = key;
    recent[slot + 1] = index;
  }

  private intern(text: string): number {
    const bytes = utf8(text);
    return this.distinct.intern(bytes, 0, bytes.length);
  }
}

/** Bytes or text that seldom repeat. Rows are set in order, each at most once. */
export class BytesBuilder extends IntBuilder {
  /** `append` and `appendText` add to the cell that was last opened. */
  readonly list = new StringList();

  /** Makes the cell an empty value. */
  open(row: number): void {
    this.set(row, this.list.open());
  }

  setBytes(row: number, bytes: Uint8Array, start: number, end: number): void {
    this.open(row);
    this.list.append(bytes, start, end);
  }

  override data(rows: number): ColumnData {
    return { ...super.data(rows), strings: this.list.strings() };
  }

  override clear(rows: number): void {
    super.clear(rows);
    this.list.truncate(0);
  }
}

const BUILDERS = {
  bool: IntBuilder,
  int8: IntBuilder,
  int16: IntBuilder,
  int32: IntBuilder,
  enum: IntBuilder,
  float32: FloatBuilder,
  int64: DoubleBuilder,
  float64: DoubleBuilder,
  timestamp: DoubleBuilder,
  label: TextBuilder,
  text: TextBuilder,
  record: BytesBuilder,
  binary: BytesBuilder,
};

export type BuilderOf<T extends ColumnType> = InstanceType<(typeof BUILDERS)[T]>;

export function columnBuilder(type: ColumnType): BuilderOf<ColumnType> {
  return new BUILDERS[type]();
}
