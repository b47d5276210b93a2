import { isRejects, layoutOf } from '../convert/layout.ts';
import type { Progress, WriteOptions } from '../convert/options.ts';
import type { DatasetTarget } from '../convert/output/dataset-output.ts';
import { documentInputs, RawRecordMover } from '../convert/rewrite/raw-record-mover.ts';
import { type FileRows, RewriteMeter, Rewriter } from '../convert/rewrite/rewriter.ts';
import { keysOf } from '../convert/rewrite/sort-orders.ts';
import type { DataFile, SortOrder } from '../dataset/commit.ts';
import { totalOf } from '../dataset/info.ts';
import { SECOND } from '../formats/clock.ts';
import { addTallies, emptyCounts } from '../formats/counts.ts';
import { formatOfTable } from '../formats/registry.ts';
import type { S3Options } from '../io/s3-options.ts';
import { Sorter, type SortSpace } from '../sort/sorter.ts';
import { DuplicateRows, type RowKind } from './duplicate-rows.ts';
import { type CompactGoal, foldersOf, planCommits, type Rewrite } from './plan.ts';

/** The options of `compact`: whether to sort or remove duplicates as well as merge, and how to write the files. */
export interface CompactOptions extends S3Options, Omit<WriteOptions, 'compression'> {
  /** Short for `sortBy: 'identity'`. */
  readonly sort?: boolean;
  /** The order of each folder's rows. With `place`, a table that has no position is sorted by identity. */
  readonly sortBy?: SortOrder;
  /** Remove a message if any input gave an equal one, received at most this many seconds earlier. */
  readonly dedupe?: number;
  readonly signal?: AbortSignal;
  /** Called as the work goes on. Here `records` counts the rows that have been read. */
  readonly onProgress?: (progress: Progress) => void;
}

/** The duplicates that were found in a dataset. Rows are numbered from 0 through all its files, one after another. */
interface FoundDuplicates {
  readonly rows: DuplicateRows;
  /** The number of each file's first row. */
  readonly starts: ReadonlyMap<DataFile, number>;
  readonly files: ReadonlySet<DataFile>;
  /** For each file that has duplicates and holds rows of documents: a bitmap with a 1 for each duplicate row. */
  readonly points: ReadonlyMap<DataFile, Uint8Array>;
}

/** One run of `compact`. Its counters include only what has been committed. */
export class Compaction {
  /** How many records were removed as duplicates. `removedRows` counts their rows, by table. */
  duplicates = 0;
  readonly removedRows: Record<string, number> = {};
  replaced = 0;
  private readonly target: DatasetTarget;
  private readonly options: CompactOptions & Pick<CompactGoal, 'daysBefore'>;
  private readonly space: SortSpace;
  private readonly meter: RewriteMeter;

  constructor(target: DatasetTarget, options: Compaction['options'], space: SortSpace) {
    this.target = target;
    this.options = options;
    this.space = space;
    this.meter = new RewriteMeter(options);
  }

  /** Plans and does the work on the dataset's current snapshot. After a commit conflict, call it again. */
  async run(): Promise<void> {
    const { dedupe } = this.options;
    if (dedupe === undefined) return this.rewriteAll(undefined);
    const { dataset } = this.target;
    for (;;) {
      const files = foldersOf(dataset.snapshot.sortedFiles).flatMap(({ table, files }) =>
        isRejects(table) ? [] : files,
      );
      const rows = new DuplicateRows(Math.round(dedupe * SECOND), this.space);
      try {
        const duplicates = await this.findDuplicates(files, rows);
        if (!(await this.moveRecords(files, duplicates))) return await this.rewriteAll(duplicates);
      } finally {
        await rows.close();
      }
      await dataset.recover();
    }
  }

  /**
   * If a duplicate row holds a document in `raw`, moves the document to one of its rows that stays. Returns whether
   * anything moved. This is a commit of its own, made first, because the duplicates are removed over several commits
   * and a run that stopped between them must not have lost a document.
   */
  private async moveRecords(files: readonly DataFile[], { points }: FoundDuplicates): Promise<boolean> {
    const { dataset } = this.target;
    const ids = new Set([...points.keys()].flatMap((file) => documentInputs(file, dataset.snapshot)));
    const mover = new RawRecordMover(this.target, this.meter, { ...this.space, bytes: this.space.bytes / 2 });
    const rewriter = new Rewriter(this.target, this.meter);
    try {
      await mover.plan(files, ids, ({ file, batch, first }) => {
        const bits = points.get(file);
        const flags = new Uint8Array(batch.rows);
        return bits ? flags.map((_, row) => (bits[(first + row) >> 3] >> ((first + row) & 7)) & 1) : flags;
      });
      const changed = files.filter((file) => mover.gives(file) || mover.receives(file));
      if (changed.length === 0) return false;
      this.meter.expect(totalOf(changed, 'bytes'));
      for (const file of changed) await rewriter.rewrite([file], { change: (rows) => mover.apply(rows) });
      const staged = await rewriter.files();
      this.options.signal?.throwIfAborted();
      rewriter.passToCommit();
      await dataset.commit({ kind: 'compact', files: staged, removed: changed.map(({ path }) => path) });
      return true;
    } finally {
      await Promise.all([mover.close(), rewriter.discard()]);
    }
  }

  private async rewriteAll(found: FoundDuplicates | undefined): Promise<void> {
    const { dataset, settings } = this.target;
    const { sortBy, daysBefore } = this.options;
    let folders = foldersOf(dataset.snapshot.sortedFiles);
    let duplicates = found;
    for (;;) {
      const goal = { sortBy, daysBefore, maxFileSize: settings.maxFileSize, withDuplicates: duplicates?.files };
      const planned = planCommits(folders, goal);
      this.meter.expect(planned.flat().reduce((sum, { files }) => sum + totalOf(files, 'bytes'), 0));
      for (const rewrites of planned) await this.commit(rewrites, duplicates);
      if (!planned.flat().some(({ isFirstStep }) => isFirstStep)) return;
      await dataset.recover();
      folders = foldersOf(dataset.snapshot.sortedFiles);
      duplicates = undefined;
    }
  }

  private async commit(rewrites: readonly Rewrite[], found: FoundDuplicates | undefined): Promise<void> {
    const { dataset, settings } = this.target;
    const rewriter = new Rewriter(this.target, this.meter);
    const removedRows: Record<string, number> = {};
    let duplicates = 0;
    const drop = async ({ file, batch, first }: FileRows) => {
      if (!found?.files.has(file)) return undefined;
      const { flags, records } = await found.rows.flagsFor((found.starts.get(file) ?? 0) + first, batch.rows);
      const rows = flags.reduce((sum, flag) => sum + flag, 0);
      duplicates += records;
      if (rows > 0) addTallies(removedRows, { [file.table]: rows });
      return flags;
    };
    try {
      for (const { table, files, sortBy } of rewrites) {
        const { schema } = layoutOf(table, settings);
        const sorter = sortBy && new Sorter(schema, keysOf(schema, sortBy), this.space);
        await rewriter.rewrite(files, { drop, sorter, sortBy }).finally(() => sorter?.close());
      }
      const files = await rewriter.files();
      const removed = rewrites.flatMap((rewrite) => rewrite.files.map(({ path }) => path));
      this.options.signal?.throwIfAborted();
      rewriter.passToCommit();
      await dataset.commit({
        kind: 'compact',
        files,
        removed,
        counts: { ...emptyCounts(), decoded: 0 - duplicates, duplicates },
      });
      this.replaced += removed.length;
      this.duplicates += duplicates;
      addTallies(this.removedRows, removedRows);
    } finally {
      await rewriter.discard();
    }
  }

  private async findDuplicates(files: readonly DataFile[], rows: DuplicateRows): Promise<FoundDuplicates> {
    const starts = new Map<DataFile, number>();
    let count = 0;
    for (const file of files) {
      starts.set(file, count);
      count += file.rows;
    }
    const { snapshot } = this.target.dataset;
    const withDocuments = new Set(files.filter((file) => documentInputs(file, snapshot).length > 0));
    const kindOf = (file: DataFile): RowKind =>
      withDocuments.has(file) ? 'point' : formatOfTable(file.table)?.tables.length === 1 ? 'message' : 'part';
    this.meter.expect(2 * totalOf(files, 'bytes'));
    for await (const { file, batch, first } of new Rewriter(this.target, this.meter).read(files, true)) {
      await rows.add(batch, (starts.get(file) ?? 0) + first, kindOf(file));
    }
    const firstRows = [...starts.values()];
    const withDuplicates = new Set<DataFile>();
    const points = new Map<DataFile, Uint8Array>();
    await rows.findDuplicates((row) => {
      let [low, high] = [0, files.length];
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (firstRows[middle] <= row) low = middle;
        else high = middle;
      }
      const file = files[low];
      withDuplicates.add(file);
      if (!withDocuments.has(file)) return;
      const bits = points.get(file) ?? new Uint8Array(Math.ceil(file.rows / 8));
      const own = row - firstRows[low];
      bits[own >> 3] |= 1 << (own & 7);
      points.set(file, bits);
    });
    return { rows, starts, files: withDuplicates, points };
  }
}
