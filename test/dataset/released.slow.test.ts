/** The datasets that format version 1 left with its users. `fixtures/released-1/README.md` says how each was made. */
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compact, info, read, remove, verify } from '../../src/index.ts';
import { startCapture } from '../support/capture.ts';
import { from, sql } from '../support/duckdb.ts';
import { filesBelow } from '../support/files.ts';
import { A, B, DATASETS, NEW } from './released.ts';
import {
  desk,
  expectClosedToVersion1,
  expectHolds,
  jsonOf,
  linesOf,
  PARTS,
  partsOf,
  rawRecords,
  released,
  snapshot,
  visibleRecords,
} from './user.ts';

const positionsIn = (text) => linesOf(text).filter((line) => /,1,1,,.*\*\w\w$/.test(line)).length;
const kindsOf = async (dataset) => [...new Set((await verify(dataset)).faults.map(({ kind }) => kind))];

async function rowsRead(dataset) {
  let rows = 0;
  for await (const batch of read(dataset, { table: 'ais_positions' })) rows += batch.numRows;
  return rows;
}

describe.each(Object.entries(DATASETS))('%s', (name, { holds, logs, after = holds, isUnfinished }) => {
  test('is read, and no byte changes', async () => {
    const { out } = released(name);
    const before = snapshot(out);
    if (isUnfinished) {
      expect(await kindsOf(out)).toEqual(['unfinished']);
      // A reader may refuse what is half moved, but must not give a part of it.
      await rawRecords(out).then(
        (records) => expect(records.sort()).toEqual(linesOf(holds).sort()),
        (error) => expect(error.message).toMatch(/again/),
      );
    } else {
      await expectHolds(out, holds);
      expect(await rowsRead(out)).toBe(positionsIn(holds));
      expect((await remove(out, { before: '2100-01-01', dryRun: true })).rows.ais_positions).toBe(positionsIn(holds));
    }
    expect(await info(out)).toMatchObject({
      formatVersion: 1,
      tables: { ais_positions: { rows: positionsIn(holds) } },
    });
    expect(snapshot(out)).toEqual(before);
  });

  test('takes what is new and nothing twice, with its own options, and keeps its files', async () => {
    const place = released(name);
    // Finishing a compaction removes a file, and so does taking back the cut line.
    const replaced = { 'killed-compacting': /^ais_positions/, cut: /^rejects/ }[name];
    const kept = Object.entries(snapshot(place.out, PARTS)).filter(([path]) => !replaced?.test(path));
    for (const [log, text] of Object.entries({ ...logs, 'new.nm4': NEW })) place.write(log, text);
    await place.convert();
    await expectHolds(place.out, after + NEW);
    expect(snapshot(place.out)).toMatchObject(Object.fromEntries(kept));
    expectClosedToVersion1(place.out);

    const [{ first, last }] = await sql(
      `select min(received_at) as first, max(received_at) as last from ${from(place.out, 'ais_positions')}`,
    );
    const { formatVersion, tables } = await info(place.out);
    const table = tables.ais_positions;
    expect([formatVersion, table.rows, table.undated]).toEqual([2, positionsIn(after + NEW), 0]);
    expect([new Date(table.from), new Date(table.until)]).toEqual([first, last]);
  });
});

test.each(['partitioned', 'killed-compacting'])('query and the dry runs change no byte of %s', async (name) => {
  const { out, run, write } = released(name);
  const before = snapshot(out);
  write('b.nm4', B);
  write('new.nm4', NEW);
  const [query, planned, ...others] = await Promise.all([
    run('query', out, 'select count(*)::int as n from ais_positions', '--json'),
    run('convert', 'b.nm4', 'new.nm4', '-o', out, '--dry-run', '--json'),
    run('convert', 'new.nm4', '-o', out, '--dry-run', '--overwrite'),
    run('remove', out, '--input', 'b.nm4', '--dry-run'),
  ]);
  expect((await jsonOf(planned)).plan.map(({ action }) => action)).toEqual(['skip', 'convert']);
  if (!DATASETS[name].isUnfinished) {
    expect(await jsonOf(query)).toEqual({ n: positionsIn(A + B) });
    expect(others).toMatchObject([{ code: 0 }, { code: 0 }]);
  }
  expect(snapshot(out)).toEqual(before);
});

test('a new dataset is closed to version 1', async () => {
  const place = desk();
  place.write('new.nm4', NEW);
  await place.convert();
  expectClosedToVersion1(place.out);
});

test('files that a killed version 1 left staged on another machine are removed after a day', async () => {
  const place = released('killed-before-commit');
  const staged = () => filesBelow(place.out).filter((path) => path.startsWith('_wakeline/tmp/'));
  expect(staged()).toHaveLength(3);
  for (const path of staged()) utimesSync(join(place.out, path), 1, 1);
  place.write('b.nm4', B);
  await place.convert();
  expect(staged()).toEqual([]);
});

test('a capture converts what a killed one left in its journal', async () => {
  const { out } = released('killed-capture');
  const capture = await startCapture('udp://127.0.0.1:0', out);
  expect(await capture.stop()).toMatchObject({ records: linesOf(B).length - 40 });
  await expectHolds(out, B);
  expect(await rawRecords(out)).toEqual(linesOf(B));
  expectClosedToVersion1(out);
});

test('compact migrates, and each input keeps its order', async () => {
  const { out } = released('rotated');
  await compact(out, { threads: 1 });
  expect(partsOf(out)).toHaveLength(3);
  await expectHolds(out, A + B);
  expect([linesOf(A + B), linesOf(B + A)]).toContainEqual(await rawRecords(out));
  expectClosedToVersion1(out);
});

describe('an input that was stored twice', () => {
  test('is reported before and after migration, and mended by removing it and converting it again', async () => {
    const place = released('doubled');
    const overlap = [{ kind: 'overlap', message: expect.stringContaining('b.nm4') }];
    expect(await visibleRecords(place.out)).toEqual(linesOf(A + B + B).sort());
    expect(await verify(place.out)).toMatchObject({ ok: false, faults: overlap });
    place.write('new.nm4', NEW);
    await place.convert();
    expect(await verify(place.out)).toMatchObject({ ok: false, faults: overlap });

    expect((await remove(place.out, { inputs: ['b.nm4'] })).rows).toEqual({ ais_positions: 140, rejects: 2 });
    await expectHolds(place.out, A + NEW);
    place.write('b.nm4', B);
    await place.convert();
    await expectHolds(place.out, A + B + NEW);
  });

  test('is still reported after compact', async () => {
    const { out } = released('doubled');
    await compact(out, { threads: 1 });
    expect(await kindsOf(out)).toEqual(['overlap']);
  });
});
