/** AIS against `gzip -1`, gpsdecode and any other peer, on generated traffic. */
import { spawnSync } from 'node:child_process';
import {
  createReadStream,
  createWriteStream,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { writeAisTraffic } from '../ais/traffic.ts';
import { type Bench, median, peak, type Run, report, secondsOf } from './measure.ts';

const MESSAGES = 5_000_000;
const YARDSTICK = 'gzip -1 -c "$1" >/dev/null';
/** gpsdecode is slow, so it gets only this part of the file. */
const GPSDECODE_PART = 1 / 20;
const SMALL_FILES = 2000;

const plainFile = (bench: Bench, times = 1) =>
  bench.input(`ais-${times}.nm4`, (path) => writeAisTraffic(path, times * MESSAGES * bench.scale));

async function gzipFile(bench: Bench): Promise<string> {
  const plain = await plainFile(bench);
  return bench.input('ais.nm4.gz', (path) => bench.shell('gzip -c "$1" >"$2"', plain, path));
}

const folderBytes = (folder: string): number =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0);

export async function aisSpeed(bench: Bench, peers: readonly string[]): Promise<void> {
  const [plain, gzipped] = [await plainFile(bench), await gzipFile(bench)];
  const cases = [
    { name: 'default options', input: plain, flags: [], most: 0.4 },
    { name: '--no-raw', input: plain, flags: ['--no-raw'], most: 0.28 },
    { name: '--compression zstd', input: plain, flags: ['--compression', 'zstd'], most: 0.6 },
    { name: 'from the gzipped file', input: gzipped, flags: [], most: 0.55 },
    { name: '--threads 1', input: plain, flags: ['--threads', '1'] },
    { name: '--threads 2', input: plain, flags: ['--threads', '2'] },
  ].map((one) => ({ ...one, runs: [] as Run[] }));
  const others = peers.map((command) => ({ name: command, command, input: plain, part: 1, times: [] as number[] }));
  if (spawnSync('gpsdecode', ['-V']).error) console.log('  gpsdecode is not installed, so it is left out.');
  else {
    const end = Math.floor(statSync(plain).size * GPSDECODE_PART);
    const input = await bench.input('ais-part.nm4', (path) =>
      pipeline(createReadStream(plain, { end }), createWriteStream(path)),
    );
    others.push({
      name: 'gpsdecode, scaled from a part',
      command: 'gpsdecode -j <"$1" >"$2"',
      input,
      part: GPSDECODE_PART,
      times: [],
    });
  }

  const yardsticks: number[] = [];
  for (let round = 0; round < bench.runs; round++) {
    yardsticks.push(bench.shell(YARDSTICK, plain));
    for (const { input, flags, runs } of cases) runs.push(bench.convert(input, flags));
    for (const { command, input, part, times } of others) times.push(bench.shell(command, input) / part);
  }
  const paired = (times: number[], against: number[]) => median(times.map((time, round) => time / against[round]));
  const timesOf = (runs: Run[]) => runs.map((run) => run.seconds);
  const [usual, , , , one, two] = cases.map(({ runs }) => runs);
  const { records } = usual[0].summary;

  console.log(
    `  ${records} lines, ${(statSync(plain).size / 1e6).toFixed(0)} MB. gzip -1 takes ${median(yardsticks).toFixed(2)} s.`,
  );
  for (const { name, runs, most } of cases) {
    const note = `${secondsOf(runs).toFixed(2)} s, ${peak(runs).toFixed(0)} MB`;
    report(`${name}, times gzip -1`, paired(timesOf(runs), yardsticks), { most }, note);
  }
  for (const { name, times } of others) {
    report(`${name.slice(0, 36)}, times gzip -1`, paired(times, yardsticks), {}, `${median(times).toFixed(2)} s`);
  }
  report('million lines a second', records / secondsOf(usual) / 1e6);
  report('two threads, times as fast as one', paired(timesOf(one), timesOf(two)), { least: 1.7 });
  report("the main thread's part of the work, %", 100 * median(usual.map((run) => run.mainShare)), { most: 10 });
  report('peak memory, MB', peak(usual), { most: 600 });
  bench.convert(plain, ['--no-raw', '--compression', 'zstd']);
  report('--no-raw zstd output, times the gzipped input', folderBytes(bench.output) / statSync(gzipped).size, {
    most: 1,
  });
}

export async function aisMemory(bench: Bench): Promise<void> {
  const [small, large] = [await plainFile(bench), await plainFile(bench, 10)];
  const before = median(Array.from({ length: bench.runs }, () => bench.convert(small).megabytes));
  const { megabytes, seconds, summary } = bench.convert(large);
  report('peak memory, MB', before, { most: 600 });
  report('at ten times the input, times that', megabytes / before, { most: 1.15 }, `${megabytes.toFixed(0)} MB`);
  report('million lines a second there', summary.records / seconds / 1e6);
}

export async function smallFiles(bench: Bench): Promise<void> {
  const [plain, large] = [await plainFile(bench), await gzipFile(bench)];
  const small = await bench.input('ais-small', (folder) => {
    const log = readFileSync(plain);
    // A cut before a line of one part never splits a message.
    const cut = (file: number) => {
      const whole = log.indexOf(',1,1,', Math.floor((file * log.length) / SMALL_FILES));
      return file === 0 ? 0 : whole < 0 ? log.length : log.lastIndexOf(10, whole) + 1;
    };
    mkdirSync(folder);
    for (let file = 0; file < SMALL_FILES; file++) {
      writeFileSync(
        join(folder, `${String(file).padStart(4, '0')}.gz`),
        gzipSync(log.subarray(cut(file), cut(file + 1))),
      );
    }
  });
  const pairs = Array.from({ length: bench.runs }, () => [bench.convert(large), bench.convert(small)]);
  if (pairs.some(([a, b]) => a.summary.records !== b.summary.records)) throw new Error('The small files lack records');
  report(`${SMALL_FILES} gzip files, times the rate of one`, median(pairs.map(([a, b]) => a.seconds / b.seconds)), {
    least: 0.5,
  });
  report('peak memory, MB', peak(pairs.map(([, run]) => run)), { most: 800 });
}
