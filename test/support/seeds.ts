/**
 * Seeds for the tests that damage an input or kill a command at random. They are the same in every ordinary run.
 * `npm run soak` runs the tests that have "(seeded)" in their name again and again, and gives each round other seeds.
 */
import { appendFileSync } from 'node:fs';

const { SOAK_SEED, SOAK_LOG } = process.env;

export const IS_SOAK = SOAK_SEED !== undefined;

/** The rounds of a soak start this far apart, so that they share no seed. */
const SEEDS_PER_ROUND = 100_000;
/** A soak takes this many times the cases, so that little of its time goes on starting the tests. */
const SOAK_FACTOR = 4;

export const FIRST_SEED = Number(SOAK_SEED ?? 0) * SEEDS_PER_ROUND;

/** Tells a soak that a case begins. It counts the cases of each kind, and takes a long silence for a hang. */
export function beginCase(kind, name) {
  if (SOAK_LOG) appendFileSync(SOAK_LOG, `${kind}\t${name}\n`);
}

/** One seed for each case of this kind: `count` of them, or more in a soak. */
export function* seeds(kind, count) {
  const end = FIRST_SEED + count * (IS_SOAK ? SOAK_FACTOR : 1);
  for (let seed = FIRST_SEED; seed < end; seed++) {
    beginCase(kind, `case ${seed}`);
    yield seed;
  }
}
