/** `npm run soak -- --minutes N --seed S [part of a path...]` runs the seeded tests in rounds, each with the next seed. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import build from '../support/build.ts';
import { runFile } from './run-file.ts';

const { values, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    minutes: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    'hang-seconds': { type: 'string', default: '120' },
  },
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

for (const [flag, value] of Object.entries(values)) {
  if (!/^\d+$/.test(value)) refuse(`--${flag} takes a whole number, as in: npm run soak -- --${flag} 30`);
}

const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((path) => join('test', path))
  .filter((path) => path.endsWith('.test.ts') && readFileSync(path, 'utf8').includes('(seeded)'))
  .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)))
  .sort();
if (files.length === 0)
  refuse(`No file of seeded tests has ${filters.join(' or ')} in its path. Leave that out to run all.`);

build();

const interrupt = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupt.abort());

const [started, firstSeed] = [Date.now(), Number(values.seed)];
const minutesGone = () => (Date.now() - started) / 60_000;
/** The first round is always run to its end, so `--minutes 0` runs exactly one. */
const isOver = (seed: number) =>
  interrupt.signal.aborted || (seed > firstSeed && minutesGone() >= Number(values.minutes));

const counts = new Map<string, { cases: number; failures: number }>();
const repeats: string[] = [];

function countOf(kind: string) {
  const count = counts.get(kind) ?? { cases: 0, failures: 0 };
  counts.set(kind, count);
  return count;
}

for (let seed = firstSeed; !isOver(seed); seed++) {
  for (const file of files) {
    if (isOver(seed)) break;
    const { cases, failure } = await runFile(file, seed, Number(values['hang-seconds']), interrupt.signal);
    for (const [kind] of cases) countOf(kind).cases++;
    console.log(`${minutesGone().toFixed(1)} min, seed ${seed}: ${cases.length} cases of ${file}`);
    if (failure === undefined) continue;
    const [kind, name] = cases.at(-1) ?? [file, 'before its first case'];
    countOf(kind).failures++;
    repeats.push(`${kind}, ${name}: npm run soak -- --minutes 0 --seed ${seed} ${file}`);
    console.log(`${failure}\nFailed: ${repeats.at(-1)}`);
  }
}

console.table(Object.fromEntries([...counts].sort(([a], [b]) => a.localeCompare(b))));
console.log([`Failures in ${minutesGone().toFixed(1)} minutes: ${repeats.length}`, ...repeats].join('\n'));
process.exitCode = repeats.length > 0 ? 1 : interrupt.signal.aborted ? 130 : 0;
