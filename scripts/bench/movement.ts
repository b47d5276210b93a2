/** The views of movement on a year of AIS with 50 million positions. Every day has the same generated traffic. */
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tagBlock } from '../ais/encoder.ts';
import { aisTraffic } from '../ais/traffic.ts';
import { type Bench, type Cost, paired, report } from './measure.ts';

const MESSAGES_A_DAY = 170_000;
const SECONDS_A_DAY = 86_400;
const YEAR = Array.from({ length: 365 }, (_, day) => day);
const START = Date.UTC(2023, 0, 1);
const CHOSEN_DAY = 200;

const QUERIES = {
  ais_tracks: `select count(*) as positions, count(name), max(implied_speed_knots), count(distinct track_id),
    count_if(is_outlier) from ais_tracks`,
  ais_stops: 'select count(*) as stops, count(name), max(duration_seconds) from ais_stops',
};

function writeDataset(bench: Bench, days: readonly number[], path: string): void {
  const count = MESSAGES_A_DAY * bench.scale;
  const heard = [...aisTraffic(count, { start: START, rate: count / SECONDS_A_DAY, vessels: 150 })];
  const logs = `${path}-logs`;
  mkdirSync(logs, { recursive: true });
  for (const day of days) {
    const lines = heard.flatMap(({ sentences, time, station }) => {
      const tag = tagBlock(`s:${station},c:${Math.floor(time) + day * SECONDS_A_DAY}`);
      return sentences.map((sentence) => `${tag}${sentence}\n`);
    });
    writeFileSync(join(logs, `${day}.nm4`), lines.join(''));
  }
  bench.convert(logs, ['--partition', 'day', '--no-raw']);
  bench.clear(logs);
  renameSync(bench.output, path);
}

const dateOf = (day: number): string => new Date(START + day * SECONDS_A_DAY * 1000).toISOString().slice(0, 10);
const seconds = (runs: readonly Cost[]): number[] => runs.map((run) => run.seconds);

export async function movement(bench: Bench): Promise<void> {
  const year = await bench.input('ais-year', (path) => writeDataset(bench, YEAR, path));
  const day = await bench.input('ais-day', (path) => writeDataset(bench, [CHOSEN_DAY], path));
  const thatDay = ['--from', dateOf(CHOSEN_DAY), '--until', dateOf(CHOSEN_DAY + 1)];
  for (const [view, sql] of Object.entries(QUERIES)) {
    const query = (dataset: string, flags: string[] = []) => bench.command(['query', dataset, sql, '--json', ...flags]);
    const [selected, alone]: Cost[][] = [[], []];
    for (let round = 0; round < bench.runs; round++) {
      selected.push(query(year, thatDay));
      alone.push(query(day));
    }
    report(`${view}: a day of a year, times that day alone`, paired(seconds(selected), seconds(alone)), { most: 2 });
    const whole = query(year);
    const [[name, count]] = Object.entries(JSON.parse(whole.stdout));
    report(`${view}: the year, MB`, whole.megabytes, { most: 2000 }, `${count} ${name}, ${whole.seconds.toFixed(0)} s`);
  }
}
