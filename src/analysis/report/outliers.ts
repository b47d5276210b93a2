/**
 * How many of `count` values may be left off a chart, if they lie far from the others: one in a hundred, and a
 * handful where there are few. A clock that was not set, or a bad fix, would otherwise shrink the rest to a dot.
 */
export const maxOutliers = (count: number): number => Math.floor(Math.max(count / 100, Math.min(5, count / 10)));

/**
 * A recording may start or end with a few isolated rows. Up to this many of `count` rows are left off the chart, so
 * that the silence next to them is not reported as a gap.
 */
export const maxStragglers = (count: number): number =>
  Math.floor(Math.min(50, Math.max(maxOutliers(count), count / 20)));
