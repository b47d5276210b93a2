/** What the log records of a file's rows: when they were received, and which inputs they are from. */
import type { Provenance } from '../../dataset/commit.ts';
import { mixedProvenance, type NamedRun, provenanceByName } from '../../dataset/provenance.ts';
import { joinTimes, NO_TIMES, type TimeRange } from '../../dataset/times.ts';
import type { Batch, ColumnData } from '../../tables/batch.ts';
import { columnNamed } from '../../tables/gather.ts';
import { stringAt, textOf } from '../../tables/strings.ts';
import type { TableSchema } from '../../tables/table.ts';

/** The times and inputs of one row group's rows. */
export interface GroupContents {
  /** The time range for each name in the column `input`. */
  readonly byName: ReadonlyMap<string, TimeRange>;
  /** Undefined if the names change too often to list, as they do in sorted rows. */
  readonly runs: readonly NamedRun[] | undefined;
}

const MAX_RUNS = 2 ** 14;

export function timesIn(column: ColumnData | undefined, start: number, end: number): TimeRange {
  if (!column) return { ...NO_TIMES, undated: end - start };
  const { valid, values } = column;
  let [first, last, undated] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0];
  for (let row = start; row < end; row++) {
    if (valid[row] === 0) {
      undated++;
      continue;
    }
    if (values[row] < first) first = values[row];
    if (values[row] > last) last = values[row];
  }
  return first > last ? { ...NO_TIMES, undated } : { first, last, undated };
}

export function contentsOf(schema: TableSchema, batch: Batch): GroupContents {
  const [inputs, times] = ['input', 'received_at'].map((name) => columnNamed(schema, batch, name));
  const byName = new Map<string, TimeRange>();
  const runs: NamedRun[] = [];
  const names: string[] = [];
  for (let start = 0, end = 0; inputs?.strings && start < batch.rows; start = end) {
    const index = inputs.values[start];
    if (inputs.strings.offsets.length === 2) end = batch.rows;
    while (end < batch.rows && inputs.values[end] === index) end++;
    names[index] ??= textOf(stringAt(inputs.strings, index));
    const name = names[index];
    byName.set(name, joinTimes(byName.get(name) ?? NO_TIMES, timesIn(times, start, end)));
    if (runs.length <= MAX_RUNS) runs.push({ name, rows: end - start });
  }
  return { byName, runs: runs.length > MAX_RUNS ? undefined : runs };
}

export class FileContents {
  readonly byName = new Map<string, TimeRange>();
  private runs: NamedRun[] | undefined = [];

  add({ byName, runs }: GroupContents): void {
    for (const [name, times] of byName) this.byName.set(name, joinTimes(this.byName.get(name) ?? NO_TIMES, times));
    this.runs = runs && this.runs?.concat(runs);
  }

  get times(): TimeRange {
    return [...this.byName.values()].reduce(joinTimes, NO_TIMES);
  }

  /** `idsOf` returns the ids of the inputs whose rows may have a given name. */
  provenance(idsOf: (name: string) => readonly string[]): Provenance {
    return this.runs ? provenanceByName(this.runs, idsOf) : mixedProvenance([...this.byName.keys()], idsOf);
  }
}
