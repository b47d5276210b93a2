/**
 * Reads a numeric field of many messages in one loop, which costs a third of reading many fields of one message.
 * A cell is written even if it is null, so that no loop has a branch to mispredict.
 */
import type { DoubleBuilder, IntBuilder } from '../../tables/column-builders.ts';
import type { Field, PositionLayout } from './messages/fields.ts';
import { wordAt } from './payload.ts';

/** The messages that wait for a section's numbers. */
export class Queue {
  count = 0;
  /** Three numbers a message: where its bits start in `view`, how many there are, and its row. */
  readonly entries: Int32Array;
  readonly view: DataView;

  constructor(view: DataView, capacity: number) {
    this.view = view;
    this.entries = new Int32Array(3 * capacity);
  }
}

/** A field's numbers, in one shape for all fields. */
export class Bits {
  readonly offset: number;
  readonly end: number;
  /** An arithmetic shift brings the field down from the top of a word, and the mask then removes a false sign. */
  readonly shift: number;
  readonly mask: number;
  readonly min: number;
  readonly max: number;
  readonly bias: number;
  readonly divisor: number;

  constructor(field: Omit<Field & { kind: 'number' }, 'kind'>) {
    this.offset = field.offset;
    this.end = field.offset + field.width;
    this.shift = 32 - field.width;
    this.mask = field.signed ? -1 : (1 << field.width) - 1;
    this.min = field.min ?? (field.signed ? -(1 << 30) : 0);
    this.max = field.max ?? (1 << 30) - 1;
    this.bias = field.bias ?? 0;
    this.divisor = field.divisor ?? 1;
  }
}

/** 1 if `raw` is in range and `spare` is not negative, else 0. */
const fits = (raw: number, min: number, max: number, spare: number): number =>
  ~((raw - min) | 0 | ((max - raw) | 0) | spare) >>> 31;

export function readInts({ view, entries, count }: Queue, bits: Bits, { values, valid }: IntBuilder): void {
  const { offset, end, shift, mask, min, max, bias } = bits;
  for (let i = 0; i < 3 * count; i += 3) {
    const raw = (wordAt(view, entries[i], offset) >> shift) & mask;
    const row = entries[i + 2];
    values[row] = raw + bias;
    valid[row] = fits(raw, min, max, (entries[i + 1] - end) | 0);
  }
}

export function readDoubles({ view, entries, count }: Queue, bits: Bits, { values, valid }: DoubleBuilder): void {
  const { offset, end, shift, mask, min, max, bias, divisor } = bits;
  for (let i = 0; i < 3 * count; i += 3) {
    const raw = (wordAt(view, entries[i], offset) >> shift) & mask;
    const row = entries[i + 2];
    values[row] = (raw + bias) / divisor;
    valid[row] = fits(raw, min, max, (entries[i + 1] - end) | 0);
  }
}

/** `table` has the value of each code, NaN for null. */
export function readLookup(queue: Queue, bits: Bits, table: Float64Array, column: IntBuilder | DoubleBuilder): void {
  const { view, entries, count } = queue;
  const { offset, end, shift } = bits;
  const { values, valid } = column;
  for (let i = 0; i < 3 * count; i += 3) {
    const value = table[wordAt(view, entries[i], offset) >>> shift];
    const row = entries[i + 2];
    values[row] = value;
    valid[row] = Number(!Number.isNaN(value)) & (~(entries[i + 1] - end) >>> 31);
  }
}

/** Every layout's least length takes in its position. */
export function readPositions(queue: Queue, layout: PositionLayout, north: DoubleBuilder, east: DoubleBuilder): void {
  const { view, entries, count } = queue;
  const { latitude, longitude, width, perDegree } = layout;
  const { values: latitudes, valid: hasLatitude } = north;
  const { values: longitudes, valid: hasLongitude } = east;
  const [pole, antimeridian] = [90 * perDegree, 180 * perDegree];
  for (let i = 0; i < 3 * count; i += 3) {
    const y = wordAt(view, entries[i], latitude) >> (33 - width);
    const x = wordAt(view, entries[i], longitude) >> (32 - width);
    const row = entries[i + 2];
    latitudes[row] = y / perDegree;
    longitudes[row] = x / perDegree;
    hasLatitude[row] = hasLongitude[row] = fits(y, -pole, pole, 0) & fits(x, -antimeridian, antimeridian, 0);
  }
}
