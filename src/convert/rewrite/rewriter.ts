/** Writes a dataset's files again: merged, sorted, or without some of their rows. */
import { isDeepStrictEqual } from 'node:util';
import { later, mapAhead } from '../../concurrency.ts';
import type { DataFile, SortOrder } from '../../dataset/commit.ts';
import type { Dataset } from '../../dataset/dataset.ts';
import { partitionOf, totalOf } from '../../dataset/info.ts';
import { ProvenanceTracker } from '../../dataset/provenance.ts';
import { CommitConflict, type StagedFile } from '../../dataset/transaction.ts';
import { WakelineError } from '../../errors.ts';
import { type Batch, releaseBatch } from '../../tables/batch.ts';
import { filterRows, joinSlices } from '../../tables/gather.ts';
import { packBatch, unpackBatch } from '../../tables/packed-batch.ts';
import type { TableSchema } from '../../tables/table.ts';
import { withDatasetColumns } from '../fixed-options.ts';
import { layoutOf } from '../layout.ts';
import type { Progress, WriteOptions } from '../options.ts';
import type { DatasetTarget } from '../output/dataset-output.ts';
import { LARGE_GROUPS } from '../output/draft-set.ts';
import { StagedDrafts } from '../output/staged-drafts.ts';
import { MAX_CONFLICTS } from '../pass.ts';
import { settingsOf } from '../settings.ts';
import { Workers } from '../workers.ts';
import { groupRowsOf, orderOfFiles } from './sort-orders.ts';

/** How a caller follows a rewrite, and stops it. */
export interface ProgressOptions {
  readonly signal?: AbortSignal;
  /** Called as the work goes on. Here `records` counts the rows that have been read. */
  readonly onProgress?: (progress: Progress) => void;
}

/** Counts what a rewrite has read. */
export class RewriteMeter {
  private readonly options: ProgressOptions;
  private readonly progress = { bytes: 0, totalBytes: 0, records: 0 };

  constructor(options: ProgressOptions) {
    this.options = options;
  }

  /** Sets how many bytes are still to be read. */
  expect(bytes: number): void {
    this.progress.totalBytes = Math.round(this.progress.bytes) + bytes;
  }

  /** Counts rows that have been read from a file, and reports progress. Throws if the caller has aborted. */
  add(file: DataFile, rows: number): void {
    const { progress, options } = this;
    options.signal?.throwIfAborted();
    progress.records += rows;
    progress.bytes += (file.bytes * rows) / file.rows;
    options.onProgress?.({ ...progress, bytes: Math.round(progress.bytes) });
  }
}

/** How many row groups are read at once. Each may take 100 MB. */
const MAX_READ_AHEAD = 3;
/** How many rewrites may be finishing their files while the next is read. */
const MAX_FINISHING = 4;

/** One row group of a file. */
export interface FileRows {
  readonly file: DataFile;
  readonly schema: TableSchema;
  readonly batch: Batch;
  /** The number of its first row in the file. */
  readonly first: number;
}

export interface RewriteOptions {
  /** Gives a 1 for each row that is left out, or nothing if all stay. */
  readonly drop?: (rows: FileRows) => Promise<Uint8Array | undefined> | Uint8Array | undefined;
  /** Transforms the rows. It is applied before `drop`. */
  readonly change?: (rows: FileRows) => AsyncIterable<FileRows>;
  /** Takes all rows, and gives them back in another order. */
  readonly sorter?: { add(batch: Batch): Promise<void>; sorted(): AsyncIterable<Batch> };
  /** The order that `sorter` gives. */
  readonly sortBy?: SortOrder;
  /** The ids of inputs whose rows are all being removed. The new files do not list them. */
  readonly forgotten?: ReadonlySet<string>;
}

/** Prepares a dataset for rewriting, with the options that it was made with. Close the workers afterwards. */
export function rewriteTarget(dataset: Dataset, options: Omit<WriteOptions, 'compression'>): DatasetTarget {
  const { rowGroupSize, maxFileSize, writer, verify, threads } = options;
  const stored = dataset.snapshot.options ?? {};
  // `ids` is left out: it only selected the rows, and format version 1 stored a long list only as a digest.
  const given = settingsOf(
    { ...stored, ids: undefined, rowGroupSize, maxFileSize, writer, verify, threads },
    'dataset',
  );
  const settings = withDatasetColumns(given, dataset);
  return { dataset, options: stored, settings, workers: new Workers(settings) };
}

/** Runs `work` on the latest version of a dataset, and runs it again after each commit conflict. */
export async function untilCommitted<T>({ dataset, options }: DatasetTarget, work: () => Promise<T>): Promise<T> {
  for (let conflicts = 0; ; conflicts++) {
    await dataset.recover();
    if (!isDeepStrictEqual(dataset.snapshot.options, options)) {
      throw new WakelineError(
        'conflict',
        `${dataset.store.location} was replaced meanwhile, with other options. Run this again.`,
      );
    }
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof CommitConflict) || conflicts === MAX_CONFLICTS) throw error;
    }
  }
}

/** The rewrites of one commit. */
export class Rewriter {
  private readonly target: DatasetTarget;
  private readonly meter: RewriteMeter | undefined;
  private readonly drafts: StagedDrafts[] = [];
  private readonly staged: Promise<StagedFile[]>[] = [];

  constructor(target: DatasetTarget, meter?: RewriteMeter) {
    this.target = target;
    this.meter = meter;
  }

  /** Yields the row groups of these files, in order. With `asKeys`, each has only the columns of `ROW_KEYS`. */
  async *read(files: readonly DataFile[], asKeys = false): AsyncGenerator<FileRows> {
    const { dataset, settings, workers } = this.target;
    const { location } = dataset.store;
    const width = Math.min(MAX_READ_AHEAD, settings.threads);
    const readGroup = ({ path, table, bytes, crc32 }: DataFile, group: number) =>
      workers.run('readPart', { location, part: { path, table, bytes, crc32 }, group, asKeys }).catch(async (error) => {
        await dataset.refresh();
        throw dataset.snapshot.files.has(path)
          ? error
          : new CommitConflict(location, `it has replaced or removed ${path}`);
      });
    const groupsOf = async function* (file: DataFile, { batch, groups }: Awaited<ReturnType<typeof readGroup>>) {
      yield batch;
      const rest = Array.from({ length: groups - 1 }, (_, index) => index + 1);
      for await (const [, next] of mapAhead(rest, width, (group) => readGroup(file, group))) yield next.batch;
    };
    for await (const [file, head] of mapAhead(files, width, (one) => readGroup(one, 0))) {
      const { schema } = layoutOf(file.table, settings);
      let first = 0;
      for await (const packed of groupsOf(file, head)) {
        const batch = unpackBatch(packed);
        this.meter?.add(file, batch.rows);
        yield { file, schema, batch, first };
        first += batch.rows;
      }
    }
  }

  /** Writes the rows of consecutive files of one folder to new files, which will take their place. */
  async rewrite(files: readonly DataFile[], options: RewriteOptions = {}): Promise<void> {
    const { change, drop, sorter, forgotten } = options;
    const { dataset, settings, workers } = this.target;
    const [{ table, path, sorted: sortedBefore }] = files;
    const partitions = [partitionOf(files[0])];
    const sortedBy = sorter ? options.sortBy : orderOfFiles(files);
    const groupRows = groupRowsOf(sortedBy, totalOf(files, 'rows'));
    const sizes = { ...LARGE_GROUPS, rows: groupRows ?? LARGE_GROUPS.rows };
    const staging = new StagedDrafts(dataset.store, settings, workers, sizes);
    this.drafts.push(staging);
    const add = (batch: Batch) => {
      const packed = batch.packed ?? packBatch(batch);
      if (!batch.packed) releaseBatch(batch);
      return staging.drafts.add({ table, rows: batch.rows, batch: packed, partitions });
    };
    let written = 0;
    // `DraftSet` ends row groups only between batches, so cut the batches at every `groupRows` rows.
    const write = async (batch: Batch) => {
      if (groupRows === undefined) return add(batch);
      const { schema } = layoutOf(table, settings);
      for (let start = 0, end = 0; start < batch.rows; start = end) {
        end = Math.min(batch.rows, start + groupRows - (written % groupRows));
        written += end - start;
        await add(joinSlices(schema, [{ batch, start, end }]));
      }
      releaseBatch(batch);
    };
    const tracker = new ProvenanceTracker(sorter !== undefined);
    for await (const group of this.read(files)) {
      for await (const rows of change?.(group) ?? [group]) {
        const { file, schema, batch, first } = rows;
        const dropped = await drop?.(rows);
        tracker.add(file, first, batch.rows, dropped);
        const kept = dropped ? filterRows(schema, batch, (row) => dropped[row] === 0) : batch;
        if (kept.rows > 0) await (sorter ? sorter.add(kept) : write(kept));
      }
    }
    for await (const batch of sorter?.sorted() ?? []) await write(batch);

    const { index } = dataset.snapshot;
    const sorted = sorter ? true : sortedBy && sortedBefore;
    const staged = staging.stage((drafts) =>
      tracker
        .split(
          drafts,
          ({ contents }, id) => !forgotten?.has(id) && index.namesOf(id).some((name) => contents.byName.has(name)),
        )
        .map((provenance) => ({ ...provenance, place: { replaces: path }, sorted, sortedBy })),
    );
    this.staged.push(later(staged));
    await this.staged.at(-MAX_FINISHING);
  }

  /** The new files of all rewrites. */
  async files(): Promise<StagedFile[]> {
    return (await Promise.all(this.staged)).flat();
  }

  /** Call this just before committing. From then on the commit owns the staged files, and `discard` leaves them. */
  passToCommit(): void {
    for (const drafts of this.drafts) drafts.passToCommit();
  }

  async discard(): Promise<void> {
    await Promise.allSettled(this.staged);
    await Promise.allSettled(this.drafts.map((drafts) => drafts.discard()));
  }
}
