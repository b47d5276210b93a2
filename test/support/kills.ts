/** For tests that kill a command before one of the steps that `kill-at.cjs` notes. */
import { join } from 'node:path';
import { expect } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { sql } from './duckdb.ts';
import { filesBelow } from './files.ts';

/** `[kind, index, kills]` for each kill, from the number of kills of each kind of step. */
export const killPoints = (kills) =>
  Object.entries(kills).flatMap(([kind, count]) => Array.from({ length: count }, (_, i) => [kind, i, count]));

/** Draws a step from one of `kills` equal stretches of an undisturbed run's steps of this kind. */
export function drawStep(steps, kind, index, kills) {
  const count = steps.filter((step) => step.startsWith(`${kind}:`)).length;
  const [first, last] = [index, index + 1].map((edge) => Math.floor((edge * count) / kills));
  expect(last).toBeGreaterThan(first);
  return `${kind}:${new Random(index).int(first + 1, last)}`;
}

/** DuckDB reads every value of every file that an outside reader could take for data. */
export async function expectReadable(dataset) {
  const visible = filesBelow(dataset).filter((path) => !path.startsWith('_wakeline/') || path.endsWith('.parquet'));
  expect(visible.length).toBeGreaterThan(0);
  for (const path of visible) {
    const [{ rows }] = await sql(`select count(t) as rows, max(hash(t)) from read_parquet('${join(dataset, path)}') t`);
    expect(rows, path).toBeGreaterThan(0);
  }
}
