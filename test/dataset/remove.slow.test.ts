import { appendFileSync, existsSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compact, info, remove, verify } from '../../src/index.ts';
import { lazy } from '../contract/digests.ts';
import { from, sql } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';
import {
  commitsOf,
  desk,
  expectHolds,
  jsonOf,
  linesOf,
  MIDNIGHT,
  PARTS,
  partsOf,
  rawRecords,
  since,
  snapshot,
  track,
  visibleRecords,
} from './user.ts';

const LOGS = { 'a.nm4': `# north\n${track(1)}`, 'b.nm4': track(2), 'c.log': track(3, 20, { dated: false }) + track(4) };
const [A, B, C] = Object.values(LOGS);
const NOON = '2024-05-17T12:00:00Z';
const countOf = (text) => linesOf(text).length;

const original = lazy(async () => {
  const place = desk();
  place.write('a.nm4', A);
  await place.convert({ partition: ['day'] });
  for (const name of ['b.nm4', 'c.log']) place.write(name, LOGS[name]);
  await place.convert({ partition: ['day'] });
  return place;
});

/** A copy of a dataset of the three logs, by day, in which `b.nm4` and `c.log` share files. */
async function copy() {
  const logs = await original();
  const { out, run } = desk(logs.out);
  return { out, run, path: (name) => join(logs.folder, name), convert: () => logs.convert({ output: out }) };
}

describe('--before', () => {
  test('drops whole days without rewriting the others, and says what went', async () => {
    const { out } = await copy();
    const old = partsOf(out).filter((path) => path.includes('date=2024-05-17'));
    const bytes = old.reduce((sum, path) => sum + statSync(join(out, path)).size, 0);
    const kept = Object.entries(snapshot(out, PARTS)).filter(([path]) => !old.includes(path));
    const commits = commitsOf(out).length;
    expect(await remove(out, { before: '2024-05-18' })).toMatchObject({
      rows: { ais_positions: countOf(A + B + C) - countOf(since(MIDNIGHT, A + B + C)) },
      files: old.length,
      bytes,
      undated: 21,
    });
    expect(commitsOf(out)).toHaveLength(commits + 1);
    expect(snapshot(out, PARTS)).toEqual(Object.fromEntries(kept));
    expect(existsSync(join(out, 'ais_positions/date=2024-05-17'))).toBe(false);
    await expectHolds(out, since(MIDNIGHT, A + B + C));
  });

  test('cuts inside a file, keeps a row of exactly that time, and a rerun brings nothing back', async () => {
    const { out, path, convert } = await copy();
    await remove(out, { before: new Date(NOON) });
    await expectHolds(out, since(NOON, A + B + C));
    expect(await rawRecords(out, { input: path('b.nm4') })).toEqual(linesOf(since(NOON, B)));
    expect(new Date((await info(out)).tables.ais_positions.from)).toEqual(new Date(NOON));
    for (const name of Object.keys(LOGS)) utimesSync(path(name), 1, 1);
    expect(await convert()).toMatchObject({ records: 0, skipped: 3 });
  });

  test('can empty a dataset, which still knows its inputs and takes what they gain', async () => {
    const place = desk();
    const b = place.write('b', B);
    await place.convert();
    await remove(place.out, { before: '2030-01-01' });
    await expectHolds(place.out, '');
    appendFileSync(b, track(5, 3));
    await place.convert();
    await expectHolds(place.out, track(5, 3));
  });

  test('that finds nothing changes nothing', async () => {
    const { out } = await copy();
    const before = snapshot(out);
    expect(await remove(out, { before: '2020-01-01' })).toMatchObject({ files: 0, bytes: 0 });
    expect(snapshot(out)).toEqual(before);
  });

  test.each(['ais/every-type.nm4', 'sbs/readsb.sbs', 'f1/start-2018.pcapng'])(
    'leaves the rows of %s that DuckDB selects, with every value',
    async (input) => {
      const place = desk();
      const { tables } = await place.convert({ inputs: [fixture(input)] });
      const before = desk(place.out).out;
      const names = Object.keys(tables);
      const times = names.map((table) => `select received_at from ${from(before, table)}`).join(' union all ');
      const [{ middle }] = await sql(`select quantile_disc(distinct received_at, 0.6) as middle from (${times})`);
      const { rows } = await remove(place.out, { before: middle });
      expect(Object.keys(rows)).not.toEqual([]);
      const rowsOf = (dataset, table, where = 'true') =>
        existsSync(join(dataset, table))
          ? sql(`select t::text as row from ${from(dataset, table)} t where ${where}`)
          : [];
      for (const table of names) {
        const left = await rowsOf(before, table, `received_at is null or received_at >= '${middle.toISOString()}'`);
        expect(await rowsOf(place.out, table), table).toEqual(left);
        expect(rows[table] ?? 0, table).toBe(tables[table] - left.length);
      }
      expect((await verify(place.out, { deep: true })).faults).toEqual([]);
    },
  );
});

describe('--input', () => {
  test('takes an input out of the files that it shares, and forgets it', async () => {
    const { out, path, convert } = await copy();
    const commits = commitsOf(out).length;
    expect(await remove(out, { inputs: [path('b.nm4')] })).toMatchObject({
      rows: { ais_positions: 100 },
      inputs: [path('b.nm4')],
    });
    expect(commitsOf(out)).toHaveLength(commits + 1);
    await expectHolds(out, A + C);
    expect((await info(out)).inputs.map(({ name }) => name).sort()).toEqual([path('a.nm4'), path('c.log')]);
    expect(await convert()).toMatchObject({ records: 100, skipped: 2 });
    await expectHolds(out, A + B + C);
  });

  test('takes a glob, and works after compact --sort, on rejects too', async () => {
    const { out, path } = await copy();
    await compact(out, { sort: true, threads: 1 });
    expect((await remove(out, { inputs: [path('*.nm4')] })).rows).toEqual({ ais_positions: 200, rejects: 1 });
    await expectHolds(out, C);
    expect(await rawRecords(out)).toEqual(linesOf(C));
  });

  test('takes all rows of a log that grew under two names, and none of the log that took its first name', async () => {
    const place = desk();
    place.write('feed.log', B);
    await place.convert();
    const rotated = place.write('feed.log.1', B + track(5, 10));
    place.write('feed.log', A);
    await place.convert();
    await compact(place.out, { threads: 1 });
    await remove(place.out, { inputs: [rotated] });
    await expectHolds(place.out, A);
  });

  test('takes a name with brackets as it is, and works without raw', async () => {
    const place = desk();
    const odd = place.write('day[1].nm4', B);
    const other = place.write('day1.nm4', track(5, 30));
    await place.convert({ raw: false });
    await remove(place.out, { inputs: [odd] });
    expect(await sql(`select input, count(*)::int as n from ${from(place.out, 'ais_positions')} group by 1`)).toEqual([
      { input: other, n: 30 },
    ]);
  });
});

test('--missing accepts files that were deleted by hand, and a rerun does not bring their rows back', async () => {
  const { out, convert } = await copy();
  const deleted = partsOf(out).filter((path) => path.includes('date=2024-05-17'));
  for (const path of deleted) rmSync(join(out, path));
  const left = await visibleRecords(out);
  expect((await verify(out)).faults).toMatchObject(deleted.map(() => ({ kind: 'missing' })));
  const { missing, rows } = await remove(out, { missing: true });
  expect([missing.toSorted(), rows]).toEqual([deleted, { ais_positions: countOf(A + B + C) - left.length }]);
  expect(await convert()).toMatchObject({ records: 0 });
  await expectHolds(out, left.join('\n'));
});

test('a dry run says what the real one does, and changes nothing', async () => {
  for (const choose of [() => ({ before: NOON }), (path) => ({ inputs: [path('b.nm4')] }), () => ({ missing: true })]) {
    const { out, path } = await copy();
    const options = choose(path);
    if (options.missing) rmSync(join(out, partsOf(out)[0]));
    const before = snapshot(out);
    const dry = await remove(out, { ...options, dryRun: true });
    expect(snapshot(out)).toEqual(before);
    const { rows, inputs, missing, undated } = await remove(out, options);
    expect(rows.ais_positions).toBeGreaterThan(0);
    expect(dry).toMatchObject({ rows, inputs, missing, undated });
  }
});

test('the command takes several --input, and says what goes', async () => {
  const { out, path, run } = await copy();
  const args = ['remove', out, '--input', path('a.nm4'), '--input', path('c.log')];
  const { code, stdout, stderr } = await run(...args, '--dry-run');
  expect(code, stderr).toBe(0);
  for (const words of [/220.*ais_positions|ais_positions.*220/, /a\.nm4/, /c\.log/])
    expect(stdout + stderr).toMatch(words);
  expect(await jsonOf(run(...args, '--json'))).toMatchObject({ rows: { ais_positions: 220, rejects: 1 } });
  await expectHolds(out, B);
});

test.each([
  ['nothing to remove', {}, /--before.*--input.*--missing/],
  ['an empty list of inputs', { inputs: [] }, /--input/],
  ['a time that is none', { before: 'last tuesday' }, /--before/],
  ['an invalid Date', { before: new Date(Number.NaN) }, /--before/],
  ['an unknown input', { inputs: ['d.nm4'] }, /d\.nm4/],
])('a call with %s is refused, and changes nothing', async (_, options, message) => {
  const { out } = await copy();
  const before = snapshot(out);
  await expect(remove(out, options)).rejects.toMatchObject({
    name: 'WakelineError',
    message: expect.stringMatching(message),
  });
  expect(snapshot(out)).toEqual(before);
});

test('a folder that is no dataset is refused, and does not become one', async () => {
  const folder = scratch();
  await expect(remove(folder, { before: NOON })).rejects.toThrow(/dataset/);
  await expect(info(folder)).rejects.toThrow(/dataset/);
  expect(snapshot(folder)).toEqual({});
});
