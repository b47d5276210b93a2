import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { read } from '../../src/index.ts';
import { ParquetReader } from '../../src/parquet/reader.ts';
import { converted, fileOf, heard, position, T0 } from '../shaping/support.ts';
import { from, sql } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';

afterEach(() => vi.restoreAllMocks());

async function rowsIn(path, options) {
  const rows = [];
  for await (const batch of read(path, options)) rows.push(...batch.toArray().map((row) => row.toJSON()));
  return rows;
}

const at = (seconds) => new Date((T0 + seconds) * 1000);
const LINES = [
  heard(position(1, 4, 52), 0),
  heard(position(2, 5, 53), 10),
  heard(position(3, 179, -10), 20),
  heard(position(4, -180, -10), 30),
  heard(position(5, -179, -10), 86_400),
  heard(position(6, 181, 91), 86_410),
  heard(position(7, 4, 52), undefined),
];
const datasets = {};
beforeAll(async () => {
  datasets.whole = (await converted(fileOf(LINES))).output;
  datasets.cut = (await converted(fileOf(LINES), { rowGroupSize: 1, partition: ['day', 'kind'] })).output;
});

test.each([
  [{ from: at(10) }, [2, 3, 4, 5, 6]],
  [{ until: at(10) }, [1]],
  [{ from: '2024-05-17T06:00:10.000001Z', until: '2024-05-17T08:00:30.000001+02:00' }, [3, 4]],
  [{ bbox: [4, 52, 5, 53] }, [1, 2, 6, 7]],
  [{ bbox: [178, -20, -179, 0] }, [3, 4, 5, 6]],
  [{ bbox: [179.5, -20, 180, 0] }, [4, 6]],
  [{ ids: [2, '000000005', '4CA2D6'] }, [2, 5]],
  [{ ids: [1, 2, 3, 7], bbox: [0, 50, 10, 60], from: at(5) }, [2]],
  [{ ids: [9] }, []],
])('%j gives the ships %j, and decodes no other row group', async (filters, ships) => {
  const options = { ...filters, columns: ['message_type', 'mmsi'] };
  const expected = ships.map((mmsi) => ({ message_type: 1, mmsi }));
  expect(await rowsIn(datasets.whole, options)).toEqual(expected);
  const reads = vi.spyOn(ParquetReader.prototype, 'readChunks');
  expect((await rowsIn(datasets.cut, options)).sort((a, b) => a.mmsi - b.mmsi)).toEqual(expected);
  const groups = reads.mock.calls.map(([group], call) => `${reads.mock.contexts[call].name} ${group}`);
  expect(new Set(groups).size).toBe(ships.length);
});

test('a file of another day is not needed', async () => {
  const { output } = await converted(fileOf(LINES), { partition: ['day'] });
  for (const day of ['2024-05-17', '0001-01-01'])
    rmSync(join(output, `ais_positions/date=${day}`), { recursive: true });
  expect(await rowsIn(output, { from: '2024-05-18', columns: ['mmsi'] })).toEqual([{ mmsi: 5 }, { mmsi: 6 }]);
});

test.each([
  ['sbs/readsb.sbs', 'adsb_messages', 'icao'],
  ['modes/traffic.beast', 'modes_frames', 'icao'],
  ['ais/sample.nm4', 'ais_static', 'mmsi'],
  ['f1/start-2022.jsonl', 'f1_lap_data', 'car_index'],
])('the selected rows of %s keep every value', async (input, table, id) => {
  const { output } = await converted(fixture(input), { rowGroupSize: 200, allCars: id === 'car_index' });
  const all = await rowsIn(output, { table });
  const chosen = all.findLast((row) => row[id] !== null)[id];
  const selected = await rowsIn(output, { table, ids: [String(chosen).toLowerCase()] });
  const [{ n }] = await sql(`select count(*)::int as n from ${from(output, table)} where ${id} = '${chosen}'`);
  expect(selected).toHaveLength(n);
  expect(n).toBeLessThan(all.length);
  expect(selected).toEqual(all.filter((row) => row[id] === chosen));
});

test('an address that starts with zeros is found, and rejects answer only to time', async () => {
  const line = (icao) =>
    `MSG,3,1,1,${icao},1,2024/05/17,09:30:00.000,2024/05/17,09:30:00.000,,37000,,,51.5,4.5,,,0,0,0,0\n`;
  const { output } = await converted(fileOf([line('00A1B2'), line('4CA2D6'), 'MSG,junk\n']), { rowGroupSize: 1 });
  expect(await rowsIn(output, { ids: ['0xa1b2'], columns: ['icao'] })).toEqual([{ icao: '00A1B2' }]);
  expect(await rowsIn(output, { table: 'rejects', ids: ['a1b2'], bbox: [0, 0, 1, 1] })).toHaveLength(1);
  expect(await rowsIn(output, { table: 'rejects', from: '2030-01-01' })).toEqual([]);
});

test('a wrong filter, and a filter on a foreign file, are refused', async () => {
  for (const filters of [{ from: 'yesterday' }, { bbox: [0, 10, 1, 5] }, { ids: [] }, { from: at(1), until: at(1) }]) {
    await expect(rowsIn(datasets.whole, filters)).rejects.toMatchObject({ code: 'usage' });
  }
  const foreign = join(scratch(), 'foreign.parquet');
  await sql(`copy (select 1 as mmsi) to '${foreign}'`);
  await expect(rowsIn(foreign, { ids: [1] })).rejects.toThrow('cannot be read with filters');
});
