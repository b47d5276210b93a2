/**
 * Parquet's metadata as raw Thrift structs, keyed by field id. The libraries' named forms drop `column_orders`,
 * without which readers do not trust statistics. A number is an i32 and a bigint an i64.
 */
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { serializeTCompactProtocol, ThriftStruct } from 'hyparquet-writer/src/thrift.js';
import { viewOf } from '../tables/strings.ts';

export interface Statistics {
  /** null_count */ field_3?: bigint;
  /** max_value */ field_5?: Uint8Array;
  /** min_value */ field_6?: Uint8Array;
}

export interface ColumnMetaData {
  /** type */ field_1: number;
  /** encodings */ field_2: number[];
  /** path_in_schema */ field_3: (string | Uint8Array)[];
  /** codec */ field_4: number;
  /** num_values */ field_5: bigint;
  /** total_uncompressed_size */ field_6: bigint;
  /** total_compressed_size */ field_7: bigint;
  /** data_page_offset */ field_9: bigint;
  /** dictionary_page_offset */ field_11?: bigint;
  /** statistics */ field_12?: Statistics;
}

export interface ColumnChunk {
  /** file_offset, which the format now fixes at 0 */ field_2: bigint;
  /** meta_data */ field_3: ColumnMetaData;
}

export interface RowGroupMetaData {
  /** columns */ field_1: ColumnChunk[];
  /** total_byte_size */ field_2: bigint;
  /** num_rows */ field_3: bigint;
  /** file_offset */ field_5?: bigint;
  /** total_compressed_size */ field_6?: bigint;
}

export interface SchemaElement {
  /** type, on leaves only */ field_1?: number;
  /** logicalType */ field_10?: { /** INTEGER */ field_10?: { field_1: number; field_2: boolean } | ThriftStruct };
}

export interface KeyValue {
  field_1: string | Uint8Array;
  field_2?: string | Uint8Array;
}

export interface FileMetaData {
  /** version */ field_1: number;
  /** schema */ field_2: SchemaElement[];
  /** num_rows */ field_3: bigint;
  /** row_groups */ field_4: RowGroupMetaData[];
  /** key_value_metadata */ field_5?: KeyValue[];
  /** created_by */ field_6?: string | Uint8Array;
  /** column_orders */ field_7?: object[];
}

export const ENCODING = { plain: 0, rle: 3, dictionary: 8 };

export function serialize(struct: object): Uint8Array {
  const writer = new ByteWriter(64);
  serializeTCompactProtocol(writer, { ...struct });
  return writer.getBytes();
}

export function parse<T>(bytes: Uint8Array): T {
  return deserializeTCompactProtocol({ view: viewOf(bytes), offset: 0 }) as T;
}

const COMPACT_TYPE = { true: 1, false: 2, byte: 3, struct: 12 };

export function serializeFile(file: FileMetaData): Uint8Array {
  const bytes = serialize(file);
  if (file.field_4.length === 0) {
    // The library takes a list's type from its elements, and parquet-wasm refuses an empty list that has none.
    const { field_1, field_2, field_3 } = file;
    bytes[serialize({ field_1, field_2, field_3 }).length] = COMPACT_TYPE.struct;
  }
  return bytes;
}

/** A parsed schema element, fit to be written again: an INTEGER's bit width is a byte, which parsing forgets. */
export function rewritable(element: SchemaElement): SchemaElement {
  const integer = element.field_10?.field_10;
  if (!integer || integer instanceof ThriftStruct) return element;
  const typed = new ThriftStruct([
    [1, COMPACT_TYPE.byte, integer.field_1],
    [2, integer.field_2 ? COMPACT_TYPE.true : COMPACT_TYPE.false, integer.field_2],
  ]);
  return { ...element, field_10: { field_10: typed } };
}
