import { type ByYear, FIRST_YEAR, YEARS } from '../years.ts';

/** Labels, separated by white space, for the codes from the key upwards. `-` is a code without a label. */
type Runs = Readonly<Record<number, string>>;

/** An enumeration whose labels are the same in all years, though its codes may not be. */
export interface Codes {
  readonly labels: readonly string[];
  /** For each year, a code's index in `labels`, or -1. */
  readonly indices: ByYear<Int16Array>;
}

/**
 * Declares an enumeration. Each year inherits the codes of the year before, and overrides those that it lists. A plain
 * string lists the labels from code 0, for all years.
 */
export function codes(changes: string | ByYear<Runs>): Codes {
  const stated: ByYear<Runs> = typeof changes === 'string' ? { [FIRST_YEAR]: { 0: changes } } : changes;
  const labels: string[] = [];
  const current: number[] = [];
  const indices: Record<number, Int16Array> = {};
  for (const year of YEARS) {
    for (const [first, run] of Object.entries(stated[year] ?? {})) {
      for (const [i, label] of run.trim().split(/\s+/).entries()) {
        if (label !== '-' && !labels.includes(label)) labels.push(label);
        current[Number(first) + i] = labels.indexOf(label);
      }
    }
    indices[year] = year in stated ? Int16Array.from(current, (index) => index ?? -1) : indices[year - 1];
  }
  return { labels, indices };
}
