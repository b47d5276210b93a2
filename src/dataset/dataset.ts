import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { explain, WakelineError } from '../errors.ts';
import { TABLES } from '../formats/registry.ts';
import { openStore } from '../io/open-store.ts';
import type { Store } from '../io/store.ts';
import { utf8 } from '../tables/strings.ts';
import { type Commit, type DatasetOptions, RECENT_FOLDER, STAGING_FOLDER } from './commit.ts';
import { commitPath, readCommit, readCommits } from './manifest.ts';
import { carryOut, finishMoves, isAbandoned, lostParts, newStagingFolder } from './staging.ts';

/**
 * A dataset, open for writing. Creating a commit file is the one act that decides anything: it succeeds for exactly
 * one writer, and whatever it says is then carried out, by that writer or by the next to open the dataset.
 */
export class Dataset {
  readonly store: Store;
  /** As found on opening, oldest first. */
  readonly commits: readonly Commit[];

  private constructor(store: Store, commits: readonly Commit[]) {
    this.store = store;
    this.commits = commits;
  }

  /** Opens a dataset, or a place for one, and changes nothing. */
  static async inspect(location: string): Promise<Dataset> {
    try {
      const store = await openStore(location);
      return new Dataset(store, await readCommits(store));
    } catch (error) {
      throw explain('output', `Cannot use ${location}`, error);
    }
  }

  /** As `inspect`, but first finishes what killed runs had committed, and removes what they had not. */
  static async open(location: string): Promise<Dataset> {
    try {
      const store = await openStore(location);
      const staged = await store.list(STAGING_FOLDER);
      // A process that has ended makes no more commits, so this is settled before the commits are read.
      const abandoned = staged.filter(isAbandoned);
      const commits = await readCommits(store);
      const folders = new Set(staged.map(({ path }) => posix.dirname(path)));
      const standing: Commit[] = [];
      for (const commit of commits) {
        const isUnfinished = folders.has(commit.staging) || commit.parts.length === 0;
        if (!isUnfinished || (await complete(store, commit))) standing.push(commit);
      }
      await store.remove(abandoned.map(({ path }) => path));
      return new Dataset(store, standing);
    } catch (error) {
      throw explain('output', `Cannot use ${location}`, error);
    }
  }

  /** Refuses to mix rows that were made with other options, or to write among files that are not ours. */
  async checkFits(options: DatasetOptions): Promise<void> {
    const { store, commits } = this;
    const remedy = 'Use the same options, choose another output, or add --overwrite to start the dataset again.';
    const changes = commits.length > 0 ? describeChanges(commits[0].options, options) : '';
    if (changes)
      throw new WakelineError('conflict', `${store.location} was made with other options: ${changes}. ${remedy}`);
    if (commits.length > 0) return;
    const [stranger] = (await Promise.all(TABLES.map(({ name }) => store.list(name)))).flat();
    // Another process may have made its first commit since we looked.
    if (stranger && (await readCommits(store)).length === 0) {
      const cause = `${store.location} holds ${stranger.path}, which no manifest lists`;
      throw new WakelineError('conflict', `${cause}. Move it away, or choose another output.`);
    }
  }

  /** Removes the parts and commits that were found on opening, and nothing else. */
  async clear(): Promise<void> {
    await this.store.remove(this.commits.flatMap(({ parts }) => parts.map(({ path }) => path)));
    await this.store.remove(this.commits.map(({ id }) => commitPath(id)).reverse());
    await this.store.remove((await this.store.list(RECENT_FOLDER)).map(({ path }) => path));
  }

  /** Publishes staged parts. Gives the commit that has this id: `commit`, or that of a writer who came first. */
  async publish(commit: Commit): Promise<Commit> {
    const { store } = this;
    const path = commitPath(commit.id);
    if (await store.create(path, utf8(`${JSON.stringify(commit)}\n`), newStagingFolder())) {
      if (await complete(store, commit)) return commit;
      throw new WakelineError('output', `Files in ${store.location}/${commit.staging} were deleted. Run this again.`);
    }
    const standing = await readCommit(store, path);
    await (standing.parts.length === 0 ? carryOut : finishMoves)(store, standing);
    return standing;
  }
}

/** Carries a commit out. If a part of it is lost, undoes it instead and gives false, so that its work is done again. */
async function complete(store: Store, commit: Commit): Promise<boolean> {
  const [lost] = await lostParts(store, commit);
  if (!lost) {
    await carryOut(store, commit);
    return true;
  }
  for (const path of commit.removes) {
    if ((await store.list(path)).length > 0) continue;
    const cause = `${store.location} has lost ${lost.path}, which was deleted from ${STAGING_FOLDER} before it was in place`;
    throw new WakelineError('output', `${cause}. Convert the inputs again, into another dataset.`);
  }
  await store.remove(commit.parts.map(({ path }) => path));
  await store.remove([commitPath(commit.id)]);
  await store.remove((await store.list(commit.staging)).map(({ path }) => path));
  return false;
}

/** Says how options differ, as flags; empty if they do not. */
export function describeChanges(before: DatasetOptions, now: DatasetOptions): string {
  const spell = (value: unknown) => (value === undefined ? 'unset' : JSON.stringify(value).slice(0, 60));
  return [...new Set([...Object.keys(before), ...Object.keys(now)])]
    .filter((name) => !isDeepStrictEqual(before[name], now[name]))
    .map((name) => {
      const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
      return `${flag} was ${spell(before[name])} and is now ${spell(now[name])}`;
    })
    .join('; ');
}
