import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { compact, verify } from '../../src/index.ts';
import { watched } from '../pipeline/support.ts';
import { filesBelow, scratch } from '../support/files.ts';
import { drawStep, expectReadable, killPoints } from '../support/kills.ts';
import { beginCase } from '../support/seeds.ts';
import { contents, converted, fileOf, heard, position } from './support.ts';

/** How many kills fall before a step of each kind. */
const KILLS = { write: 1, stage: 1, 'draft commit': 1, commit: 2, replace: 3, move: 3, clean: 1 };

// Files this small give each day a commit of its own.
const OPTIONS = { sort: true, dedupe: 10, maxFileSize: 20_000, threads: 1 };
const FLAGS = ['--sort', '--dedupe=10s', `--max-file-size=${OPTIONS.maxFileSize}`, '--threads=1'];

// Two stations each hear most of two days' messages. Those of type 19 have a row in two tables.
const random = new Random(1);
const messages = Array.from({ length: 200 }, (_, i) =>
  position(random.int(1, 20), i / 10, 52, { type: random.pick([1, 19]) }),
);
const inputs = ['north', 'south'].map((station, delay) =>
  fileOf(messages.map((message, i) => (random.chance(0.8) ? heard(message, i * 600 + delay, station) : ''))),
);
const dataset = scratch();
let [steps, before, expected] = [];

function copy() {
  const out = join(scratch(), 'out');
  cpSync(dataset, out, { recursive: true });
  return out;
}

beforeAll(async () => {
  for (const input of inputs) await converted(input, { output: dataset, partition: ['day'] });
  const [undisturbed, stepsFile] = [copy(), join(scratch(), 'steps')];
  expect(await watched(['compact', undisturbed, ...FLAGS], { STEPS_FILE: stepsFile })).toMatchObject({ code: 0 });
  steps = readFileSync(stepsFile, 'utf8').split('\n');
  [before, expected] = [await contents(dataset), await contents(undisturbed)];
  expect(expected.ais_static.length).toBeLessThan(before.ais_static.length);
});

test.each(killPoints(KILLS))('SIGKILL at a %s (%i of %i) loses and doubles nothing (seeded)', async (...point) => {
  beginCase('kills of compact', drawStep(steps, ...point));
  const out = copy();
  expect(await watched(['compact', out, ...FLAGS], { KILL_AT: drawStep(steps, ...point) })).toMatchObject({
    code: null,
  });

  await expectReadable(out);
  for (const [table, rows] of Object.entries(await contents(out))) {
    expect(new Set(rows).size).toBe(rows.length);
    expect(before[table]).toEqual(expect.arrayContaining(rows));
  }

  await compact(out, OPTIONS);
  expect(await contents(out)).toEqual(expected);
  expect(await verify(out)).toMatchObject({ faults: [] });
  expect(filesBelow(join(out, '_wakeline')).filter((path) => path.startsWith('tmp'))).toEqual([]);
  expect(await converted(inputs, { output: out, partition: ['day'] })).toMatchObject({ records: 0 });
});
