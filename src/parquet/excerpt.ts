/** Makes a small Parquet file of some columns of one row group, so that a large file is never in memory whole. */
import type { ColumnChunk, ColumnMetaData, FileMetaData, RowGroup, SchemaElement, SchemaTree } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { MAGIC } from './magic.ts';

export const ARROW_SCHEMA_KEY = 'ARROW:schema';

/** A column chunk and its pages. */
export interface Chunk {
  readonly meta: ColumnMetaData;
  readonly bytes: Uint8Array;
  /** It lies in a list or a map, so it may have several values a row. */
  readonly repeated: boolean;
}

/** Where a chunk's pages are in its file. */
export function chunkRange(meta: ColumnMetaData): { start: number; end: number } {
  const start = Number(meta.dictionary_page_offset || meta.data_page_offset);
  return { start, end: start + Number(meta.total_compressed_size) };
}

/** hyparquet-writer gives the INTEGER logical type a wrong Thrift type. The older annotation means the same. */
function writable(element: SchemaElement): SchemaElement {
  const logical = element.logical_type;
  if (logical?.type !== 'INTEGER') return element;
  const converted_type = `${logical.isSigned ? '' : 'U'}INT_${logical.bitWidth as 8 | 16 | 32 | 64}` as const;
  return { ...element, logical_type: undefined, converted_type };
}

const elements = ({ element, children }: SchemaTree): SchemaElement[] => [
  writable(element),
  ...children.flatMap(elements),
];

/** The parts of a column that have a chunk in each row group. */
export const leavesOf = ({ element, children }: SchemaTree): SchemaElement[] =>
  element.type && children.length === 0 ? [element] : children.flatMap(leavesOf);

/** For each of `leavesOf` a column, whether it lies in a list or a map. */
export function repeatedLeaves({ element, children }: SchemaTree, inList = false): boolean[] {
  const repeated = inList || element.repetition_type === 'REPEATED';
  return element.type && children.length === 0 ? [repeated] : children.flatMap((one) => repeatedLeaves(one, repeated));
}

function rowGroup(leaves: readonly SchemaElement[], rows: number, chunks: readonly Chunk[]): RowGroup {
  let offset = BigInt(MAGIC.length);
  const columns = leaves.map(({ type = 'BOOLEAN', name }, i): ColumnChunk => {
    const { codec = 'UNCOMPRESSED', num_values = 0n, total_uncompressed_size = 0n } = chunks[i]?.meta ?? {};
    const meta_data: ColumnMetaData = {
      ...{ type, codec, num_values, total_uncompressed_size, path_in_schema: [name], encodings: ['PLAIN'] },
      // The pages are read in order from the first, and each says what it is and how it is encoded.
      data_page_offset: offset,
      total_compressed_size: BigInt(chunks[i]?.bytes.length ?? 0),
    };
    offset += meta_data.total_compressed_size;
    return { file_offset: 0n, meta_data };
  });
  return { columns, num_rows: BigInt(rows), total_byte_size: offset };
}

/** A file of `columns`, with `hint` as its Arrow schema, and one row group of `rows` whose pages are `chunks`. */
export function excerpt(columns: readonly SchemaTree[], hint?: string, rows = 0, chunks: readonly Chunk[] = []) {
  const metadata: FileMetaData = {
    version: 1,
    schema: [{ name: 'schema', num_children: columns.length }, ...columns.flatMap(elements)],
    num_rows: BigInt(rows),
    row_groups: [rowGroup(columns.flatMap(leavesOf), rows, chunks)],
    key_value_metadata: hint === undefined ? undefined : [{ key: ARROW_SCHEMA_KEY, value: hint }],
    metadata_length: 0,
  };
  const footer = new ByteWriter();
  // The writer declares its types with its own, older copy of hyparquet.
  writeMetadata(footer, metadata as Parameters<typeof writeMetadata>[1]);
  return Buffer.concat([MAGIC, ...chunks.map(({ bytes }) => bytes), footer.getBytes(), MAGIC]);
}
