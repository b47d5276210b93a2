/**
 * Moves one field of a packet into its column, for a whole run of rows at once. The choice of encoding and of
 * storage is thus made once for some twenty cars, and each loop sees one kind of array. That is why loops that
 * look alike are written out.
 */
import { type ColumnBuilder, DoubleBuilder, FloatBuilder, type TextBuilder } from '../../tables/column-builders.ts';
import { utf8, viewOf } from '../../tables/strings.ts';
import type { Placed } from './layout.ts';
import type { Address, Run } from './run.ts';
import type { Encoding, Wire } from './wire.ts';

function readNumber(encoding: Encoding, view: DataView, at: number): number {
  switch (encoding) {
    case 'i16':
      return view.getInt16(at, true);
    case 'u32':
      return view.getUint32(at, true);
    case 'minutes':
      return view.getUint16(at, true) + view.getUint8(at + 2) * 60_000;
    case 'u16':
      return view.getUint16(at, true);
    case 'f32':
      return view.getFloat32(at, true);
    case 'i8':
      return view.getInt8(at);
    case 'f64':
      return view.getFloat64(at, true);
    default:
      return view.getUint8(at);
  }
}

/** The double whose eight bytes are all 1. */
const EIGHT_ONES = viewOf(new Uint8Array(8).fill(1)).getFloat64(0, true);

/** `same` is for a field outside the array. `u8`, `u16` and `f32` copy the commonest fields as they are. */
type Method = 'same' | 'u8' | 'u16' | 'f32' | 'lookup' | 'int' | 'float' | 'double' | 'index' | 'uid' | 'text';

type Storage = 'int' | 'float' | 'double';

function methodOf(wire: Wire, stride: number, storage: Storage, hasLookup: boolean): Method {
  const { encoding } = wire;
  if (encoding === 'utf8') return 'text';
  if (encoding === 'uid') return 'uid';
  if (wire.bytes === 0) return 'index';
  if (hasLookup) return 'lookup';
  if (stride === 0) return 'same';
  if (wire.divisor !== undefined || wire.none !== undefined) return storage;
  if (storage === 'int' && (encoding === 'u8' || encoding === 'u16')) return encoding;
  return storage === 'float' && encoding === 'f32' ? encoding : storage;
}

export class ColumnWriter {
  private readonly builder: ColumnBuilder;
  private readonly storage: Storage;
  private readonly method: Method;
  private readonly address: Address;
  private readonly field: Placed;
  private readonly encoding: Encoding;
  private readonly divisor: number;
  /** NaN, which equals nothing, if every number is a value. */
  private readonly none: number;
  /** For each number, what the column holds, or -1 for null. */
  private readonly lookup: Int16Array = new Int16Array(0);
  private readonly isOuter: boolean;
  /** Four letters as an i32 and their offset, which is -1 if the field is always there. */
  private readonly letters: number;
  private readonly lettersAt: number;
  /** The builder's arrays, by kind, as they were when last seen. */
  private ints: Int32Array = new Int32Array(0);
  private floats: Float32Array = new Float32Array(0);
  private doubles: Float64Array = new Float64Array(0);
  private valid: Uint8Array = new Uint8Array(0);
  private validView = viewOf(this.valid);
  private uid = { low: 0, high: 0, text: '0' };

  /** `isOuter` says that the field belongs to the outer array. */
  constructor(field: Placed, address: Address, isOuter: boolean, builder: ColumnBuilder, lookup?: Int16Array) {
    const { wire, when } = field;
    this.builder = builder;
    this.storage = builder instanceof FloatBuilder ? 'float' : builder instanceof DoubleBuilder ? 'double' : 'int';
    this.method = methodOf(wire, address.stride, this.storage, lookup !== undefined);
    this.address = address;
    this.field = field;
    this.encoding = wire.encoding;
    this.divisor = wire.divisor ?? 1;
    this.none = wire.none ?? Number.NaN;
    if (lookup) this.lookup = lookup;
    this.isOuter = isOuter;
    this.letters = when ? viewOf(utf8(when.letters)).getInt32(0, true) : 0;
    this.lettersAt = when?.at ?? -1;
  }

  /** To be called when the table has grown, which replaces the builder's arrays. */
  refresh(): void {
    const { values, valid } = this.builder;
    if (values instanceof Int32Array) this.ints = values;
    else if (values instanceof Float32Array) this.floats = values;
    else this.doubles = values;
    this.valid = valid;
    this.validView = viewOf(valid);
  }

  write(run: Run): void {
    const { view, firstRow, endRow } = run;
    if (this.lettersAt >= 0 && view.getInt32(run.start + this.lettersAt, true) !== this.letters) return;
    const { stride } = this.address;
    let at = this.address.in(run, run.firstEntry);
    switch (this.method) {
      case 'f32': {
        const { floats } = this;
        for (let row = firstRow; row < endRow; row++, at += stride) floats[row] = view.getFloat32(at, true);
        this.markValid(firstRow, endRow);
        break;
      }
      case 'u8': {
        const { ints } = this;
        for (let row = firstRow; row < endRow; row++, at += stride) ints[row] = view.getUint8(at);
        this.markValid(firstRow, endRow);
        break;
      }
      case 'u16': {
        const { ints } = this;
        for (let row = firstRow; row < endRow; row++, at += stride) ints[row] = view.getUint16(at, true);
        this.markValid(firstRow, endRow);
        break;
      }
      case 'same':
        this.fill(readNumber(this.encoding, view, at), firstRow, endRow);
        break;
      case 'lookup':
        this.writeLookups(run, at, stride);
        break;
      case 'double':
        this.writeDoubles(run, at, stride);
        break;
      case 'int':
      case 'float':
        this.writeNumbers(run, at, stride);
        break;
      case 'index':
        this.writeIndices(run);
        break;
      case 'uid':
        this.writeUid(run, at);
        break;
      case 'text':
        this.writeText(run, at, stride);
    }
  }

  /** Eight rows at a time. `fill` would leave JavaScript, which costs more than so few rows do. */
  private markValid(start: number, end: number): void {
    const { valid, validView } = this;
    if (end - start < 8) {
      for (let row = start; row < end; row++) valid[row] = 1;
      return;
    }
    for (let row = start; row < end - 8; row += 8) validView.setFloat64(row, EIGHT_ONES, true);
    validView.setFloat64(end - 8, EIGHT_ONES, true);
  }

  private fill(number: number, start: number, end: number): void {
    if (number === this.none) return;
    const { storage, ints, floats, doubles } = this;
    const value = number / this.divisor;
    if (storage === 'int') for (let row = start, int = value | 0; row < end; row++) ints[row] = int;
    else if (storage === 'float') for (let row = start; row < end; row++) floats[row] = value;
    else for (let row = start; row < end; row++) doubles[row] = value;
    this.markValid(start, end);
  }

  /** A negative code reads as a byte above 127, for which no signed field has a label. */
  private writeLookups({ view, firstRow, endRow }: Run, first: number, stride: number): void {
    const { ints, valid, lookup } = this;
    const isWide = this.encoding === 'u16';
    this.markValid(firstRow, endRow);
    for (let row = firstRow, at = first; row < endRow; row++, at += stride) {
      const code = isWide ? view.getUint16(at, true) : view.getUint8(at);
      const value = code < lookup.length ? lookup[code] : -1;
      if (value < 0) valid[row] = 0;
      else ints[row] = value;
    }
  }

  private writeDoubles({ view, firstRow, endRow }: Run, first: number, stride: number): void {
    const { doubles, valid, encoding, divisor, none } = this;
    this.markValid(firstRow, endRow);
    for (let row = firstRow, at = first; row < endRow; row++, at += stride) {
      const number = readNumber(encoding, view, at);
      if (number === none) valid[row] = 0;
      else doubles[row] = number / divisor;
    }
  }

  private writeNumbers({ view, firstRow, endRow }: Run, first: number, stride: number): void {
    const { ints, floats, valid, encoding, divisor, none } = this;
    const isInt = this.storage === 'int';
    this.markValid(firstRow, endRow);
    for (let row = firstRow, at = first; row < endRow; row++, at += stride) {
      const number = readNumber(encoding, view, at);
      if (number === none) valid[row] = 0;
      else if (isInt) ints[row] = number;
      else floats[row] = number / divisor;
    }
  }

  /** The enumerations that are indexed this way list their labels in the order of their codes. */
  private writeIndices(run: Run): void {
    const { ints, field } = this;
    const { firstRow, endRow } = run;
    const first = field.from ? run.bytes[run.start + field.from.at] : (field.wire.first ?? 0);
    if (this.encoding === 'constant') this.fill(first, firstRow, endRow);
    else if (this.isOuter) this.fill(first + run.outerEntry, firstRow, endRow);
    else {
      for (let row = firstRow, index = first + run.firstEntry; row < endRow; row++) ints[row] = index++;
      this.markValid(firstRow, endRow);
    }
  }

  /** A u64 is spelt once a session. */
  private writeUid({ view, firstRow, endRow }: Run, at: number): void {
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    if (low !== this.uid.low || high !== this.uid.high)
      this.uid = { low, high, text: `${view.getBigUint64(at, true)}` };
    (this.builder as TextBuilder).setText(firstRow, this.uid.text);
    this.fill(this.ints[firstRow], firstRow, endRow);
  }

  private writeText({ bytes, firstRow, endRow }: Run, first: number, stride: number): void {
    for (let row = firstRow, start = first; row < endRow; row++, start += stride) {
      let end = start;
      while (end < start + this.field.wire.bytes && bytes[end] !== 0) end++;
      if (end > start) (this.builder as TextBuilder).setBytes(row, bytes, start, end);
    }
  }
}
