/**
 * Reads datasets of format version 1. That had one JSON file for each unit of work, named after its input, with no
 * order among them. Here all those files are turned into one `Change`. A reader applies it in memory only, and the
 * first writer commits it to the log.
 */
import { posix } from 'node:path';
import { mapAhead } from '../concurrency.ts';
import { WakelineError } from '../errors.ts';
import type { Store } from '../io/store.ts';
import {
  addRecords,
  type Change,
  type DataFile,
  type FileActions,
  type FinishedFile,
  type InputRange,
  LOG_VERSION,
  NO_RECORDS,
  type Options,
  ownerOf,
  type RecordCounts,
} from './commit.ts';
import { READS_AT_ONCE, readJson, toJson } from './log.ts';
import type { DescribeFiles } from './old-files.ts';
import { VERSION_1_FOLDER } from './paths.ts';
import type { Snapshot } from './snapshot.ts';
import { allExist, applyFileActions, exists, isUnfinished, lostFiles, newStagingFolder, stagedIn } from './staging.ts';

interface OldRange extends Omit<InputRange, 'reading' | 'order' | 'checksums' | 'resume'> {
  readonly blocks: InputRange['checksums'];
  readonly next: InputRange['resume'];
}

interface OldCommit {
  readonly format_version: number;
  readonly id: string;
  /** Higher than that of every commit which this one continues or replaces. */
  readonly sequence: number;
  readonly options?: Options;
  readonly reading?: Options;
  readonly pieces?: readonly OldRange[];
  readonly finished?: readonly Pick<FinishedFile, 'name' | 'stamp'>[];
  /** The folder in which part `i` waits as `<i>.tmp`. */
  readonly staging: string;
  readonly parts: readonly Pick<DataFile, 'path' | 'table' | 'rows' | 'bytes' | 'crc32'>[];
  readonly removes: readonly string[];
  /** The folders whose rows it sorted. */
  readonly sorted?: readonly string[];
  readonly counts?: RecordCounts;
  readonly retracts?: readonly string[];
}

/** A release that knows only version 1 reads this file as one of its commits, and stops at the newer format version. */
const UPGRADE_MARKER = `${VERSION_1_FOLDER}/version-${LOG_VERSION}.json`;

/** Makes the release that knows only version 1 refuse this dataset, and ask for an upgrade. */
export async function lockOutVersion1(store: Store): Promise<void> {
  await store.create(UPGRADE_MARKER, toJson({ format_version: LOG_VERSION }), newStagingFolder());
}

const pathOf = (id: string) => `${VERSION_1_FOLDER}/${id}.json`;

async function storedPaths(store: Store): Promise<string[]> {
  return (await store.list(VERSION_1_FOLDER))
    .map(({ path }) => path)
    .filter((path) => path.endsWith('.json') && path !== UPGRADE_MARKER);
}

const actionsOf = ({ staging, parts, removes }: OldCommit): FileActions => ({
  removed: removes,
  staged: parts.map(({ path }, index) => ({ from: `${staging}/${index}.tmp`, to: path })),
});

export class Version1 {
  private readonly store: Store;
  /** Oldest first. */
  private readonly commits: readonly OldCommit[];

  private constructor(store: Store, commits: readonly OldCommit[]) {
    this.store = store;
    this.commits = commits;
  }

  static async read(store: Store): Promise<Version1> {
    const pathsIn = ({ id, staging, removes, parts }: OldCommit) => [
      id,
      staging,
      ...removes,
      ...parts.map(({ path }) => path),
    ];
    const read = (path: string) =>
      readJson(store, path, 1, pathsIn).then(
        (commit) => ({ ...commit, id: posix.basename(path, '.json') }),
        // A migration may have deleted it since it was listed.
        async (error) => ((await exists(store, path)) ? Promise.reject(error) : undefined),
      );
    const commits: OldCommit[] = [];
    for await (const [, commit] of mapAhead(await storedPaths(store), READS_AT_ONCE, read))
      if (commit) commits.push(commit);
    return new Version1(
      store,
      commits.sort((a, b) => a.sequence - b.sequence),
    );
  }

  static delete(store: Store, ids: readonly string[]): Promise<void> {
    return store.remove(ids.map(pathOf));
  }

  /** The same commits without those in `ids`, or undefined if none is left. */
  without(ids: readonly string[]): Version1 | undefined {
    const known = new Set(ids);
    const commits = this.commits.filter(({ id }) => !known.has(id));
    return commits.length > 0 ? new Version1(this.store, commits) : undefined;
  }

  /** False once a migration has deleted any of its files. */
  async isStillThere(): Promise<boolean> {
    const stored = new Set(await storedPaths(this.store));
    return this.commits.every(({ id }) => stored.has(pathOf(id)));
  }

  get actions(): FileActions[] {
    return this.commits.map(actionsOf);
  }

  get change(): Change & { readonly sequence: number } {
    const { commits } = this;
    const removed = commits.flatMap(({ removes }) => removes);
    const made = new Set(commits.flatMap(({ parts }) => parts.map(({ path }) => path)));
    return {
      sequence: commits[commits.length - 1].sequence,
      options: commits[0].options ?? {},
      removed: removed.filter((path) => !made.has(path)),
      added: liveFiles(commits),
      ranges: rangesOf(commits),
      finished: finishedFiles(commits),
      retracted: commits.flatMap(({ retracts = [] }) => retracts),
      counts: commits.reduce((total, { counts }) => addRecords(total, counts), NO_RECORDS),
      imported: commits.map(({ id }) => id),
    };
  }

  /** `change`, completed with the time ranges and schemas from the Parquet files. */
  async describe(onto: Snapshot, describe?: DescribeFiles): Promise<Version1['change']> {
    const { change } = this;
    const describeFiles = describe ?? (await import('./old-files.ts')).describeFiles;
    const { added, schemas } = await describeFiles(this.store, change.added ?? []);
    return { ...change, added, schemas: { ...schemas, ...onto.schemas } };
  }

  /**
   * Finishes the commits of writers that were killed. Returns false if the commits must be read again, because one was
   * undone or another writer has migrated them.
   */
  async finish(): Promise<boolean> {
    const { store, commits } = this;
    const present = await stagedIn(store);
    const replaced = new Set(commits.flatMap(({ removes }) => removes));
    for (const commit of commits) {
      const actions = actionsOf(commit);
      if (commit.parts.length > 0 && !isUnfinished(actions, present)) continue;
      const [lost] = (await lostFiles(store, actions, present)).filter((path) => !replaced.has(path));
      // After another writer's migration, a later commit may have removed that file.
      if (lost && !(await this.isStillThere())) return false;
      if (!lost) {
        await applyFileActions(store, actions);
      } else if (await allExist(store, commit.removes)) {
        await store.remove(commit.parts.map(({ path }) => path));
        await store.remove([pathOf(commit.id)]);
        await store.remove(actions.staged.map(({ from }) => from));
        return false;
      } else {
        const cause = `${store.location} has lost ${lost}, which was deleted from ${commit.staging} before it was in place`;
        throw new WakelineError('output', `${cause}. Convert the inputs again, into another dataset.`);
      }
    }
    return true;
  }
}

function rangesOf(commits: readonly OldCommit[]): InputRange[] {
  return commits.flatMap(({ pieces = [], reading = {}, sequence: order }) =>
    pieces.map(({ blocks, next, ...piece }) => {
      const group = pieces[0].name === piece.name ? undefined : pieces[0].name;
      return { ...piece, reading, order, group, checksums: blocks, resume: next };
    }),
  );
}

/**
 * Version 1 did not record which inputs a finished file held. They are taken to be the input with the file's name, and
 * those whose names show that they are members of it.
 */
function finishedFiles(commits: readonly OldCommit[]): FinishedFile[] {
  const held = new Map<string, Set<string>>();
  const segments = new Set<string>();
  const files = new Map<string, FinishedFile>();
  for (const { pieces = [], finished = [], reading = {} } of commits) {
    for (const { id, name, feed } of pieces) {
      if (feed !== undefined) segments.add(name);
      else held.set(name, new Set([id]));
      for (let end = name.lastIndexOf('/'); end > 0 && feed === undefined; end = name.lastIndexOf('/', end - 1)) {
        held.set(name.slice(0, end), (held.get(name.slice(0, end)) ?? new Set()).add(id));
      }
    }
    for (const file of finished) files.set(file.name, { ...file, reading });
  }
  return [...files.values()]
    .filter(({ name }) => !segments.has(name))
    .map((file) => ({ ...file, inputs: held.has(file.name) ? [...(held.get(file.name) ?? [])] : undefined }));
}

/**
 * Version 1 did not record provenance. A file is taken to hold rows of every input of its commit, and of every input of
 * the files of its table that the commit replaced.
 */
function liveFiles(commits: readonly OldCommit[]): DataFile[] {
  const files = new Map<string, DataFile>();
  for (const { pieces = [], parts, removes, sorted, sequence } of commits) {
    const byTable = new Map<string, Pick<DataFile, 'inputs' | 'names'>>();
    const provenanceOf = (table: string) => {
      const own = pieces.map((piece) => [ownerOf(piece), piece.feed ?? piece.name]);
      const replaced = removes.filter((path) => path.startsWith(`${table}/`)).flatMap((path) => files.get(path) ?? []);
      const inherited = [...new Map(replaced.map((file) => [file.inputs, file])).values()].flatMap(
        ({ inputs, names }) => inputs.map((id, index) => [id, names?.[index] ?? id]),
      );
      const distinct = [...new Map([...inherited, ...own].map((pair) => [pair.join(' '), pair])).values()];
      return { inputs: distinct.map(([id]) => id), names: distinct.map(([, name]) => name) };
    };
    for (const part of parts) {
      const provenance = byTable.get(part.table) ?? provenanceOf(part.table);
      byTable.set(part.table, provenance);
      const isSorted = sorted?.includes(posix.dirname(part.path));
      files.set(part.path, { ...part, ...provenance, sorted: isSorted ? sequence : undefined });
    }
    for (const path of removes) files.delete(path);
  }
  return [...files.values()];
}
