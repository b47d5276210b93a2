import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { beforeAll, describe, expect, test } from 'vitest';
import { EVERY_TYPE } from '../../scripts/ais/every-type.ts';
import { wakeline } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import { SHIPS, timeAt, writeJourneys } from '../support/journeys.ts';
import { aisLog, converted, rows } from './support.ts';

describe('a selection of the journeys', () => {
  let ships;
  let flights;
  let zones;
  beforeAll(async () => {
    const folder = scratch();
    writeJourneys(folder);
    zones = join(folder, 'zones.geojson');
    ships = await converted(readFileSync(join(folder, 'ais.nmea')), ['--partition', 'day']);
    flights = await converted(readFileSync(join(folder, 'adsb.sbs')), ['--partition', 'day']);
  });
  const midnight = `'${timeAt(120)}'`;

  test.each([
    ['ais_positions', `received_at >= ${midnight}`],
    ['ais_tracks', `received_at >= ${midnight}`],
    ['ais_track_lines', `ended_at >= ${midnight}`],
    ['ais_stops', `ended_at >= ${midnight}`],
    ['zone_visits', `left_at >= ${midnight}`],
    ['adsb_tracks', `received_at >= ${midnight}`],
    ['adsb_flights', `last_heard_at >= ${midnight}`],
  ])('from midnight on has the very rows of %s that touch that day', async (view, condition) => {
    const dataset = view.startsWith('adsb') ? flights : ships;
    const expected = await rows(dataset, `from ${view} where ${condition} order by all`, { zones });
    expect(expected.length).toBeGreaterThan(0);
    expect(await rows(dataset, `from ${view} order by all`, { zones, from: timeAt(120) })).toEqual(expected);
  });

  test('names a ship by what it sent after --until', async () => {
    const options = { until: timeAt(10), ids: [SHIPS.yacht.mmsi] };
    expect(await rows(ships, 'select name, count(*) as n from ais_tracks group by all', options)).toEqual([
      { name: 'HAV BRIS', n: 10 },
    ]);
  });

  test('in a box measures from the fix outside it, and keeps lines whole', async () => {
    const options = { bbox: [179.99, -17.1, -179.99, -16.9] };
    const step = { received_at: timeAt(18), seconds_since_previous: 60 };
    const tracks = await rows(ships, `select ${Object.keys(step)} from ais_tracks order by all`, options);
    expect([tracks.length, tracks[0]]).toEqual([4, step]);
    expect(await rows(ships, 'select name, positions from ais_track_lines', options)).toEqual([
      { name: 'DATELINE', positions: 40 },
    ]);
    expect(await rows(ships, 'select name from ais_vessels', options)).toEqual([{ name: 'DATELINE' }]);
  });

  test('by address takes any spelling', async () => {
    expect(await rows(flights, 'select callsign from adsb_flights', { ids: ['0x3c6444', '257000001'] })).toEqual([
      { callsign: 'DLH9X' },
    ]);
  });

  test('of a time with no files is empty', async () => {
    const sql = 'select count(*) as n from ais_positions union all select count(*) from ais_stops';
    expect(await rows(ships, sql, { from: '2030-01-01' })).toEqual([{ n: 0 }, { n: 0 }]);
  });

  test('is printed, with its zones and thresholds, for another DuckDB', async () => {
    const flags = ['--zones', zones, '--from', timeAt(120), '--set', 'track_gap_minutes=500'];
    const { stdout } = await wakeline(['query', ships, '--print-views', ...flags]);
    const connection = await (await DuckDBInstance.create()).connect();
    await connection.run(stdout);
    const sql = `select zone from zone_visits union all select positions::text from ais_track_lines where name like 'DARK%'`;
    expect((await connection.runAndReadAll(sql)).getRows()).toEqual([['Maasvlakte'], ['54']]);
  });

  test('refuses a threshold that is none, and says what zone_visits needs', async () => {
    await expect(rows(ships, 'select 1', { set: ['stop_minutes=1); select (1'] })).rejects.toThrow(/stop_minutes=10/);
    await expect(rows(ships, 'from zone_visits')).rejects.toThrow(/needs --zones/);
  });
});

test('a day is read without opening the files of days far from it', async () => {
  const at = (day) => Date.UTC(2024, 0, day, 20) / 1000;
  const positions = [1, 19, 20, 30].map((day) => [at(day), EVERY_TYPE[1]]);
  const dataset = await converted(aisLog([[at(1), EVERY_TYPE[5]], [at(15), EVERY_TYPE[5]], ...positions]), [
    '--partition',
    'day',
  ]);
  for (const path of readdirSync(dataset, { recursive: true })) {
    if (/2024-01-(01|30).*parquet$/.test(path)) writeFileSync(join(dataset, path), 'damaged');
  }
  const sql = 'select name, seconds_since_previous from ais_tracks';
  expect(await rows(dataset, sql, { from: '2024-01-20', until: '2024-01-21' })).toEqual([
    { name: 'NORD TERN', seconds_since_previous: 86_400 },
  ]);
  await expect(rows(dataset, sql)).rejects.toThrow(/2024-01-01/);
});
