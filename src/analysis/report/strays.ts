/**
 * How many of `count` values may be left off a chart, if they lie far from the others: one in a hundred, and a
 * handful where there are few. A clock that was not set, or a bad fix, would otherwise shrink the rest to a dot.
 */
export const mostStrays = (count: number): number => Math.floor(Math.max(count / 100, Math.min(5, count / 10)));

/** How many of `count` rows, at the start or the end of a recording, are too few to make the silence beside them a gap. */
export const mostStragglers = (count: number): number =>
  Math.floor(Math.min(50, Math.max(mostStrays(count), count / 20)));
