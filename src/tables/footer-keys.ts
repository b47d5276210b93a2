import type { Column, ColumnType } from './column.ts';
import type { TableSchema } from './table.ts';

/** The version of the Parquet files. The log has its own. A reader must open every version up to its own. */
export const FORMAT_VERSION = 1;

export const VERSION_KEY = 'wakeline.format_version';
export const TABLE_KEY = 'wakeline.table';
/** The zone in which times that named none were read. */
export const TIMEZONE_KEY = 'wakeline.timezone';
/** A JSON list of the table's columns that are only in the file's path. */
export const PARTITION_KEY = 'wakeline.partition_columns';
/**
 * What a folder name has in place of null for such a column. It is a number, so that every reader still infers a
 * numeric type for the column.
 */
export const NO_KIND = -1;
/** The field metadata that holds an enumeration's full label list, as JSON. Parquet itself keeps only used labels. */
export const LABELS_KEY = 'wakeline.labels';

/** GeoParquet 1.1. With no `crs`, coordinates are longitude and latitude on WGS 84. */
const GEO = JSON.stringify({
  version: '1.1.0',
  primary_column: 'geometry',
  columns: { geometry: { encoding: 'WKB', geometry_types: ['Point'] } },
});

/** pandas turns integers and flags with nulls into floats and objects, unless the file names these dtypes. */
const PANDAS_TYPES: Partial<Record<ColumnType, string>> = {
  bool: 'boolean',
  int8: 'Int8',
  int16: 'Int16',
  int32: 'Int32',
  int64: 'Int64',
};

function pandasColumn({ name, type, required }: Column) {
  const dtype = PANDAS_TYPES[type];
  return dtype && !required ? [{ name, field_name: name, pandas_type: type, numpy_type: dtype, metadata: null }] : [];
}

/**
 * The keys of a table's files. They go in both the Parquet footer and the Arrow schema, because pyarrow
 * ignores the footer's once there is an Arrow schema, and other readers see only the footer's.
 */
export function footerKeys(schema: TableSchema): Record<string, string> {
  return {
    [VERSION_KEY]: String(FORMAT_VERSION),
    [TABLE_KEY]: schema.name,
    pandas: JSON.stringify({ index_columns: [], column_indexes: [], columns: schema.columns.flatMap(pandasColumn) }),
    ...(schema.columns.some(({ option }) => option === 'geometry') && { geo: GEO }),
  };
}

/** The metadata of a column's Arrow field. */
export function fieldKeys({ unit, labels }: Column): Map<string, string> {
  const keys = new Map<string, string>();
  if (unit) keys.set('unit', unit);
  if (labels) keys.set(LABELS_KEY, JSON.stringify(labels));
  return keys;
}
