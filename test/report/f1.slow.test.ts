import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { framed, pcap } from '../../scripts/f1/capture.ts';
import { PacketBuilder } from '../../scripts/f1/packet.ts';
import { race } from '../../scripts/f1/race.ts';
import { tableColumnsOf } from '../../src/analysis/catalogue.ts';
import { withDatabase } from '../../src/analysis/database.ts';
import { timeGained } from '../../src/analysis/report/f1-laps.ts';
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

const firstSession = async (path) =>
  (await withDatabase(path, {}, (db, { tables }) => sessionsOf(readerOf(db, tableColumnsOf(tables))))).shown[0];

let dataset;
let results;
beforeAll(async () => {
  dataset = await converted([RACE]);
  results = await sql(`from ${from(dataset, 'f1_final_classification')} order by car_position`);
});

function expectResults({ rows }) {
  // Counted from the right, since the column of teams is left out where there are none.
  expect(rows.map((row) => [+row[0], +row.at(-4), seconds(row.at(-3)).toFixed(3)])).toEqual(
    results.map((car) => [car.car_position, car.num_laps, car.best_lap_time_seconds.toFixed(3)]),
  );
}

it("shows the game's classification, the track and the player's laps", async () => {
  const { panel } = await pageOf(dataset);
  expectResults(panel('Leaderboard'));
  expect(panel('Leaderboard').rows.map((row) => row[1])).toEqual(
    results.map((car) => (car.is_player ? 'Player player' : `Car ${11 + car.car_index}`)),
  );
  const colours = panel('Track')
    .all('circle')
    .map((dot) => dot.getAttribute('fill'));
  expect(new Set(colours).size).toBeGreaterThan(100);
  const history = await sql(`
    select distinct lap_number, lap_time_seconds, sector_1_time_seconds, sector_2_time_seconds, sector_3_time_seconds
    from ${from(dataset, 'f1_lap_history')} where is_player and lap_time_seconds > 0 order by lap_number`);
  const best = results.find((car) => car.is_player).best_lap_time_seconds;
  expect(history).toHaveLength(3);
  expect(panel('Laps').rows.map((row) => row.slice(0, 6).map(seconds))).toEqual(
    history
      .map(Object.values)
      .map(([lap, time, ...sectors]) => [lap, time, expect.closeTo(time - best, 6), ...sectors]),
  );
});

it("draws the player's fastest lap over the fastest of the others", async () => {
  const { all } = (await pageOf(dataset)).panel('Two laps compared');
  const [player, ...others] = results.toSorted(
    (a, b) => b.is_player - a.is_player || a.best_lap_time_seconds - b.best_lap_time_seconds,
  );
  expect(all('.legend span').map((key) => /^(.*), lap \d, in (.*)$/.exec(key.textContent).slice(1))).toEqual([
    ['Player', `0:${player.best_lap_time_seconds.toFixed(3)}`],
    [`Car ${11 + others[0].car_index}`, `0:${others[0].best_lap_time_seconds.toFixed(3)}`],
  ]);
  expect(
    all('svg').map((svg) => [svg.getAttribute('aria-label'), svg.querySelectorAll('[aria-label=line]').length]),
  ).toEqual([['Time gained, s', 1], ...['Speed, km/h', 'Throttle, %', 'Brake, %', 'Gear'].map((label) => [label, 2])]);
});

it('shows where time was gained, also after a lap was restarted', async () => {
  // Laps of 1,000 m. Lap 1 is at 50 m/s. Lap 2 is given up at 600 m, then driven at 100 m/s to 500 m and on at 40 m/s.
  const stretches = [
    { lap: 1, from: 0, to: 1000, speed: 50, start: 0 },
    { lap: 2, from: 0, to: 600, speed: 20, start: 0, last: 20 },
    { lap: 2, from: 0, to: 500, speed: 100, start: 0, last: 20 },
    { lap: 2, from: 500, to: 1000, speed: 40, start: 5, last: 20 },
    { lap: 3, from: 0, to: 100, speed: 50, start: 0, last: 17.5 },
  ];
  const packets = stretches
    .flatMap((stretch) =>
      times((10 * (stretch.to - stretch.from)) / stretch.speed, (i) => ({ ...stretch, since: i / 10 })),
    )
    .flatMap(({ lap, from, speed, start, last = null, since }, frame) => {
      const header = { session_uid: '7', session_time_seconds: frame / 10, frame };
      const place = { lap_number: lap, lap_distance_metres: from + speed * since, result_status: 'active' };
      const clock = { current_lap_time_seconds: start + since, last_lap_time_seconds: last };
      return [
        new PacketBuilder(2020, 'lap_data').set({ ...header, ...place, ...clock }),
        new PacketBuilder(2020, 'car_telemetry').set({ ...header, speed_kph: 3.6 * speed }),
      ].map(({ bytes }) => ({ time: 1.6e15 + 1e5 * frame, bytes }));
    });
  const { traces } = await firstSession(await converted([capture(packets)]));
  expect(traces.map(({ lap }) => [lap.lap, lap.seconds])).toEqual([
    [2, 17.5],
    [1, 20],
  ]);
  const gains = timeGained(traces[0].readings, traces[1].readings);
  expect(gains.length).toBeGreaterThan(170);
  for (const { along, gained } of gains)
    expect(gained).toBeCloseTo(along < 500 ? along / 100 : 5 - (along - 500) / 200, 3);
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
  const [{ lap, readings }] = (await firstSession(spun)).traces;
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
  const { panel, texts } = await pageOf(await converted([RACE], ['--table', table], 'one.parquet'));
  expect(
    texts('.panel h3').filter((shown) => /Track|Leaderboard|Lap|lap|Along/.test(shown) && shown !== title),
  ).toEqual([]);
  expect(panel(title).all(drawn).length).toBeGreaterThan(0);
});

it('shows the first seconds of a race in an old format', async () => {
  const { panel, markup, texts } = await pageOf(await converted([fixture('f1/start-2018.pcapng')]));
  expect(panel('Leaderboard').rows.map(([, , , laps]) => laps)).toEqual(['0', '0', '0']);
  expect(texts('th')).not.toContain('Best lap');
  expect(texts('.panel h3')).not.toContain('Laps');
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
