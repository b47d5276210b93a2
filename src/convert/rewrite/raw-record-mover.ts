/**
 * Keeps raw records from being lost when a rewrite drops rows.
 *
 * A document, such as an aircraft's trace, is one record that gives many rows. Only one of them, the holder, has the
 * record in `raw`. If a rewrite drops the holder and keeps other rows of the document, the earliest of those becomes
 * the new holder. It may be in another file, because partitioning spreads a document's rows.
 */

import type { FileHandle } from 'node:fs/promises';
import type { DataFile } from '../../dataset/commit.ts';
import { totalOf } from '../../dataset/info.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { formatNamed, formatsOfTable } from '../../formats/registry.ts';
import { makeFolder } from '../../io/folders.ts';
import { scratchFile } from '../../io/local-file.ts';
import type { SortSpace } from '../../sort/sorter.ts';
import { BytesBuilder } from '../../tables/column-builders.ts';
import { columnNamed, sliceRows } from '../../tables/gather.ts';
import { stringAt } from '../../tables/strings.ts';
import type { DatasetTarget } from '../output/dataset-output.ts';
import { findNewHolders, type RowPlace } from './new-holders.ts';
import { type FileRows, type RewriteMeter, Rewriter } from './rewriter.ts';

/** `apply` ends a batch once its records reach this size, because one document can be large. */
const BATCH_BYTES = 16 * 2 ** 20;

/** Where a record waits in the temporary file. */
interface SpilledRecord {
  position: number;
  length: number;
}

type ByRow = Map<DataFile, Map<number, SpilledRecord>>;

/** The ids of those inputs and feeds of a file whose records may be documents. */
export function documentInputs({ table, inputs }: DataFile, { index }: Snapshot): string[] {
  if (!formatsOfTable(table).some(({ hasDocuments }) => hasDocuments)) return [];
  return inputs.filter((id) => {
    const format = index.owner(id)?.format;
    return format === undefined || formatNamed(format).hasDocuments;
  });
}

export class RawRecordMover {
  private readonly target: DatasetTarget;
  private readonly meter: RewriteMeter;
  private readonly space: SortSpace;
  private readonly holders: ByRow = new Map();
  private readonly newHolders: ByRow = new Map();
  private records: FileHandle | undefined;

  constructor(target: DatasetTarget, meter: RewriteMeter, space: SortSpace) {
    this.target = target;
    this.meter = meter;
    this.space = space;
  }

  /** Finds the records of the inputs `ids` that must move. `drop` returns a 1 for each row that will be removed. */
  async plan(files: readonly DataFile[], ids: ReadonlySet<string>, drop: (rows: FileRows) => Uint8Array) {
    if (!this.target.settings.raw) return;
    const { snapshot } = this.target.dataset;
    const concerned = files.filter((file) => documentInputs(file, snapshot).some((id) => ids.has(id)));
    if (concerned.length === 0) return;
    const note = (byRow: ByRow, { file, row }: RowPlace, spilled: SpilledRecord) =>
      byRow.set(file, (byRow.get(file) ?? new Map()).set(row, spilled));
    for await (const [holder, newHolder] of findNewHolders(this.read(concerned), drop, snapshot, this.space)) {
      const spilled = { position: 0, length: 0 };
      note(this.holders, holder, spilled);
      note(this.newHolders, newHolder, spilled);
    }
    if (this.holders.size > 0) await this.spillRecords();
  }

  /** Whether a row of this file becomes the holder of a record. */
  receives(file: DataFile): boolean {
    return this.newHolders.has(file);
  }

  /** Whether a record moves away from a row of this file. */
  gives(file: DataFile): boolean {
    return this.holders.has(file);
  }

  /** Yields the same rows, with `raw` cleared in the old holders and filled in the new ones. */
  async *apply(rows: FileRows): AsyncGenerator<FileRows> {
    const { file, schema, batch, first } = rows;
    const [holders, newHolders] = [this.holders.get(file), this.newHolders.get(file)];
    const raw = columnNamed(schema, batch, 'raw');
    if (!raw?.strings || !(holders || newHolders)) return yield rows;
    for (let start = 0, end = 0; start < batch.rows; start = end) {
      const moved = new BytesBuilder();
      moved.grow(batch.rows - start);
      for (let bytes = 0; end < batch.rows && bytes < BATCH_BYTES; end++) {
        const spilled = newHolders?.get(first + end);
        if (!spilled && (raw.valid[end] === 0 || holders?.has(first + end))) continue;
        const record = spilled ? await this.fetch(spilled) : stringAt(raw.strings, raw.values[end]);
        moved.setBytes(end - start, record, 0, record.length);
        bytes += record.length;
      }
      const columns = sliceRows(schema, batch, start, end).columns.with(
        batch.columns.indexOf(raw),
        moved.data(end - start),
      );
      yield { file, schema, batch: { rows: end - start, columns }, first: first + start };
    }
  }

  async close(): Promise<void> {
    await this.records?.close();
  }

  private read(files: readonly DataFile[]): AsyncGenerator<FileRows> {
    this.meter.expect(totalOf(files, 'bytes'));
    return new Rewriter(this.target, this.meter).read(files);
  }

  /** Copies the records that move to a temporary file, since a day of traces does not fit in memory. */
  private async spillRecords(): Promise<void> {
    await makeFolder(this.space.folder);
    this.records = await scratchFile(this.space.folder);
    let position = 0;
    for await (const { file, schema, batch, first } of this.read([...this.holders.keys()])) {
      const { values, strings } = columnNamed(schema, batch, 'raw') ?? {};
      const holders = this.holders.get(file);
      for (let row = 0; values && strings && row < batch.rows; row++) {
        const spilled = holders?.get(first + row);
        if (!spilled) continue;
        const record = stringAt(strings, values[row]);
        await this.records.writeFile(record);
        Object.assign(spilled, { position, length: record.length });
        position += record.length;
      }
    }
  }

  private async fetch({ position, length }: SpilledRecord): Promise<Uint8Array> {
    const record = new Uint8Array(length);
    await this.records?.read(record, 0, length, position);
    return record;
  }
}
