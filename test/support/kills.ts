/** For tests that kill or hold a command before one of the steps that `kill-at.cjs` notes. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { MAIN, run } from './command.ts';
import { sql } from './duckdb.ts';
import { filesBelow, ROOT, scratch } from './files.ts';
import { FIRST_SEED, IS_SOAK } from './seeds.ts';

/** `[kind, index, kills]` for each kill, from the number of kills of each kind of step. A soak draws a few a round. */
export function killPoints(kills) {
  const points = Object.entries(kills).flatMap(([kind, count]) =>
    Array.from({ length: count }, (_, i) => [kind, i, count]),
  );
  const random = new Random(FIRST_SEED);
  return IS_SOAK ? Array.from({ length: 8 }, () => points.splice(random.int(0, points.length - 1), 1)[0]) : points;
}

/** Draws a step from one of `kills` equal stretches of an undisturbed run's steps of this kind. */
export function drawStep(steps, kind, index, kills) {
  const count = steps.filter((step) => step.startsWith(`${kind}:`)).length;
  const [first, last] = [index, index + 1].map((edge) => Math.floor((edge * count) / kills));
  expect(last).toBeGreaterThan(first);
  return `${kind}:${new Random(FIRST_SEED + index).int(first + 1, last)}`;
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

const watched = (args, env) =>
  run(process.execPath, ['-r', join(ROOT, 'test/support/kill-at.cjs'), MAIN, ...args], { env });

/** Runs a command that must succeed, and gives the steps that it took. */
export async function stepsOf(args) {
  const file = join(scratch(), 'steps');
  const { code, stderr } = await watched(args, { STEPS_FILE: file });
  expect(code, stderr).toBe(0);
  return readFileSync(file, 'utf8').trim().split('\n');
}

/** Runs a command, and kills it before this step. */
export async function killAt(step, args) {
  const { code, stderr } = await watched(args, { KILL_AT: step });
  expect(code, `It ended before ${step}. ${stderr}`).toBeNull();
}

/** Runs a command, and holds it before this step while `meanwhile` runs. Gives the command's result. */
export async function holdAt(step, args, meanwhile) {
  const file = join(scratch(), 'held');
  let ended;
  const running = watched(args, { HOLD_AT: step, HOLD_FILE: file }).then((result) => (ended = result));
  try {
    await vi.waitUntil(() => ended || existsSync(file), { timeout: 120_000, interval: 10 });
    expect(ended, `It ended before ${step}.`).toBeUndefined();
    await meanwhile();
  } finally {
    rmSync(file, { force: true });
  }
  return running;
}
