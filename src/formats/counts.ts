import type { Reason } from './rejects.ts';

/** What became of the records. `records = decoded + rejected + duplicates + filtered`. */
export interface Counts {
  records: number;
  decoded: number;
  rejected: number;
  duplicates: number;
  filtered: number;
  /** Rejected records by reason. */
  rejects: Partial<Record<Reason, number>>;
  /** Faults that did not cause a record to be rejected, such as a wrong tag-block checksum. */
  warnings: Record<string, number>;
}

export function emptyCounts(): Counts {
  return { records: 0, decoded: 0, rejected: 0, duplicates: 0, filtered: 0, rejects: {}, warnings: {} };
}

export function addTallies(total: Record<string, number>, more: Readonly<Record<string, number>>): void {
  for (const [key, count] of Object.entries(more)) total[key] = (total[key] ?? 0) + count;
}

export function addCounts(total: Counts, more: Counts): void {
  for (const key of ['records', 'decoded', 'rejected', 'duplicates', 'filtered'] as const) total[key] += more[key];
  addTallies(total.rejects, more.rejects);
  addTallies(total.warnings, more.warnings);
}
