/** A trace or a snapshot is one record with many rows, which are kept and dropped one by one. */
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Dataset } from '../../src/dataset/dataset.ts';
import { compact, raw, remove, verify } from '../../src/index.ts';
import { bytesOf } from '../contract/originals.ts';
import { from, sql } from '../support/duckdb.ts';
import { converted, fileOf, T0 } from './support.ts';

const at = (seconds) => new Date((T0 + seconds) * 1000);
const HOUR = 3600;

/** `points` are `[seconds after T0, latitude]`. It spans lines, as a saved trace does. */
const trace = (icao, ...points) =>
  JSON.stringify({ icao, timestamp: T0, trace: points.map(([time, lat]) => [time, lat, 4, 9000, 300, 90, 0]) }).replace(
    '"trace"',
    '\n$&',
  );

/** `aircraft` are `[address, latitude, the position's age]`. */
const snapshot = (seconds, ...aircraft) =>
  JSON.stringify({
    now: T0 + seconds,
    aircraft: aircraft.map(([hex, lat, age = 0]) => ({ hex, lat, lon: 4, seen_pos: age })),
  });

const joined = (...documents) => fileOf(`${documents.join('\n')}\n`, 'documents.json');
const textOf = async (dataset) => String(await bytesOf(raw(dataset)));

/** The latitude of each row and the record that it holds. */
async function held(dataset) {
  const rows = await sql(`select latitude, raw from ${from(dataset, 'adsb_states')} order by latitude, raw`);
  return rows.map(({ latitude, raw }) => [latitude, raw]);
}

async function expectSound(dataset, counts) {
  expect(await verify(dataset, { deep: true })).toMatchObject({ faults: [], ok: true });
  expect((await Dataset.open(dataset)).snapshot.counts).toMatchObject(counts);
}

const LONG = trace('aaaaaa', [0, 50], [HOUR, 51], [HOUR + 10, 52], [2 * HOUR, 53]);
const SHORT = trace('bbbbbb', [5, 60], [15, 61]);

describe('convert', () => {
  test.each([
    ['--from', { from: at(HOUR), until: at(2 * HOUR) }],
    ['--bbox', { bbox: [3, 50.5, 5, 52.5] }],
  ])('%s keeps single points, of which the first holds the record', async (_, options) => {
    const { output, ...summary } = await converted(joined(SHORT, LONG), options);
    expect(summary).toMatchObject({ records: 2, decoded: 1, filtered: 1 });
    expect(await held(output)).toEqual([
      [51, LONG],
      [52, null],
    ]);
    expect(await textOf(output)).toBe(`${LONG}\n`);
  });

  test('--ids keeps one aircraft of each snapshot', async () => {
    const documents = [
      snapshot(0, ['aaaaaa', 50], ['bbbbbb', 60]),
      snapshot(1, ['aaaaaa', 51]),
      snapshot(2, ['bbbbbb', 61], ['aaaaaa', 52]),
    ];
    const { output, ...summary } = await converted(joined(...documents), { ids: ['BBBBBB'] });
    expect(summary).toMatchObject({ decoded: 2, filtered: 1 });
    expect(await held(output)).toEqual([
      [60, documents[0]],
      [61, documents[2]],
    ]);
  });

  test('--dedupe drops a position that a later snapshot repeats', async () => {
    const documents = [
      snapshot(0, ['aaaaaa', 50], ['bbbbbb', 60]),
      snapshot(1, ['aaaaaa', 50, 1], ['bbbbbb', 61]),
      snapshot(2, ['cccccc', 80], ['aaaaaa', 50, 2], ['bbbbbb', 61, 1]),
      snapshot(3, ['cccccc', 81]),
    ];
    const { output, ...summary } = await converted(joined(...documents), { dedupe: 0.5, bbox: [0, 0, 9, 70] });
    expect(summary).toMatchObject({ decoded: 2, duplicates: 1, filtered: 1 });
    expect(await held(output)).toEqual([
      [50, documents[0]],
      [60, null],
      [61, documents[1]],
    ]);
  });

  test('--types is refused, since states have no kinds', async () => {
    await expect(converted(joined(LONG), { format: 'readsb-trace', types: [3] })).rejects.toThrow(/does not apply/);
  });
});

describe('remove --before', () => {
  test.each([
    ['in the same file', [], false],
    ['in a partition that loses no row', ['hour'], false],
    ['in a sorted file', ['hour'], true],
  ])('moves the record to the earliest row that stays, %s', async (_, partition, sort) => {
    const { output } = await converted([joined(SHORT, LONG), joined(trace('cccccc', [9, 70]))], { partition });
    if (sort) await compact(output, { sort, threads: 1 });
    expect(await remove(output, { before: at(HOUR), threads: 1 })).toMatchObject({ rows: { adsb_states: 4 } });
    expect(await held(output)).toEqual([
      [51, LONG],
      [52, null],
      [53, null],
    ]);
    await remove(output, { before: at(HOUR + 11), threads: 1 });
    expect(await held(output)).toEqual([[53, LONG]]);
    expect(await textOf(output)).toBe(`${LONG}\n`);
    expect(await verify(output, { deep: true })).toMatchObject({ faults: [], ok: true });
  });

  test.each([false, true])('tells apart snapshots that had one name, sorted: %s', async (sort) => {
    const documents = [
      snapshot(0, ['aaaaaa', 50], ['bbbbbb', 60]),
      snapshot(100, ['aaaaaa', 51, 30], ['bbbbbb', 61]),
      snapshot(200, ['aaaaaa', 52], ['bbbbbb', 62, 120]),
    ];
    const path = fileOf(documents[0], 'aircraft.json');
    const { output } = await converted(path);
    for (const document of documents.slice(1)) {
      writeFileSync(path, document);
      await converted(path, { output });
    }
    await compact(output, { sort, threads: 1 });
    await remove(output, { before: at(90), threads: 1 });
    expect(await held(output)).toEqual([
      [52, documents[2]],
      [61, documents[1]],
    ]);
  });
});

describe('compact --dedupe', () => {
  // The trace of a day, fetched three times: twice in part, and whole.
  const inputs = () =>
    [trace('aaaaaa', [0, 50], [HOUR, 51]), trace('aaaaaa', [HOUR, 51]), LONG].map((one) => joined(one));

  test('moves a record to a row that stays, and drops it with the last of its rows', async () => {
    const { output } = await converted(inputs(), { partition: ['hour'] });
    const summary = await compact(output, { dedupe: 0, sort: true, threads: 1 });
    expect(summary).toMatchObject({ duplicates: 1, removed: { adsb_states: 3 } });
    expect(await held(output)).toEqual([
      [50, trace('aaaaaa', [0, 50], [HOUR, 51])],
      [51, null],
      [52, LONG],
      [53, null],
    ]);
    await expectSound(output, { records: 3, decoded: 2, duplicates: 1 });
    expect(await compact(output, { dedupe: 0, threads: 1 })).toMatchObject({ replaced: 0 });
  });

  test('without raw, does not count each point as a record', async () => {
    const { output } = await converted(inputs(), { raw: false });
    expect(await compact(output, { dedupe: 0, threads: 1 })).toMatchObject({ removed: { adsb_states: 3 } });
    await expectSound(output, { records: 3, decoded: 3 });
  });
});
