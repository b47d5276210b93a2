/**
 * Moves one field of a packet into its column, for a whole run of rows at once. The choice of encoding and of
 * storage is thus made once for some twenty cars, and each loop sees one kind of array.
 */
import { type ColumnBuilder, DoubleBuilder, FloatBuilder, TextBuilder } from '../../tables/column-builders.ts';
import { utf8, viewOf } from '../../tables/strings.ts';
import type { Dimension, Placed } from './layout.ts';
import type { Encoding } from './wire.ts';

/** No array in a packet is longer. */
const MOST_ENTRIES = 100;

/** Consecutive rows: some entries of an inner array, within one entry of an outer array. */
export class Run {
  bytes: Uint8Array = new Uint8Array(0);
  view = viewOf(this.bytes);
  /** Where the packet starts in `bytes`. */
  start = 0;
  outer = 0;
  readonly entries = new Int32Array(MOST_ENTRIES);
  length = 0;
  firstRow = 0;
}

export const entryList = (): Int32Array => new Int32Array(MOST_ENTRIES);

/** The numbers on their way from a packet to a column. */
const cells = new Float64Array(MOST_ENTRIES);

function load(encoding: Encoding, { view, entries }: Run, at: number, stride: number, count: number): void {
  switch (encoding) {
    case 'f32':
      for (let i = 0; i < count; i++) cells[i] = view.getFloat32(at + entries[i] * stride, true);
      break;
    case 'u8':
      for (let i = 0; i < count; i++) cells[i] = view.getUint8(at + entries[i] * stride);
      break;
    case 'u16':
      for (let i = 0; i < count; i++) cells[i] = view.getUint16(at + entries[i] * stride, true);
      break;
    case 'i16':
      for (let i = 0; i < count; i++) cells[i] = view.getInt16(at + entries[i] * stride, true);
      break;
    case 'u32':
      for (let i = 0; i < count; i++) cells[i] = view.getUint32(at + entries[i] * stride, true);
      break;
    case 'i8':
      for (let i = 0; i < count; i++) cells[i] = view.getInt8(at + entries[i] * stride);
      break;
    case 'f64':
      for (let i = 0; i < count; i++) cells[i] = view.getFloat64(at + entries[i] * stride, true);
      break;
    case 'minutes':
      for (let i = 0; i < count; i++) {
        const millisAt = at + entries[i] * stride;
        cells[i] = view.getUint16(millisAt, true) + view.getUint8(millisAt + 2) * 60_000;
      }
  }
}

function storeInts({ values, valid }: ColumnBuilder, row: number, count: number, none: number): void {
  for (let i = 0; i < count; i++) {
    values[row + i] = cells[i];
    valid[row + i] = cells[i] === none ? 0 : 1;
  }
}

function storeLookups({ values, valid }: ColumnBuilder, row: number, count: number, lookup: Int16Array): void {
  for (let i = 0; i < count; i++) {
    const code = cells[i] | 0;
    const value = code >= 0 && code < lookup.length ? lookup[code] : -1;
    values[row + i] = value;
    valid[row + i] = value < 0 ? 0 : 1;
  }
}

function storeFloats({ values, valid }: FloatBuilder, row: number, count: number, none: number): void {
  for (let i = 0; i < count; i++) {
    values[row + i] = cells[i];
    valid[row + i] = cells[i] === none ? 0 : 1;
  }
}

function storeDoubles({ values, valid }: DoubleBuilder, row: number, count: number, none: number): void {
  for (let i = 0; i < count; i++) {
    values[row + i] = cells[i];
    valid[row + i] = cells[i] === none ? 0 : 1;
  }
}

/** Where a field lies in the rows of one table. */
export class Address {
  readonly at: number;
  readonly outerStride: number;
  readonly stride: number;

  constructor({ at, strides }: Placed, outer: Dimension | undefined, inner: Dimension | undefined) {
    this.at = at;
    this.outerStride = (outer && strides.get(outer)) ?? 0;
    this.stride = (inner && strides.get(inner)) ?? 0;
  }

  /** Its offset in the first entry of the inner array. */
  in(run: Run): number {
    return run.start + this.at + run.outer * this.outerStride;
  }
}

export class ColumnWriter {
  private readonly builder: ColumnBuilder;
  private readonly storage: 'int' | 'float' | 'double' | 'text';
  private readonly address: Address;
  private readonly encoding: Encoding;
  private readonly bytes: number;
  private readonly divisor: number;
  /** NaN, which equals nothing, if every number is a value. */
  private readonly none: number;
  private readonly lookup: Int16Array | undefined;
  private readonly first: number;
  private readonly countsFromField: boolean;
  private readonly countsOuter: boolean;
  /** Four letters as a u32 and their offset, which is -1 if the field is always there. */
  private readonly letters: number;
  private readonly lettersAt: number;
  private uid = { low: 0, high: 0, text: '0' };

  constructor(field: Placed, address: Address, isOuter: boolean, builder: ColumnBuilder, lookup?: Int16Array) {
    const { wire, when } = field;
    this.builder = builder;
    if (builder instanceof TextBuilder) this.storage = 'text';
    else this.storage = builder instanceof FloatBuilder ? 'float' : builder instanceof DoubleBuilder ? 'double' : 'int';
    this.address = address;
    this.encoding = wire.encoding;
    this.bytes = wire.bytes;
    this.divisor = wire.divisor ?? 1;
    this.none = wire.none ?? Number.NaN;
    this.lookup = lookup;
    this.first = wire.first ?? 0;
    this.countsFromField = field.from !== undefined;
    this.countsOuter = isOuter;
    this.letters = when ? viewOf(utf8(when.letters)).getUint32(0, true) : 0;
    this.lettersAt = when?.at ?? -1;
  }

  write(run: Run): void {
    if (this.lettersAt >= 0 && run.view.getUint32(run.start + this.lettersAt, true) !== this.letters) return;
    const { builder, storage, divisor, lookup } = this;
    const { firstRow, length } = run;
    if (storage === 'text') {
      if (this.encoding === 'uid') this.writeUid(run, builder as TextBuilder);
      else this.writeText(run, builder as TextBuilder);
      return;
    }
    if (this.bytes === 0) this.count(run);
    else load(this.encoding, run, this.address.in(run), this.address.stride, length);
    // Only 0 stands for "none" in a scaled field, and it stays 0.
    if (divisor !== 1) for (let i = 0; i < length; i++) cells[i] /= divisor;

    if (lookup !== undefined) storeLookups(builder, firstRow, length, lookup);
    else if (storage === 'int') storeInts(builder, firstRow, length, this.none);
    else if (storage === 'float') storeFloats(builder as FloatBuilder, firstRow, length, this.none);
    else storeDoubles(builder as DoubleBuilder, firstRow, length, this.none);
  }

  private count(run: Run): void {
    const first = this.countsFromField ? run.bytes[run.start + this.address.at] : this.first;
    if (this.encoding === 'constant') cells.fill(first, 0, run.length);
    else for (let i = 0; i < run.length; i++) cells[i] = first + (this.countsOuter ? run.outer : run.entries[i]);
  }

  /** A u64 is spelled once a session. */
  private writeUid(run: Run, builder: TextBuilder): void {
    const { view, firstRow, length } = run;
    const at = this.address.in(run);
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    if (low !== this.uid.low || high !== this.uid.high)
      this.uid = { low, high, text: `${view.getBigUint64(at, true)}` };
    for (let i = 0; i < length; i++) builder.setText(firstRow + i, this.uid.text);
  }

  private writeText(run: Run, builder: TextBuilder): void {
    for (let i = 0; i < run.length; i++) {
      const start = this.address.in(run) + run.entries[i] * this.address.stride;
      let end = start;
      while (end < start + this.bytes && run.bytes[end] !== 0) end++;
      if (end > start) builder.setBytes(run.firstRow + i, run.bytes, start, end);
    }
  }
}
