import { rmSync } from 'node:fs';
import { relative } from 'node:path';
import { Table } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { read, verify } from '../../src/index.ts';
import { compareSchemas } from '../../src/verify/compare-schemas.ts';
import { compareValues } from '../../src/verify/compare-values.ts';
import { Dataset, decoded, FIRST, SECOND, smallDataset, THIRD } from './dataset.ts';
import { flipped, footerStart, saved } from './tables.ts';

/** Each fault as "kind path". */
async function faultsOf({ folder }, options) {
  const { faults } = await verify(folder, options);
  return faults.map(({ kind, file }) => `${kind} ${relative(folder, file)}`);
}

async function tableAt(path, options) {
  const batches = [];
  for await (const batch of read(path, options)) batches.push(batch);
  return new Table(batches);
}

describe('verify on a dataset', () => {
  test('a sound dataset passes, whatever waits in staging or lies beside its tables', async () => {
    const dataset = await smallDataset();
    dataset.write('_wakeline/tmp/9/0.tmp', 'half');
    dataset.write('report.html', '');
    const seen = [];
    const result = await verify(dataset.folder, { deep: true, onProgress: (progress) => seen.push(progress) });
    expect(result).toEqual({ ok: true, files: 3, rows: 7, faults: [], notes: [] });
    expect(seen.at(-1).bytes).toBe(seen.at(-1).totalBytes);
    expect(seen.map(({ bytes }) => bytes)).toEqual(seen.map(({ bytes }) => bytes).sort((a, b) => a - b));
  });

  test.each([
    ['missing', (d) => rmSync(d.at(FIRST)), [`missing ${FIRST}`]],
    ['cut', (d) => d.write(FIRST, d.bytes(FIRST).subarray(0, -1)), [`size ${FIRST}`]],
    ['emptied', (d) => d.write(FIRST, ''), [`size ${FIRST}`]],
    ['copied', (d) => d.write(THIRD, d.bytes(FIRST)), [`extra ${THIRD}`]],
    ['copied to a new folder', (d) => d.write('old/a.parquet', d.bytes(FIRST)), ['extra old/a.parquet']],
    ['stray', (d) => d.write('rejects/.DS_Store', ''), ['extra rejects/.DS_Store']],
    ['left by a lost commit', (d) => rmSync(d.at('_wakeline/commits/2.json')), [`extra ${SECOND}`]],
  ])('a file that is %s is named', async (_, spoil, faults) => {
    const dataset = await smallDataset();
    spoil(dataset);
    expect(await faultsOf(dataset)).toEqual(faults);
  });

  test('a flipped bit is found wherever it is', async () => {
    const dataset = await smallDataset();
    const bytes = dataset.bytes(SECOND);
    for (const at of [0, 4, footerStart(bytes) - 1, footerStart(bytes), bytes.length - 100, bytes.length - 1]) {
      dataset.write(SECOND, flipped(bytes, at));
      expect((await faultsOf(dataset))[0]).toBe(`checksum ${SECOND}`);
    }
  });

  test('a row count or a table that is not the one in the manifest is a fault', async () => {
    const dataset = await smallDataset();
    await dataset.commit({ [THIRD]: decoded(1).ais_positions }, { claims: { rows: 2 } });
    await dataset.commit({ 'ais_static/part-4.parquet': decoded(1).rejects });
    expect(await faultsOf(dataset)).toEqual([`rows ${THIRD}`, 'schema ais_static/part-4.parquet']);
  });

  test('a file that fits the published schema, but not the rest of its table, is named', async () => {
    const dataset = await smallDataset();
    await dataset.commit({ 'ais_positions/part-0.parquet': decoded(1, { raw: false }).ais_positions });
    const { faults } = await verify(dataset.folder);
    const file = dataset.at('ais_positions/part-0.parquet');
    expect(faults).toMatchObject(['input_offset', 'raw'].map((path) => ({ file, path, found: 'no such column' })));
  });

  test('a commit whose part is still in staging is unfinished, not damaged', async () => {
    const dataset = await smallDataset();
    dataset.write('_wakeline/tmp/2/0.tmp', dataset.bytes(SECOND));
    rmSync(dataset.at(SECOND));
    const message = expect.stringContaining('run the same command again');
    expect((await verify(dataset.folder)).faults).toEqual([{ file: dataset.at(SECOND), kind: 'unfinished', message }]);
  });

  test('a replaced part is unfinished work until it is removed', async () => {
    const dataset = await smallDataset();
    await dataset.commit({ [THIRD]: decoded(2).ais_positions }, { removes: [FIRST] });
    expect(await faultsOf(dataset)).toEqual([`unfinished ${FIRST}`]);
    rmSync(dataset.at(FIRST));
    expect(await faultsOf(dataset)).toEqual([]);
  });

  test('a damaged or lost manifest is a fault, and the files are still checked', async () => {
    const dataset = await smallDataset();
    dataset.write(FIRST, 'PAR1');
    dataset.write('_wakeline/commits/2.json', '{"format_ver');
    expect(await faultsOf(dataset)).toEqual(['manifest _wakeline/commits', `unreadable ${FIRST}`]);
    rmSync(dataset.at('_wakeline'), { recursive: true });
    expect(await faultsOf(dataset)).toEqual(['manifest _wakeline/commits', `unreadable ${FIRST}`]);
  });

  test('one table can be verified by its folder', async () => {
    const { ok, files, notes } = await verify((await smallDataset()).at('ais_positions'));
    expect([ok, files, notes[0]]).toEqual([true, 2, expect.stringContaining('no manifest')]);
  });

  test('a given schema is for the table that it names, and must name one', async () => {
    const dataset = await smallDataset();
    const schemaFor = (table) => saved(JSON.stringify({ table, columns: [] }), 'schema.json');
    expect(new Set(await faultsOf(dataset, { schema: schemaFor('rejects') }))).toEqual(
      new Set(['schema rejects/part-1.parquet']),
    );
    await expect(faultsOf(dataset, { schema: schemaFor('ships') })).rejects.toThrow('one of: ais_positions, rejects.');
  });

  test('an abort stops it', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(faultsOf(await smallDataset(), options)).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('read on a dataset', () => {
  test('gives the one table besides rejects, in order, with full label lists', async () => {
    const table = await tableAt((await smallDataset()).folder);
    const expected = decoded(2).ais_positions.concat(decoded(3).ais_positions);
    expect([...compareSchemas(expected.schema, table.schema), ...compareValues(expected, table)]).toEqual([]);
    // In ITU-R M.1371, "moored" is status 5.
    const [{ dictionary, values }] = table.getChild('navigation_status').data;
    expect([dictionary.get(5), values[0]]).toEqual(['moored', 5]);
  });

  test('gives chosen columns of a chosen table, and lists the choices when one is wrong', async () => {
    const { folder } = await smallDataset();
    const table = await tableAt(folder, { table: 'rejects', columns: ['is_line', 'format'] });
    expect(table.get(1).toArray()).toEqual([true, 'ais']);
    await expect(tableAt(folder, { table: 'ships' })).rejects.toThrow('Choose from: ais_positions, rejects.');
    await expect(tableAt(folder, { columns: ['speed'] })).rejects.toThrow('has no column "speed"');
  });

  test('passes over an extra file, and fails on a missing one', async () => {
    const dataset = await smallDataset();
    dataset.write(THIRD, dataset.bytes(FIRST));
    expect((await tableAt(dataset.folder)).numRows).toBe(5);
    rmSync(dataset.at(SECOND));
    await expect(tableAt(dataset.folder)).rejects.toThrow(`${SECOND} is missing`);
  });

  test('takes partition columns from the path, and puts them in their places', async () => {
    const whole = decoded(2, { source: 'pier/7' }).ais_positions;
    const inPath = ['mmsi', 'source', 'relayed_at'];
    const stored = whole.select(whole.schema.names.filter((name) => !inPath.includes(name)));
    stored.schema.metadata.set('wakeline.partition_columns', JSON.stringify(inPath));
    const dataset = new Dataset();
    const folders = 'mmsi=477553000/source=pier%2F7/relayed_at=__HIVE_DEFAULT_PARTITION__';
    await dataset.commit({ [`ais_positions/${folders}/part-1.parquet`]: stored });
    expect(await faultsOf(dataset)).toEqual([]);
    const table = await tableAt(dataset.folder);
    expect([...compareSchemas(whole.schema, table.schema), ...compareValues(whole, table)]).toEqual([]);
    expect([...(await tableAt(dataset.folder, { columns: ['mmsi'] })).getChild('mmsi')].map(Number)).toEqual([
      477553000, 477553000,
    ]);
  });
});
