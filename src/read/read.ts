import { type Data, DataType, Dictionary, type Field, type RecordBatch, Schema } from 'apache-arrow';
import { Dataset } from '../dataset/dataset.ts';
import { listAll, looseFiles, presentFile, survey } from '../dataset/survey.ts';
import { WakelineError } from '../errors.ts';
import type { SelectOptions } from '../filters/options.ts';
import { mayHold, type Selection, selectionOf } from '../filters/selection.ts';
import { TABLES } from '../formats/registry.ts';
import { openStore } from '../io/open-store.ts';
import type { S3Options } from '../io/s3-options.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { openParquet, type ParquetReader, preloaded } from '../parquet/reader.ts';
import { batchOf } from '../parquet/restore-data.ts';
import { arrowSchema } from '../tables/arrow.ts';
import { TABLE_KEY } from '../tables/footer-keys.ts';
import { columnFromPath, hasColumn, partitionColumns } from './path-columns.ts';
import { filtersOf, groupMayPass, passingRows, type RowFilter } from './row-filter.ts';
import { take } from './take.ts';

/** Which table, rows and columns `read` gives. The filters look at each row on its own. */
export interface ReadOptions extends S3Options, Pick<SelectOptions, keyof Selection> {
  /** The table of a dataset. Needed unless it has only one besides `rejects`. */
  readonly table?: string;
  /** The columns to read, in this order. Default: all. */
  readonly columns?: readonly string[];
  readonly signal?: AbortSignal;
  /** Called after each file. Files that the filters rule out unopened are not counted. */
  readonly onProgress?: (progress: { readonly bytes: number; readonly totalBytes: number }) => void;
}

/** The files of one table: those that the log says may hold selected rows, or else all that are there. */
async function filesOf(store: Store, table: string | undefined, selection: Selection): Promise<StoredFile[]> {
  const dataset = await Dataset.open(store);
  if (!dataset.exists) {
    const loose = looseFiles(await listAll(store));
    if (loose.length === 0)
      throw new WakelineError(
        'input',
        `${store.location} holds no Parquet file. Name a dataset, a Parquet file or a folder of them.`,
      );
    const inFolder = loose.filter(({ path }) => path.startsWith(`${table}/`));
    return inFolder.length > 0 ? inFolder : loose;
  }
  const { listed } = await survey(dataset);
  const names = [...new Set(listed.map(({ file }) => file.table))];
  const [only, ...others] = names.filter((name) => name !== 'rejects');
  const chosen = table ?? (others.length === 0 ? only : undefined);
  if (chosen === undefined || !names.includes(chosen)) {
    const cause =
      table === undefined
        ? `Say which table of ${store.location} to read`
        : `${store.location} has no table "${table}"`;
    throw new WakelineError('usage', `${cause}. Choose from: ${names.join(', ')}.`);
  }
  return listed
    .filter(({ file }) => file.table === chosen && mayHold(file, selection))
    .map((one) => presentFile(store, one));
}

/** A file's columns with those that its path holds, each in its place in the table. */
function allFields({ schema, name }: ParquetReader): { fields: Field[]; inPath: Field[] } {
  const table = TABLES.find((one) => one.name === schema.metadata.get(TABLE_KEY));
  const columns = Object.entries(table?.columns ?? {}).map(([column, spec]) => ({ name: column, ...spec }));
  // The file's own dictionaries are numbered from zero, and no two may share a number.
  const renumbered = (type: DataType) =>
    DataType.isDictionary(type)
      ? new Dictionary(type.dictionary, type.indices, type.id + schema.dictionaries.size)
      : type;
  const declared = arrowSchema({ name: '', columns }).fields.map((field) =>
    field.clone({ type: renumbered(field.type) }),
  );
  const names = partitionColumns(schema.metadata);
  const inPath = declared.filter((field) => names.includes(field.name) && hasColumn(name, field));
  const fields = [...schema.fields];
  for (const field of inPath) {
    const earlier = declared.slice(0, declared.indexOf(field)).map((one) => one.name);
    fields.splice(fields.findLastIndex((one) => earlier.includes(one.name)) + 1, 0, field);
  }
  return { fields, inPath };
}

/**
 * Reads the columns at `picked`, for the rows of a row group that pass the filters. The columns that the filters need
 * are read first, and the others only if some row passes.
 */
async function selectedRows(
  reader: ParquetReader,
  group: number,
  picked: readonly number[] | undefined,
  filters: readonly RowFilter[],
): Promise<{ rows: number; columns: Data[] } | undefined> {
  const decode = async (indices: readonly number[] | undefined) =>
    reader.decode(group, await reader.readChunks(group, indices), Infinity, indices)?.data;
  if (filters.length === 0) {
    const all = await decode(picked);
    return all && { rows: all.length, columns: [...all.children] };
  }
  if (!groupMayPass(reader, group, filters)) return undefined;
  const tested = reader.indicesOf(filters.flatMap(({ columns }) => columns));
  const first = await decode(tested);
  if (!first) return undefined;
  const rows = passingRows(
    filters,
    first.length,
    (name) => first.children[tested.indexOf(reader.indicesOf([name])[0])],
  );
  if (rows.length === 0) return undefined;

  const wanted = picked ?? [...reader.schema.fields.keys()];
  const others = wanted.filter((index) => !tested.includes(index));
  const [indices, decoded] = [
    [...tested, ...others],
    [...first.children, ...((await decode(others))?.children ?? [])],
  ];
  const columns = wanted.map((index) => decoded[indices.indexOf(index)]);
  return { rows: rows.length, columns: rows.length < first.length ? columns.map((data) => take(data, rows)) : columns };
}

async function* batchesOf(
  reader: ParquetReader,
  { columns, signal }: ReadOptions,
  selection: Selection,
): AsyncGenerator<RecordBatch> {
  const filters = filtersOf(reader, selection);
  const { fields, inPath } = allFields(reader);
  const fromFile = columns?.filter((name) => !inPath.some((field) => field.name === name));
  const picked = fromFile && reader.indicesOf(fromFile);
  const wanted = columns?.flatMap((name) => fields.filter((field) => field.name === name)) ?? fields;
  const schema = new Schema(wanted, reader.schema.metadata);
  for (let index = 0; index < reader.rowGroups; index++) {
    signal?.throwIfAborted();
    const selected = await selectedRows(reader, index, picked, filters);
    if (!selected) continue;
    const { rows, columns: stored } = selected;
    const children = wanted.flatMap((field) =>
      inPath.includes(field) ? columnFromPath(reader.name, field, rows) : stored.splice(0, 1),
    );
    yield batchOf(schema, rows, children);
  }
}

/**
 * The rows of a Parquet file, a folder of them, or one table of a dataset, as a record batch for each row group
 * that has a selected row. They have the schema that was written, also where Parquet loses it: a dictionary's index
 * width, an enumeration's full label list, and extension types at any depth.
 */
export async function* read(path: string, options: ReadOptions = {}): AsyncGenerator<RecordBatch> {
  const { table, signal, onProgress } = options;
  const selection = selectionOf(options);
  const store = await openStore(path);
  const files = await filesOf(store, table, selection);
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  let expected = table;
  for (const file of files) {
    signal?.throwIfAborted();
    const reader = await openParquet(await preloaded({ store, ...file }));
    const found = reader.schema.metadata.get(TABLE_KEY);
    expected ??= found;
    if (found !== expected) {
      throw new WakelineError('usage', `${reader.name} holds ${found ?? 'no table of Wakeline'}, not ${expected}.`);
    }
    yield* batchesOf(reader, options, selection);
    bytes += file.size;
    onProgress?.({ bytes, totalBytes });
  }
}
