import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';

const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json', 'rolldown.config.js'];
const STEPS = ['scripts/kernels.js', 'scripts/bundle.js'];
/** A file from each step of the build, in the order of the steps. */
const OUTPUTS = ['dist/index.d.ts', 'dist/encoder.wasm', 'dist/cli/licences.txt'];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Whether every step has run, in order, since the last change. A deleted file shows in the time of its folder. */
function isFresh() {
  const sources = readdirSync('src', { recursive: true }).map((path) => `src/${path}`);
  const lastChange = Math.max(...['src', ...sources, ...SETTINGS, ...STEPS].map(changedAt));
  const times = [lastChange, ...OUTPUTS.map(changedAt)];
  return times.every((time, i) => i === 0 || time > times[i - 1]);
}

/** Worker threads and the command run from `dist/`, so it must be up to date before the tests start. */
export default function build() {
  if (!isFresh()) execSync('npm run --silent build', { stdio: 'inherit' });
}
