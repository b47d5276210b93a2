/** The building blocks of message layouts. Offsets and widths are in bits, as in the standard. */
import type { ColumnSpecs, Table } from '../../../tables/table.ts';
import type { Payload } from '../payload.ts';

export interface Scaling {
  /** The range of valid raw values. Any other value, such as the code for "not available", becomes null. */
  readonly min?: number;
  readonly max?: number;
  /** The value is `(raw + bias) / divisor`. Dividing gives the double nearest to the decimal; multiplying does not. */
  readonly bias?: number;
  readonly divisor?: number;
}

export interface NumberField extends Scaling {
  readonly kind: 'number';
  readonly offset: number;
  readonly width: number;
  readonly signed: boolean;
  /** For an integer: the offset of a field of the same width, which is added to it. */
  readonly plus?: number;
  /** This field is null wherever the other field is null. */
  readonly onlyIf?: NumberField;
}

/** A field that is not wholly inside the message is null; text keeps its whole characters. */
export type Field =
  | NumberField
  /** `values` has the value of each raw code, NaN for null. */
  | { readonly kind: 'lookup'; readonly offset: number; readonly width: number; readonly values: Float64Array }
  /** A latitude and a longitude, declared under the latitude's column. If either is out of range, both are null. */
  | { readonly kind: 'position'; readonly layout: PositionLayout; readonly longitude: string }
  /** One text, from one or two runs of characters. */
  | { readonly kind: 'text'; readonly runs: readonly [Run, Run?] }
  /** The bits from `offset` to `trailer` bits before the end. */
  | { readonly kind: 'bytes'; readonly offset: number; readonly trailer: number }
  /** Computed from the payload, with NaN for null. For a text column, `spell` turns the number into its text. */
  | {
      readonly kind: 'computed';
      readonly compute: (payload: Payload) => number;
      readonly spell?: (key: number) => string;
    };

type Run = readonly [offset: number, characters: number];

export interface PositionLayout {
  readonly longitude: number;
  readonly latitude: number;
  /** The width of the longitude. The latitude has one bit less. */
  readonly width: number;
  readonly perDegree: number;
}

export const unsigned = (offset: number, width: number, scaling?: Scaling): NumberField => ({
  kind: 'number',
  offset,
  width,
  signed: false,
  ...scaling,
});

export const signed = (offset: number, width: number, scaling?: Scaling): NumberField => ({
  kind: 'number',
  offset,
  width,
  signed: true,
  ...scaling,
});

export const flag = (offset: number): Field => unsigned(offset, 1);

/** A number in which 0 means "not available". */
export const nonZero = (offset: number, width: number, scaling?: Scaling): NumberField =>
  unsigned(offset, width, { min: 1, ...scaling });

/** An enumeration whose `labels` are those of the codes from `first` on. */
export const coded = (offset: number, width: number, labels: readonly string[], first = 0): Field =>
  unsigned(offset, width, { min: first, max: first + labels.length - 1, bias: -first });

export function lookup(offset: number, width: number, value: (code: number) => number): Field {
  return { kind: 'lookup', offset, width, values: new Float64Array(2 ** width).map((_, code) => value(code)) };
}

export const text = (offset: number, characters: number): Field => ({ kind: 'text', runs: [[offset, characters]] });

export const computed = (compute: (payload: Payload) => number): Field => ({ kind: 'computed', compute });

export const position = (layout: PositionLayout, longitude = 'longitude'): Field => ({
  kind: 'position',
  layout,
  longitude,
});

/** The latitude and the longitude, as numbers. */
export function positionFields({ latitude, longitude, width, perDegree }: PositionLayout): [NumberField, NumberField] {
  const degrees = (offset: number, bits: number, most: number) =>
    signed(offset, bits, { min: -most * perDegree, max: most * perDegree, divisor: perDegree });
  const [north, east] = [degrees(latitude, width - 1, 90), degrees(longitude, width, 180)];
  return [
    { ...north, onlyIf: east },
    { ...east, onlyIf: north },
  ];
}

/** Longitude then latitude, in ten-thousandths of a minute. */
export const finePosition = (offset: number): Field =>
  position({ longitude: offset, latitude: offset + 28, width: 28, perDegree: 600_000 });

/** Longitude then latitude, in tenths of a minute. */
export const coarsePosition = (offset: number, longitude?: string): Field =>
  position({ longitude: offset, latitude: offset + 18, width: 18, perDegree: 600 }, longitude);

export type Condition = (payload: Payload) => boolean;

/** Fields by column, which are read only if `when` holds. */
export interface Section<C = ColumnSpecs> {
  readonly fields: { readonly [K in keyof C]?: Field };
  readonly when?: Condition;
}

/** One row that a message gives. */
export interface RowLayout {
  readonly table: Table;
  readonly sections: readonly Section[];
  readonly when?: Condition;
}

export interface MessageLayout {
  /** A shorter message is rejected. A list gives one length for each defined value of the two bits after the header. */
  readonly minBits: number | readonly number[];
  /** A longer message is rejected too. */
  readonly maxBits?: number;
  readonly rows: readonly RowLayout[];
  readonly applications?: Applications;
}

/** The row that an application gives for a message of this length. */
export interface ApplicationRow extends RowLayout {
  readonly minBits: number;
  readonly maxBits: number;
}

/**
 * The applications that a binary message may match. It gets an extra row from the first with its id and a fitting
 * length.
 */
export interface Applications {
  /** Where the id is: 10 bits of DAC, then 6 of FID. */
  readonly idOffset: number;
  readonly rowsById: ReadonlyMap<number, readonly ApplicationRow[]>;
}

/** Every row that a message with this layout may give. */
export const possibleRows = ({ rows, applications }: MessageLayout): RowLayout[] => [
  ...rows,
  ...new Set([...(applications?.rowsById.values() ?? [])].flat()),
];

/** Declares a row of `table`: the fields that are always present, then any sections that depend on a condition. */
export function row<C extends ColumnSpecs>(
  table: Table<C>,
  fields: Section<C>['fields'],
  ...more: Section<C>[]
): RowLayout {
  return { table, sections: [{ fields }, ...more] };
}

/** A condition that is true if the field at `offset` is wholly present and not 0. */
export const isSet =
  (offset: number, width: number): Condition =>
  (payload) =>
    offset + width <= payload.length && payload.unsigned(offset, width) !== 0;

export const not =
  (condition: Condition): Condition =>
  (payload) =>
    !condition(payload);

export const mmsiOf = (payload: Payload): number => payload.unsigned(8, 30);
