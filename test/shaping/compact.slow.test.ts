import { appendFileSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { compact, verify } from '../../src/index.ts';
import { convert, wakeline } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import { column, contents, converted, fileOf, heard, partsIn, position, tablesIn, unordered } from './support.ts';

const threads = 1;

/** A dataset that one run for each of these inputs made. */
async function datasetOf(inputs, options = {}) {
  const output = scratch();
  for (const input of inputs) await converted(input, { ...options, output });
  return output;
}

/** Converts a file as a log that grows in steps, so that each table has several files. */
async function grown(bytes, options = {}, steps = 3) {
  const [output, log] = [scratch(), fileOf('')];
  for (let step = 1; step <= steps; step++) {
    writeFileSync(log, bytes.subarray(0, Math.round((bytes.length * step) / steps)));
    await converted(log, { ...options, output });
  }
  return { output, log };
}

const rawOf = async (dataset) => (await wakeline(['raw', dataset])).bytes;

describe.each([
  ['ais/sample.nm4', { geometry: true, h3: 6, compression: 'zstd' }, 'ais_positions', 'mmsi'],
  ['sbs/readsb.sbs', { timezone: 'Europe/Oslo', partition: ['kind'] }, 'adsb_messages', 'icao'],
  ['modes/traffic.beast', {}, 'modes_frames', 'icao'],
  ['f1/race-2025.pcap', {}, 'f1_lap_data', 'car_index'],
])('%s with %j', (name, options, table, id) => {
  let output;
  let rows;
  const footers = () =>
    sql(`select distinct key, value from parquet_kv_metadata('${output}/${table}/**/*.parquet') order by all`);

  test('is merged to one file a folder, with the same rows, order and footer keys', async () => {
    ({ output } = await grown(readFileSync(fixture(name)), options, 2));
    rows = await contents(output);
    const keys = await footers();
    const { before, after } = await compact(output, { threads });
    expect(after.files).toBe(new Set(partsIn(output).map((path) => join(path, '..'))).size);
    expect([after.files < before.files, after.rows]).toEqual([true, before.rows]);
    expect(await contents(output)).toEqual(rows);
    expect(await footers()).toEqual(keys);
    expect(await compact(output, { threads })).toMatchObject({ replaced: 0 });
  });

  test('is sorted as DuckDB sorts it, and raw gives the same records', async () => {
    const folder = options.partition ? 'kind::text,' : '';
    const order = `${folder} ${id} nulls last, received_at nulls last, input_offset`;
    const expected = await sql(`select hash(row)::text as hash from ${from(output, table)} row order by ${order}`);
    const raw = await rawOf(output);
    await compact(output, { sort: true, threads, verify: 'deep' });
    const sorted = await contents(output);
    expect(sorted[table]).toEqual(expected.map(({ hash }) => hash));
    expect(unordered(sorted)).toEqual(unordered(rows));
    expect([raw.length > 0, raw.equals(await rawOf(output))]).toEqual([true, true]);
    expect(await verify(output, { deep: true })).toMatchObject({ ok: true });
    expect(await compact(output, { sort: true, threads })).toMatchObject({ replaced: 0 });
  });
});

test('the row groups of a conversion are joined into one', async () => {
  const { output } = await grown(aisTrafficBytes(150_000, { positionsOnly: true }), {}, 2);
  await compact(output, { threads });
  const files = `'${output}/ais_positions/*.parquet'`;
  const groups = await sql(
    `select num_rows::int as rows, num_row_groups::int as groups from parquet_file_metadata(${files})`,
  );
  expect(groups).toEqual([{ rows: 150_000, groups: 1 }]);
});

test('large files are left as they are, and rows keep their order around them', async () => {
  const bytes = aisTrafficBytes(12_000, { positionsOnly: true });
  const [output, log] = [scratch(), fileOf('')];
  for (const end of [10_000, 20_000, 800_000, 810_000, bytes.length]) {
    writeFileSync(log, bytes.subarray(0, bytes.indexOf('\n', end - 1) + 1));
    await converted(log, { output });
  }
  const [rows, large] = [await contents(output), partsIn(output)[2]];
  await compact(output, { threads, maxFileSize: statSync(join(output, large)).size });
  expect(partsIn(output)).toEqual([expect.anything(), large, expect.anything()]);
  expect(await contents(output)).toEqual(rows);
});

test('after compact, a rerun skips what is done, also after logrotate', async () => {
  const bytes = readFileSync(fixture('ais/sample.nm4'));
  const ids = Array.from({ length: 200 }, (_, i) => i);
  const { output, log } = await grown(Buffer.from([...Array(90).keys()].map((i) => heard(position(i), i)).join('')), {
    ids,
  });
  await compact(output, { sort: true, threads });
  expect(await converted(log, { output, ids })).toMatchObject({ records: 0 });
  appendFileSync(log, heard(position(90), 90));
  writeFileSync(log, gzipSync(readFileSync(log)));
  renameSync(log, `${log}.1.gz`);
  writeFileSync(log, Buffer.concat([Buffer.from(heard(position(91), 91)), bytes]));
  expect(await converted(join(log, '..'), { output, ids })).toMatchObject({ decoded: 2 });
  await compact(output, { sort: true, threads });
  expect(await column(output, 'ais_positions', 'mmsi')).toEqual([...Array(92).keys()]);
  await converted(log, { output, overwrite: true, ids: [91] });
  expect(await column(output, 'ais_positions', 'mmsi')).toEqual([91]);
});

describe('--dedupe', () => {
  const report = (lon) => position(1, lon, 52, { type: 19, name: 'SAME' });
  const weather = { type: 8, mmsi: 3, dac: 1, fi: 31, wind_speed: 9 };
  const midnight = 18 * 3600;

  test.each([true, false])('removes whole messages across inputs and days, with raw: %s', async (raw) => {
    const north = [report(4), report(5), { type: 5, mmsi: 2 }, weather].map((one, i) => heard(one, midnight - 4 + i));
    const south = [report(5), report(6), { type: 5, mmsi: 2 }, weather].map((one) =>
      heard(one, midnight + 1, `s${one.lon}`),
    );
    const late = [heard(report(4), midnight + 7), heard(position(7)), heard(position(7), undefined, 'south')];
    const output = await datasetOf([fileOf(south), fileOf(north), fileOf(late)], { raw, partition: ['day', 'kind'] });
    const { duplicates, removed } = await compact(output, { dedupe: 10, threads });
    expect(removed).toEqual({ ais_positions: 1, ais_static: 2, ais_binary: 1, ais_weather: 1 });
    expect(duplicates).toBe(raw ? 4 : 3);
    const left = (table) => sql(`select source, received_at from ${from(output, table)} where mmsi = 1 order by all`);
    expect(await left('ais_static')).toEqual(await left('ais_positions'));
    expect(await column(output, 'ais_weather', 'source')).toEqual(['north']);
    expect(await compact(output, { dedupe: 10, threads })).toMatchObject({ duplicates: 0, replaced: 0 });
  });

  test.each(['ais/sample.nm4', 'sbs/readsb.sbs', 'modes/traffic.csv', 'f1/race-2025.pcap'])(
    'leaves one copy of %s, piped in twice',
    async (name) => {
      const [output, input] = [scratch(), readFileSync(fixture(name))];
      const { decoded } = await convert(['-', '-o', output], { input });
      const [once, raw] = [await contents(output), await rawOf(output)];
      await convert(['-', '-o', output], { input });
      const { stdout } = await wakeline(['compact', output, '--dedupe', '0s', '--json']);
      expect(JSON.parse(stdout)).toMatchObject({ duplicates: decoded });
      expect(await contents(output)).toEqual(once);
      expect(raw.equals(await rawOf(output))).toBe(true);
    },
  );

  test('agrees with convert on one input in order of time', async () => {
    const input = fixture('sbs/readsb.sbs');
    const [early, late] = [await converted(input, { dedupe: 2 }), await converted(input)];
    expect(early.duplicates).toBeGreaterThan(0);
    expect(await compact(late.output, { dedupe: 2, threads })).toMatchObject({ duplicates: early.duplicates });
    expect(await contents(late.output)).toEqual(await contents(early.output));
  });
});

describe('a dataset is left as it was', () => {
  const small = () => datasetOf([1, 2].map((mmsi) => fileOf(heard(position(mmsi), 0))));

  test('when one of its files is damaged', async () => {
    const output = await small();
    const path = join(output, partsIn(output)[1]);
    writeFileSync(path, readFileSync(path).fill(7, 40, 41));
    const files = filesBelow(output);
    await expect(compact(output)).rejects.toThrow(`${path} has changed since it was written`);
    expect(filesBelow(output)).toEqual(files);
  });

  test('when the call is aborted', async () => {
    const [output, stop] = [await small(), new AbortController()];
    const files = filesBelow(output);
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    await expect(compact(output, options)).rejects.toMatchObject({ name: 'AbortError' });
    expect(filesBelow(output)).toEqual(files);
  });
});

test('of two compactions at once, both finish, and no row is doubled', async () => {
  const output = await datasetOf([3, 1, 2].map((mmsi) => fileOf(heard(position(mmsi), 0))));
  await Promise.all([compact(output, { threads }), compact(output, { sort: true, threads })]);
  expect(await column(output, 'ais_positions', 'mmsi')).toEqual([1, 2, 3]);
  expect([tablesIn(output), (await verify(output)).ok]).toEqual([['ais_positions'], true]);
});

test('a folder that is no dataset is named', async () => {
  expect(await wakeline(['compact', scratch()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no dataset'),
  });
});
