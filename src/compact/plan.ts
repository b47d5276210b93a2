/** Plans a compaction: which files are rewritten, and which rewrites share a commit. */
import { posix } from 'node:path';
import { isRejects } from '../convert/layout.ts';
import { orderFor, orderOfFiles } from '../convert/rewrite/sort-orders.ts';
import type { DataFile, SortOrder } from '../dataset/commit.ts';
import { partitionOf, totalOf } from '../dataset/info.ts';
import { DAY } from '../formats/clock.ts';

/** Consecutive files of one folder. */
export interface FolderFiles {
  readonly table: string;
  readonly files: readonly DataFile[];
}

export interface Rewrite extends FolderFiles {
  readonly sortBy?: SortOrder;
  /** True if the merge was cut off at `MAX_MERGED_FILES`, so that its result must be merged again. */
  readonly isFirstStep?: boolean;
}

export interface CompactGoal {
  readonly sortBy?: SortOrder;
  readonly maxFileSize: number;
  /** The files that hold duplicates. */
  readonly withDuplicates?: ReadonlySet<DataFile>;
  /** Merge only files of one day in UTC, and only for the days that end by this time, in microseconds. */
  readonly daysBefore?: number;
}

/** One merge reads at most about this many times `maxFileSize`, which limits the spare disk space that it needs. */
const MAX_MERGED_SIZES = 16;
/** One merge reads at most this many files, which limits the work that is lost if the run is stopped. */
const MAX_MERGED_FILES = 1024;

/** The `date=` and `hour=` part of a folder's path. All rows of a message share it, whichever tables they are in. */
const periodOf = ({ files }: FolderFiles): string => /^date=[^/]*(\/hour=\d+)?/.exec(partitionOf(files[0]))?.[0] ?? '';

/** Groups files, given in path order, by folder. Folders of the same day or hour come next to each other. */
export function foldersOf(files: readonly DataFile[]): FolderFiles[] {
  const folders = new Map<string, { table: string; files: DataFile[] }>();
  for (const file of files) {
    const name = posix.dirname(file.path);
    if (!folders.get(name)?.files.push(file)) folders.set(name, { table: file.table, files: [file] });
  }
  return [...folders.values()].sort((a, b) => Number(periodOf(a) > periodOf(b)) - Number(periodOf(a) < periodOf(b)));
}

/** Finds the runs of small files to merge in a folder. Only neighbours are merged, so that rows keep their order. */
function mergesIn({ table, files }: FolderFiles, { maxFileSize, daysBefore }: CompactGoal): Rewrite[] {
  const runs = [{ files: [] as DataFile[], isFirstStep: false }];
  let [bytes, day] = [0, Number.NEGATIVE_INFINITY];
  for (const file of files) {
    const last = daysBefore === undefined ? null : (file.times?.last ?? null);
    // A file belongs to the day of its latest row. One with no time goes with the file before it.
    const ownDay = last === null ? day : Math.floor(last / DAY);
    const isWanted = file.bytes < maxFileSize / 2 && (daysBefore === undefined || (ownDay + 1) * DAY <= daysBefore);
    const run = runs[runs.length - 1];
    run.isFirstStep = isWanted && ownDay === day && run.files.length === MAX_MERGED_FILES;
    if (!isWanted || ownDay !== day || run.isFirstStep || bytes > MAX_MERGED_SIZES * maxFileSize) {
      runs.push({ files: [], isFirstStep: false });
      bytes = 0;
    }
    day = ownDay;
    if (!isWanted) continue;
    runs[runs.length - 1].files.push(file);
    bytes += file.bytes;
  }
  return runs.filter((run) => run.files.length > 1).map((run) => ({ table, ...run }));
}

/**
 * Returns the rewrites of each commit. A commit covers one day or hour, or a single rewrite if the dataset is not
 * partitioned by time, so that a stopped run keeps most of its work. Commits that drop duplicates come first, in the
 * order of `folders`.
 */
export function planCommits(folders: readonly FolderFiles[], goal: CompactGoal): Rewrite[][] {
  const deduping = new Map<string, Rewrite[]>();
  const others: Rewrite[] = [];
  for (const folder of folders) {
    const sortBy = goal.sortBy && !isRejects(folder.table) ? orderFor(folder.table, goal.sortBy) : undefined;
    const merges = mergesIn(folder, goal);
    if (folder.files.some((file) => goal.withDuplicates?.has(file))) {
      // A message must leave all its tables in one commit. Otherwise a rerun would not recognise what is left of it.
      deduping.set(periodOf(folder), [...(deduping.get(periodOf(folder)) ?? []), { ...folder, sortBy }]);
    } else {
      others.push(...(sortBy && sortBy !== orderOfFiles(folder.files) ? [{ ...folder, sortBy }] : merges));
    }
  }

  const planned: Rewrite[][] = [];
  for (const rewrite of others) {
    const last = planned.at(-1) ?? [];
    const files = last.flatMap((one) => one.files);
    const isFull = totalOf(files, 'bytes') >= goal.maxFileSize || files.length >= MAX_MERGED_FILES;
    // A commit may have only one rewrite in each folder, because it numbers a folder's new files from one counter.
    const isTaken = files.some(({ path }) => posix.dirname(path) === posix.dirname(rewrite.files[0].path));
    if (last.length > 0 && periodOf(rewrite) !== '' && periodOf(rewrite) === periodOf(last[0]) && !isFull && !isTaken)
      last.push(rewrite);
    else planned.push([rewrite]);
  }
  return [...deduping.values(), ...planned];
}
