import { crc32 } from 'node:zlib';
import type { Batch } from '../tables/batch.ts';
import type { TableSchema } from '../tables/table.ts';
import type { Compression, WriterName } from './choices.ts';
import { type ColumnMetaData, type RowGroupMetaData, serialize } from './thrift.ts';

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

/** What both encoders are. The batch has at least one row. The group's bytes are valid until the next call. */
export type Encoder = (schema: TableSchema, batch: Batch) => RowGroup;

export function rowGroup(
  rows: number,
  bytes: Uint8Array,
  columns: readonly ColumnMetaData[],
  crc = crc32(bytes),
): RowGroup {
  const meta: RowGroupMetaData = {
    field_1: columns.map((column) => ({ field_2: 0n, field_3: column })),
    field_2: columns.reduce((sum, column) => sum + column.field_6, 0n),
    field_3: BigInt(rows),
    field_5: 0n,
    field_6: BigInt(bytes.length),
  };
  return { rows, bytes, crc32: crc, meta: serialize(meta) };
}

/** A column chunk's metadata once its bytes have moved, less the parts that point at indexes elsewhere. */
export function shiftChunk(column: ColumnMetaData, by: bigint): ColumnMetaData {
  const { field_1, field_2, field_3, field_4, field_5, field_6, field_7, field_9, field_11, field_12 } = column;
  const offsets = { field_9: field_9 + by, field_11: field_11 === undefined ? undefined : field_11 + by };
  return { field_1, field_2, field_3, field_4, field_5, field_6, field_7, ...offsets, field_12 };
}

/** Loads an encoder, with only the codec and libraries that it needs. */
export async function loadEncoder(writer: WriterName, compression: Compression): Promise<Encoder> {
  if (writer === 'parquet-wasm') return (await import('./wasm-encoder.ts')).wasmEncoder(compression);
  return (await import('./direct/encoder.ts')).directEncoder(compression);
}
