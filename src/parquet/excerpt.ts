/** Makes a small Parquet file of some columns of one row group, so that a large file is never in memory whole. */
import type { ColumnMetaData, LogicalType as ParsedLogicalType, SchemaElement, SchemaTree } from 'hyparquet';
import { ARROW_SCHEMA_KEY, footerBytes } from './footer.ts';
import { MAGIC } from './magic.ts';
import type { FileMetaData, LogicalType, RowGroupMetaData } from './metadata.ts';

export { ARROW_SCHEMA_KEY };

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

/**
 * Converts hyparquet's form of a logical type to the union in parquet.thrift. A type that parquet-wasm could not know
 * is left out.
 */
function logicalTypeOf(parsed: ParsedLogicalType | undefined): LogicalType | undefined {
  if (!parsed?.type || parsed.type === 'FILE') return undefined;
  if (parsed.type === 'NULL') return { UNKNOWN: {} };
  return { [parsed.type]: 'unit' in parsed ? { ...parsed, unit: { [parsed.unit]: {} } } : parsed };
}

const elements = ({ element, children }: SchemaTree): FileMetaData['schema'] => [
  { ...element, logicalType: logicalTypeOf(element.logical_type) },
  ...children.flatMap(elements),
];

/** The leaf elements of a column. Each leaf has one column chunk in every row group. */
export const leavesOf = ({ element, children }: SchemaTree): SchemaElement[] =>
  element.type && children.length === 0 ? [element] : children.flatMap(leavesOf);

/** For each of `leavesOf` a column, whether it lies in a list or a map. */
export function repeatedLeaves({ element, children }: SchemaTree, inList = false): boolean[] {
  const repeated = inList || element.repetition_type === 'REPEATED';
  return element.type && children.length === 0 ? [repeated] : children.flatMap((one) => repeatedLeaves(one, repeated));
}

function rowGroup(leaves: readonly SchemaElement[], rows: number, chunks: readonly Chunk[]): RowGroupMetaData {
  let offset = MAGIC.length;
  const columns = leaves.map(({ type = 'BOOLEAN', name }, i): RowGroupMetaData['columns'][number] => {
    const { meta, bytes }: Partial<Chunk> = chunks[i] ?? {};
    const start = offset;
    offset += bytes?.length ?? 0;
    return {
      file_offset: 0,
      meta_data: {
        type,
        // The pages are read in order from the first, and each says what it is and how it is encoded.
        encodings: ['PLAIN'],
        path_in_schema: [name],
        codec: meta?.codec ?? 'UNCOMPRESSED',
        num_values: Number(meta?.num_values ?? 0),
        total_uncompressed_size: Number(meta?.total_uncompressed_size ?? 0),
        total_compressed_size: offset - start,
        data_page_offset: start,
      },
    };
  });
  return { columns, num_rows: rows, total_byte_size: offset };
}

/**
 * Builds a Parquet file in memory. Its schema is `columns`, its `ARROW:schema` key is `hint`, and its one row group has
 * `rows` rows in `chunks`.
 */
export function excerpt(columns: readonly SchemaTree[], hint?: string, rows = 0, chunks: readonly Chunk[] = []) {
  const footer = footerBytes({
    version: 1,
    schema: [{ name: 'schema', num_children: columns.length }, ...columns.flatMap(elements)],
    num_rows: rows,
    row_groups: [rowGroup(columns.flatMap(leavesOf), rows, chunks)],
    key_value_metadata: hint === undefined ? undefined : [{ key: ARROW_SCHEMA_KEY, value: hint }],
  });
  return Buffer.concat([MAGIC, ...chunks.map(({ bytes }) => bytes), footer]);
}
