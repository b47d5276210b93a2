/**
 * The column types. `enum` is a closed set of labels and `label` an open one; both are Arrow dictionaries.
 * `text` and `record` are both strings: `text` repeats and is stored once a value, `record` does not.
 */
export type ColumnType =
  | 'bool'
  | 'int8'
  | 'int16'
  | 'int32'
  | 'int64'
  | 'float32'
  | 'float64'
  | 'timestamp'
  | 'enum'
  | 'label'
  | 'text'
  | 'record'
  | 'binary';

export interface ColumnTraits {
  readonly unit?: string;
  /** Never null. */
  readonly required?: boolean;
  /** The option that decides whether the column is written. */
  readonly option?: 'raw' | 'geometry' | 'h3' | 'estimate-times';
  /** The column describes how a message was received, not what it says, so duplicates of a message may differ in it. */
  readonly reception?: boolean;
  /** The table's first release did not have it, so a file may lack it. */
  readonly addedLater?: boolean;
}

export interface ColumnSpec<T extends ColumnType = ColumnType> extends ColumnTraits {
  readonly type: T;
  readonly meaning: string;
  /** An `enum`'s labels. A value is an index into this list. */
  readonly labels?: readonly string[];
}

/** A column with its name. */
export interface Column extends ColumnSpec {
  readonly name: string;
}

function declare<T extends ColumnType>(type: T) {
  return (meaning: string, traits?: ColumnTraits): ColumnSpec<T> => ({ type, meaning, ...traits });
}

export const bool = declare('bool');
export const int8 = declare('int8');
export const int16 = declare('int16');
export const int32 = declare('int32');
/** Held in a double while decoding, so exact up to 2^53. */
export const int64 = declare('int64');
export const float32 = declare('float32');
export const float64 = declare('float64');
/** Microseconds since 1970, UTC. */
export const timestamp = declare('timestamp');
export const label = declare('label');
export const text = declare('text');
export const record = declare('record');
export const binary = declare('binary');

export function enumeration(meaning: string, labels: readonly string[], traits?: ColumnTraits): ColumnSpec<'enum'> {
  return { type: 'enum', meaning, labels, ...traits };
}

/** The bits of a dictionary's signed index. */
export function indexBits({ labels }: ColumnSpec): 8 | 16 | 32 {
  if (!labels) return 32;
  return labels.length < 2 ** 7 ? 8 : labels.length < 2 ** 15 ? 16 : 32;
}
