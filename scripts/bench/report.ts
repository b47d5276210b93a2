/** The report of 50 million AIS rows: a converted day of generated traffic, with each of its files ten times over. */
import { linkSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeAisTraffic } from '../ais/traffic.ts';
import { type Bench, MAIN, median, report } from './measure.ts';

const MESSAGES = 5_000_000;
const COPIES = 10;
const SECONDS_A_DAY = 86_400;

async function makeDataset(bench: Bench, dataset: string): Promise<void> {
  const messages = MESSAGES * bench.scale;
  const day = await bench.input('day.nm4', (path) =>
    writeAisTraffic(path, messages, { rate: messages / SECONDS_A_DAY }),
  );
  for (const table of Object.keys(bench.convert(day).summary.tables)) {
    mkdirSync(join(dataset, table), { recursive: true });
    for (const part of readdirSync(join(bench.output, table))) {
      for (let copy = 0; copy < COPIES; copy++) {
        linkSync(join(bench.output, table, part), join(dataset, table, `part-${copy}-${part}`));
      }
    }
  }
}

export async function reportSpeed(bench: Bench): Promise<void> {
  const dataset = await bench.input('report-dataset', (path) => makeDataset(bench, path));
  const command = `"${process.execPath}" "${MAIN}" report "$1" -o "$2/page.html"`;
  const seconds = median(Array.from({ length: bench.runs }, () => bench.shell(command, dataset)));
  report('seconds', seconds, { most: 30 }, `${COPIES * MESSAGES * bench.scale} messages`);
  report('page, MB', statSync(join(bench.output, 'page.html')).size / 1e6, { most: 3 });
}
