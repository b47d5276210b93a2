import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { framed, pcap } from '../../scripts/f1/capture.ts';
import { PacketBuilder } from '../../scripts/f1/packet.ts';
import { compact } from '../../src/index.ts';
import { convert } from '../support/command.ts';
import { tableRows } from '../support/duckdb.ts';
import { CORPUS, corpusFiles, scratch } from '../support/files.ts';
import { converted, rows } from './support.ts';

const YEARS = [2018, 2019, 2020, 2021, 2022, 2023, 2024, 2025, 2026];
const capture = (datagrams) => Buffer.concat([...pcap(framed(datagrams))]);
const bare = (datagrams) => Buffer.concat(datagrams.map(({ bytes }) => bytes));

/** From one whole second to another, in steps of half a second. */
const span = (from, to) => Array.from({ length: 2 * (to - from) + 1 }, (_, i) => from + i / 2);

/**
 * Two cars at 50 m/s on a lap of 10 s, the second 5 m ahead. A stint is the session times between two flashbacks, and
 * the gear tells which stint a sample is from. `isLost` leaves packets out.
 */
function drive(year, stints, { uid = '7', isLost = () => false } = {}) {
  const frames = stints.flatMap((times, stint) => times.map((time) => ({ time, gear: stint + 1 })));
  return frames.flatMap(({ time, gear }, overall) => {
    const header = { session_uid: uid, session_time_seconds: time, frame: 2 * time, overall_frame: overall };
    const values = (car) => ({
      motion: { world_position_x_metres: 50 * time, world_position_z_metres: gear, world_velocity_x_mps: 50 },
      lap_data: {
        lap_number: 1 + Math.floor(time / 10),
        current_lap_time_seconds: time % 10,
        lap_distance_metres: 50 * (time % 10) + 5 * car,
        pit_status: gear === 1 ? 'none' : 'pitting',
      },
      car_telemetry: { speed_kph: 180, throttle_ratio: 0.5, brake_ratio: 0.25, gear },
    });
    return Object.keys(values(0))
      .filter((name) => !isLost(name, time))
      .map((name) => ({
        time: (1.7e9 + overall / 2) * 1e6,
        bytes: new PacketBuilder(year, name).set(header).set(values(0)[name], 0).set(values(1)[name], 1).bytes,
      }));
  });
}

const expected = (stints, car = 0) =>
  stints.flatMap((times, stint) =>
    times.map((time) => ({
      ...{ session_time_seconds: time, car_index: car, is_player: car === 0, gear: stint + 1 },
      ...{ lap_number: 1 + Math.floor(time / 10), current_lap_time_seconds: time % 10 },
      ...{ lap_distance_metres: 50 * (time % 10) + 5 * car, pit_status: stint === 0 ? 'none' : 'pitting' },
      ...{ speed_kph: 180, throttle_ratio: 0.5, brake_ratio: 0.25 },
      ...{ world_position_x_metres: 50 * time, world_position_z_metres: stint + 1 },
    })),
  );

const samplesOf = (path, where = 'true') =>
  rows(path, `from f1_lap_telemetry where ${where} order by car_index, session_time_seconds`);

/** Flashbacks within lap 1, back over the line, into the stint just driven, and to before all that stint. */
const DRIVEN = [span(1, 6), span(4, 12), span(8, 15), span(13, 16), span(12, 22)];
const LEFT = [span(1, 3.5), span(4, 7.5), span(8, 11.5), [], span(12, 22)];
const BOTH_CARS = [...expected(LEFT, 0), ...expected(LEFT, 1)];

test.each([
  ['a capture', capture, []],
  ['bare packets with no time and no offset', bare, ['--no-raw']],
])('keeps what the flashbacks left, in every format, from %s', async (_, wrap, args) => {
  const output = await converted(wrap(YEARS.flatMap((year) => drive(year, DRIVEN, { uid: `${year}` }))), args);
  const found = await samplesOf(output);
  for (const year of YEARS) {
    expect(found.filter(({ session_uid }) => session_uid === `${year}`)).toMatchObject(BOTH_CARS);
  }
});

test('gives the same after undated rows were sorted by car', async () => {
  const output = await converted(bare(drive(2019, DRIVEN)), ['--no-raw']);
  await compact(output, { sort: true });
  expect(await samplesOf(output)).toMatchObject(BOTH_CARS);
});

test('counts a packet that was captured twice once', async () => {
  const output = await converted(capture(drive(2021, DRIVEN).flatMap((packet) => [packet, packet])));
  expect(await samplesOf(output)).toMatchObject(BOTH_CARS);
});

test('takes frame 0 at the end of a session for no flashback', async () => {
  const output = await converted(capture(drive(2022, [span(1, 6), [0]])));
  expect(await samplesOf(output, 'is_player and frame > 0')).toMatchObject(expected([span(1, 6)]));
});

test('bridges a second of lost lap data and motion, and leaves a longer gap null', async () => {
  const isLost = (name, time) => name !== 'car_telemetry' && time > 2 && time < 4;
  const found = await samplesOf(await converted(capture(drive(2024, [span(1, 6)], { isLost }))), 'is_player');
  const unknown = { lap_number: null, lap_distance_metres: null, current_lap_time_seconds: null, pit_status: null };
  expect(found).toMatchObject(
    expected([span(1, 6)]).map((row) =>
      row.session_time_seconds === 3.5
        ? { ...row, ...unknown, world_position_x_metres: null, world_position_z_metres: null }
        : row,
    ),
  );
});

test('has the samples of a file of telemetry alone', async () => {
  const output = await converted(bare(drive(2020, DRIVEN)), ['--table', 'f1_car_telemetry'], 'one.parquet');
  expect(await samplesOf(output)).toMatchObject(BOTH_CARS.map(({ gear }) => ({ gear, lap_number: null })));
});

describe.skipIf(!CORPUS)('recorded packets', () => {
  test('each sample is there, with the lap data of its frame', async () => {
    const output = join(scratch(), 'out');
    await convert([...corpusFiles('f1', /\.pcap$/), '-o', output]);
    const key = (row) => [row.session_uid, row.frame, row.car_index].join();
    const found = new Map((await samplesOf(output)).map((row) => [key(row), row]));
    const telemetry = await tableRows(output, 'f1_car_telemetry');
    expect([...found.keys()].sort()).toEqual([...new Set(telemetry.map(key))].sort());
    // Session 1 is packets of several games under one made-up header.
    const laps = (await tableRows(output, 'f1_lap_data')).filter(
      (row) => found.has(key(row)) && row.session_uid !== '1',
    );
    expect(laps.length).toBeGreaterThan(200);
    for (const lap of laps) {
      const sample = found.get(key(lap));
      expect([sample.lap_number, Math.fround(sample.lap_distance_metres), sample.current_lap_time_seconds]).toEqual([
        lap.lap_number,
        lap.lap_distance_metres,
        lap.current_lap_time_seconds,
      ]);
    }
  });
});
