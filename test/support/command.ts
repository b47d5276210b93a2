import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from './files.ts';
import { runWarm } from './warm-process.ts';

export const MAIN = join(ROOT, 'dist/cli/main.js');

/** Runs a program to its end. `bytes` is its stdout undecoded. */
export async function run(program, args, { input, env, cwd } = {}) {
  const child = spawn(program, args.map(String), { env: { ...process.env, ...env }, cwd });
  const [out, err] = [[], []];
  child.stdout.on('data', (chunk) => out.push(chunk));
  child.stderr.on('data', (chunk) => err.push(chunk));
  child.stdin.on('error', () => {}).end(input);
  const [code] = await once(child, 'close');
  const bytes = Buffer.concat(out);
  return { code, bytes, stdout: bytes.toString(), stderr: Buffer.concat(err).toString() };
}

/** Runs a program that must succeed, and gives its stdout. */
export async function succeed(program, args, options) {
  const { code, stdout, stderr } = await run(program, args, options);
  expect(code, `${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** Runs the built command in a new process. */
export const wakelineAfresh = (args, options) => run(process.execPath, [MAIN, ...args], options);

/** Runs the built command. Only a run with its own stdin or environment needs a new process. */
export const wakeline = (args, options = {}) =>
  options.input === undefined && !options.env ? runWarm(MAIN, args, options.cwd) : wakelineAfresh(args, options);

/** Runs a `convert` that must succeed, and gives its summary. */
export async function convert(args, options) {
  const { code, stdout, stderr } = await wakeline(['convert', ...args, '--json'], options);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}
