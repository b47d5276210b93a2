import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { verify } from '../../src/index.ts';
import { digestsOf } from '../contract/digests.ts';
import { sql } from '../support/duckdb.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import { sparseLog, watched, workplace } from './support.ts';

/** How many kills fall before a step of each kind. */
const KILLS = { write: 6, stage: 4, 'draft commit': 3, commit: 5, move: 8, replace: 1, clean: 5 };

const place = workplace();
const OPTIONS = { maxFileSize: 500_000 };
const args = (out) => ['convert', place.folder, '-o', out, '--threads', 2, '--max-file-size', OPTIONS.maxFileSize];
let steps;
let expected;

function lastNight() {
  const out = join(scratch(), 'out');
  cpSync(place.out, out, { recursive: true });
  return out;
}

// Last night's run saw the log end inside a line. Since then it has grown by three slices, and two files have come.
beforeAll(async () => {
  const log = sparseLog(18e6);
  place.write('a.nm4', log.slice(0, log.indexOf('!AIVDM', 200_000) + 20));
  await place.convert(OPTIONS);
  place.write('a.nm4', log);
  place.write('b.nmea.gz', gzipSync(readFileSync(fixture('ais/damaged.nmea'))));
  place.write('c.beast', readFileSync(fixture('modes/damaged.beast')));

  const [undisturbed, stepsFile] = [join(scratch(), 'out'), join(scratch(), 'steps')];
  await place.convert({ output: undisturbed });
  expected = await digestsOf(undisturbed);
  expect(await watched(args(lastNight()), { STEPS_FILE: stepsFile })).toMatchObject({ code: 0 });
  steps = readFileSync(stepsFile, 'utf8').split('\n');
});

const points = Object.entries(KILLS).flatMap(([kind, kills]) => Array.from({ length: kills }, (_, i) => [kind, i]));

test.each(points)('SIGKILL at a %s (%i) shows no broken file, and the rerun gives the same rows', async (kind, i) => {
  // One step is drawn from each stretch of the run.
  const count = steps.filter((step) => step.startsWith(`${kind}:`)).length;
  const [first, last] = [i, i + 1].map((edge) => Math.floor((edge * count) / KILLS[kind]));
  expect(last).toBeGreaterThan(first);
  const out = lastNight();
  const { code } = await watched(args(out), { KILL_AT: `${kind}:${new Random(i).int(first + 1, last)}` });
  expect(code).toBe(null);

  const visible = filesBelow(out).filter((path) => !path.startsWith('_wakeline/') || path.endsWith('.parquet'));
  expect(visible.length).toBeGreaterThan(0);
  for (const path of visible) {
    const [{ rows }] = await sql(`select count(t) as rows, max(hash(t)) from read_parquet('${join(out, path)}') t`);
    expect(rows, path).toBeGreaterThan(0);
  }

  await place.convert({ ...OPTIONS, output: out });
  expect(await digestsOf(out)).toEqual(expected);
  expect(await verify(out)).toMatchObject({ faults: [] });
  expect(filesBelow(out).filter((path) => !/\.(parquet|json)$/.test(path))).toEqual([]);
});
