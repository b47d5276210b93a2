import { crc32 } from 'node:zlib';
import type { Batch } from '../tables/batch.ts';
import type { TableSchema } from '../tables/table.ts';
import { type ColumnMetaData, RowGroupMetaData } from './metadata.ts';
import type { OutputBuffer } from './output-buffer.ts';
import { serialize } from './thrift.ts';

/** An encoded row group. It does not know its place in a file, so any thread can make it. */
export interface RowGroup {
  readonly rows: number;
  readonly bytes: Uint8Array;
  readonly crc32: number;
  /** Its Thrift metadata, with offsets from the start of `bytes`. */
  readonly meta: Uint8Array;
}

/** A row group's metadata, and where in a file its bytes start. */
export interface PlacedRowGroup {
  readonly offset: number;
  readonly meta: Uint8Array;
}

/** Encodes a batch of at least one row as a row group. The result's bytes may be a view of `out`. */
export type Encoder = (schema: TableSchema, batch: Batch, out?: OutputBuffer) => RowGroup;

export function rowGroup(
  rows: number,
  bytes: Uint8Array,
  columns: readonly ColumnMetaData[],
  crc = crc32(bytes),
): RowGroup {
  const meta = serialize(RowGroupMetaData, {
    columns: columns.map((meta_data) => ({ file_offset: 0, meta_data })),
    total_byte_size: columns.reduce((sum, column) => sum + column.total_uncompressed_size, 0),
    num_rows: rows,
    file_offset: 0,
    total_compressed_size: bytes.length,
  });
  return { rows, bytes, crc32: crc, meta };
}

/** A column chunk's metadata once its bytes have moved. */
export function shiftChunk(column: ColumnMetaData, by: number): ColumnMetaData {
  const { data_page_offset: data, dictionary_page_offset: dictionary } = column;
  return {
    ...column,
    data_page_offset: data + by,
    dictionary_page_offset: dictionary === undefined ? undefined : dictionary + by,
  };
}
