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

/** Opening reads a checkpoint and, as a rule, fewer commits than this. */
const CHECKPOINT_EVERY = 32;

export interface DatasetSettings {
  readonly checkpointEvery?: number;
  /** Finds what version 1 did not record of its files. By default it reads their footers. */
  readonly describe?: DescribeFiles;
}

const foldersOf = ({ staged }: FileActions) => staged.map(({ from }) => posix.dirname(from));

/**
 * A dataset, or a place for one. Creating the next numbered commit is the one act that decides anything. It succeeds
 * for exactly one writer, and what it says is then done to the files, by that writer or by any other.
 */
export class Dataset {
  readonly store: Store;
  /** As of the last commit that was read or made. */
  snapshot = new Snapshot();
  private readonly settings: DatasetSettings;
  /** Commits of version 1 that the log has not taken in. `snapshot` shows them as if it had. */
  private version1: Version1 | undefined;
  /** Commits whose files may not be in place yet. Those up to a checkpoint always are. */
  private unconfirmed: Commit[] = [];
  /** The numbers of commits whose files must be left as they are. */
  private readonly undone = new Set<number>();
  private checkpointed = 0;
  /** A commit since the dataset was opened has forgotten inputs. */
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

  /** What may still have to be done to the files. */
  get pendingActions(): readonly FileActions[] {
    return [...this.unconfirmed, ...(this.version1?.actions ?? [])];
  }

  /** For a reader that needs the time ranges and schemas, which version 1 has only in its files. */
  async describeOldFiles(): Promise<void> {
    if (!this.version1) return;
    const { added, schemas } = await this.version1.describe(this.snapshot, this.settings.describe);
    this.snapshot.overlay({ added, schemas });
  }

  /**
   * Makes the dataset ready to be written: migrates it, finishes what stopped writers had committed, and removes what
   * they had not. It also brings `snapshot` up to date.
   */
  async recover(): Promise<void> {
    try {
      // A writer that has ended makes no more commits, so this is settled before the commits are read.
      const unused = abandoned(await this.store.list(STAGING_FOLDER));
      if (!this.version1) await this.refresh();
      if (this.version1 || this.snapshot.imported.length > 0) await this.migrate();
      await this.finishCommits();
      // A writer of version 1 may have committed them since the dataset was opened.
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
   * Commits, after whatever others commit first, and puts the files in place. Call `recover` before the first. The
   * staged files are no longer the caller's: they are removed if it is certain that no commit was made.
   */
  async commit(transaction: Transaction): Promise<Commit> {
    const commit = await this.inTurn(() => this.append(transaction));
    // A file that it deletes must not be moved into place afterwards, so earlier commits are finished first.
    const isDue = commit.state !== undefined || commit.imported !== undefined || this.isCheckpointDue(commit);
    const lost = await this.finishCommits(isDue || deletedBy(commit).length > 0 ? undefined : commit);
    if (lost.includes(commit.id)) throw this.stagingDeleted();
    // The commit stands without it, and a later one will try again.
    if (isDue) await this.checkpoint().catch(() => {});
    return commit;
  }

  /** One at a time, since they all work on `snapshot`. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }

  /** Reads the log afresh. Gives the commits of version 1 that it has not taken in. */
  private async load(): Promise<Version1 | undefined> {
    this.version1 = undefined;
    for (;;) {
      // Version 1 is read first. If a migration deletes its files meanwhile, the log that is read next has them.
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

  /** Tries the next number until it wins, or a commit that won stands in its way. */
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
        // The write may have been done though its answer was lost, so only the log can tell.
        let winner: string | undefined;
        for await (const other of commitsAfter(store, this.snapshot.version)) {
          winner ??= other.id;
          this.applyCommit(other);
        }
        if (winner === id) return commit;
        mayHaveWon = winner === undefined;
        if (outcome.status === 'rejected') throw outcome.reason;
        if (mayHaveWon) throw new WakelineError('output', `${store.location} does not list its latest commit.`);
      }
    } catch (error) {
      if (!mayHaveWon) await store.remove([...own, ...(marker ? [marker] : [])]).catch(() => {});
      throw error;
    }
  }

  /** A commit that only deletes has no staged file to show that it is unfinished, so it gets an empty one. */
  private async stageMarker(): Promise<string> {
    const folder = newStagingFolder();
    await this.store.create(`${folder}/unfinished.tmp`, new Uint8Array(0), folder);
    return `${folder}/unfinished.tmp`;
  }

  /** Does what is left of all commits so far, or of one. Gives the ids of those that have lost a staged file. */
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

  /** False if someone has deleted one of its staged files. */
  private async finish(commit: Commit, present: ReadonlySet<string>): Promise<boolean> {
    const absent = await lostFiles(this.store, commit, present);
    if (absent.length > 0) await this.refresh();
    if (this.undone.has(commit.version)) return false;
    // A file may also be absent because a later commit has removed it.
    if (!absent.some((path) => this.snapshot.files.has(path))) {
      await applyFileActions(this.store, commit);
      return true;
    }
    // If it cannot be undone, what it replaces is the only copy of those rows. That stays, and `verify` reports it.
    if (!(await this.undo(commit))) await applyFileActions(this.store, { staged: commit.staged });
    return false;
  }

  /** Goes back to the state before the latest commit, so that its work is done again. False if it is too late. */
  private async undo(commit: Commit): Promise<boolean> {
    if (commit.version !== this.snapshot.version || !(await allExist(this.store, deletedBy(commit)))) return false;
    const before = await replay(this.store, commit.version - 1);
    if (before.version < commit.version - 1) return false;
    // The first commit has no state before it, but the dataset keeps the options that it gave.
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

  /** Takes in the commits of version 1, and deletes their files. Stopped at any step, it goes on from there. */
  private async migrate(): Promise<void> {
    for (;;) {
      // This also finds what a writer of version 1 has committed since, if one is still running.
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

/** The state after commit `version`, from the commits alone. `visit` sees the state after each. */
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
