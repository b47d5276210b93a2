import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { verify } from '../../src/index.ts';
import { digestsOf } from '../contract/digests.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import { drawStep, expectReadable, killPoints } from '../support/kills.ts';
import { beginCase } from '../support/seeds.ts';
import { sparseLog, watched, workplace } from './support.ts';

/** How many kills fall before a step of each kind. */
const KILLS = { write: 6, stage: 4, 'draft commit': 3, commit: 4, move: 9, replace: 1, clean: 5 };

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

test.each(killPoints(KILLS))(
  'SIGKILL at a %s (%i of %i) breaks no file, and the rerun is whole (seeded)',
  async (...point) => {
    beginCase('kills of convert', drawStep(steps, ...point));
    const out = lastNight();
    expect(await watched(args(out), { KILL_AT: drawStep(steps, ...point) })).toMatchObject({ code: null });
    await expectReadable(out);

    await place.convert({ ...OPTIONS, output: out });
    expect(await digestsOf(out)).toEqual(expected);
    expect(await verify(out)).toMatchObject({ faults: [] });
    expect(filesBelow(out).filter((path) => !/\.(parquet|json)$/.test(path))).toEqual([]);
  },
);
