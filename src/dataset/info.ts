import { posix } from 'node:path';
import type { S3Options } from '../io/s3-options.ts';
import { type DataFile, endOf, type Feed, type Input, type StoredColumn } from './commit.ts';
import { Dataset } from './dataset.ts';
import type { Snapshot } from './snapshot.ts';
import { joinTimes, NO_TIMES, spellTime, type TimeRange } from './times.ts';

/** When some rows were received. */
export interface TimeInfo {
  /** The earliest and the latest `received_at`, in ISO 8601. Null if no row has one. */
  readonly from: string | null;
  readonly until: string | null;
  /** How many rows have no `received_at`. */
  readonly undated: number;
}

/** One table of a dataset. */
export interface TableInfo extends TimeInfo {
  readonly rows: number;
  readonly files: number;
  readonly bytes: number;
  /** Its partitions, such as `date=2022-01-31`. */
  readonly partitions: readonly string[];
  /** The columns of its files. A partition column that is only in their paths is not listed. */
  readonly columns: readonly StoredColumn[];
}

/** One input or live feed that a dataset knows. */
export interface InputInfo {
  /** Its most recent name. */
  readonly name: string;
  readonly format: string;
  /** How many of its bytes were converted, once decompressed. */
  readonly bytes: number;
  /** The options that were given for it alone, such as `source`. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** One live file. */
export interface FileInfo extends TimeInfo {
  /** Relative to the dataset. */
  readonly path: string;
  readonly table: string;
  readonly rows: number;
  readonly bytes: number;
}

/** What a dataset holds. */
export interface DatasetInfo {
  readonly formatVersion: number;
  /** The number of its latest commit. 0 in format version 1, which did not number them. */
  readonly version: number;
  /** The options that are fixed for it, by their names in `ConvertOptions`. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Its tables by name, including `rejects`. */
  readonly tables: Readonly<Record<string, TableInfo>>;
  readonly inputs: readonly InputInfo[];
  /** Present only with the option `files`. */
  readonly files?: readonly FileInfo[];
}

/** What `info` gives besides the totals. */
export interface InfoOptions extends S3Options {
  /** List every live file. */
  readonly files?: boolean;
  readonly signal?: AbortSignal;
}

export const timeInfo = ({ first, last, undated }: TimeRange = NO_TIMES): TimeInfo => ({
  from: spellTime(first),
  until: spellTime(last),
  undated,
});

/** A file's partition path within its table, such as `date=2022-01-31`. Empty if there is none. */
export const partitionOf = ({ path, table }: Pick<DataFile, 'path' | 'table'>): string =>
  posix.dirname(path).slice(table.length + 1);

export const totalOf = (files: readonly DataFile[], what: 'rows' | 'bytes'): number =>
  files.reduce((sum, file) => sum + file[what], 0);

function tableInfo(files: readonly DataFile[], columns: readonly StoredColumn[] = []): TableInfo {
  return {
    rows: totalOf(files, 'rows'),
    files: files.length,
    bytes: totalOf(files, 'bytes'),
    ...timeInfo(files.reduce((all, { times = NO_TIMES }) => joinTimes(all, times), NO_TIMES)),
    partitions: [...new Set(files.map(partitionOf))].filter(Boolean),
    columns,
  };
}

/** The inputs and feeds that rows can come from. A journal's segments are not listed, only their feed. */
export const ownersIn = ({ index }: Snapshot): (Input | (Feed & { readonly id: string }))[] => [
  ...[...index.inputs.values()].filter(({ feed }) => feed === undefined),
  ...[...index.feeds.values()].map((feed) => ({ ...feed, id: feed.name })),
];

/** What a dataset, local or `s3://`, holds. It reads only the log, and changes nothing. */
export async function info(location: string, options: InfoOptions = {}): Promise<DatasetInfo> {
  options.signal?.throwIfAborted();
  const dataset = await Dataset.openExisting(location);
  await dataset.describeOldFiles();
  const { snapshot } = dataset;
  const files = snapshot.sortedFiles;
  const tables = [...new Set(files.map(({ table }) => table))];
  const filesOf = (name: string) => files.filter(({ table }) => table === name);
  return {
    formatVersion: dataset.formatVersion,
    version: snapshot.version,
    options: snapshot.options ?? {},
    tables: Object.fromEntries(tables.map((name) => [name, tableInfo(filesOf(name), snapshot.schemas[name])])),
    inputs: ownersIn(snapshot).map(({ name, format, ...owner }) =>
      'checksums' in owner
        ? { name, format, bytes: endOf(owner), options: owner.reading }
        : { name, format, bytes: owner.bytes, options: {} },
    ),
    ...(options.files && {
      files: files.map(({ path, table, rows, bytes, times }) => ({ path, table, rows, bytes, ...timeInfo(times) })),
    }),
  };
}
