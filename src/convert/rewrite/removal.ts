/** Removes rows from a dataset. For most files the log shows that all rows go or all stay, so few files are read. */
import { tmpdir } from 'node:os';
import type { DataFile } from '../../dataset/commit.ts';
import { ownersIn, totalOf } from '../../dataset/info.ts';
import { inputsNamed, runsWithin } from '../../dataset/provenance.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { mayHold, type TimeRange } from '../../dataset/times.ts';
import type { Transaction } from '../../dataset/transaction.ts';
import { WakelineError } from '../../errors.ts';
import { addTallies } from '../../formats/counts.ts';
import { columnNamed } from '../../tables/gather.ts';
import { stringAt, textOf } from '../../tables/strings.ts';
import type { DatasetTarget } from '../output/dataset-output.ts';
import type { Removed } from '../summary.ts';
import { documentInputs, RawRecordMover } from './raw-record-mover.ts';
import { type FileRows, type ProgressOptions, RewriteMeter, Rewriter } from './rewriter.ts';

/** The memory for the sort that finds new holders for documents which lose some of their rows. */
const SORT_BYTES = 64 * 2 ** 20;

/** Which rows to remove. A row is removed if it matches any of these. */
export interface RemovalCriteria {
  /** Received before this time, in microseconds. */
  readonly before?: number;
  /** From the inputs and feeds with these ids. The dataset also forgets that it converted them. */
  readonly ids?: ReadonlySet<string>;
  /** In the files with these paths. */
  readonly paths?: ReadonlySet<string>;
}

function rowsByTable(files: readonly DataFile[]): Record<string, number> {
  const rows: Record<string, number> = {};
  for (const file of files) addTallies(rows, { [file.table]: file.rows });
  return rows;
}

/** What `--overwrite` removes. */
export function everythingIn(snapshot: Snapshot): Removed {
  const files = snapshot.sortedFiles;
  const inputs = ownersIn(snapshot).map(({ name }) => name);
  return { rows: rowsByTable(files), files: files.length, bytes: totalOf(files, 'bytes'), inputs };
}

const isAllBefore = ({ last, undated }: TimeRange, before: number): boolean =>
  undated === 0 && last !== null && last < before;

function shareOf({ path, times, inputs }: DataFile, { before, ids, paths }: RemovalCriteria): 'all' | 'some' | 'none' {
  const isOld = (time: number | null) => before !== undefined && time !== null && time < before;
  const named = inputs.filter((id) => ids?.has(id)).length;
  if (paths?.has(path) || (named > 0 && named === inputs.length) || (times?.undated === 0 && isOld(times.last)))
    return 'all';
  return named > 0 || (times ? isOld(times.first) : before !== undefined) ? 'some' : 'none';
}

export class Removal {
  /** What `stage` or `count` has found. */
  removed: Removed = { rows: {}, files: 0, bytes: 0, inputs: [] };
  private readonly target: DatasetTarget;
  private readonly criteria: RemovalCriteria;
  private readonly meter: RewriteMeter;
  private readonly rewriter: Rewriter;
  private readonly signal: AbortSignal | undefined;

  constructor(target: DatasetTarget, criteria: RemovalCriteria, options: ProgressOptions) {
    this.target = target;
    this.criteria = criteria;
    this.signal = options.signal;
    this.meter = new RewriteMeter(options);
    this.rewriter = new Rewriter(target, this.meter);
  }

  /** Counts what would be removed, and writes nothing. */
  async count(): Promise<void> {
    await this.visit(async (file, drop) => {
      for await (const rows of this.rewriter.read([file])) drop(rows);
    });
  }

  /** Stages new versions of the files that keep some of their rows. Returns the removal's part of the transaction. */
  async stage(): Promise<Pick<Transaction, 'files' | 'removed' | 'forgotten'>> {
    const { ids } = this.criteria;
    const space = { folder: tmpdir(), bytes: SORT_BYTES, signal: this.signal };
    const mover = new RawRecordMover(this.target, this.meter, space);
    const old = await this.rewriteAll(mover).finally(() => mover.close());
    const files = await this.rewriter.files();
    const bytes = files.reduce((rest, file) => rest - file.bytes, totalOf(old, 'bytes'));
    this.removed = { ...this.removed, bytes };
    return { files, removed: old.map(({ path }) => path), forgotten: [...(ids ?? [])] };
  }

  passToCommit(): void {
    this.rewriter.passToCommit();
  }

  discard(): Promise<void> {
    return this.rewriter.discard();
  }

  /**
   * Rewrites the files that lose some rows or receive a document's record. Returns all files that are to be deleted.
   */
  private async rewriteAll(mover: RawRecordMover): Promise<DataFile[]> {
    const { criteria, rewriter } = this;
    const { snapshot } = this.target.dataset;
    const { before, ids, paths } = criteria;
    const present = snapshot.sortedFiles.filter(({ path }) => !paths?.has(path));
    const isCut = (id: string) => {
      const times = snapshot.index.owner(id)?.times;
      return before !== undefined && !ids?.has(id) && !(times && isAllBefore(times, before));
    };
    const losing = present.filter((file) => shareOf(file, criteria) !== 'none');
    const cut = new Set(losing.flatMap((file) => documentInputs(file, snapshot)).filter(isCut));
    await mover.plan(present, cut, (rows) => this.select(rows));

    const options = { change: (rows: FileRows) => mover.apply(rows), forgotten: ids };
    const old = await this.visit((file, drop) => rewriter.rewrite([file], { ...options, drop }));
    const receiving = present.filter((file) => mover.receives(file) && shareOf(file, criteria) === 'none');
    this.meter.expect(totalOf(receiving, 'bytes'));
    for (const file of receiving) await rewriter.rewrite([file], options);
    return [...old, ...receiving];
  }

  /**
   * Calls `read` for each file that may lose only some of its rows, and sets `removed`. Returns those files together
   * with the ones that lose all their rows.
   */
  private async visit(
    read: (file: DataFile, drop: (rows: FileRows) => Uint8Array) => Promise<void>,
  ): Promise<DataFile[]> {
    const { criteria } = this;
    const { snapshot } = this.target.dataset;
    const inputs = [...(criteria.ids ?? [])].flatMap((id) => snapshot.index.owner(id)?.name ?? []);
    const all = snapshot.sortedFiles;
    const [whole, partial] = (['all', 'some'] as const).map((share) =>
      all.filter((file) => shareOf(file, criteria) === share),
    );
    const rows = rowsByTable(whole);
    let bytes = totalOf(whole, 'bytes');
    this.meter.expect(totalOf(partial, 'bytes'));
    for (const file of partial) {
      await read(file, (group) => {
        const flags = this.select(group);
        const count = flags.reduce((sum, flag) => sum + flag, 0);
        if (count > 0) addTallies(rows, { [file.table]: count });
        bytes += Math.round((file.bytes * count) / file.rows);
        return flags;
      });
    }
    this.removed = { rows, files: whole.length + partial.length, bytes, inputs };
    return [...whole, ...partial];
  }

  /** Returns a 1 for each row that is to be removed. */
  private select(rows: FileRows): Uint8Array {
    const { before = Number.NEGATIVE_INFINITY, ids } = this.criteria;
    const { file, schema, batch, first } = rows;
    const times = columnNamed(schema, batch, 'received_at');
    const timeOf = (row: number) => (times?.valid[row] ? times.values[row] : null);
    const flags = new Uint8Array(batch.rows).map((_, row) => Number((timeOf(row) ?? before) < before));
    if (!ids || !file.inputs.some((id) => ids.has(id))) return flags;
    const runs = runsWithin(file, first, batch.rows);
    if (!runs) return this.selectMixed(rows, ids, timeOf, flags);
    let start = 0;
    for (const [id, count] of runs) {
      if (ids.has(id)) flags.fill(1, start, start + count);
      start += count;
    }
    return flags;
  }

  /**
   * Selects rows in a file that does not record each row's input, such as a sorted one. Rows are matched by the name in
   * `input`, and by their time if rotated logs share that name.
   */
  private selectMixed(
    { file, schema, batch }: FileRows,
    ids: ReadonlySet<string>,
    timeOf: (row: number) => number | null,
    flags: Uint8Array,
  ) {
    const { snapshot, store } = this.target.dataset;
    const { index } = snapshot;
    const { values, strings } = columnNamed(schema, batch, 'input') ?? {};
    const byLabel: { name: string; going: string[]; staying: string[] }[] = [];
    for (let row = 0; values && strings && row < batch.rows; row++) {
      if (!byLabel[values[row]]) {
        const name = textOf(stringAt(strings, values[row]));
        const named = inputsNamed(file, name, (id) => index.namesOf(id));
        byLabel[values[row]] = {
          name,
          going: named.filter((id) => ids.has(id)),
          staying: named.filter((id) => !ids.has(id)),
        };
      }
      const { name, going, staying } = byLabel[values[row]];
      const fits = (id: string) => mayHold(index.owner(id)?.times, timeOf(row));
      if (flags[row] === 1 || !going.some(fits)) continue;
      if (staying.some(fits)) {
        const cause = `${store.location}/${file.path} mixes the rows of several logs that were called ${name}, and their times do not tell them apart`;
        throw new WakelineError(
          'conflict',
          `${cause}. Take them all out with "wakeline remove ${store.location} --input ${name}".`,
        );
      }
      flags[row] = 1;
    }
    return flags;
  }
}
