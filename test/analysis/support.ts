import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { sentences, tagBlock } from '../../scripts/ais/encoder.ts';
import { linesOf } from '../../src/analysis/lines.ts';
import { query } from '../../src/analysis/query.ts';
import { convert } from '../support/command.ts';
import { scratch } from '../support/files.ts';

/** Converts text or bytes, and gives the output's path. */
export async function converted(content, args = [], name = 'out') {
  const folder = scratch();
  writeFileSync(join(folder, 'input'), content);
  await convert([join(folder, 'input'), '-o', join(folder, name), '--threads', 1, ...args]);
  return join(folder, name);
}

/** A query's rows, as `query --json` prints them. */
export async function rows(path, sql, options = {}) {
  let lines = '';
  await query(path, sql, options, async (result) => {
    lines = await text(linesOf(result, 'json', {}));
  });
  return lines.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
}

/** An AIS log of `[seconds since 1970, message]`. A null time gives bare sentences. */
export const aisLog = (heard) =>
  heard
    .flatMap(([time, message]) => sentences(message).map((one) => `${time ? tagBlock(`c:${time}`) : ''}${one}\n`))
    .join('');

/** As `query` prints a time. */
export const iso = (milliseconds) => new Date(milliseconds).toISOString().replace(/\.?0*Z$/, 'Z');
