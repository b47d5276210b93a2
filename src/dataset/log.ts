/**
 * Reads and writes the files of the log:
 *
 *   log/0000010/000001042.json     commit 1,042. A folder has a hundred, so finding the latest lists few files.
 *   checkpoints/000001024.json     the state after commit 1,024
 *
 * Commits are never edited or deleted. If one were, a writer that had stalled could create its number again.
 */
import { posix } from 'node:path';
import { mapAhead } from '../concurrency.ts';
import { explain, WakelineError } from '../errors.ts';
import type { Store } from '../io/store.ts';
import { textOf, utf8 } from '../tables/strings.ts';
import { type Change, type Checkpoint, type Commit, type FileActions, LOG_VERSION } from './commit.ts';
import { CHECKPOINTS_FOLDER, LOG_FOLDER } from './paths.ts';
import { newStagingFolder } from './staging.ts';

const COMMITS_PER_FOLDER = 100;
export const READS_AT_ONCE = 32;
/** The previous checkpoint is kept too, because a reader may have listed it and be about to read it. */
const CHECKPOINTS_KEPT = 2;

const fileName = (version: number) => `${String(version).padStart(9, '0')}.json`;
const folderOf = (version: number) =>
  `${LOG_FOLDER}/${String(Math.floor(version / COMMITS_PER_FOLDER)).padStart(7, '0')}`;
export const commitPath = (version: number): string => `${folderOf(version)}/${fileName(version)}`;
export const checkpointPath = (version: number): string => `${CHECKPOINTS_FOLDER}/${fileName(version)}`;

/** The numbers of the commits or checkpoints in a folder, in order. */
export async function versionsIn(store: Store, folder: string): Promise<number[]> {
  const names = (await store.list(folder)).map(({ path }) => posix.basename(path));
  return names.filter((name) => /^\d{9}\.json$/.test(name)).map((name) => Number.parseInt(name, 10));
}

export const toJson = (value: object): Uint8Array => utf8(`${JSON.stringify(value)}\n`);

/**
 * Reads and checks a file of the log. `newest` is the highest format version accepted, and `pathsIn` lists the paths
 * that the file names.
 */
export async function readJson<T extends { readonly format_version: number }>(
  store: Store,
  path: string,
  newest: number,
  pathsIn: (value: T) => readonly string[],
): Promise<T> {
  const name = `${store.location}/${path}`;
  const bytes = await store.read(path).catch((error) => {
    throw explain('input', `Cannot read ${name}`, error);
  });
  try {
    const value: T = JSON.parse(textOf(bytes));
    if (value.format_version > newest) {
      throw new WakelineError('input', `${name} has format version ${value.format_version}. Upgrade Wakeline.`);
    }
    // These paths get moved and removed, so none may lead out of the dataset.
    if (pathsIn(value).some((one) => /(^|[\\/])\.\.([\\/]|$)/.test(one))) {
      throw new Error('it names a path outside the dataset');
    }
    return value;
  } catch (error) {
    throw explain('input', `The manifest file ${name} is damaged`, error);
  }
}

function pathsIn({
  state,
  added = [],
  ranges = [],
  removed = [],
  obsolete = [],
  staged = [],
}: Change & Partial<FileActions>) {
  const readers = [...ranges, ...(state?.inputs ?? []), ...(state?.feeds ?? [])];
  return [
    ...[...added, ...(state?.files ?? [])].map(({ path }) => path),
    ...readers.flatMap(({ recent }) => recent?.[0] ?? []),
    ...staged.flatMap(({ from, to = '' }) => [from, to]),
    ...removed,
    ...obsolete,
  ];
}

async function readNumbered<T extends Commit | Checkpoint>(store: Store, path: string, version: number): Promise<T> {
  return readJson<T>(store, path, LOG_VERSION, (value) => {
    if (value.version !== version) throw new Error(`it is not that of version ${version}`);
    return pathsIn(value);
  });
}

/** The commits after `version`, in order. */
export async function* commitsAfter(store: Store, version: number): AsyncGenerator<Commit> {
  let next = version + 1;
  for (let first = next - (next % COMMITS_PER_FOLDER); ; first += COMMITS_PER_FOLDER) {
    const last = (await versionsIn(store, folderOf(first))).at(-1);
    if (last === undefined) return;
    // Read every number up to the last, listed or not. A listing can miss a commit that is made meanwhile, and a real
    // gap must be reported as damage.
    const versions = Array.from({ length: Math.max(0, last + 1 - next) }, (_, i) => next + i);
    const read = (one: number) => readNumbered<Commit>(store, commitPath(one), one);
    for await (const [, commit] of mapAhead(versions, READS_AT_ONCE, read)) yield commit;
    next += versions.length;
  }
}

/** False if another writer has made a commit of this number. */
export const createCommit = (store: Store, commit: Commit): Promise<boolean> =>
  store.create(commitPath(commit.version), toJson(commit), newStagingFolder());

export const readCheckpoint = (store: Store, version: number): Promise<Checkpoint> =>
  readNumbered(store, checkpointPath(version), version);

/** The latest checkpoint that can be read. Damaged ones are skipped, because the commits hold the same information. */
export async function latestCheckpoint(store: Store): Promise<Checkpoint | undefined> {
  for (const version of (await versionsIn(store, CHECKPOINTS_FOLDER)).reverse()) {
    const checkpoint = await readCheckpoint(store, version).catch(() => undefined);
    if (checkpoint) return checkpoint;
  }
  return undefined;
}

export async function writeCheckpoint(store: Store, checkpoint: Checkpoint): Promise<void> {
  await store.create(checkpointPath(checkpoint.version), toJson(checkpoint), newStagingFolder());
  await store.remove((await versionsIn(store, CHECKPOINTS_FOLDER)).slice(0, -CHECKPOINTS_KEPT).map(checkpointPath));
}
