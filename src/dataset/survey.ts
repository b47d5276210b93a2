/** What a store holds, set beside what its manifest says that it holds. */
import { explain, WakelineError } from '../errors.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { locate } from '../parquet/footer-reader.ts';
import { type Commit, META_FOLDER, type Part } from './commit.ts';
import { liveParts } from './manifest.ts';
import { stagedPath } from './staging.ts';

/** Every file at or below the store's location, which must exist. */
export async function listAll(store: Store): Promise<StoredFile[]> {
  const files = await store.list('').catch((error) => {
    throw explain('input', `Cannot read ${store.location}`, error);
  });
  if (files.length === 0) throw new WakelineError('input', `${store.location} does not exist, or holds no file.`);
  return files;
}

/** The files that a reader would take for data where no manifest says: a lone file, or a folder's visible Parquet. */
export const looseFiles = (files: readonly StoredFile[]): StoredFile[] =>
  files.filter(
    ({ path }) => path === '' || (/\.(parquet|parq|pq)$/i.test(path) && !/(^|\/)(\.|_[^=/]*(\/|$))/.test(path)),
  );

/** A part that the manifest lists. */
export interface Listed {
  readonly part: Part;
  /** Undefined if it is not at its path. */
  readonly file: StoredFile | undefined;
  /** It still waits to be moved to its path. */
  readonly staged: boolean;
}

/** A part's file, for a reader that cannot do without it. */
export function presentFile(store: Store, { part, file, staged }: Listed): StoredFile {
  if (file) return file;
  const cause = staged ? 'is unfinished. Run the command that wrote it again' : 'is missing, but the manifest lists it';
  throw new WakelineError('input', `${locate(store, part.path)} ${cause}.`);
}

export interface Survey {
  readonly listed: Listed[];
  /** Files that a later commit has replaced, but not yet removed. */
  readonly replaced: StoredFile[];
  /** Files that the manifest does not know: any in a table's folder, and Parquet anywhere. */
  readonly extra: StoredFile[];
}

export function survey(commits: readonly Commit[], files: readonly StoredFile[]): Survey {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const staged = new Set(
    commits.flatMap(({ staging, parts }) => parts.filter((_, i) => byPath.has(stagedPath(staging, i)))),
  );
  const parts = liveParts(commits);
  const live = new Set(parts.map(({ path }) => path));
  const removed = new Set(commits.flatMap(({ removes }) => removes));
  const tables = new Set(parts.map(({ table }) => table));
  const others = files.filter(({ path }) => !live.has(path) && !path.startsWith(`${META_FOLDER}/`));
  return {
    listed: parts.map((part) => ({ part, file: byPath.get(part.path), staged: staged.has(part) })),
    replaced: others.filter(({ path }) => removed.has(path)),
    extra: others.filter(
      ({ path }) => !removed.has(path) && (tables.has(path.split('/')[0]) || /\.parquet$/i.test(path)),
    ),
  };
}
