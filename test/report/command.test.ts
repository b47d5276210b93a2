import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { report } from '../../src/analysis/report/report.ts';
import { wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { converted, log, pageOf, position } from './support.ts';

const ships = () => converted([log([position(58, 9), 'noise'])]);

let dataset;
beforeAll(async () => {
  dataset = await ships();
});

it('replaces a page only when told to', async () => {
  const page = join(scratch(), 'page.html');
  writeFileSync(page, 'mine');
  const refused = await wakeline(['report', dataset, '-o', page]);
  expect([refused.code, readFileSync(page, 'utf8')]).toEqual([1, 'mine']);
  expect(refused.stderr).toContain('Add --overwrite');
  expect(await wakeline(['report', dataset, '-o', page, '--overwrite', '-q'])).toMatchObject({ code: 0, stderr: '' });
  expect(readFileSync(page, 'utf8')).toMatch(/^<!doctype html>/);
});

it.each(['data.parquet', '-', 's3://bucket/page.html'])('refuses to write to %s', async (output) => {
  await expect(report(dataset, output, { overwrite: true })).rejects.toMatchObject({ code: 'usage' });
});

it.each([
  ['an empty folder', (path) => mkdirSync(path), /holds no file|is empty/],
  ['a missing folder', () => {}, /does not exist/],
  ['a folder of other files', (path) => [mkdirSync(path), writeFileSync(join(path, 'a.txt'), 'a')], /not a Wakeline/],
  ["another program's Parquet", (path) => sql(`copy (select 1) to '${path}' (format parquet)`), /no table of Wakeline/],
])('says what is wrong with %s, and writes nothing', async (_, make, message) => {
  const [input, folder] = [join(scratch(), 'input'), scratch()];
  await make(input);
  await expect(report(input, join(folder, 'page.html'))).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});

it('leaves nothing behind when it is stopped', async () => {
  const [folder, stop] = [scratch(), new AbortController()];
  const running = report(dataset, join(folder, 'page.html'), { signal: stop.signal });
  stop.abort();
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(readdirSync(folder)).toEqual([]);
});

it('says on the page that files are missing, and shows the rejects that are left', async () => {
  const broken = await ships();
  rmSync(join(broken, 'ais_positions'), { recursive: true });
  const { texts, panel } = await pageOf(broken);
  expect(texts('.warning')).toEqual([expect.stringContaining('ais_positions/')]);
  expect(panel('Rejects by reason').rows).toHaveLength(1);
});
