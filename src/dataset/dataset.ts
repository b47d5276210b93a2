import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { explain, WakelineError } from '../errors.ts';
import { openStore } from '../io/open-store.ts';
import type { Store } from '../io/store.ts';
import { type Commit, type FileActions, LOG_VERSION } from './commit.ts';
import { commitPath, commitsAfter, createCommit, latestCheckpoint, writeCheckpoint } from './log.ts';
import type { DescribeFiles } from './old-files.ts';
import { STAGING_FOLDER } from './paths.ts';
import { Snapshot } from './snapshot.ts';
import {
  abandoned,
  allExist,
  applyFileActions,
  deletedBy,
  isUnfinished,
  lostFiles,
  newStagingFolder,
  stagedIn,
} from './staging.ts';
import { CommitConflict, checkConflicts, commitOf, type Transaction, withOwnFinishedFiles } from './transaction.ts';
import { lockOutVersion1, Version1 } from './version-1.ts';

/** How many commits lie between checkpoints. Opening a dataset reads the latest checkpoint and the commits after it. */
const CHECKPOINT_EVERY = 32;

export interface DatasetSettings {
  readonly checkpointEvery?: number;
  /** Finds what format version 1 did not record about its files. By default it reads their footers. */
  readonly describe?: DescribeFiles;
}

const foldersOf = ({ staged }: FileActions) => staged.map(({ from }) => posix.dirname(from));

/**
 * A dataset, or the place where one will be created.
 *
 * A change takes effect at the moment its writer creates the next numbered commit file, and only one writer can create
 * each number. The files are then moved and deleted as the commit says. If the writer is stopped before it has done
 * that, the next writer does it.
 */
export class Dataset {
  readonly store: Store;
  /** As of the last commit that was read or made. */
  snapshot = new Snapshot();
  private readonly settings: DatasetSettings;
  /** Commits of format version 1 that have not been migrated yet. `snapshot` already includes their changes. */
  private version1: Version1 | undefined;
  /** Commits whose files may not be in place yet. The files of commits up to a checkpoint always are. */
  private unconfirmed: Commit[] = [];
  /** The numbers of commits that were undone. Their file actions must not be applied. */
  private readonly undone = new Set<number>();
  private checkpointed = 0;
  /** Whether a commit since the dataset was opened has forgotten inputs. See `withOwnFinishedFiles`. */
  private hasForgotten = false;
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(store: Store, settings: DatasetSettings) {
    this.store = store;
    this.settings = settings;
  }

  /** Reads the log, and changes nothing. */
  static async open(location: string | Store, settings: DatasetSettings = {}): Promise<Dataset> {
    const dataset = new Dataset(typeof location === 'string' ? await openStore(location) : location, settings);
    dataset.version1 = await dataset.load().catch((error) => {
      throw explain('input', `Cannot read ${dataset.store.location}`, error);
    });
    if (dataset.version1) dataset.snapshot.overlay(dataset.version1.change);
    dataset.hasForgotten = false;
    return dataset;
  }

  /** As `open`, for a command that has nothing to do without a dataset. */
  static async openExisting(location: string): Promise<Dataset> {
    const dataset = await Dataset.open(location);
    if (dataset.exists) return dataset;
    throw new WakelineError('input', `${location} is no dataset. Give the folder that convert or capture wrote.`);
  }

  get exists(): boolean {
    return this.snapshot.options !== undefined;
  }

  get formatVersion(): number {
    return this.snapshot.version === 0 && this.version1 ? 1 : LOG_VERSION;
  }

  /** The moves and deletes that may not have been made yet. */
  get pendingActions(): readonly FileActions[] {
    return [...this.unconfirmed, ...(this.version1?.actions ?? [])];
  }

  /**
   * Adds to `snapshot` the time ranges and schemas that format version 1 kept only in the Parquet files. Writes
   * nothing.
   */
  async describeOldFiles(): Promise<void> {
    if (!this.version1) return;
    const { added, schemas } = await this.version1.describe(this.snapshot, this.settings.describe);
    this.snapshot.overlay({ added, schemas });
  }

  /**
   * Makes the dataset ready to be written. It migrates format version 1, finishes the commits of writers that were
   * stopped, and deletes what they staged but never committed. It also brings `snapshot` up to date.
   */
  async recover(): Promise<void> {
    try {
      // Find the writers that have ended before reading the commits. They can commit nothing later, so whatever they
      // staged and no commit lists is safe to delete.
      const unused = abandoned(await this.store.list(STAGING_FOLDER));
      if (!this.version1) await this.refresh();
      if (this.version1 || this.snapshot.imported.length > 0) await this.migrate();
      await this.finishCommits();
      // A writer of format version 1 may have committed those files since the dataset was opened.
      if (unused.length > 0 && (await Version1.read(this.store)).without([])) await this.migrate();
      await this.store.remove(unused.map(({ path }) => path));
    } catch (error) {
      throw explain('output', `Cannot use ${this.store.location}`, error);
    }
  }

  /** Reads the commits that others have made since. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.readCommits());
  }

  /** Reads every commit, after which the index knows every segment that was ever converted. */
  loadHistory(): Promise<void> {
    return this.inTurn(async () => {
      if (this.snapshot.index.hasAllSegments) return;
      const whole = await replay(this.store, this.snapshot.version);
      if (whole.version < this.snapshot.version) {
        throw new WakelineError('input', `${this.store.location} lacks ${commitPath(whole.version + 1)}. Restore it.`);
      }
      if (this.version1) whole.overlay(this.version1.change);
      this.snapshot = whole;
    });
  }

  /**
   * Commits a transaction, after any commits that others make first, and moves its files into place. Call `recover`
   * before the first commit. This takes over the staged files: on failure it deletes them, unless the commit may have
   * been made after all.
   */
  async commit(transaction: Transaction): Promise<Commit> {
    const commit = await this.inTurn(() => this.append(transaction));
    // If this commit deletes files, finish all earlier commits first. Otherwise one of them could move a deleted file
    // into place afterwards. The same is done before a checkpoint.
    const isDue = commit.state !== undefined || commit.imported !== undefined || this.isCheckpointDue(commit);
    const lost = await this.finishCommits(isDue || deletedBy(commit).length > 0 ? undefined : commit);
    if (lost.includes(commit.id)) throw this.stagingDeleted();
    // A failed checkpoint does no harm: the commit is made, and a later commit will write one.
    if (isDue) await this.checkpoint().catch(() => {});
    return commit;
  }

  /** Runs `work` after all earlier calls have ended, because they all read and change `snapshot`. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }

  /** Reads the log from scratch. Returns the commits of format version 1 that have not been migrated into it. */
  private async load(): Promise<Version1 | undefined> {
    this.version1 = undefined;
    for (;;) {
      // Read version 1 first. If a migration deletes its files meanwhile, the log, which is read next, has their
      // contents.
      const found = await Version1.read(this.store);
      const checkpoint = await latestCheckpoint(this.store);
      this.snapshot = new Snapshot();
      this.unconfirmed = [];
      this.checkpointed = checkpoint?.version ?? 0;
      if (checkpoint) this.snapshot.apply(checkpoint);
      await this.readCommits();
      const version1 = found.without(this.snapshot.imported);
      if (!version1 || (await version1.isStillThere())) return version1;
    }
  }

  private async readCommits(): Promise<void> {
    for await (const commit of commitsAfter(this.store, this.snapshot.version)) this.applyCommit(commit);
  }

  private applyCommit(commit: Commit): void {
    this.snapshot.apply(commit);
    this.unconfirmed.push(commit);
    if (commit.state || commit.forgotten?.length) this.hasForgotten = true;
    if (commit.kind === 'undo') this.undone.add(commit.version - 1);
  }

  /** Tries to create the next numbered commit until it succeeds, or until another writer's commit conflicts with it. */
  private async append(transaction: Transaction): Promise<Commit> {
    const { store } = this;
    const id = randomUUID();
    const own = [
      ...(transaction.files ?? []).map(({ staged }) => staged),
      ...(transaction.recent ?? []).map(({ from }) => from),
    ];
    let marker: string | undefined;
    let mayHaveWon = false;
    try {
      const present = await stagedIn(store, own.map(posix.dirname));
      if (!own.every((path) => present.has(path))) throw this.stagingDeleted();
      if (this.snapshot.version === 0) await lockOutVersion1(store);
      for (;;) {
        checkConflicts(this.snapshot, transaction, store.location);
        let commit = commitOf(this.snapshot, this.hasForgotten ? withOwnFinishedFiles(transaction) : transaction, id);
        if (own.length === 0 && deletedBy(commit).length > 0) {
          marker ??= await this.stageMarker();
          commit = { ...commit, staged: [{ from: marker }] };
        }
        mayHaveWon = true;
        const [outcome] = await Promise.allSettled([createCommit(store, commit)]);
        if (outcome.status === 'fulfilled' && outcome.value) {
          this.applyCommit(commit);
          return commit;
        }
        // Either another writer won, or our write succeeded and its reply was lost. Only the log can tell which.
        let winner: string | undefined;
        for await (const other of commitsAfter(store, this.snapshot.version)) {
          winner ??= other.id;
          this.applyCommit(other);
        }
        if (winner === id) return commit;
        mayHaveWon = winner === undefined;
        if (outcome.status === 'rejected') throw outcome.reason;
        if (mayHaveWon)
          throw new WakelineError('output', `${store.location} does not list its latest commit. Run this again.`);
      }
    } catch (error) {
      if (!mayHaveWon) await store.remove([...own, ...(marker ? [marker] : [])]).catch(() => {});
      throw error;
    }
  }

  /**
   * Stages an empty file for a commit that only deletes. Without a staged file, nothing would show that it is
   * unfinished.
   */
  private async stageMarker(): Promise<string> {
    const folder = newStagingFolder();
    await this.store.create(`${folder}/unfinished.tmp`, new Uint8Array(0), folder);
    return `${folder}/unfinished.tmp`;
  }

  /**
   * Applies the remaining file actions of all commits so far, or of one. Returns the ids of those that lost a staged
   * file.
   */
  private async finishCommits(only?: Commit): Promise<string[]> {
    const commits = this.unconfirmed.filter(({ id }) => id === (only?.id ?? id));
    const staging = commits.filter(({ staged }) => staged.length > 0);
    const present = await stagedIn(this.store, staging.length > 1 ? undefined : staging.flatMap(foldersOf));
    const damaged: string[] = [];
    for (const commit of commits) {
      if (isUnfinished(commit, present) && !(await this.finish(commit, present))) damaged.push(commit.id);
      this.unconfirmed = this.unconfirmed.filter((one) => one !== commit);
    }
    return damaged;
  }

  /** Applies one commit's file actions. Returns false if someone has deleted one of its staged files. */
  private async finish(commit: Commit, present: ReadonlySet<string>): Promise<boolean> {
    const absent = await lostFiles(this.store, commit, present);
    if (absent.length > 0) await this.refresh();
    if (this.undone.has(commit.version)) return false;
    // A file may also be absent because a later commit has removed it.
    if (!absent.some((path) => this.snapshot.files.has(path))) {
      await applyFileActions(this.store, commit);
      return true;
    }
    // If the commit cannot be undone, keep the files that it replaces: they are the only copy of the lost rows.
    // `verify` reports them.
    if (!(await this.undo(commit))) await applyFileActions(this.store, { staged: commit.staged });
    return false;
  }

  /**
   * Commits a return to the state before `commit`, so that a rerun does its work again. Returns false if that is no
   * longer possible, because another commit has followed or the files that it replaced are gone.
   */
  private async undo(commit: Commit): Promise<boolean> {
    if (commit.version !== this.snapshot.version || !(await allExist(this.store, deletedBy(commit)))) return false;
    const before = await replay(this.store, commit.version - 1);
    if (before.version < commit.version - 1) return false;
    // The first commit has no state before it. The dataset then keeps the options that this commit set.
    const state = { ...before.toState(), options: before.options ?? this.snapshot.options ?? {} };
    const removed = [...commit.staged.map(({ from }) => from), ...(commit.added ?? []).map(({ path }) => path)];
    try {
      await applyFileActions(
        this.store,
        await this.inTurn(() => this.append({ kind: 'undo', onVersion: commit.version, state, removed })),
      );
      return true;
    } catch (error) {
      if (!(error instanceof CommitConflict)) throw error;
      // Another writer may have undone it first.
      return this.undone.has(commit.version);
    }
  }

  private stagingDeleted(): WakelineError {
    return new WakelineError(
      'output',
      `Files in ${this.store.location}/${STAGING_FOLDER} were deleted. Run this again.`,
    );
  }

  private isCheckpointDue({ version }: Commit): boolean {
    const every = this.settings.checkpointEvery ?? CHECKPOINT_EVERY;
    // The second case makes up for a writer that was stopped before its checkpoint.
    return version % every === 0 || version - this.checkpointed > 2 * every;
  }

  private async checkpoint(): Promise<void> {
    const checkpoint = await this.inTurn(async () => this.snapshot.toCheckpoint());
    await this.finishCommits();
    await writeCheckpoint(this.store, checkpoint);
    this.checkpointed = checkpoint.version;
  }

  /**
   * Migrates the commits of format version 1 into the log, and deletes their files. It can be stopped and run again.
   */
  private async migrate(): Promise<void> {
    for (;;) {
      // Loading again also finds new commits from a writer of version 1 that is still running.
      const version1 = await this.inTurn(() => this.load());
      const { imported, version } = this.snapshot;
      if (!version1 && imported.length === 0) return;
      await lockOutVersion1(this.store);
      await Version1.delete(this.store, imported);
      if (version1 && !(await version1.finish())) continue;
      const change = (await version1?.describe(this.snapshot, this.settings.describe)) ?? { imported: [] };
      await this.commit({ ...change, kind: 'migrate', onVersion: version }).catch((error) => {
        if (!(error instanceof CommitConflict)) throw error;
      });
    }
  }
}

/**
 * Builds the state after commit `version` from the commits alone, with no checkpoint. `visit` sees the state after
 * each.
 */
export async function replay(
  store: Store,
  version: number,
  visit?: (snapshot: Snapshot) => Promise<void>,
): Promise<Snapshot> {
  const snapshot = new Snapshot(true);
  for await (const commit of commitsAfter(store, 0)) {
    if (commit.version > version) break;
    snapshot.apply(commit);
    await visit?.(snapshot);
  }
  return snapshot;
}
