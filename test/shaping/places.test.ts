import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';
import { expect, test } from 'vitest';
import { read, verify } from '../../src/index.ts';
import { wakeline } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { fixture } from '../support/files.ts';
import { column, converted, fileOf, heard, position } from './support.ts';

// The example in H3's own documentation: this place is in this cell at resolution 7.
const [LATITUDE, LONGITUDE, CELL] = [37.3615593, -122.0553238, '87283472bffffff'];

const input = fileOf([
  heard(position(1, 181, 91), 0),
  heard(position(2, LONGITUDE, LATITUDE), 1),
  heard({ type: 5, mmsi: 3 }, 2),
]);

test.each(['direct', 'parquet-wasm'])('%s writes a point and a cell for each position', async (writer) => {
  const { output } = await converted(input, { geometry: true, h3: 7, writer, verify: 'deep', raw: false });
  expect(await column(output, 'ais_positions', 'h3')).toEqual([null, CELL]);
  const point = "geometry::text = format('POINT ({} {})', longitude, latitude)";
  expect(await column(output, 'ais_positions', point)).toEqual([null, true]);
  const geoKeys = (table) =>
    sql(`select decode(value) as geo from parquet_kv_metadata('${join(output, table)}/*') where key = 'geo'`);
  expect(JSON.parse((await geoKeys('ais_positions'))[0].geo)).toMatchObject({ version: '1.1.0' });
  expect(await geoKeys('ais_static')).toEqual([]);
  expect(await verify(output, { deep: true })).toMatchObject({ ok: true });
});

test.each([
  ['sbs/readsb.sbs', 'adsb_messages'],
  ['modes/traffic.beast', 'modes_frames'],
])('%s gets the columns, and read gives them back', async (name, table) => {
  const { output } = await converted(fixture(name), { geometry: true, h3: 0, partition: ['kind'], verify: 'deep' });
  const [{ positions }] = await sql(`select count(latitude)::int as positions from ${from(output, table)}`);
  const found = { geometry: 0, h3: 0 };
  for await (const batch of read(output, { table })) {
    for (const key of Object.keys(found)) found[key] += batch.numRows - batch.getChild(key).nullCount;
  }
  expect(positions).toBeGreaterThan(0);
  expect(found).toEqual({ geometry: positions, h3: positions });
});

test('an Arrow stream has the columns too, and only those that were asked for', async () => {
  const table = tableFromIPC((await wakeline(['convert', input, '-o', '-', '--h3', 7])).bytes);
  expect([...table.getChild('h3')]).toEqual([null, CELL, null]);
  expect(table.schema.names).not.toContain('geometry');
});
