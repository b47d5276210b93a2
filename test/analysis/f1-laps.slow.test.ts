import { describe, expect, test } from 'vitest';
import { framed, pcap } from '../../scripts/f1/capture.ts';
import { PacketBuilder } from '../../scripts/f1/packet.ts';
import { race } from '../../scripts/f1/race.ts';
import { tableRows } from '../support/duckdb.ts';
import { converted, rows } from './support.ts';

const capture = (datagrams) => Buffer.concat([...pcap(framed(datagrams))]);
const bare = (datagrams) => Buffer.concat([...datagrams].map(({ bytes }) => bytes));

describe.each([
  [2025, capture, []],
  [2021, bare, ['--no-raw']],
])('a generated race of %i, with its flashback', (year, wrap, args) => {
  test("has the laps of the game's own history, and ends in the order of its classification", async () => {
    const output = await converted(
      wrap(race({ year, cars: 6, laps: 3, rate: 2, scale: 1, sparse: true, seed: 1 })),
      args,
    );
    const [history, result, events] = await Promise.all(
      ['f1_lap_history', 'f1_final_classification', 'f1_event'].map((table) => tableRows(output, table)),
    );
    expect(events.map((row) => row.event_code)).toContain('FLBK');
    const laps = await rows(output, 'from f1_laps order by car_index, lap_number');
    const expected = result.flatMap(({ car_index, car_position }) =>
      [1, 2, 3].map((lap_number) => {
        const lap = history.findLast((row) => row.car_index === car_index && row.lap_number === lap_number);
        const { lap_time_seconds, sector_1_time_seconds, sector_2_time_seconds, sector_3_time_seconds } = lap;
        return {
          ...{ car_index, lap_number, driver: car_index === 1 ? 'Player' : `Car ${11 + car_index}` },
          ...{ lap_time_seconds, sector_1_time_seconds, sector_2_time_seconds, sector_3_time_seconds },
          ...(lap_number === 3 && { car_position, result_status: 'finished' }),
        };
      }),
    );
    expect(expected).toHaveLength(18);
    expect(laps).toMatchObject(expected);
  });
});

/** One car's laps, from samples of `[session time, lap, last lap's time, position, other fields]`. */
async function lapsOf(samples, year = 2022) {
  const datagrams = samples.map(([time, lap_number, last_lap_time_seconds, car_position, more]) => {
    const header = { session_uid: '7', session_time_seconds: time, frame: time * 60 };
    const values = { lap_number, last_lap_time_seconds, car_position, result_status: 'active', ...more };
    return new PacketBuilder(year, 'lap_data').set({ ...header, ...values });
  });
  const output = await converted(bare(datagrams), ['--table', 'f1_lap_data'], 'laps.parquet');
  const found = await rows(output, 'from f1_laps order by lap_number');
  return found.map((row) => [row.lap_number, row.lap_time_seconds, row.car_position, row.lap_valid]);
}

const finished = { result_status: 'finished' };
const FIRST_TRY = [
  [80, 1, null, 3],
  [94, 1, null, 9, { current_lap_invalid: true }],
  [96, 2, 95.5, 9],
];

test('a flashback over the line replaces the time, position and validity of the lap', async () => {
  const again = [
    [81, 1, null, 3],
    [89, 1, null, 2],
    [91, 2, 90.25, 2],
  ];
  expect(await lapsOf([...FIRST_TRY, ...again])).toEqual([
    [1, 90.25, 2, true],
    [2, null, 2, true],
  ]);
});

test('a lap that a flashback undid is gone, and the one before it is open again', async () => {
  expect(await lapsOf([...FIRST_TRY, [81, 1, null, 3]])).toEqual([[1, null, 3, true]]);
});

test('the last lap has its time whether or not the game counts a lap after the finish', async () => {
  for (const lap of [2, 3]) {
    expect(await lapsOf([...FIRST_TRY, [180, 2, 95.5, 8], [186, lap, 90.125, 8, finished]])).toEqual([
      [1, 95.5, 9, false],
      [2, 90.125, 8, true],
    ]);
  }
});

test('a last lap as long as the one before has its time, and one that the flag cut short has none', async () => {
  const endingAt = async (current_lap_time_seconds) =>
    (await lapsOf([...FIRST_TRY, [190, 2, 95.5, 8, { current_lap_time_seconds }], [191, 2, 95.5, 8, finished]]))[1][1];
  expect([await endingAt(95.4), await endingAt(40)]).toEqual([95.5, null]);
});

test('a lap before a gap in the recording has no time, and the float times of old games are rounded', async () => {
  const laps = await lapsOf(
    [
      [80, 1, null, 3],
      [200, 3, 88, 3],
      [290, 4, 83.456, 3],
    ],
    2019,
  );
  expect(laps.map(([lap, time]) => [lap, time])).toEqual([
    [1, null],
    [3, 83.456],
    [4, null],
  ]);
});
