import { DAY, HOUR } from '../../formats/clock.ts';
import type { Batch } from '../../tables/batch.ts';
import { NO_KIND } from '../../tables/footer-keys.ts';
import { columnNamed } from '../../tables/gather.ts';
import { isRejects, type TableLayout } from '../layout.ts';
import type { Settings } from '../settings.ts';

/** The `date=` of rows that have no time. It is a real date so that every reader still types the column as a date. */
const UNDATED = '0001-01-01';
/** Larger than any value of a kind column, so that a period and a kind can be combined into one number. */
const KINDS = 1024;
const NO_TIME = 2 ** 30;

/** The microseconds that a partition spans, or 0 if it is not by time. */
const stepOf = ({ partition }: Settings) => (partition.includes('hour') ? HOUR : partition.includes('day') ? DAY : 0);

/** Returns functions that give a row's period (its day or hour), its kind, and one sort key that combines both. */
export function partitionKeys({ schema, kindColumn }: TableLayout, batch: Batch, settings: Settings) {
  const step = stepOf(settings);
  const times = step > 0 ? columnNamed(schema, batch, 'received_at') : undefined;
  const kinds = columnNamed(schema, batch, kindColumn);
  const periodOf = (row: number) => (times?.valid[row] ? Math.floor(times.values[row] / step) : NO_TIME);
  const kindOf = (row: number) => (kinds?.valid[row] ? kinds.values[row] : NO_KIND);
  return { periodOf, kindOf, keyOf: (row: number) => periodOf(row) * KINDS + kindOf(row) };
}

/**
 * Groups a batch's row numbers by partition path, in order of first appearance. If there is only one partition, its
 * value is undefined, which means all rows.
 */
export function partitionRows(
  layout: TableLayout,
  batch: Batch,
  settings: Settings,
): Map<string, number[] | undefined> {
  const { schema, kindColumn } = layout;
  const step = stepOf(settings);
  if (isRejects(schema.name) || (step === 0 && !kindColumn)) return new Map([['', undefined]]);
  const { periodOf, kindOf, keyOf } = partitionKeys(layout, batch, settings);

  const byKey = new Map<number, number[]>();
  let rows: number[] = [];
  for (let row = 0, lastKey = Number.NaN; row < batch.rows; row++) {
    const key = keyOf(row);
    if (key !== lastKey) {
      rows = byKey.get(key) ?? [];
      if (rows.length === 0) byKey.set(key, rows);
      lastKey = key;
    }
    rows.push(row);
  }

  const labels = schema.columns.find(({ name }) => name === kindColumn)?.labels;
  const foldersOf = (row: number) => {
    const time = periodOf(row) === NO_TIME ? undefined : new Date((periodOf(row) * step) / 1000);
    const kind = labels?.[kindOf(row)] ?? kindOf(row);
    return [
      step > 0 && `date=${time?.toISOString().slice(0, 10) ?? UNDATED}`,
      // No leading zero, because DuckDB would read `hour=09` as text.
      step === HOUR && `hour=${time?.getUTCHours() ?? 0}`,
      kindColumn && `${kindColumn}=${kind}`,
    ].filter(Boolean);
  };
  return new Map([...byKey.values()].map((own) => [foldersOf(own[0]).join('/'), byKey.size > 1 ? own : undefined]));
}
