/** The records that a dataset or a file kept, gathered from all its tables into the order of the input. */

import { tmpdir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { Dataset } from '../../dataset/dataset.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { listAll, looseFiles, presentFile, survey } from '../../dataset/survey.ts';
import { explain, WakelineError } from '../../errors.ts';
import { formatOfTable, formatsOfTable } from '../../formats/registry.ts';
import { rejectsBeside } from '../../io/names.ts';
import { openStore } from '../../io/open-store.ts';
import type { S3Options } from '../../io/s3-options.ts';
import { openParquet, type ParquetReader, type ParquetSource, preloaded } from '../../parquet/reader.ts';
import { Sorter } from '../../sort/sorter.ts';
import { type Batch, batchBytes } from '../../tables/batch.ts';
import { TABLE_KEY } from '../../tables/footer-keys.ts';
import { textOf } from '../../tables/strings.ts';
import { familyOf, type Origin, Origins } from './origins.ts';
import { PACKED_COLUMNS, pack, recordsOf, SORTABLE_RECORDS, sortKeysOf } from './pack.ts';

export interface RecordOptions extends S3Options {
  /** Only the records of this format. */
  readonly format?: string;
  /** Only the records whose `input` is this. */
  readonly input?: string;
  readonly signal?: AbortSignal;
  /** Called after each row group. */
  readonly onProgress?: (progress: { readonly bytes: number; readonly totalBytes: number }) => void;
}

/** The memory for records that have been read but cannot be given out yet. Beyond this they go to temporary files. */
const WAITING_BYTES = 96 * 2 ** 20;
/** How many footers are kept between a file's row groups. */
const OPEN_FILES = 64;
const FOOTERS_AT_ONCE = 8;
/**
 * A file this small is decoded as soon as its footer is read, because opening it a second time would cost more than
 * that.
 */
const SMALL_FILE_BYTES = 2 ** 16;
/** The most memory for the records of such small files. */
const EARLY_BYTES = 32 * 2 ** 20;
const BATCH_OVERHEAD_BYTES = 2048;

/**
 * A row group. `origin` and `offset` are lower bounds for its records, and decide the order in which groups are read.
 */
interface Group {
  readonly origin: number;
  readonly offset: number;
  readonly file: ParquetSource;
  readonly index: number;
  /** The number of its first row in the file. */
  readonly first: number;
  readonly bytes: number;
}

async function filesOf(dataset: Dataset): Promise<ParquetSource[]> {
  const { store } = dataset;
  const path = store.location;
  if (dataset.exists) return (await survey(dataset)).listed.map((one) => ({ store, ...presentFile(store, one) }));
  const files = looseFiles(await listAll(store)).map((file) => ({ store, ...file }));
  if (files.length === 0)
    throw new WakelineError(
      'input',
      `${path} is no dataset, and holds no Parquet file. Name the output of "wakeline convert".`,
    );
  if (files[0].path !== '' || !/\.parquet$/i.test(path)) return files;
  const beside = await openStore(rejectsBeside(path));
  return [...files, ...(await beside.list('')).map((file) => ({ store: beside, ...file }))];
}

const formatOf = ({ keys }: ParquetReader): string | undefined => formatOfTable(keys.get(TABLE_KEY) ?? '')?.name;

export class KeptRecords {
  /** The dataset's state. It is empty for Parquet files that are not part of a dataset. */
  readonly snapshot: Snapshot;
  readonly totalBytes: number;
  private readonly files: readonly ParquetSource[];
  private readonly origins: Origins;
  private readonly readers = new Map<ParquetSource, ParquetReader>();

  private constructor(files: readonly ParquetSource[], snapshot: Snapshot) {
    this.files = files;
    this.snapshot = snapshot;
    this.totalBytes = files.reduce((sum, { size }) => sum + size, 0);
    this.origins = new Origins(snapshot);
  }

  static async open(path: string): Promise<KeptRecords> {
    const dataset = await Dataset.open(path);
    if (dataset.snapshot.options?.raw === false) throw noRawRecordsError(path);
    return new KeptRecords(await filesOf(dataset), dataset.snapshot);
  }

  /** What a record's `origin` stands for. */
  origin(index: number): Origin {
    return this.origins.list[index];
  }

  /**
   * Yields chunks of whole records in input order. The caller may keep or overwrite each chunk. A row group is read
   * only when its records are due, so few are in memory at once.
   */
  async *chunks(options: RecordOptions = {}): AsyncGenerator<Uint8Array> {
    const { signal, onProgress } = options;
    const groups: Group[] = [];
    const early = new Map<Group, Batch>();
    let earlyBytes = 0;
    for (const [index, file] of this.files.entries()) {
      signal?.throwIfAborted();
      if (index % FOOTERS_AT_ONCE === 0)
        await Promise.all(this.files.slice(index, index + FOOTERS_AT_ONCE).map((one) => this.reader(one)));
      for (const group of await this.groupsOf(file, options)) {
        groups.push(group);
        if (file.size > SMALL_FILE_BYTES || earlyBytes > EARLY_BYTES) continue;
        const batch = await this.load(group, options);
        early.set(group, batch);
        earlyBytes += batchBytes(batch) + BATCH_OVERHEAD_BYTES;
      }
    }
    const sorter = new Sorter(SORTABLE_RECORDS, sortKeysOf, { folder: tmpdir(), bytes: WAITING_BYTES, signal });
    const totalBytes = groups.reduce((sum, group) => sum + group.bytes, 0);
    let bytes = 0;
    try {
      for (const [index, group] of groups.sort((a, b) => a.origin - b.origin || a.offset - b.offset).entries()) {
        signal?.throwIfAborted();
        const batch = early.get(group) ?? (await this.load(group, options));
        early.delete(group);
        await sorter.add(batch).catch((error) => {
          throw explain('output', `Cannot sort in ${tmpdir()} (TMPDIR names another folder)`, error);
        });
        const { origin = Infinity, offset = 0 } = groups.at(index + 1) ?? {};
        for await (const block of sorter.takeBefore([origin, 0, offset])) yield recordsOf(block);
        bytes += group.bytes;
        onProgress?.({ bytes, totalBytes });
      }
    } finally {
      await sorter.close();
    }
  }

  private async reader(file: ParquetSource): Promise<ParquetReader> {
    const reader = this.readers.get(file) ?? (await openParquet(await preloaded(file)));
    this.readers.delete(file);
    this.readers.set(file, reader);
    if (this.readers.size > OPEN_FILES) this.readers.delete([...this.readers.keys()][0]);
    return reader;
  }

  private async groupsOf(file: ParquetSource, wanted: RecordOptions): Promise<Group[]> {
    const reader = await this.reader(file);
    if (!reader.keys.has(TABLE_KEY))
      throw new WakelineError(
        'input',
        `${reader.name} was not written by Wakeline. Name the output of "wakeline convert".`,
      );
    if (!reader.schema.names.includes('input_offset')) throw noRawRecordsError(reader.name);
    const own = formatOf(reader);
    const sharing = formatsOfTable(reader.keys.get(TABLE_KEY) ?? '').map(({ name }) => name);
    if (sharing.length > 1 && sharing.includes(wanted.format ?? '') && !this.snapshot.files.has(file.path)) {
      const cause = `${reader.name} is no part of a dataset, so it does not say which of its rows are ${wanted.format}`;
      throw new WakelineError('usage', `${cause}. Leave out --format, or choose with --input.`);
    }
    const groups: Group[] = [];
    let first = 0;
    for (const [index, { num_rows }] of reader.footer.metadata.row_groups.entries()) {
      const rows = Number(num_rows);
      const formats = own ? [own] : await distinct(reader, index, 'format');
      let origin = Number.POSITIVE_INFINITY;
      for (const name of await distinct(reader, index, 'input')) {
        for (const format of formats.filter((one) => mayBeWanted(name, one, wanted)))
          origin = Math.min(origin, this.origins.leastIndex(file.path, first, rows, name, format));
      }
      const offset = Number(reader.chunkOf(index, 'input_offset')?.statistics?.min_value ?? 0);
      const bytes = Math.round(file.size / reader.rowGroups);
      if (Number.isFinite(origin)) groups.push({ file, index, first, origin, offset, bytes });
      first += rows;
    }
    return groups;
  }

  private async load({ file, index, first }: Group, wanted: RecordOptions): Promise<Batch> {
    const reader = await this.reader(file);
    const own = formatOf(reader) ?? '';
    const columns = PACKED_COLUMNS.filter((name) => reader.schema.names.includes(name));
    const [batch] = (await reader.readRowGroup(index, { columns })).batches;
    const originOf = this.origins.finder(file.path, first, batch.numRows);
    return pack(batch, (name, format = own, row, offset) => {
      const origin = mayBeWanted(name, format, wanted) ? originOf(name, format, row, offset) : undefined;
      return origin?.format === (wanted.format ?? origin?.format) ? origin : undefined;
    });
  }
}

/**
 * A quick test of whether a row can pass the filters. It compares only format families, since the exact format is known
 * only once the row's origin has been looked up.
 */
const mayBeWanted = (input: string, format: string, wanted: RecordOptions): boolean =>
  input === (wanted.input ?? input) && (wanted.format === undefined || familyOf(format) === familyOf(wanted.format));

/** The labels that a row group has in a column. Mostly there is one, which the footer tells. */
async function distinct(reader: ParquetReader, group: number, column: string): Promise<string[]> {
  const { min_value: least, max_value: most } = reader.chunkOf(group, column)?.statistics ?? {};
  if (least instanceof Uint8Array && isDeepStrictEqual(least, most)) return [textOf(least)];
  const vector = (await reader.readRowGroup(group, { columns: [column] })).getChild(column);
  return (vector?.data ?? []).flatMap(({ values, length, dictionary }) =>
    [...new Set<number>(values.subarray(0, length))].map((index) => dictionary?.get(index)),
  );
}

const noRawRecordsError = (name: string) =>
  new WakelineError('input', `${name} was made with --no-raw, so it has no original records. Go back to its inputs.`);
