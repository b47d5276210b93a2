import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { framed, pcap } from '../../scripts/f1/capture.ts';
import { race } from '../../scripts/f1/race.ts';
import { availableIn } from '../../src/analysis/catalogue.ts';
import { withDatabase } from '../../src/analysis/database.ts';
import { sessionsOf } from '../../src/analysis/report/f1-session.ts';
import { readerOf } from '../../src/analysis/report/reader.ts';
import { from, sql } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';
import { converted, pageOf, times } from './support.ts';

const RACE = fixture('f1/race-2025.pcap');
const seconds = (text) => text.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);

function capture(datagrams) {
  const path = join(scratch(), 'race.pcap');
  writeFileSync(path, Buffer.concat([...pcap(framed(datagrams))]));
  return path;
}

let dataset;
let results;
beforeAll(async () => {
  dataset = await converted([RACE]);
  results = await sql(`from ${from(dataset, 'f1_final_classification')} order by car_position`);
});

function expectResults({ rows }) {
  expect(rows.map(([place, , , laps, best]) => [+place, +laps, seconds(best).toFixed(3)])).toEqual(
    results.map((car) => [car.car_position, car.num_laps, car.best_lap_time_seconds.toFixed(3)]),
  );
}

it("shows the game's classification, the track and the player's fastest lap", async () => {
  const { panel } = await pageOf(dataset);
  expectResults(panel('Leaderboard'));
  expect(panel('Leaderboard').rows.map((row) => row[1])).toEqual(
    results.map((car) => (car.is_player ? 'Player player' : `Car ${11 + car.car_index}`)),
  );
  const colours = panel('Track')
    .all('circle')
    .map((dot) => dot.getAttribute('fill'));
  expect(new Set(colours).size).toBeGreaterThan(100);
  const { note, all } = panel('Along a lap');
  expect(seconds(/^Player, lap \d, in (.*)\.$/.exec(note)[1])).toBe(
    results.find((car) => car.is_player).best_lap_time_seconds,
  );
  expect(all('svg').map((svg) => svg.getAttribute('aria-label'))).toEqual(['Speed, km/h', 'Throttle, %', 'Gear']);
});

it('comes to the same leaderboard from the laps alone', async () => {
  const { panel } = await pageOf(join(dataset, 'f1_lap_data'));
  expectResults(panel('Leaderboard'));
  expect(panel('Leaderboard').note).toBe('As it stood when last heard.');
});

it('leaves what a flashback undid out of a lap', async () => {
  // In a race of two laps, the player crawls at a quarter of the speed in the second and faster one, then rewinds.
  const spun = await converted([
    capture(race({ year: 2025, cars: 2, laps: 2, rate: 5, scale: 1, sparse: true, seed: 1 })),
  ]);
  const { shown } = await withDatabase(spun, {}, (db, { tables }) => sessionsOf(readerOf(db, availableIn(tables))));
  const [{ lap, readings }] = shown;
  const [{ player, rival }] = await sql(`
    select min(speed_kph) filter (is_player) as player, min(speed_kph) filter (not is_player) as rival
    from ${from(spun, 'f1_car_telemetry')} where session_time_seconds between 65 and 105`);
  expect(lap.lap).toBe(2);
  expect(player).toBeLessThan(rival / 2);
  expect(Math.min(...readings.map(({ speed }) => speed))).toBeGreaterThan(0.9 * rival);
  const slowestStep = Math.min(...readings.slice(1).map(({ along }, i) => along - readings[i].along));
  expect(slowestStep).toBeGreaterThan((0.8 * rival) / 3.6 / 5);
});

it.each([
  ['f1_car_telemetry', 'Along the last two minutes', 'path'],
  ['f1_motion', 'Track', 'circle'],
  ['f1_final_classification', 'Leaderboard', 'td'],
  ['f1_event', 'Rows over time', 'rect'],
])('draws what it can from a file of only %s', async (table, title, drawn) => {
  const { panel } = await pageOf(await converted([RACE], ['--table', table], 'one.parquet'));
  expect(panel(title).all(drawn).length).toBeGreaterThan(0);
});

it('shows the first seconds of a race in an old format', async () => {
  const { panel, markup } = await pageOf(await converted([fixture('f1/start-2018.pcapng')]));
  expect(panel('Leaderboard').rows.map(([, , , laps, best]) => [laps, best])).toEqual(times(3, () => ['0', '']));
  expect(markup).not.toMatch(/NaN|undefined/);
});

it('shows the three longest of many sessions', async () => {
  const whole = [...race({ year: 2025, cars: 2, laps: 1, rate: 2, scale: 1, sparse: true, seed: 1 })];
  const session = (uid) =>
    whole.slice(0, 30 * uid).map(({ time, bytes }) => {
      const copy = Buffer.from(bytes);
      copy.writeBigUInt64LE(BigInt(uid), 7);
      return { time: time + uid * 1e8, bytes: copy };
    });
  const { texts } = await pageOf(await converted([capture([1, 2, 3, 4, 5].flatMap(session))]));
  expect(texts('h2')[0]).toContain('5 sessions, of which the 3 longest are shown');
  expect(texts('.session small')).toEqual(['session 5', 'session 4', 'session 3']);
});
