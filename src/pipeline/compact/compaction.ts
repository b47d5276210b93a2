import type { Part } from '../../dataset/commit.ts';
import type { Dataset } from '../../dataset/dataset.ts';
import { rewriteId } from '../../dataset/ledger.ts';
import { commitPath, readCommit } from '../../dataset/manifest.ts';
import { WakelineError } from '../../errors.ts';
import { SECOND } from '../../formats/clock.ts';
import { addTallies, emptyCounts } from '../../formats/counts.ts';
import { formatOfTable } from '../../formats/registry.ts';
import type { Batch, ColumnData } from '../../tables/batch.ts';
import { columnNamed, filterRows } from '../../tables/gather.ts';
import { packBatch } from '../../tables/packed-batch.ts';
import type { TableSchema } from '../../tables/table.ts';
import { mapAhead } from '../concurrency.ts';
import { isRejects, layoutOf } from '../layout.ts';
import { DatasetOutput } from '../output/dataset-output.ts';
import type { Unit } from '../output/output.ts';
import type { Settings } from '../settings.ts';
import { idNumbers } from '../shape/filters.ts';
import type { Workers } from '../workers.ts';
import type { CompactOptions } from './compact.ts';
import { DuplicateRows } from './duplicate-rows.ts';
import { bytesOf, folderOf, foldersOf, planCommits, type Rewrite } from './plan.ts';
import { type KeysOf, Sorter, type Workspace } from './sorter.ts';

/** How many row groups are read at once. Each may take 100 MB. */
const MAX_READ_AHEAD = 3;

/** Identity, then time, with nulls last. */
function orderOf(schema: TableSchema): KeysOf {
  const keyOf = (data: ColumnData, numberAt: (row: number) => number) =>
    new Float64Array(data.valid.length).map((_, row) => (data.valid[row] ? numberAt(row) : Infinity));
  const names = [formatOfTable(schema.name)?.idColumn, 'received_at'];
  return (batch) =>
    names.flatMap((name) => columnNamed(schema, batch, name) ?? []).map((data) => keyOf(data, idNumbers(data)));
}

/** One run of `compact`. */
export class Compaction {
  /** The records of the duplicates that were removed, and their rows by table. */
  duplicates = 0;
  readonly removedRows: Record<string, number> = {};
  /** How many commits were made, and how many files they replaced. */
  committed = 0;
  replaced = 0;
  private readonly dataset: Dataset;
  private readonly settings: Settings;
  private readonly workers: Workers;
  private readonly options: CompactOptions;
  private readonly space: Workspace;
  /** With `dedupe`, rows are numbered through the dataset. This is the number of each file's first. */
  private readonly firstRows = new Map<Part, number>();
  private readonly withDuplicates = new Set<Part>();
  private duplicateRows: DuplicateRows | undefined;
  private readonly progress = { bytes: 0, totalBytes: 0, records: 0 };

  constructor(dataset: Dataset, settings: Settings, workers: Workers, options: CompactOptions, space: Workspace) {
    this.dataset = dataset;
    this.settings = settings;
    this.workers = workers;
    this.options = options;
    this.space = space;
  }

  async run(): Promise<void> {
    const { dataset, settings, options, withDuplicates } = this;
    const { commits } = dataset;
    const folders = foldersOf(commits);
    if (options.dedupe !== undefined) {
      const parts = folders.flatMap(({ table, parts }) => (isRejects(table) ? [] : parts));
      await this.findDuplicates(parts, options.dedupe);
    }
    const goal = { sort: options.sort === true, maxFileSize: settings.maxFileSize, withDuplicates };
    const planned = planCommits(folders, commits, goal);
    this.progress.totalBytes = this.progress.bytes + bytesOf(planned.flat().flatMap(({ parts }) => parts));

    const output = new DatasetOutput(dataset, settings, this.workers);
    for (const [index, rewrites] of planned.entries()) {
      const unit = output.begin();
      try {
        const before = this.duplicates;
        for (const rewrite of rewrites) await this.rewrite(rewrite, unit);
        await this.checkStillThere();
        const duplicates = this.duplicates - before;
        const removes = rewrites.flatMap(({ parts }) => parts.map(({ path }) => path));
        await unit.publish({
          id: rewriteId(commits, index),
          sequence: output.ledger.sequence + 1 + index,
          pieces: [],
          finished: [],
          counts: { ...emptyCounts(), decoded: 0 - duplicates, duplicates },
          removes,
          options: commits[0].options,
          sorted: rewrites.filter(({ sort }) => sort).map(folderOf),
        });
        this.committed++;
        this.replaced += removes.length;
      } finally {
        await unit.discard().catch(() => {});
      }
    }
  }

  private async findDuplicates(parts: readonly Part[], seconds: number): Promise<void> {
    const finder = new DuplicateRows(Math.round(seconds * SECOND), this.space);
    const starts: number[] = [];
    let rows = 0;
    for (const part of parts) {
      this.firstRows.set(part, rows);
      starts.push(rows);
      rows += part.rows;
    }
    this.progress.totalBytes = 2 * bytesOf(parts);
    for await (const { part, batch, first } of this.read(parts, true)) {
      await finder.add(batch, first, formatOfTable(part.table)?.tables.length === 1);
    }
    await finder.judge((row) => {
      let [low, high] = [0, parts.length];
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (starts[middle] <= row) low = middle;
        else high = middle;
      }
      this.withDuplicates.add(parts[low]);
    });
    this.duplicateRows = finder;
  }

  private async rewrite({ table, partition, parts, sort }: Rewrite, unit: Unit): Promise<void> {
    const { schema } = layoutOf(table, this.settings);
    const sorter = sort ? new Sorter(schema, orderOf(schema), this.space) : undefined;
    const write = (batch: Batch) =>
      unit.add({ table, rows: batch.rows, batch: packBatch(batch), partitions: [partition] });
    for await (const { part, batch, first } of this.read(parts, false)) {
      const dropped = this.withDuplicates.has(part) ? await this.duplicateRows?.among(first, batch.rows) : undefined;
      const kept = dropped ? filterRows(schema, batch, (row) => dropped.flags[row] === 0) : batch;
      this.duplicates += dropped?.records ?? 0;
      if (kept.rows < batch.rows) addTallies(this.removedRows, { [table]: batch.rows - kept.rows });
      if (kept.rows > 0) await (sorter ? sorter.add(kept) : write(kept));
    }
    for await (const batch of sorter?.sorted() ?? []) await write(batch);
  }

  /** The row groups of these files, in order, each with the number of its first row. */
  private async *read(parts: readonly Part[], asKeys: boolean) {
    const { progress, options } = this;
    const { location } = this.dataset.store;
    const width = Math.min(MAX_READ_AHEAD, this.settings.threads);
    const readGroup = (part: Part, group: number) => this.workers.run('readPart', { location, part, group, asKeys });
    const groupsOf = async function* (part: Part, { batch, groups }: Awaited<ReturnType<typeof readGroup>>) {
      yield batch;
      const rest = Array.from({ length: groups - 1 }, (_, index) => index + 1);
      for await (const [, next] of mapAhead(rest, width, (group) => readGroup(part, group))) yield next.batch;
    };
    for await (const [part, head] of mapAhead(parts, width, (one) => readGroup(one, 0))) {
      let first = this.firstRows.get(part) ?? 0;
      for await (const batch of groupsOf(part, head)) {
        options.signal?.throwIfAborted();
        yield { part, batch, first };
        first += batch.rows;
        progress.records += batch.rows;
        progress.bytes += (part.bytes * batch.rows) / part.rows;
        options.onProgress?.({ ...progress, bytes: Math.round(progress.bytes) });
      }
    }
  }

  /** After `--overwrite`, a commit would bring rows back that are meant to be gone. */
  private async checkStillThere(): Promise<void> {
    const { store, commits } = this.dataset;
    const standing = await readCommit(store, commitPath(commits[0].id)).catch(() => undefined);
    if (standing?.staging === commits[0].staging) return;
    throw new WakelineError('conflict', `${store.location} was replaced while it was being compacted.`);
  }
}
