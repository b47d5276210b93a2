/** The parts of parquet.thrift that we write or read, under its names and numbers. */
import {
  binary,
  bool,
  enumeration,
  i8,
  i32,
  i64,
  list,
  optional,
  required,
  string,
  struct,
  type Value,
} from './thrift.ts';

export type Type = Value<typeof Type>;
const Type = enumeration([
  'BOOLEAN',
  'INT32',
  'INT64',
  'INT96',
  'FLOAT',
  'DOUBLE',
  'BYTE_ARRAY',
  'FIXED_LEN_BYTE_ARRAY',
]);

// biome-ignore format: a list of names
const ConvertedType = enumeration([
  'UTF8', 'MAP', 'MAP_KEY_VALUE', 'LIST', 'ENUM', 'DECIMAL', 'DATE', 'TIME_MILLIS', 'TIME_MICROS', 'TIMESTAMP_MILLIS',
  'TIMESTAMP_MICROS', 'UINT_8', 'UINT_16', 'UINT_32', 'UINT_64', 'INT_8', 'INT_16', 'INT_32', 'INT_64', 'JSON', 'BSON',
  'INTERVAL',
]);

export type Encoding = Value<typeof Encoding>;
// biome-ignore format: a list of names
const Encoding = enumeration([
  'PLAIN', 'GROUP_VAR_INT', 'PLAIN_DICTIONARY', 'RLE', 'BIT_PACKED', 'DELTA_BINARY_PACKED', 'DELTA_LENGTH_BYTE_ARRAY',
  'DELTA_BYTE_ARRAY', 'RLE_DICTIONARY', 'BYTE_STREAM_SPLIT', 'ALP',
]);

export type CompressionCodec = Value<typeof CompressionCodec>;
const CompressionCodec = enumeration(['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'LZO', 'BROTLI', 'LZ4', 'ZSTD', 'LZ4_RAW']);

const Empty = struct({});

const TimeUnit = struct({ MILLIS: optional(1, Empty), MICROS: optional(2, Empty), NANOS: optional(3, Empty) });
const TimeType = struct({ isAdjustedToUTC: required(1, bool), unit: required(2, TimeUnit) });
const EdgeInterpolationAlgorithm = enumeration(['SPHERICAL', 'VINCENTY', 'THOMAS', 'ANDOYER', 'KARNEY']);

export type LogicalType = Value<typeof LogicalType>;
const LogicalType = struct({
  STRING: optional(1, Empty),
  MAP: optional(2, Empty),
  LIST: optional(3, Empty),
  ENUM: optional(4, Empty),
  DECIMAL: optional(5, struct({ scale: required(1, i32), precision: required(2, i32) })),
  DATE: optional(6, Empty),
  TIME: optional(7, TimeType),
  TIMESTAMP: optional(8, TimeType),
  INTEGER: optional(10, struct({ bitWidth: required(1, i8), isSigned: required(2, bool) })),
  UNKNOWN: optional(11, Empty),
  JSON: optional(12, Empty),
  BSON: optional(13, Empty),
  UUID: optional(14, Empty),
  FLOAT16: optional(15, Empty),
  VARIANT: optional(16, struct({ specification_version: optional(1, i8) })),
  GEOMETRY: optional(17, struct({ crs: optional(1, string) })),
  GEOGRAPHY: optional(18, struct({ crs: optional(1, string), algorithm: optional(2, EdgeInterpolationAlgorithm) })),
});

export type SchemaElement = Value<typeof SchemaElement>;
const SchemaElement = struct({
  /** On leaves only. */
  type: optional(1, Type),
  type_length: optional(2, i32),
  repetition_type: optional(3, enumeration(['REQUIRED', 'OPTIONAL', 'REPEATED'])),
  name: required(4, string),
  num_children: optional(5, i32),
  converted_type: optional(6, ConvertedType),
  scale: optional(7, i32),
  precision: optional(8, i32),
  field_id: optional(9, i32),
  logicalType: optional(10, LogicalType),
});

const Statistics = struct({
  max: optional(1, binary),
  min: optional(2, binary),
  null_count: optional(3, i64),
  distinct_count: optional(4, i64),
  max_value: optional(5, binary),
  min_value: optional(6, binary),
  is_max_value_exact: optional(7, bool),
  is_min_value_exact: optional(8, bool),
});

export type PageHeader = Value<typeof PageHeader>;
export const PageHeader = struct({
  type: required(1, enumeration(['DATA_PAGE', 'INDEX_PAGE', 'DICTIONARY_PAGE', 'DATA_PAGE_V2'])),
  uncompressed_page_size: required(2, i32),
  compressed_page_size: required(3, i32),
  /** The CRC-32 of the page as it is stored, as a signed number. */
  crc: optional(4, i32),
  data_page_header: optional(
    5,
    struct({
      num_values: required(1, i32),
      encoding: required(2, Encoding),
      definition_level_encoding: required(3, Encoding),
      repetition_level_encoding: required(4, Encoding),
    }),
  ),
  dictionary_page_header: optional(7, struct({ num_values: required(1, i32), encoding: required(2, Encoding) })),
  data_page_header_v2: optional(
    8,
    struct({
      num_values: required(1, i32),
      num_nulls: optional(2, i32),
      num_rows: optional(3, i32),
      encoding: required(4, Encoding),
      definition_levels_byte_length: optional(5, i32),
      repetition_levels_byte_length: optional(6, i32),
      is_compressed: optional(7, bool),
    }),
  ),
});

/** Without the fields that point at indexes and filters elsewhere in a file, which would not survive a move. */
export type ColumnMetaData = Value<typeof ColumnMetaData>;
const ColumnMetaData = struct({
  type: required(1, Type),
  encodings: required(2, list(Encoding)),
  path_in_schema: required(3, list(string)),
  codec: required(4, CompressionCodec),
  num_values: required(5, i64),
  total_uncompressed_size: required(6, i64),
  total_compressed_size: required(7, i64),
  data_page_offset: required(9, i64),
  dictionary_page_offset: optional(11, i64),
  statistics: optional(12, Statistics),
});

const ColumnChunk = struct({
  /** The format now fixes it at 0. */
  file_offset: required(2, i64),
  meta_data: required(3, ColumnMetaData),
});

/** `RowGroup` in parquet.thrift. */
export type RowGroupMetaData = Value<typeof RowGroupMetaData>;
export const RowGroupMetaData = struct({
  columns: required(1, list(ColumnChunk)),
  total_byte_size: required(2, i64),
  num_rows: required(3, i64),
  file_offset: optional(5, i64),
  total_compressed_size: optional(6, i64),
});

export type FileMetaData = Value<typeof FileMetaData>;
export const FileMetaData = struct({
  version: required(1, i32),
  schema: required(2, list(SchemaElement)),
  num_rows: required(3, i64),
  row_groups: required(4, list(RowGroupMetaData)),
  key_value_metadata: optional(5, list(struct({ key: required(1, string), value: optional(2, string) }))),
  created_by: optional(6, string),
  /** Without these, readers do not trust statistics. */
  column_orders: optional(7, list(struct({ TYPE_ORDER: optional(1, Empty) }))),
});
