/**
 * Copies one field into its column, for several packets at once. The encoding and the kind of array are then chosen
 * once for hundreds of rows. The loops look alike on purpose: V8 keeps each fast only if it sees one kind of array.
 */
import {
  type ColumnBuilder,
  DoubleBuilder,
  FloatBuilder,
  IntBuilder,
  type TextBuilder,
} from '../../tables/column-builders.ts';
import { utf8, viewOf } from '../../tables/strings.ts';
import type { PlacedField } from './layout.ts';
import type { FieldOffset, Runs } from './runs.ts';
import type { Encoding } from './wire.ts';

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

/** Fills the rows of the runs from `first` up to `end`, which are already marked as not null. */
type Method = (runs: Runs, first: number, end: number) => void;

export class ColumnWriter {
  private readonly field: PlacedField;
  private readonly address: FieldOffset;
  private readonly isOuter: boolean;
  private readonly builder: ColumnBuilder;
  private readonly encoding: Encoding;
  private readonly divisor: number;
  /** The number that means null. NaN, which equals nothing, if the field has none. */
  private readonly none: number;
  /** For each number, what the column holds, or -1 for null. */
  private readonly lookup: Int16Array;
  /** For a field of an event: the event's four-letter code, as an i32. */
  private readonly letters: number;
  private readonly method: Method;
  private uid = { low: 0, high: 0, text: '0' };

  /** `isOuter` says that the field belongs to the outer array. */
  constructor(field: PlacedField, address: FieldOffset, isOuter: boolean, builder: ColumnBuilder, lookup?: Int16Array) {
    const { wire, when } = field;
    this.field = field;
    this.address = address;
    this.isOuter = isOuter;
    this.builder = builder;
    this.encoding = wire.encoding;
    this.divisor = wire.divisor ?? 1;
    this.none = wire.none ?? Number.NaN;
    this.lookup = lookup ?? new Int16Array(0);
    this.letters = when ? viewOf(utf8(when.letters)).getInt32(0, true) : 0;
    this.method = this.choose();
  }

  write(runs: Runs): void {
    const { when } = this.field;
    if (when === undefined) {
      this.fill(runs, 0, runs.count);
      return;
    }
    for (let run = 0; run < runs.count; run++) {
      if (runs.view.getInt32(runs.starts[run] + when.at, true) === this.letters) this.fill(runs, run, run + 1);
    }
  }

  private fill(runs: Runs, first: number, end: number): void {
    this.builder.valid.fill(1, runs.rows[first], runs.rows[end]);
    this.method(runs, first, end);
  }

  private choose(): Method {
    const { encoding, builder } = this;
    if (encoding === 'utf8') return this.texts;
    if (encoding === 'uid') return this.uids;
    if (this.field.wire.bytes === 0) return this.indices;
    if (this.lookup.length > 0) return this.lookups;
    // Integers outside the array, in the header or after the cars, seldom change. The header's clocks change in every
    // packet.
    if (this.address.stride === 0 && builder instanceof IntBuilder) return this.repeats;
    if (builder instanceof DoubleBuilder) return this.doubles;
    const isPlain = this.divisor === 1 && Number.isNaN(this.none);
    if (builder instanceof FloatBuilder) return isPlain && encoding === 'f32' ? this.plainFloats : this.numbers;
    return isPlain && (encoding === 'u8' || encoding === 'u16') ? this.plainInts : this.numbers;
  }

  private plainFloats(runs: Runs, first: number, end: number): void {
    const { view, rows } = runs;
    const { address } = this;
    const { stride } = address;
    const { values } = this.builder;
    for (let run = first; run < end; run++) {
      for (let row = rows[run], stop = rows[run + 1], at = address.in(runs, run); row < stop; row++, at += stride) {
        values[row] = view.getFloat32(at, true);
      }
    }
  }

  private plainInts(runs: Runs, first: number, end: number): void {
    const { view, rows } = runs;
    const { address } = this;
    const { stride } = address;
    const { values } = this.builder;
    const isWide = this.encoding === 'u16';
    for (let run = first; run < end; run++) {
      for (let row = rows[run], stop = rows[run + 1], at = address.in(runs, run); row < stop; row++, at += stride) {
        values[row] = isWide ? view.getUint16(at, true) : view.getUint8(at);
      }
    }
  }

  /** A negative code reads as a byte above 127, for which no signed field has a label. */
  private lookups(runs: Runs, first: number, end: number): void {
    const { view, rows } = runs;
    const { address, lookup } = this;
    const { stride } = address;
    const { values, valid } = this.builder;
    const isWide = this.encoding === 'u16';
    for (let run = first; run < end; run++) {
      for (let row = rows[run], stop = rows[run + 1], at = address.in(runs, run); row < stop; row++, at += stride) {
        const code = isWide ? view.getUint16(at, true) : view.getUint8(at);
        const value = code < lookup.length ? lookup[code] : -1;
        if (value < 0) valid[row] = 0;
        else values[row] = value;
      }
    }
  }

  private doubles(runs: Runs, first: number, end: number): void {
    const { view, rows } = runs;
    const { address, encoding, divisor, none } = this;
    const { stride } = address;
    const { values, valid } = this.builder;
    for (let run = first; run < end; run++) {
      for (let row = rows[run], stop = rows[run + 1], at = address.in(runs, run); row < stop; row++, at += stride) {
        const number = readNumber(encoding, view, at);
        if (number === none) valid[row] = 0;
        else values[row] = number / divisor;
      }
    }
  }

  /** Any other number, into any storage. */
  private numbers(runs: Runs, first: number, end: number): void {
    const { view, rows } = runs;
    const { address, encoding, divisor, none } = this;
    const { values, valid } = this.builder;
    for (let run = first; run < end; run++) {
      for (let row = rows[run], at = address.in(runs, run); row < rows[run + 1]; row++, at += address.stride) {
        const number = readNumber(encoding, view, at);
        if (number === none) valid[row] = 0;
        else values[row] = divisor === 1 ? number : number / divisor;
      }
    }
  }

  /** For an integer outside the array. It fills all the rows that have the same value with one call. */
  private repeats(runs: Runs, first: number, end: number): void {
    const { view, rows } = runs;
    const { address, encoding } = this;
    const { values, valid } = this.builder;
    for (let run = first, next = first + 1; run < end; run = next++) {
      const number = readNumber(encoding, view, address.in(runs, run));
      while (next < end && readNumber(encoding, view, address.in(runs, next)) === number) next++;
      if (number === this.none) valid.fill(0, rows[run], rows[next]);
      else values.fill(number, rows[run], rows[next]);
    }
  }

  /** The enumerations that are filled this way list their labels in the order of their codes. */
  private indices(runs: Runs, first: number, end: number): void {
    const { rows } = runs;
    const { from, wire } = this.field;
    const { values } = this.builder;
    const step = this.encoding === 'constant' || this.isOuter ? 0 : 1;
    const entries = this.isOuter ? runs.outerEntries : runs.firstEntries;
    for (let run = first; run < end; run++) {
      let index = from ? runs.bytes[runs.starts[run] + from.at] : (wire.first ?? 0);
      if (this.encoding === 'index') index += entries[run];
      for (let row = rows[run], stop = rows[run + 1]; row < stop; row++, index += step) values[row] = index;
    }
  }

  /** For the session's u64 id, which is converted to text only when it changes. */
  private uids(runs: Runs, first: number, end: number): void {
    const { view, rows } = runs;
    const builder = this.builder as TextBuilder;
    for (let run = first; run < end; run++) {
      const at = this.address.in(runs, run);
      const low = view.getInt32(at, true);
      const high = view.getInt32(at + 4, true);
      if (low !== this.uid.low || high !== this.uid.high)
        this.uid = { low, high, text: `${view.getBigUint64(at, true)}` };
      else if (run > first) continue;
      builder.setText(rows[run], this.uid.text);
      builder.values.fill(builder.values[rows[run]], rows[run], rows[end]);
    }
  }

  private texts(runs: Runs, first: number, end: number): void {
    const { bytes, rows } = runs;
    const { address } = this;
    const builder = this.builder as TextBuilder;
    for (let run = first; run < end; run++) {
      for (let row = rows[run], at = address.in(runs, run); row < rows[run + 1]; row++, at += address.stride) {
        let stop = at;
        while (stop < at + this.field.wire.bytes && bytes[stop] !== 0) stop++;
        if (stop > at) builder.setBytes(row, bytes, at, stop);
        else builder.valid[row] = 0;
      }
    }
  }
}
