/** Files wait in a staging folder until their commit exists. A folder's name says which process it belongs to. */
import { randomBytes } from 'node:crypto';
import type { Store, StoredFile } from '../io/store.ts';
import type { FileActions } from './commit.ts';
import { STAGING_FOLDER } from './paths.ts';
import { hasEnded, WRITER } from './writer.ts';

/**
 * A writer whose process cannot be checked, as on another machine, counts as ended after staging nothing for this long.
 */
const GRACE_MS = 24 * 3600 * 1000;

export const newStagingFolder = (): string => `${STAGING_FOLDER}/${WRITER}-${randomBytes(4).toString('hex')}`;

/** Returns the staged files whose writers have ended. */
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

/** The paths of a commit's files that are neither staged nor in place. `present` must be listed before this call. */
export async function lostFiles(
  store: Store,
  { staged }: FileActions,
  present: ReadonlySet<string>,
): Promise<string[]> {
  // Staging was listed first and the destination is checked second, so a file that is being moved is seen in one of
  // them.
  const lost: string[] = [];
  for (const { from, to } of staged) if (to && !present.has(from) && !(await exists(store, to))) lost.push(to);
  return lost;
}

/** Deletes and moves files as a commit says. Any process may do this, at any time and more than once. */
export async function applyFileActions(store: Store, actions: FileActions): Promise<void> {
  // Delete first and move second, so that a staged file remains for as long as anything is left to do.
  await store.remove(deletedBy(actions));
  await store.move(actions.staged.flatMap(({ from, to }) => (to ? { from, to } : [])));
  // Removing one path from each staging folder also removes the folder, now that it is empty.
  await store.remove([...new Map(actions.staged.map(({ from }) => [from.replace(/[^/]*$/, ''), from])).values()]);
}
