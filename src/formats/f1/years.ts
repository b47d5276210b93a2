/** The packet formats that we read. Each is named for the year of the game that brought it. */
export const FIRST_YEAR = 2018;
export const LAST_YEAR = 2026;

export const YEARS = Array.from({ length: LAST_YEAR - FIRST_YEAR + 1 }, (_, i) => FIRST_YEAR + i);

/** Each entry holds from its year until the next entry's. */
export type ByYear<T> = Readonly<Record<number, T>>;

/** What holds in `year`, if anything does yet. */
export function inYear<T>(changes: ByYear<T>, year: number): T | undefined {
  return changes[YEARS.findLast((changed) => changed <= year && changed in changes) ?? 0];
}
