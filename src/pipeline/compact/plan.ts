/** Which files `compact` replaces, and which of them in one commit. */
import { posix } from 'node:path';
import type { Commit, Part } from '../../dataset/commit.ts';
import { liveParts } from '../../dataset/manifest.ts';
import { isRejects } from '../layout.ts';

/** Files of one folder that follow each other. */
export interface Stretch {
  readonly table: string;
  /** Its folders within the table's. */
  readonly partition: string;
  readonly parts: readonly Part[];
}

export interface Rewrite extends Stretch {
  readonly sort: boolean;
}

/** A merge ends at this many files of the largest size, which bounds the spare disk that it needs. */
const MAX_MERGED_FILES = 16;
/** A commit lists no more folders than this, unless they must change together. */
const MAX_FOLDERS = 1000;

export const bytesOf = (parts: readonly Part[]): number => parts.reduce((sum, { bytes }) => sum + bytes, 0);

export const folderOf = ({ table, partition }: Stretch): string => posix.join(table, partition);

/** The day or hour. All rows of a message have the same, whichever tables they are in. */
const periodOf = ({ partition }: Stretch): string => /^date=[^/]*(\/hour=\d+)?/.exec(partition)?.[0] ?? '';

/** The dataset's folders, those of one period together. */
export function foldersOf(commits: readonly Commit[]): Stretch[] {
  const folders = new Map<string, Stretch & { parts: Part[] }>();
  for (const part of liveParts(commits)) {
    const { table, path } = part;
    const name = posix.dirname(path);
    if (!folders.has(name)) folders.set(name, { table, partition: name.slice(table.length + 1), parts: [] });
    folders.get(name)?.parts.push(part);
  }
  return [...folders.values()].sort((a, b) => Number(periodOf(a) > periodOf(b)) - Number(periodOf(a) < periodOf(b)));
}

/** Runs of small files. Only neighbours are merged, so that rows keep their order. */
function mergesIn(folder: Stretch, maxFileSize: number): Rewrite[] {
  const runs: Part[][] = [[]];
  let bytes = 0;
  for (const part of folder.parts) {
    const isSmall = part.bytes < maxFileSize / 2;
    if (!isSmall || bytes > MAX_MERGED_FILES * maxFileSize) {
      runs.push([]);
      bytes = 0;
    }
    if (!isSmall) continue;
    runs[runs.length - 1].push(part);
    bytes += part.bytes;
  }
  return runs.filter((parts) => parts.length > 1).map((parts) => ({ ...folder, parts, sort: false }));
}

export interface Goal {
  readonly sort: boolean;
  readonly maxFileSize: number;
  /** The files that hold duplicates. */
  readonly withDuplicates: ReadonlySet<Part>;
}

/** The rewrites of each commit. Those that drop duplicates come in the order of `folders`. */
export function planCommits(folders: readonly Stretch[], commits: readonly Commit[], goal: Goal): Rewrite[][] {
  const madeBy = new Map(commits.flatMap((commit) => commit.parts.map((part) => [part, commit] as const)));
  const isSorted = (folder: Stretch) => {
    const commit = madeBy.get(folder.parts[0]);
    return commit?.sorted?.includes(folderOf(folder)) && folder.parts.every((part) => madeBy.get(part) === commit);
  };
  const tied = new Map<string, Rewrite[]>();
  const free: Rewrite[][] = [];
  for (const folder of folders) {
    const sort = goal.sort && !isRejects(folder.table);
    if (folder.parts.some((part) => goal.withDuplicates.has(part))) {
      // A message must leave all its tables in one commit, or a rerun would no longer know it.
      tied.set(periodOf(folder), [...(tied.get(periodOf(folder)) ?? []), { ...folder, sort }]);
    } else if (sort && !isSorted(folder)) {
      free.push([{ ...folder, sort }]);
    } else {
      // Merged neighbours of a sorted folder are still in order, but only a sort records that.
      const merges = mergesIn(folder, goal.maxFileSize);
      free.push(...(sort && merges.length > 0 ? [[{ ...folder, sort }]] : merges.map((merge) => [merge])));
    }
  }

  const planned: Rewrite[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const rewrites of [...tied.values(), ...free]) {
    const last = planned.at(-1) ?? [];
    // A commit writes one run of files to a folder.
    const isTaken = last.some((rewrite) => folderOf(rewrite) === folderOf(rewrites[0]));
    if (isTaken || bytes >= goal.maxFileSize || last.length >= MAX_FOLDERS) {
      planned.push([]);
      bytes = 0;
    }
    planned[planned.length - 1].push(...rewrites);
    bytes += bytesOf(rewrites.flatMap(({ parts }) => parts));
  }
  return planned;
}
