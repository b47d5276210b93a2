import { explain, WakelineError } from '../errors.ts';
import type { Store } from '../io/store.ts';
import { FORMAT_VERSION } from '../tables/footer-keys.ts';
import { textOf } from '../tables/strings.ts';
import { COMMITS_FOLDER, type Commit, type Part } from './commit.ts';

export const commitPath = (id: string): string => `${COMMITS_FOLDER}/${id}.json`;

/** How many commits are read at once. */
const READ_AHEAD = 32;

/** A dataset's commits, oldest first. None if the store holds no dataset. */
export async function readCommits(store: Store): Promise<Commit[]> {
  const paths = (await store.list(COMMITS_FOLDER)).map(({ path }) => path).filter((path) => path.endsWith('.json'));
  const commits: Commit[] = [];
  for (let i = 0; i < paths.length; i += READ_AHEAD) {
    commits.push(...(await Promise.all(paths.slice(i, i + READ_AHEAD).map((path) => readCommit(store, path)))));
  }
  return commits.sort((a, b) => a.sequence - b.sequence);
}

export async function readCommit(store: Store, path: string): Promise<Commit> {
  const name = `${store.location}/${path}`;
  try {
    const commit: Commit = JSON.parse(textOf(await store.read(path)));
    if (commit.format_version > FORMAT_VERSION) {
      throw new WakelineError('input', `${name} has format version ${commit.format_version}. Upgrade Wakeline.`);
    }
    // These paths get moved and removed, so none may lead out of the dataset.
    const paths = [commit.staging, ...commit.removes, ...commit.parts.map((part) => part.path)];
    if (paths.some((one) => one.split(/[\\/]/).includes('..'))) throw new Error('it names a path outside the dataset');
    return commit;
  } catch (error) {
    throw explain('input', `The manifest file ${name} is damaged`, error);
  }
}

/** The parts that no later commit has replaced, in the order of their paths. */
export function liveParts(commits: readonly Commit[]): Part[] {
  const removed = new Set(commits.flatMap((commit) => commit.removes));
  return commits
    .flatMap((commit) => commit.parts)
    .filter((part) => !removed.has(part.path))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** For each part, the commits whose input its rows came from: its own, or those of the parts that it replaced. */
export function ancestry(commits: readonly Commit[]): Map<string, ReadonlySet<Commit>> {
  const sources = new Map<string, ReadonlySet<Commit>>();
  for (const commit of commits) {
    const byTable = new Map<string, Set<Commit>>();
    for (const { path, table } of commit.parts) {
      if (!byTable.has(table)) {
        const replaced = commit.removes.filter((one) => one.startsWith(`${table}/`));
        const inherited = new Set(replaced.flatMap((one) => sources.get(one) ?? []));
        byTable.set(table, new Set([commit, ...[...inherited].flatMap((set) => [...set])]));
      }
      sources.set(path, byTable.get(table) ?? new Set());
    }
  }
  return sources;
}
