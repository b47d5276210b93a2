/** SBS-1 against DuckDB's CSV reader, and Mode S frames a second. After a build: tsx scripts/bench/adsb.ts [records] */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { writeTraffic } from '../adsb/files.ts';

const RUNS = 3;
const MAIN = join(import.meta.dirname, '../../dist/cli/main.js');
/** Makes the command say its peak memory, in KiB, as the last thing on stderr. */
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const SBS_TYPES = [
  ...['VARCHAR', 'TINYINT', 'INTEGER', 'INTEGER', 'VARCHAR', 'INTEGER', 'DATE', 'TIME', 'DATE', 'TIME', 'VARCHAR'],
  ...['INTEGER', 'DOUBLE', 'DOUBLE', 'DOUBLE', 'DOUBLE', 'INTEGER', 'VARCHAR', ...Array(4).fill('TINYINT')],
];

const records = Number(process.argv[2] ?? 3_000_000);
const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The whole command, start-up included. */
function convert(input: string, flags: string[]): { seconds: number; megabytes: number } {
  const output = join(folder, 'out');
  rmSync(output, { recursive: true, force: true });
  const args = ['--import', REPORT_MEMORY, MAIN, 'convert', input, '-o', output, '--json', ...flags];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 || JSON.parse(stdout).decoded !== records) throw new Error(`convert failed: ${stdout}${stderr}`);
  return { seconds, megabytes: (Number(stderr.trim().split('\n').at(-1)) * 1024) / 1e6 };
}

/** The query alone, without start-up. */
async function duckdb(input: string): Promise<number> {
  const instance = await DuckDBInstance.create(':memory:');
  const connection = await instance.connect();
  const columns = SBS_TYPES.map((type, i) => `field_${i + 1}: '${type}'`);
  const csv = `read_csv($input, header = false, auto_detect = false, dateformat = '%Y/%m/%d', columns = {${columns}})`;
  const output = join(folder, 'duckdb.parquet').replaceAll("'", "''");
  const start = performance.now();
  const { rowsChanged } = await connection.run(`copy (from ${csv}) to '${output}' (compression snappy)`, { input });
  const seconds = (performance.now() - start) / 1000;
  connection.closeSync();
  instance.closeSync();
  if (rowsChanged !== records) throw new Error(`DuckDB wrote ${rowsChanged} rows of ${records}`);
  return seconds;
}

async function measure(name: string, input: string, flags: string[], peer?: typeof duckdb): Promise<void> {
  const runs = [];
  for (let i = 0; i < RUNS; i++) runs.push({ ...convert(input, flags), peer: (await peer?.(input)) ?? Number.NaN });
  const seconds = median(runs.map((run) => run.seconds));
  const figures = [
    `${seconds.toFixed(2)} s`,
    `${(records / seconds / 1e6).toFixed(2)} million a second`,
    `${Math.max(...runs.map((run) => run.megabytes)).toFixed(0)} MB`,
  ];
  if (peer) figures.push(`${median(runs.map((run) => run.peer / run.seconds)).toFixed(2)} times as fast as DuckDB`);
  console.log(`${[name, ...flags].join(' ').padEnd(16)}${figures.join(', ')}`);
}

try {
  for (const form of ['sbs', 'beast'] as const) {
    const input = join(folder, `traffic.${form}`);
    await writeTraffic(input, form, records);
    await measure(form, input, ['--no-raw'], form === 'sbs' ? duckdb : undefined);
    await measure(form, input, []);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
