import { rewriteTarget, untilCommitted } from '../convert/rewrite/rewriter.ts';
import { oneOf } from '../convert/settings.ts';
import { SORT_ORDERS } from '../dataset/commit.ts';
import { Dataset } from '../dataset/dataset.ts';
import { totalOf } from '../dataset/info.ts';
import { newStagingFolder } from '../dataset/staging.ts';
import { explain } from '../errors.ts';
import { checkedWindow } from '../filters/options.ts';
import { removeFolder } from '../io/busy-files.ts';
import { Compaction, type CompactOptions } from './compaction.ts';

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
  /** The rows that were removed with those records, by table. */
  readonly removed: Readonly<Record<string, number>>;
  readonly seconds: number;
}

/** The memory for rows that are being sorted. */
const SORT_BYTES = 64 * 2 ** 20;

function sizeOf({ snapshot }: Dataset): DatasetSize {
  const files = [...snapshot.files.values()];
  return { files: files.length, rows: totalOf(files, 'rows'), bytes: totalOf(files, 'bytes') };
}

/**
 * Merges the small files of a dataset, local or `s3://`, and can sort it and remove duplicates. It commits as it goes,
 * so stopping it at any point loses nothing, and the same call finishes the work.
 */
export function compact(location: string, options: CompactOptions = {}): Promise<CompactSummary> {
  return compactDays(location, options);
}

/**
 * Like `compact`. If `daysBefore` is given, in microseconds since 1970, files are merged only with others of the same
 * UTC day, and only for days that have ended by that time.
 */
export async function compactDays(
  location: string,
  options: CompactOptions,
  daysBefore?: number,
): Promise<CompactSummary> {
  const started = performance.now();
  const { signal, dedupe } = options;
  signal?.throwIfAborted();
  if (dedupe !== undefined) checkedWindow(dedupe);
  const sortBy = options.sortBy ?? (options.sort ? 'identity' : undefined);
  if (sortBy !== undefined) oneOf('--sort-by', SORT_ORDERS, sortBy);
  const dataset = await Dataset.openExisting(location);
  await dataset.recover();
  const before = sizeOf(dataset);
  const target = rewriteTarget(dataset, options);
  const space = { folder: dataset.store.workFolder(newStagingFolder()), bytes: SORT_BYTES, signal };
  const compaction = new Compaction(target, { ...options, sortBy, daysBefore }, space);
  try {
    await untilCommitted(target, () => compaction.run());
  } catch (error) {
    signal?.throwIfAborted();
    throw explain('output', `Cannot compact ${location}`, error);
  } finally {
    await target.workers.close();
    await removeFolder(space.folder);
  }
  const { replaced, duplicates, removedRows: removed } = compaction;
  return {
    before,
    after: sizeOf(dataset),
    replaced,
    duplicates,
    removed,
    seconds: (performance.now() - started) / 1000,
  };
}
