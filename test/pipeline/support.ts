import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { aisLines } from '../../scripts/ais/traffic.ts';
import { convert, raw } from '../../src/index.ts';
import { bytesOf } from '../contract/originals.ts';
import { MAIN, run } from '../support/command.ts';
import { ROOT, scratch } from '../support/files.ts';

/** So many AIS messages, as text. Each seed gives another log. */
export const log = (messages, seed = 1) => `${[...aisLines(messages, { seed, vessels: 20, rate: 1 })].join('\n')}\n`;

/** A log of about `bytes` that is quick to convert, as most of it is blank lines. */
export function sparseLog(bytes, seed = 1) {
  const lines = log(bytes / 5000, seed).split('\n');
  return lines.join(`\n${' '.repeat(bytes / lines.length)}\n`);
}

export const recordsOf = (text) => text.split('\n').filter((line) => line.trim() !== '');

export const rawLines = async (path, options) => recordsOf((await bytesOf(raw(path, options))).toString());

/** A folder for inputs, and a dataset beside it. */
export function workplace() {
  const [folder, out] = [scratch(), join(scratch(), 'out')];
  return {
    folder,
    out,
    write(name, content) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
    convert: (options) => convert({ inputs: [folder], output: out, threads: 1, ...options }),
  };
}

/** Runs the command with `kill-at.cjs`. Its `code` is null if it was killed. */
export const watched = (args, env) =>
  run(process.execPath, ['-r', join(ROOT, 'test/support/kill-at.cjs'), MAIN, ...args], { env });
