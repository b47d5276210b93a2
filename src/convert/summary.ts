import type { TimeInfo } from '../dataset/info.ts';
import { WakelineError } from '../errors.ts';
import type { FoundColumns } from '../formats/columns/rows.ts';
import { addCounts, addTallies, type Counts, emptyCounts } from '../formats/counts.ts';
import type { Reason } from '../formats/rejects.ts';
import type { Sample } from './worker/tasks.ts';

/** What was taken out of a dataset. */
export interface Removed {
  /** The rows that were removed, by table. */
  readonly rows: Readonly<Record<string, number>>;
  /** The files that were deleted, or written again without those rows. */
  readonly files: number;
  /** How many bytes smaller the dataset became. In a dry run, this is an estimate. */
  readonly bytes: number;
  /** The names of the inputs that are forgotten. */
  readonly inputs: readonly string[];
}

/** What a run did. It counts only the records that this run read. */
export interface Summary extends Counts {
  /** Rows by table, without `rejects`. */
  tables: Record<string, number>;
  /** The first rejected record of each reason. */
  samples: Partial<Record<Reason, Sample>>;
  /** How many inputs had nothing that the dataset lacked. */
  skipped: number;
  /**
   * How many files in archives of readsb traces were ignored because they are not traces. Absent if there were none.
   */
  passedOver?: number;
  /** The size of the converted input after decompression. `bytesOut` is the size of the output that it gave. */
  bytesIn: number;
  bytesOut: number;
  /** The earliest and the latest `received_at` in `tables`, in ISO 8601. Null if no row has one. */
  from: string | null;
  until: string | null;
  /** How many rows in `tables` have no `received_at`. */
  undated: number;
  /** The partitions that got rows, such as `date=2022-01-31`. */
  partitions: string[];
  /** For CSV and JSON lines: which columns the records and times were read from. Inputs that agree share an entry. */
  columns?: FoundColumns[];
  /** The inputs that could not be read, or only in part. */
  failed: { input: string; message: string }[];
  /** What `overwrite` or `replace` took out of a dataset. */
  removed?: Removed;
  seconds: number;
}

export const emptySummary = (): Summary => ({
  ...emptyCounts(),
  tables: {},
  samples: {},
  skipped: 0,
  bytesIn: 0,
  bytesOut: 0,
  from: null,
  until: null,
  undated: 0,
  partitions: [],
  failed: [],
  seconds: 0,
});

export function addTimes(total: Summary, { from, until, undated }: TimeInfo): void {
  // Drop the final Z before sorting as text. With it, "00:00:01Z" would sort after "00:00:01.5Z".
  const sorted = [total.from, total.until, from, until].flatMap((time) => time?.slice(0, -1) ?? []).sort();
  if (sorted.length > 0) [total.from, total.until] = [`${sorted[0]}Z`, `${sorted.at(-1)}Z`];
  total.undated += undated;
}

export function addColumns(total: Summary, more: FoundColumns | undefined): void {
  if (!more) return;
  const isNew = !total.columns?.some(({ record, time }) => record === more.record && time === more.time);
  if (isNew) total.columns = [...(total.columns ?? []), more];
}

export function addPassedOver(total: Summary, files = 0): void {
  if (files > 0) total.passedOver = (total.passedOver ?? 0) + files;
}

export function addSummary(total: Summary, more: Summary): void {
  addPassedOver(total, more.passedOver);
  for (const columns of more.columns ?? []) addColumns(total, columns);
  addCounts(total, more);
  addTallies(total.tables, more.tables);
  addTimes(total, more);
  total.samples = { ...more.samples, ...total.samples };
  for (const key of ['skipped', 'bytesIn', 'bytesOut'] as const) total[key] += more[key];
  if (more.partitions.length > 0) total.partitions = [...new Set([...total.partitions, ...more.partitions])].sort();
}

/** Some inputs could not be read, or only in part. Everything else was converted, as `summary` says. */
export class IncompleteError extends WakelineError {
  readonly summary: Summary;
  /** One for each of those inputs. */
  readonly failures: readonly Error[];

  constructor(summary: Summary, failures: readonly Error[]) {
    const [first] = failures;
    super(first instanceof WakelineError ? first.code : 'input', failures.map(({ message }) => message).join('\n'));
    this.summary = summary;
    this.failures = failures;
  }
}
