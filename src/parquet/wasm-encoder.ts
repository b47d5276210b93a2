/**
 * Encodes any Arrow table through parquet-wasm. Its streaming writer swallows errors, so each row group is written as a
 * file of its own, and its pages are then cut out of that.
 */
import { type Schema, Table, tableToIPC } from 'apache-arrow';
import { toArrow } from '../tables/arrow.ts';
import { viewOf } from '../tables/strings.ts';
import type { Compression } from './choices.ts';
import { ARROW_SCHEMA_KEY, type FileSchema } from './footer.ts';
import { writableAsIpc } from './ipc-slices.ts';
import { MAGIC } from './magic.ts';
import { FileMetaData } from './metadata.ts';
import { type Encoder, type RowGroup, rowGroup, shiftChunk } from './row-group.ts';
import { parse } from './thrift.ts';
import { withWasm } from './wasm.ts';

const CODECS = { snappy: 'SNAPPY', zstd: 'ZSTD', gzip: 'GZIP', none: 'UNCOMPRESSED' } as const;

/** A whole Parquet file of at most one row group, with its parsed footer. */
function writeWithWasm(table: Table, compression: Compression): { bytes: Uint8Array; footer: FileMetaData } {
  const ipc = tableToIPC(writableAsIpc(table), 'stream');
  const bytes = withWasm('parquet-wasm cannot write these columns, or so many rows at once', (wasm) => {
    // Each call here consumes the wasm object that it is given, so there is nothing left to free.
    const properties = new wasm.WriterPropertiesBuilder()
      .setWriterVersion(wasm.WriterVersion.V1)
      .setCompression(wasm.Compression[CODECS[compression]])
      .setStatisticsEnabled(wasm.EnabledStatistics.Chunk)
      .setMaxRowGroupSize(Math.max(1, table.numRows))
      .build();
    return wasm.writeParquet(wasm.Table.fromIPCStream(ipc), properties);
  });
  const end = bytes.length - MAGIC.length - 4;
  return { bytes, footer: parse(FileMetaData, bytes.subarray(end - viewOf(bytes).getUint32(end, true), end)) };
}

/**
 * The Parquet schema that parquet-wasm gives an Arrow schema, found by writing an empty file. The Arrow schema's
 * metadata is copied to the footer keys.
 */
export function generalSchema(schema: Schema): FileSchema {
  const { footer } = writeWithWasm(new Table(schema), 'none');
  const keys = new Map(schema.metadata);
  keys.delete(ARROW_SCHEMA_KEY);
  for (const { key, value = '' } of footer.key_value_metadata ?? []) if (key === ARROW_SCHEMA_KEY) keys.set(key, value);
  return { elements: footer.schema, keys };
}

/** One row group of a table that has rows. */
export function encodeArrow(table: Table, compression: Compression): RowGroup {
  const { bytes, footer } = writeWithWasm(table, compression);
  const columns = footer.row_groups[0].columns.map(({ meta_data }) => shiftChunk(meta_data, -MAGIC.length));
  const length = columns.reduce((sum, column) => sum + column.total_compressed_size, 0);
  return rowGroup(table.numRows, bytes.slice(MAGIC.length, MAGIC.length + length), columns);
}

export function wasmEncoder(compression: Compression): Encoder {
  return (schema, batch) => encodeArrow(new Table(toArrow(schema, batch)), compression);
}
