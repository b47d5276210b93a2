/** `f1_lap_telemetry` against pandas, which replays each car's packets and takes back what a flashback undid. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { framed, pcap } from '../../scripts/f1/capture.ts';
import { race } from '../../scripts/f1/race.ts';
import { converted } from '../analysis/support.ts';
import { convert, MAIN, succeed } from '../support/command.ts';
import { CORPUS, corpusFiles, scratch } from '../support/files.ts';
import { python } from '../support/tools.ts';

const COMPARE = `
import pandas as pd
dataset, view = sys.argv[1:]
CAR, TIME = ["session_uid", "car_index"], "session_time_seconds"

def replayed(table, columns):
    rows = pd.read_parquet(f"{dataset}/f1_{table}").sort_values(["received_at", "input_offset"], ignore_index=True)
    kept = []
    for _, car in rows.groupby(CAR):
        stack = []
        for index, time, frame in zip(car.index, car[TIME], car["frame"]):
            while frame > 0 and stack and stack[-1][1] >= time:
                stack.pop()
            stack.append((index, time))
        kept += [index for index, _ in stack]
    return rows.loc[kept, CAR + [TIME] + columns].sort_values(TIME), len(rows) - len(kept)

def joined(samples, table, columns):
    rows = replayed(table, columns)[0]
    both = pd.merge_asof(samples, rows.assign(heard=rows[TIME]), on=TIME, by=CAR, tolerance=1)
    return both, both[TIME] - both.pop("heard")

samples, undone = replayed("car_telemetry", ["speed_kph", "throttle_ratio", "brake_ratio", "steer_ratio", "gear"])
samples, age = joined(samples, "lap_data", ["lap_number", "lap_distance_metres", "current_lap_time_seconds"])
samples["lap_distance_metres"] += age * samples["speed_kph"] / 3.6
samples["current_lap_time_seconds"] += age
samples, age = joined(samples, "motion", ["world_position_x_metres", "world_velocity_x_mps"])
samples["world_position_x_metres"] += age * samples.pop("world_velocity_x_mps")

def ordered(rows):
    # The corpus's session 1 is packets of several games under one made-up header.
    rows = rows[rows["session_uid"] != "1"].sort_values(CAR + [TIME], ignore_index=True)[samples.columns]
    return rows.astype({name: "float64" for name in samples.columns[1:]})

expected = ordered(samples)
pd.testing.assert_frame_equal(ordered(pd.read_parquet(view)), expected, check_dtype=False, rtol=0, atol=0.001)
print(json.dumps({"inLaps": int(expected["lap_number"].count()), "undone": undone}))
`;

async function compare(dataset) {
  const view = join(scratch(), 'view.parquet');
  await succeed(process.execPath, [MAIN, 'query', dataset, 'from f1_lap_telemetry', '-o', view]);
  return python(COMPARE, [dataset, view]);
}

test.each([2018, 2022, 2026])('agrees on a generated race of %i that lost every seventh packet', async (year) => {
  const packets = [...race({ year, cars: 4, laps: 3, rate: 5, scale: 0.5, sparse: true, seed: year })];
  const heard = packets.filter((_, i) => i % 7 !== 6);
  const { inLaps, undone } = await compare(await converted(Buffer.concat([...pcap(framed(heard))])));
  expect(inLaps).toBeGreaterThan(1000);
  expect(undone).toBeGreaterThan(50);
});

test.skipIf(!CORPUS)('agrees on the recorded packets of every year', async () => {
  const dataset = join(scratch(), 'out');
  await convert([...corpusFiles('f1', /\.pcap$/), '-o', dataset]);
  expect((await compare(dataset)).inLaps).toBeGreaterThan(200);
});
