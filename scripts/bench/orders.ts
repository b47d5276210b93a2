/** What three questions cost `read` in each order of a dataset, as the share of the table's bytes that it fetches. */
import { join } from 'node:path';
import { SORT_ORDERS } from '../../src/dataset/commit.ts';
import { LocalStore } from '../../src/io/local-store.ts';
import { type ReadOptions, read } from '../../src/read/read.ts';
import { readRows } from '../../src/read/rows.ts';
import { writeAisTraffic } from '../ais/traffic.ts';
import { type Bench, parquetSizes, report } from './measure.ts';

const MESSAGES = 5_000_000;
const START = Date.UTC(2024, 4, 17);
const DAY_MS = 86_400_000;
const table = 'ais_positions';
/** Each question is asked about so many rows, spread through the day, so that busy places are asked about most. */
const SAMPLES = 8;

async function questionsOf(dataset: string, rows: number): Promise<Record<string, ReadOptions[]>> {
  const [boxes, vessels, periods]: ReadOptions[][] = [[], [], []];
  let index = 0;
  for await (const row of readRows(dataset, { table, columns: ['received_at', 'mmsi', 'latitude', 'longitude'] })) {
    const { received_at: time, mmsi, latitude: y, longitude: x } = row;
    if (index++ < ((boxes.length + 0.5) * rows) / SAMPLES || time === null || x === null || y === null) continue;
    boxes.push({ bbox: [x - 0.1, y - 0.05, x + 0.1, y + 0.05] });
    vessels.push({ ids: [mmsi] });
    periods.push({ from: new Date(time), until: new Date(time + 600_000) });
  }
  return { 'a box of 11 km': boxes, 'one vessel': vessels, 'ten minutes': periods };
}

/** The rows that these reads give, and all bytes of Parquet that they fetch, footers included. */
async function costOf(dataset: string, reads: readonly ReadOptions[]): Promise<{ rows: number; bytes: number }> {
  const cost = { rows: 0, bytes: 0 };
  const { read: uncounted } = LocalStore.prototype;
  LocalStore.prototype.read = async function (path, range) {
    const bytes = await uncounted.call(this, path, range);
    if (path.endsWith('.parquet')) cost.bytes += bytes.length;
    return bytes;
  };
  try {
    for (const options of reads)
      for await (const batch of read(dataset, { table, ...options })) cost.rows += batch.numRows;
  } finally {
    LocalStore.prototype.read = uncounted;
  }
  return cost;
}

export async function sortOrders(bench: Bench): Promise<void> {
  const messages = MESSAGES * bench.scale;
  const traffic = { start: START, rate: messages / (DAY_MS / 1000) };
  const day = await bench.input('ais-day.nm4', (path) => writeAisTraffic(path, messages, traffic));
  const { tables } = bench.convert(day).summary;
  const questions = await questionsOf(bench.output, tables[table]);
  const answers: Record<string, number> = {};
  for (const order of [undefined, ...SORT_ORDERS]) {
    const sorting = order && bench.command(['compact', bench.output, '--sort-by', order]);
    const size = parquetSizes(join(bench.output, table)).reduce((sum, bytes) => sum + bytes, 0);
    const note = sorting && `sorted in ${sorting.cpuSeconds.toFixed(1)} s, peak ${sorting.megabytes.toFixed(0)} MB`;
    const name = order ? `by ${order}` : 'as converted';
    report(`${name}: MB of ${table}`, size / 1e6, {}, note);
    for (const [question, reads] of Object.entries(questions)) {
      const { rows, bytes } = await costOf(bench.output, reads);
      answers[question] ??= rows;
      if (rows !== answers[question])
        throw new Error(`${name}, ${question} has ${rows} rows, not ${answers[question]}`);
      const target = order === 'place' && reads[0].bbox ? { most: 10 } : {};
      const selected = `for ${((100 * rows) / reads.length / tables[table]).toFixed(2)}% of the rows`;
      report(`${name}: % read for ${question}`, (100 * bytes) / reads.length / size, target, selected);
    }
  }
}
