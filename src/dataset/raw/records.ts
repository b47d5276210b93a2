/** The records that a dataset or a file kept, gathered from all its tables into the order of the input. */

import { isDeepStrictEqual } from 'node:util';
import { WakelineError } from '../../errors.ts';
import { formatOfTable } from '../../formats/registry.ts';
import { rejectsBeside } from '../../io/names.ts';
import { openStore } from '../../io/open-store.ts';
import { openParquet, type ParquetReader, type ParquetSource } from '../../parquet/reader.ts';
import { TABLE_KEY } from '../../tables/footer-keys.ts';
import { textOf } from '../../tables/strings.ts';
import type { Commit } from '../commit.ts';
import { readCommits } from '../manifest.ts';
import { listAll, looseFiles, presentFile, survey } from '../survey.ts';
import { comparePlaces, LAST_PLACE, Merger, type Place } from './merge.ts';
import { type Origin, Origins } from './origins.ts';
import { PACKED_COLUMNS, pack } from './pack.ts';

export interface RecordOptions {
  /** Only the records of this format. */
  readonly format?: string;
  /** Only the records whose `input` is this. */
  readonly input?: string;
  readonly signal?: AbortSignal;
  /** Called after each row group. */
  readonly onProgress?: (progress: { readonly bytes: number; readonly totalBytes: number }) => void;
}

/** The memory for records whose turn has not come. */
const WAITING_BYTES = 96 * 2 ** 20;
/** How many footers are kept between a file's row groups. */
const OPEN_FILES = 64;
const FOOTERS_AT_ONCE = 8;

/** A row group, and a place that none of its records is before. */
interface Group extends Place {
  readonly file: ParquetSource;
  readonly index: number;
  readonly bytes: number;
}

async function filesAt(path: string): Promise<{ files: ParquetSource[]; commits: Commit[] }> {
  const store = await openStore(path);
  const all = await listAll(store);
  const commits = await readCommits(store);
  if (commits.length > 0) {
    return { commits, files: survey(commits, all).listed.map((one) => ({ store, ...presentFile(store, one) })) };
  }
  const files = looseFiles(all).map((file) => ({ store, ...file }));
  if (files.length === 0) throw new WakelineError('input', `${path} is no dataset, and holds no Parquet file.`);
  if (files[0].path !== '' || !/\.parquet$/i.test(path)) return { commits, files };
  const beside = await openStore(rejectsBeside(path));
  return { commits, files: [...files, ...(await beside.list('')).map((file) => ({ store: beside, ...file }))] };
}

const formatOf = ({ keys }: ParquetReader): string | undefined => formatOfTable(keys.get(TABLE_KEY) ?? '')?.name;

export class KeptRecords {
  readonly commits: readonly Commit[];
  readonly totalBytes: number;
  private readonly files: readonly ParquetSource[];
  private readonly origins: Origins;
  private readonly readers = new Map<ParquetSource, ParquetReader>();

  private constructor(files: readonly ParquetSource[], commits: readonly Commit[]) {
    this.files = files;
    this.commits = commits;
    this.totalBytes = files.reduce((sum, { size }) => sum + size, 0);
    this.origins = new Origins(
      commits,
      files.map(({ path }) => path),
    );
  }

  static async open(path: string): Promise<KeptRecords> {
    const { files, commits } = await filesAt(path);
    if (commits[0]?.options.raw === false) throw keptNone(path);
    return new KeptRecords(files, commits);
  }

  /** What a record's `origin` stands for. */
  origin(index: number): Origin {
    return this.origins.list[index];
  }

  /** Chunks of whole records, each the caller's own. Row groups are read in their turn, so few are held at once. */
  async *chunks(options: RecordOptions = {}, waitingBytes = WAITING_BYTES): AsyncGenerator<Uint8Array> {
    const { signal, onProgress } = options;
    const groups: Group[] = [];
    for (const [index, file] of this.files.entries()) {
      signal?.throwIfAborted();
      if (index % FOOTERS_AT_ONCE === 0)
        await Promise.all(this.files.slice(index, index + FOOTERS_AT_ONCE).map((one) => this.reader(one)));
      groups.push(...(await this.groupsOf(file, options)));
    }
    const merger = new Merger(waitingBytes);
    const totalBytes = groups.reduce((sum, group) => sum + group.bytes, 0);
    let bytes = 0;
    try {
      for (const [index, group] of groups.sort(comparePlaces).entries()) {
        signal?.throwIfAborted();
        await merger.add(await this.load(group, options));
        for await (const chunk of merger.takeBefore(groups[index + 1] ?? LAST_PLACE)) {
          signal?.throwIfAborted();
          yield chunk;
        }
        bytes += group.bytes;
        onProgress?.({ bytes, totalBytes });
      }
    } finally {
      await merger.close();
    }
  }

  private async reader(file: ParquetSource): Promise<ParquetReader> {
    const reader = this.readers.get(file) ?? (await openParquet(file));
    this.readers.delete(file);
    this.readers.set(file, reader);
    if (this.readers.size > OPEN_FILES) this.readers.delete([...this.readers.keys()][0]);
    return reader;
  }

  private async groupsOf(file: ParquetSource, wanted: RecordOptions): Promise<Group[]> {
    const reader = await this.reader(file);
    if (!reader.keys.has(TABLE_KEY)) throw new WakelineError('input', `${reader.name} was not written by Wakeline.`);
    if (!reader.schema.names.includes('input_offset')) throw keptNone(reader.name);
    const own = formatOf(reader);
    const groups: Group[] = [];
    for (let index = 0; index < reader.rowGroups; index++) {
      const formats = own ? [own] : await distinct(reader, index, 'format');
      let origin = Number.POSITIVE_INFINITY;
      for (const name of await distinct(reader, index, 'input')) {
        for (const format of formats.filter((one) => isWanted(name, one, wanted)))
          origin = Math.min(origin, this.origins.of(file.path, name, format).index);
      }
      const offset = Number(statisticsOf(reader, index, 'input_offset')?.min_value ?? 0);
      const bytes = Math.round(file.size / reader.rowGroups);
      if (Number.isFinite(origin)) groups.push({ file, index, origin, time: 0, offset, bytes });
    }
    return groups;
  }

  private async load({ file, index }: Group, wanted: RecordOptions): Promise<Uint8Array> {
    const reader = await this.reader(file);
    const own = formatOf(reader) ?? '';
    const columns = PACKED_COLUMNS.filter((name) => reader.schema.names.includes(name));
    const [batch] = (await reader.readRowGroup(index, { columns })).batches;
    let last: Origin | undefined;
    return pack(batch, (name, format = own) => {
      if (!isWanted(name, format, wanted)) return undefined;
      if (last?.name !== name || last.format !== format) last = this.origins.of(file.path, name, format);
      return last;
    });
  }
}

const isWanted = (input: string, format: string, wanted: RecordOptions): boolean =>
  input === (wanted.input ?? input) && format === (wanted.format ?? format);

const statisticsOf = ({ footer }: ParquetReader, group: number, column: string) =>
  footer.metadata.row_groups[group].columns.find(({ meta_data }) => meta_data?.path_in_schema[0] === column)?.meta_data
    ?.statistics;

/** The labels that a row group has in a column. Mostly there is one, which the footer tells. */
async function distinct(reader: ParquetReader, group: number, column: string): Promise<string[]> {
  const { min_value: least, max_value: most } = statisticsOf(reader, group, column) ?? {};
  if (least instanceof Uint8Array && isDeepStrictEqual(least, most)) return [textOf(least)];
  const vector = (await reader.readRowGroup(group, { columns: [column] })).getChild(column);
  return (vector?.data ?? []).flatMap(({ values, length, dictionary }) =>
    [...new Set<number>(values.subarray(0, length))].map((index) => dictionary?.get(index)),
  );
}

const keptNone = (name: string) =>
  new WakelineError('input', `${name} was made with --no-raw, so it has no original records. Go back to its inputs.`);
