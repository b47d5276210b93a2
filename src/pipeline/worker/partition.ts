import { DAY, HOUR } from '../../formats/clock.ts';
import type { Batch } from '../../tables/batch.ts';
import { isRejects, type TableLayout } from '../layout.ts';
import type { Settings } from '../settings.ts';

/** Rows with no time go here, which keeps the partition column a date in every reader. */
const UNDATED = '0001-01-01';
/** Likewise for rows with no kind, in a column of numbers. */
const NO_KIND = -1;
/** More than any column has kinds. */
const KINDS = 1024;
const NO_TIME = 2 ** 30;

/** The rows of each partition, by its folders, in order of first appearance. Undefined stands for all rows. */
export function partitionRows(
  layout: TableLayout,
  batch: Batch,
  { partition }: Settings,
): Map<string, number[] | undefined> {
  const { schema, kindColumn } = layout;
  const step = partition.includes('hour') ? HOUR : partition.includes('day') ? DAY : 0;
  if (isRejects(schema.name) || (step === 0 && !kindColumn)) return new Map([['', undefined]]);
  const indexOf = (name?: string) => schema.columns.findIndex((column) => column.name === name);
  const times = batch.columns[indexOf('received_at')];
  const kinds = kindColumn ? batch.columns[indexOf(kindColumn)] : undefined;

  const byKey = new Map<number, number[]>();
  const periodOf = (row: number) => (step > 0 && times.valid[row] ? Math.floor(times.values[row] / step) : NO_TIME);
  const kindOf = (row: number) => (kinds?.valid[row] ? kinds.values[row] : NO_KIND);
  let rows: number[] = [];
  for (let row = 0, lastKey = Number.NaN; row < batch.rows; row++) {
    const key = periodOf(row) * KINDS + kindOf(row);
    if (key !== lastKey) {
      rows = byKey.get(key) ?? [];
      if (rows.length === 0) byKey.set(key, rows);
      lastKey = key;
    }
    rows.push(row);
  }

  const foldersOf = (row: number) => {
    const time = periodOf(row) === NO_TIME ? undefined : new Date((periodOf(row) * step) / 1000);
    const kind = schema.columns[indexOf(kindColumn)]?.labels?.[kindOf(row)] ?? kindOf(row);
    return [
      step > 0 && `date=${time?.toISOString().slice(0, 10) ?? UNDATED}`,
      // DuckDB would read 09 as text.
      step === HOUR && `hour=${time?.getUTCHours() ?? 0}`,
      kindColumn && `${kindColumn}=${kind}`,
    ].filter(Boolean);
  };
  return new Map([...byKey.values()].map((own) => [foldersOf(own[0]).join('/'), byKey.size > 1 ? own : undefined]));
}
