/** Compares the files that are really in a store with those that its log lists. */
import { explain, WakelineError } from '../errors.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { locate } from '../parquet/footer-reader.ts';
import type { DataFile } from './commit.ts';
import type { Dataset } from './dataset.ts';
import { META_FOLDER, STAGING_FOLDER } from './paths.ts';

const list = (store: Store, folder: string) =>
  store.list(folder).catch((error) => {
    throw explain('input', `Cannot read ${store.location}`, error);
  });

/** Every file at or below the store's location, which must exist. */
export async function listAll(store: Store): Promise<StoredFile[]> {
  const files = await list(store, '');
  if (files.length === 0) throw new WakelineError('input', `${store.location} does not exist, or holds no file.`);
  return files;
}

/**
 * The data files of a location that has no log: the location itself if it is a file, or else its Parquet files that are
 * not hidden by a leading `.` or `_`.
 */
export const looseFiles = (files: readonly StoredFile[]): StoredFile[] =>
  files.filter(
    ({ path }) => path === '' || (/\.(parquet|parq|pq)$/i.test(path) && !/(^|\/)(\.|_[^=/]*(\/|$))/.test(path)),
  );

/** A file that the log lists, and whether it is really there. */
export interface Listed {
  readonly file: DataFile;
  /** Undefined if it is not at its path. */
  readonly stored: StoredFile | undefined;
  /** True if it is still in the staging folder, waiting to be moved to its path. */
  readonly staged: boolean;
}

/** Returns the stored file, or throws an error that says why it is not there and what to do. */
export function presentFile(store: Store, { file, stored, staged }: Listed): StoredFile {
  if (stored) return stored;
  const cause = staged
    ? 'is unfinished. Run the command that wrote it again'
    : `is missing, but the manifest lists it. Restore it, or run "wakeline remove ${store.location} --missing"`;
  throw new WakelineError('input', `${locate(store, file.path)} ${cause}.`);
}

export interface Survey {
  /** In the order of their paths. */
  readonly listed: Listed[];
  /** Files that a commit has removed, but that are not yet deleted. */
  readonly replaced: StoredFile[];
  /**
   * Files that the log does not list: any file in a table's folder, and Parquet files in the other folders searched.
   */
  readonly extra: StoredFile[];
}

/**
 * Lists the tables' folders and compares them with the log. With `everywhere` it lists the whole store, which takes
 * longer as the log grows.
 */
export async function survey({ store, snapshot, pendingActions }: Dataset, everywhere = false): Promise<Survey> {
  const live = snapshot.sortedFiles;
  const tables = new Set([...Object.keys(snapshot.schemas), ...live.map(({ table }) => table)]);
  // List the staging folder first, so that a file that is being moved from there is seen in one of the two listings.
  const waiting = new Set((await list(store, STAGING_FOLDER)).map(({ path }) => path));
  const stored = (await Promise.all((everywhere ? [''] : [...tables]).map((folder) => list(store, folder)))).flat();
  const byPath = new Map(stored.map((file) => [file.path, file]));
  const moves = pendingActions.flatMap(({ staged }) => staged);
  const staged = new Set(moves.filter(({ from }) => waiting.has(from)).map(({ to }) => to));
  const removed = new Set(pendingActions.flatMap(({ removed = [] }) => removed));
  const others = stored.filter(({ path }) => !snapshot.files.has(path) && !path.startsWith(`${META_FOLDER}/`));
  return {
    listed: live.map((file) => ({ file, stored: byPath.get(file.path), staged: staged.has(file.path) })),
    replaced: others.filter(({ path }) => removed.has(path)),
    extra: others.filter(
      ({ path }) => !removed.has(path) && (tables.has(path.split('/')[0]) || /\.parquet$/i.test(path)),
    ),
  };
}
