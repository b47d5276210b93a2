import { rm } from 'node:fs/promises';
import type { Commit } from '../../dataset/commit.ts';
import { Dataset } from '../../dataset/dataset.ts';
import { liveParts, readCommits } from '../../dataset/manifest.ts';
import { newStagingFolder } from '../../dataset/staging.ts';
import { explain, WakelineError } from '../../errors.ts';
import type { Progress, WriteOptions } from '../options.ts';
import { settingsOf } from '../settings.ts';
import { checkedWindow } from '../shape/options.ts';
import { Workers } from '../workers.ts';
import { Compaction } from './compaction.ts';
import { bytesOf } from './plan.ts';

/** What `compact` does besides merging, and how it writes. */
export interface CompactOptions extends Omit<WriteOptions, 'compression'> {
  /** Order each folder's rows by identity, and then by time. */
  readonly sort?: boolean;
  /** Remove a message if any input gave an equal one, received at most this many seconds earlier. */
  readonly dedupe?: number;
  readonly signal?: AbortSignal;
  /** Its `records` are the rows that have been read. */
  readonly onProgress?: (progress: Progress) => void;
}

/** The size of a dataset, `rejects` included. */
export interface DatasetSize {
  readonly files: number;
  readonly rows: number;
  readonly bytes: number;
}

/** What `compact` did. */
export interface CompactSummary {
  readonly before: DatasetSize;
  readonly after: DatasetSize;
  /** How many files were replaced. */
  readonly replaced: number;
  /** The records that were removed as duplicates. Without `raw`, a message counts as one record. */
  readonly duplicates: number;
  /** The rows that went with them, by table. */
  readonly removed: Readonly<Record<string, number>>;
  readonly seconds: number;
}

/** The memory for rows that are being sorted. */
const SORT_BYTES = 64 * 2 ** 20;

function sizeOf(commits: readonly Commit[]): DatasetSize {
  const parts = liveParts(commits);
  return { files: parts.length, rows: parts.reduce((sum, { rows }) => sum + rows, 0), bytes: bytesOf(parts) };
}

/** Whether a compaction has committed since the dataset was opened, other than the first `own` ones. */
async function isOvertaken({ store, commits }: Dataset, own: number): Promise<boolean> {
  const compactions = (all: readonly Commit[]) => all.filter(({ sorted }) => sorted).length;
  return compactions(await readCommits(store)) > compactions(commits) + own;
}

/**
 * Merges the small files of a dataset, local or `s3://`, and can sort it and remove duplicates. Stopped at any
 * point, it has lost nothing, and the same call finishes the work. Of two calls that overlap, one may fail with
 * `conflict`.
 */
export async function compact(location: string, options: CompactOptions = {}): Promise<CompactSummary> {
  const started = performance.now();
  const { signal, dedupe, rowGroupSize, maxFileSize, writer, verify, threads } = options;
  signal?.throwIfAborted();
  if (dedupe !== undefined) checkedWindow(dedupe);
  const dataset = await Dataset.open(location);
  const { store, commits } = dataset;
  if (commits.length === 0) {
    throw new WakelineError('input', `${location} is no dataset. Give the folder that convert or capture wrote.`);
  }
  // The ids only chose the rows, and a long list of them is not stored.
  const made = { ...commits[0].options, ids: undefined };
  const settings = settingsOf({ ...made, rowGroupSize, maxFileSize, writer, verify, threads }, 'dataset');
  const space = { folder: store.workFolder(newStagingFolder()), bytes: SORT_BYTES, signal };
  const workers = new Workers(settings);
  const compaction = new Compaction(dataset, settings, workers, options, space);
  try {
    await compaction.run();
  } catch (error) {
    signal?.throwIfAborted();
    if (await isOvertaken(dataset, compaction.committed).catch(() => false)) {
      const message = `Another process is compacting ${location}. Run this again when it has finished.`;
      throw new WakelineError('conflict', message, { cause: error });
    }
    throw explain('output', `Cannot compact ${location}`, error);
  } finally {
    await workers.close();
    await rm(space.folder, { recursive: true, force: true });
  }
  return {
    before: sizeOf(commits),
    after: sizeOf(await readCommits(store)),
    replaced: compaction.replaced,
    duplicates: compaction.duplicates,
    removed: compaction.removedRows,
    seconds: (performance.now() - started) / 1000,
  };
}
