/** Files wait in a staging folder until their commit exists. A folder's name says which process it belongs to. */
import { randomBytes } from 'node:crypto';
import type { Store, StoredFile } from '../io/store.ts';
import type { FileActions } from './commit.ts';
import { STAGING_FOLDER } from './paths.ts';
import { hasEnded, WRITER } from './writer.ts';

/** A writer that we cannot see has ended if it has staged nothing for this long. */
const GRACE_MS = 24 * 3600 * 1000;

export const newStagingFolder = (): string => `${STAGING_FOLDER}/${WRITER}-${randomBytes(4).toString('hex')}`;

/** Of all staged files, those whose writers have ended. */
export function abandoned(staged: readonly StoredFile[]): StoredFile[] {
  const writerOf = ({ path }: StoredFile) =>
    path
      .slice(STAGING_FOLDER.length + 1)
      .split('-', 3)
      .join('-');
  const latest = new Map<string, number>();
  for (const file of staged) latest.set(writerOf(file), Math.max(file.modified, latest.get(writerOf(file)) ?? 0));
  latest.delete(WRITER);
  const ended = new Set(
    [...latest].filter(([writer, time]) => Date.now() - time > GRACE_MS || hasEnded(writer)).map(([writer]) => writer),
  );
  return staged.filter((file) => ended.has(writerOf(file)));
}

export const exists = async (store: Store, path: string): Promise<boolean> => (await store.list(path)).length > 0;

export async function allExist(store: Store, paths: readonly string[]): Promise<boolean> {
  for (const path of paths) if (!(await exists(store, path))) return false;
  return true;
}

/** The paths of the files in these staging folders. */
export async function stagedIn(store: Store, folders: Iterable<string> = [STAGING_FOLDER]): Promise<Set<string>> {
  const listed = await Promise.all([...new Set(folders)].map((folder) => store.list(folder)));
  return new Set(listed.flat().map(({ path }) => path));
}

export const isUnfinished = ({ staged }: FileActions, present: ReadonlySet<string>): boolean =>
  staged.some(({ from }) => present.has(from));

export const deletedBy = ({ removed = [], obsolete = [] }: FileActions): string[] => [...removed, ...obsolete];

/** The paths of a commit's files that are neither staged nor in place. `present` was listed before this call. */
export async function lostFiles(
  store: Store,
  { staged }: FileActions,
  present: ReadonlySet<string>,
): Promise<string[]> {
  // Files move from the first place to the second, so one that is on its way is seen in either.
  const lost: string[] = [];
  for (const { from, to } of staged) if (to && !present.has(from) && !(await exists(store, to))) lost.push(to);
  return lost;
}

/** Does to the files what a commit says. Anyone may do it, at any time and more than once. */
export async function applyFileActions(store: Store, actions: FileActions): Promise<void> {
  // Deleting comes first, so that a staged file is the sign of any unfinished commit.
  await store.remove(deletedBy(actions));
  await store.move(actions.staged.flatMap(({ from, to }) => (to ? { from, to } : [])));
  // This takes away the folders too.
  await store.remove([...new Map(actions.staged.map(({ from }) => [from.replace(/[^/]*$/, ''), from])).values()]);
}
