/** Runs the seeded tests of one file in a process of their own, and ends it if it hangs. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Outcome {
  /** The cases that were begun, in order. A run stops at its first failure, so that is the last one. */
  readonly cases: readonly (readonly [kind: string, name: string])[];
  readonly failure: string | undefined;
}

const VITEST = ['node_modules/vitest/vitest.mjs', 'run', '--root', '.', '--config', 'test/soak/vitest.config.ts'];

export async function runFile(file: string, seed: number, hangSeconds: number, signal: AbortSignal): Promise<Outcome> {
  // The tests make their folders in this one, so that a run that is killed leaves nothing behind.
  const folder = mkdtempSync(join(tmpdir(), 'soak-'));
  const log = join(folder, 'cases');
  writeFileSync(log, '');
  const env = { ...process.env, SOAK_SEED: String(seed), SOAK_LOG: log, TMPDIR: folder };
  // A detached child leads a process group, which can be killed with all that the tests started.
  const child = spawn(process.execPath, [...VITEST, file], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const kill = () => child.pid && process.kill(-child.pid, 'SIGKILL');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));

  let hasHung = false;
  const watchdog = setInterval(() => {
    hasHung ||= Date.now() - statSync(log).mtimeMs > hangSeconds * 1000;
    if (hasHung || signal.aborted) kill();
  }, 500);
  child.once('exit', () => clearInterval(watchdog));
  const [code] = await once(child, 'close');

  const lines = readFileSync(log, 'utf8').matchAll(/(.*)\t(.*)/g);
  const cases = Array.from(lines, ([, kind = '', name = '']) => [kind, name] as const);
  rmSync(folder, { recursive: true, force: true });
  if (signal.aborted) return { cases, failure: undefined };
  if (hasHung) return { cases, failure: `It hangs: no case began for ${hangSeconds} seconds.` };
  if (code !== 0) return { cases, failure: output };
  return { cases, failure: cases.length === 0 ? 'No test took a seed from test/support/seeds.ts.' : undefined };
}
