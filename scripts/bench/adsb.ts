/** SBS-1 against DuckDB's CSV reader, and Mode S frames a second, on generated traffic. */
import { DuckDBInstance } from '@duckdb/node-api';
import { type Form, writeTraffic } from '../adsb/files.ts';
import { type Bench, median, peak, type Run, report, secondsOf } from './measure.ts';

const RECORDS = 5_000_000;

const SBS_TYPES = [
  ...['VARCHAR', 'TINYINT', 'INTEGER', 'INTEGER', 'VARCHAR', 'INTEGER', 'DATE', 'TIME', 'DATE', 'TIME', 'VARCHAR'],
  ...['INTEGER', 'DOUBLE', 'DOUBLE', 'DOUBLE', 'DOUBLE', 'INTEGER', 'VARCHAR', ...Array(4).fill('TINYINT')],
];

const trafficFile = (bench: Bench, form: Form) =>
  bench.input(`traffic.${form}`, (path) => writeTraffic(path, form, RECORDS * bench.scale));

/** The seconds of the query alone, without DuckDB's start-up. */
async function duckdb(bench: Bench, input: string, records: number): Promise<number> {
  bench.clear();
  const instance = await DuckDBInstance.create(':memory:');
  const connection = await instance.connect();
  const columns = SBS_TYPES.map((type, i) => `field_${i + 1}: '${type}'`);
  const csv = `read_csv($input, header = false, auto_detect = false, dateformat = '%Y/%m/%d', columns = {${columns}})`;
  const copy = `copy (from ${csv}) to '${bench.output.replaceAll("'", "''")}' (format parquet, compression snappy)`;
  const start = performance.now();
  const { rowsChanged } = await connection.run(copy, { input });
  const seconds = (performance.now() - start) / 1000;
  connection.closeSync();
  instance.closeSync();
  if (rowsChanged !== records) throw new Error(`DuckDB wrote ${rowsChanged} rows of ${records}`);
  return seconds;
}

const millionsASecond = (runs: readonly Run[]) => runs[0].summary.records / secondsOf(runs) / 1e6;

export async function sbsSpeed(bench: Bench): Promise<void> {
  const input = await trafficFile(bench, 'sbs');
  const [usual, bare, peers]: [Run[], Run[], number[]] = [[], [], []];
  for (let round = 0; round < bench.runs; round++) {
    usual.push(bench.convert(input));
    bare.push(bench.convert(input, ['--no-raw']));
    peers.push(await duckdb(bench, input, usual[0].summary.records));
  }
  const note = `${secondsOf(bare).toFixed(2)} s against ${median(peers).toFixed(2)} s`;
  report(
    '--no-raw, times as fast as DuckDB',
    median(bare.map((run, i) => peers[i] / run.seconds)),
    { least: 1.5 },
    note,
  );
  report('default options, million lines a second', millionsASecond(usual));
  report('peak memory, MB', peak([...usual, ...bare]), { most: 600 });
}

export async function modesSpeed(bench: Bench): Promise<void> {
  const input = await trafficFile(bench, 'beast');
  const runs = Array.from({ length: bench.runs }, () => bench.convert(input));
  report('Beast, million frames a second', millionsASecond(runs), { least: 1 });
  report('peak memory, MB', peak(runs), { most: 600 });
}
