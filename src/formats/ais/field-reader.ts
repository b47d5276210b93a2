import {
  BytesBuilder,
  type ColumnBuilder,
  DoubleBuilder,
  IntBuilder,
  TextBuilder,
} from '../../tables/column-builders.ts';
import type { Condition, Field, PositionLayout, Section } from './messages/fields.ts';
import type { Payload } from './payload.ts';

type Columns = Readonly<Record<string, ColumnBuilder | undefined>>;
type Reader = (payload: Payload, row: number) => void;

/** A numeric field, bound to its column. All have one shape, so that the loop over them stays monomorphic. */
class NumberField<B> {
  readonly column: B;
  readonly offset: number;
  readonly end: number;
  /** An arithmetic shift brings the field down from the top of a word, and the mask then removes a false sign. */
  readonly shift: number;
  readonly mask: number;
  readonly min: number;
  readonly max: number;
  readonly bias: number;
  readonly divisor: number;

  constructor(column: B, field: Field & { kind: 'number' }) {
    this.column = column;
    this.offset = field.offset;
    this.end = field.offset + field.width;
    this.shift = 32 - field.width;
    this.mask = field.signed ? -1 : (1 << field.width) - 1;
    this.min = field.min ?? -(1 << 30);
    this.max = field.max ?? (1 << 30) - 1;
    this.bias = field.bias ?? 0;
    this.divisor = field.divisor ?? 1;
  }
}

/** Reads one section of a layout into the columns of one table. It passes over fields that have no column there. */
export class SectionReader {
  private readonly when: Condition | undefined;
  private readonly ints: NumberField<IntBuilder>[] = [];
  private readonly doubles: NumberField<DoubleBuilder>[] = [];
  private readonly others: Reader[] = [];

  constructor({ fields, when }: Section, columns: Columns) {
    this.when = when;
    for (const [name, field] of Object.entries(fields)) {
      const column = columns[name];
      if (!field || !column) continue;
      if (field.kind !== 'number') this.others.push(reader(field, column, columns));
      else if (column instanceof DoubleBuilder) this.doubles.push(new NumberField(column, field));
      else this.ints.push(new NumberField(as(IntBuilder, column), field));
    }
  }

  read(payload: Payload, row: number): void {
    if (this.when !== undefined && !this.when(payload)) return;
    const { ints, doubles, others } = this;
    const { length } = payload;
    for (let i = 0; i < ints.length; i++) {
      const field = ints[i];
      const raw = (payload.word(field.offset) >> field.shift) & field.mask;
      if (field.end <= length && raw >= field.min && raw <= field.max) field.column.set(row, raw + field.bias);
    }
    for (let i = 0; i < doubles.length; i++) {
      const field = doubles[i];
      const raw = (payload.word(field.offset) >> field.shift) & field.mask;
      if (field.end <= length && raw >= field.min && raw <= field.max) {
        field.column.set(row, (raw + field.bias) / field.divisor);
      }
    }
    for (let i = 0; i < others.length; i++) others[i](payload, row);
  }
}

function as<B>(kind: new () => B, column: unknown): B {
  if (column instanceof kind) return column;
  throw new TypeError('A field does not fit its column');
}

function reader(field: Exclude<Field, { kind: 'number' }>, column: ColumnBuilder, columns: Columns): Reader {
  switch (field.kind) {
    case 'lookup': {
      const { offset, width, values } = field;
      const compute = (payload: Payload) =>
        offset + width <= payload.length ? values[payload.unsigned(offset, width)] : Number.NaN;
      return computedReader(compute, column);
    }
    case 'computed':
      return computedReader(field.compute, column, field.spell);
    case 'position':
      return positionReader(field.layout, as(DoubleBuilder, column), as(DoubleBuilder, columns[field.longitude]));
    case 'text': {
      const texts = as(TextBuilder, column);
      return (payload, row) => {
        let end = 0;
        for (const run of field.runs) end = payload.readText(run[0], run[1], end);
        const length = payload.trimText(end);
        if (length > 0) texts.setBytes(row, payload.scratch, 0, length);
      };
    }
    case 'bytes': {
      const data = as(BytesBuilder, column);
      return (payload, row) =>
        data.setBytes(row, payload.scratch, 0, payload.readBytes(field.offset, payload.length - field.trailer));
    }
  }
}

function computedReader(
  compute: (payload: Payload) => number,
  column: ColumnBuilder,
  spell?: (key: number) => string,
): Reader {
  if (column instanceof DoubleBuilder) return (payload, row) => column.setKnown(row, compute(payload));
  const ints = as(IntBuilder, column);
  return (payload, row) => {
    const value = compute(payload);
    if (Number.isNaN(value)) return;
    if (spell && ints instanceof TextBuilder) ints.setKey(row, value, spell);
    else ints.set(row, value);
  };
}

/** Every layout's least length takes in its position. */
function positionReader(layout: PositionLayout, latitudes: DoubleBuilder, longitudes: DoubleBuilder): Reader {
  const { latitude, longitude, width, perDegree } = layout;
  return (payload, row) => {
    const north = payload.word(latitude) >> (33 - width);
    const east = payload.word(longitude) >> (32 - width);
    if (Math.abs(north) > 90 * perDegree || Math.abs(east) > 180 * perDegree) return;
    latitudes.set(row, north / perDegree);
    longitudes.set(row, east / perDegree);
  };
}
