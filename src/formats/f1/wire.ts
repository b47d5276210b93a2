/**
 * A `Wire` says how a value is encoded in a packet, and which type of column it becomes. All numbers are little-endian.
 */
import type { ColumnType } from '../../tables/column.ts';
import { type Codes, codes } from './codes/codes.ts';

/** `minutes` is a u16 of milliseconds, then a u8 of minutes. */
type NumberEncoding = 'u8' | 'i8' | 'u16' | 'i16' | 'u32' | 'f32' | 'f64' | 'minutes';

/** `index` is the row's place in its list. Neither it nor `constant` takes any bytes. */
export type Encoding = NumberEncoding | 'index' | 'constant' | 'utf8' | 'uid';

export interface Wire {
  readonly encoding: Encoding;
  readonly bytes: number;
  /** Where years differ, the column takes the widest of their types. */
  readonly type: ColumnType;
  readonly divisor?: number;
  /** The number that means "not available". */
  readonly none?: number;
  /** What each number becomes; -1 or no entry is null. */
  readonly lookup?: Int16Array;
  readonly codes?: Codes;
  /** The next field starts at the same byte. */
  readonly shared?: boolean;
  /** Takes no bytes, and reads those of this earlier field. An `index` counts from that field's value. */
  readonly from?: string;
  /** What an `index` counts from, or a `constant` is. */
  readonly first?: number;
  readonly required?: boolean;
}

// Unsigned numbers widen to the signed type that holds them.
export const u8: Wire = { encoding: 'u8', bytes: 1, type: 'int16' };
export const i8: Wire = { encoding: 'i8', bytes: 1, type: 'int8' };
export const u16: Wire = { encoding: 'u16', bytes: 2, type: 'int32' };
export const i16: Wire = { encoding: 'i16', bytes: 2, type: 'int16' };
export const u32: Wire = { encoding: 'u32', bytes: 4, type: 'int64' };
export const f32: Wire = { encoding: 'f32', bytes: 4, type: 'float32' };
export const f64: Wire = { encoding: 'f64', bytes: 8, type: 'float64' };
export const index: Wire = { encoding: 'index', bytes: 0, type: 'int16' };

/** UTF-8 that ends at its first NUL. */
export const utf8 = (bytes: number): Wire => ({ encoding: 'utf8', bytes, type: 'text' });

export const scaled = (wire: Wire, divisor: number, type: ColumnType = 'float64'): Wire => ({ ...wire, divisor, type });

export const nullAt = (none: number, wire: Wire): Wire => ({ ...wire, none });

export const shared = (wire: Wire): Wire => ({ ...wire, shared: true });

/** Gives two columns: the label, and the number as `<name>_code`. Plain text lists the labels from 0. */
export const coded = (labels: Codes | string, wire: Wire = u8): Wire => ({
  ...wire,
  codes: typeof labels === 'string' ? codes(labels) : labels,
});

/** A label that the packet's structure gives, not its bytes. */
export const constant = (labels: Codes, label: string): Wire => ({
  ...index,
  encoding: 'constant',
  codes: labels,
  first: labels.labels.indexOf(label),
});

const truth = (test: (byte: number) => number): Wire => ({
  ...u8,
  type: 'bool',
  lookup: Int16Array.from({ length: 256 }, (_, byte) => test(byte)),
});

/** 255 is the games' -1: unknown. */
export const flag = truth((byte) => (byte === 255 ? -1 : Number(byte !== 0)));

/** A setting where 0 is on. */
export const invertedFlag = truth((byte) => (byte === 255 ? -1 : Number(byte === 0)));

export const bit = (position: number): Wire => truth((byte) => (byte >> position) & 1);

/** A car's slot, or any other byte where 255 is none. */
export const optional = nullAt(255, u8);

// Lap and sector times are float64 seconds, which hold both the float32 seconds and the milliseconds of any year.
export const seconds: Wire = { ...f32, type: 'float64' };
export const millis16 = scaled(u16, 1000);
export const millis32 = scaled(u32, 1000);
export const minutesAndMillis: Wire = { encoding: 'minutes', bytes: 3, type: 'float64', divisor: 1000 };

/** For a time or a lap's number, which the game sends as 0 until it has been set. */
export const nullIfZero = (wire: Wire): Wire => nullAt(0, wire);
