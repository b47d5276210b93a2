/** Reads a Parquet file a row group at a time, through parquet-wasm, with the schema that was written. */
import { type RecordBatch, Schema, Table } from 'apache-arrow';
import type { ColumnMetaData } from 'hyparquet';
import { explain, throwIfShortage, WakelineError } from '../errors.ts';
import { openStore } from '../io/open-store.ts';
import { memoized } from '../memoized.ts';
import { ARROW_SCHEMA_KEY, type Chunk, chunkRange, excerpt, repeatedLeaves } from './excerpt.ts';
import { type Footer, locate, type RangeReader, readFooter } from './footer-reader.ts';
import { firstPages } from './page-header.ts';
import { batchOf, restoreBatch } from './restore-data.ts';
import { decodingHint, restoreField } from './restore-schema.ts';
import { requireDecodable } from './unpacked-size.ts';
import { decodeRows, decodeSchema, parseArrowSchema } from './wasm-reader.ts';

/** One file of a store. */
export interface ParquetSource {
  readonly store: RangeReader;
  readonly path: string;
  readonly size: number;
}

export interface RowGroupOptions {
  /** Read no more than this many rows. */
  readonly limit?: number;
  /** The top-level columns to read, in this order. Default: all. */
  readonly columns?: readonly string[];
}

interface Schemas extends Pick<ParquetReader, 'schema' | 'written'> {
  /** The schema of some columns, or of all, and the `ARROW:schema` under which parquet-wasm decodes them. */
  viewOf(picked: readonly number[] | undefined): { readonly schema: Schema; readonly hint: string | undefined };
}

/**
 * Works out a file's Arrow schema. That takes longer than reading the rest of a small file, so the result is cached:
 * all files of a table have the same one.
 */
const schemasOf = memoized(
  ({ metadata, keys }: Footer) => JSON.stringify([metadata.schema, ...keys]),
  ({ keys, tree }): Schemas => {
    const encoded = keys.get(ARROW_SCHEMA_KEY);
    const written = encoded === undefined ? undefined : parseArrowSchema(encoded);
    const decodeFields = (hint?: string) => decodeSchema(excerpt(tree.children, hint)).fields;
    let fields: Schema['fields'] | undefined;
    try {
      fields = written && decodeFields(decodingHint(written.fields)).map((f, i) => restoreField(f, written.fields[i]));
    } catch (error) {
      throwIfShortage(error);
      // A tool that edits columns may leave the old key behind. The columns themselves can still be read.
    }
    const guide = fields && written?.fields;
    const others = [...keys].filter(([key]) => key !== ARROW_SCHEMA_KEY);
    const schema = new Schema(fields ?? decodeFields(), new Map([...others, ...(written?.metadata ?? [])]));
    const viewOf = memoized(
      (picked: readonly number[] | undefined) => String(picked),
      (picked) => ({
        schema: picked ? schema.selectAt([...picked]) : schema,
        hint: guide && decodingHint(picked?.map((i) => guide[i]) ?? guide),
      }),
    );
    return { schema, written, viewOf };
  },
);

export class ParquetReader implements AsyncIterable<RecordBatch> {
  /** The file, as messages name it. */
  readonly name: string;
  readonly footer: Footer;
  /** The footer's key-value pairs. */
  readonly keys: ReadonlyMap<string, string>;
  readonly rows: number;
  readonly rowGroups: number;
  /**
   * The Arrow schema that was written, except where the stored columns contradict it. Every batch has this schema, and
   * files with the same columns and keys share the same object.
   */
  readonly schema: Schema;
  /** The footer's `ARROW:schema`, if it has one that can be read. */
  readonly written: Schema | undefined;
  readonly source: ParquetSource;
  private readonly viewOf: Schemas['viewOf'];

  constructor(source: ParquetSource, footer: Footer) {
    this.source = source;
    this.name = locate(source.store, source.path);
    this.footer = footer;
    this.keys = footer.keys;
    this.rows = Number(footer.metadata.num_rows);
    this.rowGroups = footer.metadata.row_groups.length;
    ({ schema: this.schema, written: this.written, viewOf: this.viewOf } = schemasOf(footer));
  }

  /** One row group, as a table. */
  async readRowGroup(index: number, { limit, columns }: RowGroupOptions = {}): Promise<Table> {
    const picked = columns && this.indicesOf(columns);
    const batch = this.decode(index, await this.readChunks(index, picked, limit), limit, picked);
    return batch ? new Table(batch) : new Table(this.viewOf(picked).schema);
  }

  /** The stored pages of a row group, or of its top-level columns at `picked`, that hold its first `limit` rows. */
  async readChunks(index: number, picked?: readonly number[], limit = Infinity): Promise<Chunk[]> {
    const read = (range: { start: number; end: number }) => this.source.store.read(this.source.path, range);
    const { columns, num_rows } = this.footer.metadata.row_groups[index];
    let next = 0;
    const byColumn = this.footer.tree.children.map((column) =>
      repeatedLeaves(column).map((repeated) => ({ ...columns[next++], repeated })),
    );
    const wanted = (picked?.map((i) => byColumn[i]) ?? byColumn).flat();
    const reads = wanted.map(async ({ meta_data: meta, file_path, repeated }) => {
      if (!meta || file_path) throw new Error(`its data is in another file, ${file_path}`);
      const range = chunkRange(meta);
      return {
        meta,
        repeated,
        bytes: await (limit < num_rows && !repeated ? firstPages(read, range, limit) : read(range)),
      };
    });
    return Promise.all(reads).catch((error) => {
      throw this.failure(index, error);
    });
  }

  /** Decodes what `readChunks` gave. An empty row group has no batch. */
  decode(index: number, chunks: Chunk[], limit = Infinity, picked?: readonly number[]): RecordBatch | undefined {
    const stored = Number(this.footer.metadata.row_groups[index].num_rows);
    const rows = Math.min(stored, limit);
    if (rows === 0) return undefined;
    if (picked?.length === 0) return batchOf(this.viewOf(picked).schema, rows, []);
    const pick = <T>(all: readonly T[]) => picked?.map((i) => all[i]) ?? all;
    try {
      const { hint, schema } = this.viewOf(picked);
      const columns = pick(this.footer.tree.children);
      requireDecodable(columns, schema.fields, chunks, { rows, stored });
      const { batches, numRows } = decodeRows(excerpt(columns, hint, stored, chunks), rows);
      if (numRows !== rows) throw new Error(`it holds ${numRows} rows, but the footer says ${stored}`);
      return restoreBatch(batches[0], schema);
    } catch (error) {
      throw this.failure(index, error);
    }
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<RecordBatch> {
    for (let index = 0; index < this.rowGroups; index++) {
      const batch = this.decode(index, await this.readChunks(index));
      if (batch) yield batch;
    }
  }

  /** What the footer says of a top-level column in one row group. */
  chunkOf(group: number, column: string): ColumnMetaData | undefined {
    const { columns } = this.footer.metadata.row_groups[group];
    return columns.find(({ meta_data }) => meta_data?.path_in_schema[0] === column)?.meta_data;
  }

  /** Where these top-level columns are. A name that a file has twice gives both. */
  indicesOf(columns: readonly string[]): number[] {
    const names = this.schema.fields.map((field) => field.name);
    return columns.flatMap((name) => {
      if (names.includes(name)) return names.flatMap((other, i) => (other === name ? [i] : []));
      throw new WakelineError('usage', `${this.name} has no column "${name}". Choose from: ${names.join(', ')}.`);
    });
  }

  private failure(index: number, error: unknown): Error {
    return explain('input', `Cannot read row group ${index} of ${this.name}`, error);
  }
}

async function sourceOf(source: string | Blob | Uint8Array): Promise<ParquetSource> {
  if (typeof source === 'string') {
    const store = await openStore(source);
    const [file] = await store.list('');
    if (file?.path !== '') throw new WakelineError('input', `There is no file ${source}.`);
    return { store, ...file };
  }
  if (source instanceof Uint8Array) return { store: inMemory('the file', source), path: '', size: source.length };
  const read: RangeReader['read'] = async (_, range) =>
    new Uint8Array(await source.slice(range?.start, range?.end).arrayBuffer());
  return { store: { location: 'the file', read }, path: '', size: source.size };
}

/** A store whose only file has been read. */
export const inMemory = (location: string, bytes: Uint8Array): RangeReader => ({
  location,
  read: async (_, range) => bytes.subarray(range?.start, range?.end),
});

/** Files up to this size are read whole, because one more request would cost as much as reading that many bytes. */
const SMALL_BYTES = 2 ** 18;

/** Reads a small file whole, so that its footer and each of its columns need no request of their own. */
export async function preloaded(source: ParquetSource): Promise<ParquetSource> {
  const { store, path, size } = source;
  if (size > SMALL_BYTES) return source;
  const bytes = await store.read(path).catch((error) => {
    throw explain('input', `Cannot read ${locate(store, path)}`, error);
  });
  return { store: inMemory(store.location, bytes), path, size };
}

/**
 * Opens a file by its footer. The reader holds no handle and no wasm memory between reads, so it needs no closing.
 * Anything wrong with the file, now or in a later read, is an `input` error that names it.
 */
export async function openParquet(from: string | Blob | Uint8Array | ParquetSource): Promise<ParquetReader> {
  const source = typeof from === 'object' && 'store' in from ? from : await sourceOf(from);
  const footer = await readFooter(source.store, source);
  try {
    return new ParquetReader(source, footer);
  } catch (error) {
    throw explain('input', `Cannot read the schema of ${locate(source.store, source.path)}`, error);
  }
}
