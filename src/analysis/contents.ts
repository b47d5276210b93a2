/** Which tables a dataset or a file holds, and in which files. */

import { basename, resolve } from 'node:path';
import type { DataFile, Options, RecordCounts } from '../dataset/commit.ts';
import { Dataset } from '../dataset/dataset.ts';
import { listAll, looseFiles, survey } from '../dataset/survey.ts';
import { WakelineError } from '../errors.ts';
import type { Selection } from '../filters/selection.ts';
import { TABLES } from '../formats/registry.ts';
import { isS3, rejectsBeside } from '../io/names.ts';
import { openStore } from '../io/open-store.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { locate, readFooter } from '../parquet/footer-reader.ts';
import { TABLE_KEY } from '../tables/footer-keys.ts';

export interface StoredTable {
  readonly name: string;
  /** The absolute path or the URL of its folder, or of its only file. */
  readonly location: string;
  readonly isFile: boolean;
  /** Another program wrote it, so it may lack columns of the table whose name it has. */
  readonly isForeign: boolean;
  /** Absolute paths or URLs, in the order of their rows. */
  readonly files: readonly string[];
  /** What the log knows of the times in each of `files`. */
  readonly times: readonly DataFile['times'][];
  readonly bytes: number;
  /** The columns of its files. */
  readonly columns: readonly string[];
  /** The keys of its `key=value` folders, outermost first. */
  readonly partitions: readonly string[];
}

export interface Contents {
  /** As the user gave it. */
  readonly path: string;
  readonly tables: readonly StoredTable[];
  /** Those of a dataset. None for a file, or for folders that were copied without their log. */
  readonly options?: Options;
  readonly counts?: RecordCounts;
  /** Why the tables may not be what the user expects. */
  readonly warnings: readonly string[];
}

export const absolute = (path: string): string => (isS3(path) ? path.replace(/\/+$/, '') : resolve(path));

/** Throws if the dataset has no rows yet. It is for commands that would have nothing to show. */
export function checkHasRows({ path, options, tables, warnings }: Contents): void {
  if (!options || tables.length + warnings.length > 0) return;
  throw new WakelineError('input', `${path} has no rows yet. A capture writes its first at its next roll.`);
}

const isTableName = (name: string): boolean => TABLES.some((table) => table.name === name);

type TimedFile = StoredFile & Pick<DataFile, 'times'>;

/** The first file that is in the selected time, or else the nearest to it. */
function nearest(files: readonly TimedFile[], { from = -Infinity, until = Infinity }: Selection): TimedFile {
  const distance = ({ times }: TimedFile) =>
    Math.max(0, from - (times?.last ?? from), (times?.first ?? until) - until + 1) || 0;
  return files.reduce((best, file) => (distance(file) < distance(best) ? file : best));
}

/** The table whose `files` lie in `folder`. It has no name if another program wrote it. */
async function describe(store: Store, folder: string, files: readonly TimedFile[], selection: Selection = {}) {
  const { keys, tree } = await readFooter(store, nearest(files, selection));
  const place = (path: string) => [absolute(store.location), path].filter(Boolean).join('/');
  return {
    name: keys.get(TABLE_KEY),
    location: place(folder),
    isFile: files[0].path === '',
    isForeign: !keys.has(TABLE_KEY),
    files: files.map(({ path }) => place(path)),
    times: files.map(({ times }) => times),
    bytes: files.reduce((sum, { size }) => sum + size, 0),
    columns: tree.children.map(({ element }) => element.name),
    partitions: [...files[0].path.matchAll(/([^/=]+)=[^/]*\//g)].map(([, key]) => key),
  };
}

/** The tables of files that each lie in their table's folder. */
function inFolders(store: Store, files: readonly TimedFile[], selection?: Selection): Promise<StoredTable[]> {
  const names = [...new Set(files.map(({ path }) => path.split('/')[0]))];
  const filesOf = (name: string) => files.filter(({ path }) => path.startsWith(`${name}/`));
  return Promise.all(names.map(async (name) => ({ ...(await describe(store, name, filesOf(name), selection)), name })));
}

async function ofDataset(dataset: Dataset, selection: Selection) {
  const { listed, extra } = await survey(dataset);
  const absent = listed.filter(({ stored }) => !stored).map(({ file }) => file);
  const warn = (found: readonly { path: string }[], fault: string) =>
    found.length > 0
      ? [`Left out ${found[0].path}${found.length > 1 ? ` and ${found.length - 1} more` : ''}, which ${fault}.`]
      : [];
  const present = listed.flatMap(({ file, stored }) => (stored ? { ...stored, times: file.times } : []));
  return {
    tables: await inFolders(dataset.store, present, selection),
    warnings: [
      ...warn(absent, 'the manifest lists but the folder lacks'),
      ...warn(extra, 'the manifest does not list'),
    ],
  };
}

/** A file of any origin, with the rejects that `convert` left beside it. */
async function ofFile(store: Store, file: StoredFile): Promise<StoredTable[]> {
  const table = await describe(store, '', [file]);
  const own = { ...table, name: table.name ?? basename(store.location).replace(/(?<=.)\.[^.]*$/, '') };
  const beside = await openStore(rejectsBeside(store.location));
  const [rejects] = table.name && beside.location !== store.location ? await beside.list('') : [];
  return rejects ? [own, { ...(await describe(beside, '', [rejects])), name: 'rejects' }] : [own];
}

/** Table folders without their manifest, or one table's folder. */
async function ofFolder(store: Store, files: readonly StoredFile[]): Promise<StoredTable[]> {
  const inTables = files.filter(({ path }) => isTableName(path.split('/')[0]));
  if (inTables.length > 0) return inFolders(store, inTables);
  const isParts = files.length > 0 && files.every(({ path }) => /^([^/]+=[^/]*\/)*part-[^/]*$/.test(path));
  const table = isParts ? await describe(store, '', files) : undefined;
  if (table?.name) return [{ ...table, name: table.name }];
  const remedy =
    files.length > 0
      ? `Name a dataset or a file in it, such as ${locate(store, files[0].path)}.`
      : 'Make one with "wakeline convert".';
  throw new WakelineError('input', `${store.location} is not a Wakeline dataset. ${remedy}`);
}

/** Looks into a dataset, one table's folder, or a Parquet file. A table's columns are taken from a selected file. */
export async function contentsOf(path: string, selection: Selection = {}): Promise<Contents> {
  const dataset = await Dataset.open(path);
  const { store, snapshot } = dataset;
  if (dataset.exists)
    return { path, options: snapshot.options, counts: snapshot.counts, ...(await ofDataset(dataset, selection)) };
  const files = await listAll(store);
  const tables = await (files[0].path === '' ? ofFile(store, files[0]) : ofFolder(store, looseFiles(files)));
  return { path, warnings: [], tables };
}
