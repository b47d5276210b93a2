/** 2,000 small gzip files against one large one with the same lines: `tsx scripts/bench/small-files.ts LOG`. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const FILES = 2000;
const LEAST_RATE = 0.5;
const MOST_MEGABYTES = 800;
const MAIN = join(import.meta.dirname, '../../dist/cli/main.js');
const TELL_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function measure(input: string): { records: number; seconds: number; megabytes: number } {
  const start = performance.now();
  const args = ['--import', TELL_PEAK, MAIN, 'convert', input, '-o', `${input}.out`, '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const kibibytes = Number(stderr.trim().split('\n').at(-1));
  return { records: JSON.parse(stdout).records, seconds, megabytes: Math.round((kibibytes * 1024) / 1e6) };
}

const log = readFileSync(process.argv[2]);
const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
try {
  mkdirSync(join(folder, 'small'));
  const lineAfter = (file: number) => log.indexOf(10, Math.floor((file * log.length) / FILES)) + 1 || log.length;
  for (let file = 0; file < FILES; file++) {
    const lines = log.subarray(file && lineAfter(file), lineAfter(file + 1));
    writeFileSync(join(folder, 'small', `${String(file).padStart(4, '0')}.gz`), gzipSync(lines, { level: 1 }));
  }
  writeFileSync(join(folder, 'large.gz'), gzipSync(log, { level: 1 }));

  const [large, small] = [measure(join(folder, 'large.gz')), measure(join(folder, 'small'))];
  const rate = large.seconds / small.seconds;
  console.table({ large, small });
  console.log(`The small files convert at ${rate.toFixed(2)} times the rate of the large one.`);
  if (small.records !== large.records || rate < LEAST_RATE || !(small.megabytes < MOST_MEGABYTES)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
