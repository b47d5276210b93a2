/** A column as the rules see it, whether it comes from a Parquet footer or an Arrow schema. */
import type { CompressionCodec, Encoding, ParquetType } from 'hyparquet';

export type Kind =
  | 'bool'
  | 'int'
  | 'uint'
  | 'float'
  | 'decimal'
  | 'string'
  | 'json'
  | 'binary'
  | 'fixed'
  | 'uuid'
  | 'date'
  | 'time'
  | 'timestamp'
  | 'int96'
  | 'interval'
  | 'null'
  | 'geometry'
  | 'variant'
  | 'struct'
  | 'list'
  | 'map'
  | 'union'
  | 'unknown';

export interface Type {
  readonly kind: Kind;
  /** The type's name for messages, written as in `schemas/`. */
  readonly typeName: string;
  readonly bits?: number;
  readonly unit?: string;
  /** A timestamp that is not adjusted to UTC. */
  readonly local?: boolean;
  readonly precision?: number;
  readonly scale?: number;
  /** It has a `converted_type`, the older of Parquet's two type annotations and the only one that Spark 3.1 reads. */
  readonly converted?: boolean;
  /** Its annotation does not fit its physical type or its members. */
  readonly malformed?: boolean;
  /** The Arrow type of a column that Parquet stores as bare integers. */
  readonly arrowTypeName?: string;
  /** The name of its Arrow extension type. */
  readonly extension?: string;
}

/** How a leaf's values are stored, over all row groups. */
export interface Storage {
  /** Absent if there are no values. */
  readonly physical: ParquetType | undefined;
  readonly codecs: ReadonlySet<CompressionCodec>;
  /** Those of the values, not of the levels. */
  readonly encodings: ReadonlySet<Encoding>;
  /** The least value that the statistics give, for a date or a timestamp. */
  readonly least: number | undefined;
  /** The largest absolute value in the statistics of a 64-bit column. */
  readonly maxMagnitude: number;
  /** Every row group with values has a minimum. */
  readonly bounded: boolean;
  readonly hasNulls: boolean;
}

export interface Column extends Type {
  /** A list's member is `element`, and a map's are `key` and `value`. */
  readonly name: string;
  readonly children: readonly Column[];
  readonly storage?: Storage;
}

/** A column with its path in the schema. */
export interface ColumnAtPath extends Column {
  readonly path: string;
  /** From the top down. */
  readonly parents: readonly Column[];
  /** The name of an earlier column of the same struct, if the two are equal when case is ignored. */
  readonly sameNameAs: string | undefined;
}

/** The columns of a schema, or the members of `parent`. */
export function withPaths(columns: readonly Column[], parent?: ColumnAtPath): ColumnAtPath[] {
  const parents = parent ? [...parent.parents, parent] : [];
  const names = new Map<string, string>();
  return columns.map((column) => {
    const sameNameAs = names.get(column.name.toLowerCase());
    names.set(column.name.toLowerCase(), column.name);
    return { ...column, path: parent ? `${parent.path}.${column.name}` : column.name, parents, sameNameAs };
  });
}

/** Every column of a schema, each before its members. */
export const walk = (columns: readonly Column[], parent?: ColumnAtPath): ColumnAtPath[] =>
  withPaths(columns, parent).flatMap((column) => [column, ...walk(column.children, column)]);
