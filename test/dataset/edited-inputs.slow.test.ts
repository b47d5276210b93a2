/** A dataset tells an input that was edited from one that is new, and `--replace` swaps the rows of the first kind. */
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compact, info } from '../../src/index.ts';
import { lazy } from '../contract/digests.ts';
import {
  commitsOf,
  conflict,
  desk,
  expectHolds,
  jsonOf,
  linesOf,
  rawRecords,
  sliceLines,
  snapshot,
  track,
} from './user.ts';

const [A, B, C] = [1, 2, 3].map((ship) => track(ship));
const crlf = (text) => text.replaceAll('\n', '\r\n');

describe('an edited input', () => {
  const LOGS = { 'short.nm4': track(4, 10), 'medium.nm4': A, 'long.nm4': track(5, 2000) };
  const original = lazy(async () => {
    const place = desk();
    for (const [name, text] of Object.entries(LOGS)) place.write(name, text);
    await place.convert();
    return place;
  });

  test.each([
    ['without its first line', (text) => sliceLines(text, 1)],
    ['without its first half', (text) => sliceLines(text, linesOf(text).length / 2)],
    ['with a title', (text) => `# May 2024\n${text}`],
    ['with CRLF', crlf],
    ['without its first line, and grown', (text) => sliceLines(text, 1) + track(text.length, 5)],
    ['without a line in the middle', (text) => sliceLines(text, 0, 5) + sliceLines(text, 6)],
  ])('is refused %s, and --replace swaps its rows', async (_, edit) => {
    const logs = await original();
    const { out } = desk(logs.out);
    for (const [name, text] of Object.entries(LOGS)) logs.write(name, edit(text));
    const failure = await logs.convert({ output: out }).catch((error) => error);
    expect(failure).toMatchObject(conflict(/--replace/));
    expect(failure.summary).toMatchObject({ records: 0, failed: { length: 3 } });
    await expectHolds(out, Object.values(LOGS).join(''));

    await logs.convert({ output: out, replace: true });
    await expectHolds(out, Object.values(LOGS).map(edit).join(''));
  });
});

test('a rotated log of the same name is appended, also under --replace', async () => {
  const place = desk();
  for (const [text, replace] of [[A], [B], [C, true]]) {
    place.write('feed.log', text);
    await place.convert({ replace });
  }
  await expectHolds(place.out, A + B + C);
});

test('--replace of a rotated log leaves the rows of the logs that had its name before', async () => {
  const place = desk();
  for (const text of [A, B]) {
    place.write('feed.log', text);
    await place.convert();
  }
  await compact(place.out, { threads: 1 });
  place.write('feed.log', sliceLines(B, 1));
  await place.convert({ replace: true });
  await expectHolds(place.out, A + sliceLines(B, 1));
});

test('--replace swaps in one commit, says what it removed, and treats unchanged, grown and new inputs as ever', async () => {
  const place = desk();
  const [edited, grown] = [place.write('edited', `# old\n${A}`), place.write('grown', sliceLines(B, 0, 70))];
  place.write('same', C);
  await place.convert({ partition: ['day'] });
  place.write('edited', sliceLines(A, 3));
  place.write('grown', B);
  place.write('new', track(4));
  const [before, commits] = [snapshot(place.out), commitsOf(place.out).length];
  const args = ['convert', place.folder, '-o', place.out, '--threads', 1, '--replace'];
  const dry = await place.run(...args, '--dry-run');
  expect(dry).toMatchObject({ code: 0, stdout: expect.stringMatching(/replace.*edited/) });
  expect(snapshot(place.out)).toEqual(before);

  expect(await jsonOf(place.run(...args, '--json'))).toMatchObject({
    records: 97 + 30 + 100,
    skipped: 1,
    removed: { rows: { ais_positions: 100, rejects: 1 }, inputs: [edited] },
  });
  const added = commitsOf(place.out)
    .slice(commits)
    .map((path) => JSON.parse(readFileSync(path, 'utf8')));
  await expectHolds(place.out, sliceLines(A, 3) + B + C + track(4));
  expect(await rawRecords(place.out, { input: grown })).toEqual(linesOf(B));
  expect((await info(place.out)).inputs).toHaveLength(4);

  appendFileSync(edited, track(5, 3));
  expect(await place.convert()).toMatchObject({ records: 3, skipped: 3 });
  expect(added).toMatchObject([
    { kind: 'append', ranges: [{ name: grown }, { name: join(place.folder, 'new') }] },
    { kind: 'replace', ranges: [{ name: edited, start: 0 }], forgotten: [expect.any(String)] },
  ]);
});

test('--replace that fails keeps the old rows', async () => {
  const place = desk();
  place.write('a', A);
  await place.convert();
  place.write('a', `${sliceLines(A, 1)}!AIVDM,1,1,,A,damaged,0*00\n`);
  await expect(place.convert({ replace: true, strict: true })).rejects.toMatchObject({ code: 'input' });
  await expectHolds(place.out, A);
});

describe('logs that open with the same banner of over 4 KiB', () => {
  const BANNER = Array.from({ length: 120 }, (_, i) => `# Term ${i} of the licence under which this is shared\n`).join(
    '',
  );

  test('share a dataset, in one run or in several, and each can grow', async () => {
    const place = desk();
    place.write('a', BANNER + sliceLines(A, 0, 50));
    place.write('b', BANNER + B);
    await place.convert();
    place.write('a', BANNER + A);
    place.write('c', BANNER + C);
    expect(await place.convert()).toMatchObject({ decoded: 150, skipped: 1 });
    await expectHolds(place.out, [A, B, C].map((text) => BANNER + text).join(''));
  });

  test('follow each other under one name, and a copy of either is skipped', async () => {
    const place = desk();
    for (const text of [A, B]) {
      place.write('feed.log', BANNER + text);
      await place.convert();
    }
    rmSync(place.write('feed.log', ''));
    place.write('copy of a', BANNER + A);
    place.write('copy of b', BANNER + B);
    expect(await place.convert()).toMatchObject({ records: 0, skipped: 2 });
    await expectHolds(place.out, BANNER + A + BANNER + B);
  });
});
