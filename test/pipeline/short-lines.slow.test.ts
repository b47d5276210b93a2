import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { convert } from '../../src/index.ts';
import { convert as command } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';

const SAMPLE = readFileSync(fixture('ais', 'sample.nm4'));

/** A worker writes what it holds as one row group, so their sizes show how much it held. */
async function rejectGroups(dataset) {
  const groups = await sql(`select row_group_num_rows::int as size from parquet_metadata('${dataset}/rejects/*.parquet')
    where column_id = 0 order by file_name, row_group_id`);
  return groups.map(({ size }) => size);
}

test('very short lines are decoded a few hundred thousand at a time, however they are read', async () => {
  const folder = scratch();
  const [input, fromFile, fromPipe] = ['short.nm4', 'file', 'pipe'].map((name) => join(folder, name));
  const bytes = Buffer.concat([SAMPLE, Buffer.from('x\n'.repeat(800_000))]);
  writeFileSync(input, bytes);
  await convert({ inputs: [input], output: fromFile, threads: 2 });
  await command(['-', '-o', fromPipe, '--threads', 1], { input: bytes });

  expect(Math.max(...(await rejectGroups(fromFile)))).toBeLessThan(300_000);
  expect(await rejectGroups(fromPipe)).toEqual(await rejectGroups(fromFile));
  const [{ lines, places }] = await sql(`select count(*)::int as lines, count(distinct input_offset)::int as places
    from ${from(fromFile, 'rejects')} where raw_bytes = 'x'`);
  expect([lines, places]).toEqual([800_000, 800_000]);
});

test('small files of very short lines do not pile up in one worker', async () => {
  const [folder, output] = [scratch(), join(scratch(), 'out')];
  for (const letter of 'xyz') writeFileSync(join(folder, letter), `${letter}\n`.repeat(150_000) + SAMPLE);
  await convert({ inputs: [folder], output, format: 'ais', threads: 1 });
  expect(Math.max(...(await rejectGroups(output)))).toBeLessThan(300_000);
});
