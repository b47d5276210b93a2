import { Table, tableFromIPC } from 'apache-arrow';
import { readParquet } from 'parquet-wasm';
import { describe, expect, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { KernelMemory } from '../../src/kernel/memory.ts';
import { COMPRESSIONS, MAX_GROUP_ROWS, WRITERS } from '../../src/parquet/choices.ts';
import { toArrow } from '../../src/tables/arrow.ts';
import * as column from '../../src/tables/column.ts';
import { concatBatches, sliceRows, takeRows } from '../../src/tables/gather.ts';
import { schemaOf } from '../../src/tables/table.ts';
import { TableBuilder } from '../../src/tables/table-builder.ts';
import { rowsOf } from '../support/decode.ts';
import { sql } from '../support/duckdb.ts';
import {
  build,
  COLUMNS,
  expectReadBack,
  expectRewritten,
  randomRows,
  readGroup,
  SCHEMA,
  saved,
  spell,
  TABLE,
  write,
} from './random-tables.ts';

describe.each(WRITERS)('the %s encoder', (writer) => {
  const sizes = [1, 2, 7, 8, 9, 33, 500, 3000];
  const cases = Array.from({ length: 24 }, (_, seed) => [seed, sizes[seed % 8], COMPRESSIONS[seed % 4], false]);

  test.each(cases)('seed %i: %i rows in %s read back the same in parquet-wasm and DuckDB', (...each) =>
    expectReadBack(writer, ...each),
  );

  test.each(cases)('seed %i: %i rows in %s decode to a batch that can be written again', (...each) =>
    expectRewritten(writer, ...each),
  );

  test('statistics are the least and greatest values and the count of nulls', async () => {
    for (let seed = 0; seed < 6; seed++) {
      const path = saved(await write([build(randomRows(new Random(seed), 400, false))], writer, 'snappy'));
      for (const name of ['flag', 'tiny', 'small', 'wide', 'huge', 'moment', 'choice', 'tag', 'words']) {
        const [stated] = await sql(`select stats_min_value as min, stats_max_value as max, stats_null_count as nulls
          from parquet_metadata('${path}') where path_in_schema = '${name}'`);
        const [real] = await sql(`select first(${name} order by ${name} nulls last)::text as min,
          first(${name} order by ${name} desc nulls last)::text as max, count_if(${name} is null)::bigint as nulls
          from '${path}'`);
        expect(stated, `seed ${seed}, ${name}`).toEqual(real);
      }
    }
  });

  test('an empty table keeps its columns', async () => {
    const file = await write([], writer, 'snappy');
    const table = new Table(tableFromIPC(readParquet(file).intoIPCStream()));
    expect([table.numRows, table.schema.names]).toEqual([0, Object.keys(COLUMNS)]);
    expect(await sql(`select * from '${saved(file)}'`)).toEqual([]);
  });
});

test('a batch cut in pieces and joined again has the same rows', async () => {
  const rows = randomRows(new Random(5), 300, false);
  const pieces = [0, 100, 200].map((start) => sliceRows(SCHEMA, build(rows), start, start + 100));
  const file = await write([concatBatches(SCHEMA, pieces)], 'direct', 'none');
  expect(readGroup(file, 0).map(spell)).toEqual(rows.map(spell));
});

test("columns in the kernel's memory are encoded where they are, and stay as they were", async () => {
  const builder = new TableBuilder(TABLE);
  build(randomRows(new Random(0), 3000, true), builder);
  for (let seed = 1; seed <= 8; seed++) {
    const random = new Random(seed);
    const rows = randomRows(random, random.int(1, 1500), false);
    builder.clearIntoKernel();
    const batch = build(rows, builder);
    expect(batch.columns.every(({ values }) => KernelMemory.get().holds(values))).toBe(true);
    const file = await write([batch, batch], 'direct', COMPRESSIONS[seed % 4]);
    for (const index of [0, 1]) expect(readGroup(file, index).map(spell), `seed ${seed}`).toEqual(rows.map(spell));
  }
});

test.each(['ordinary', "the kernel's"])('the largest row group is encoded from %s memory', async (place) => {
  // Distinct 64-bit integers with a null among them need the most working memory.
  const table = { name: 'tall', meaning: '', columns: { id: column.int64('') } };
  const [builder, schema] = [new TableBuilder(table), schemaOf(table)];
  if (place !== 'ordinary') {
    builder.addRows(MAX_GROUP_ROWS);
    builder.clearIntoKernel();
  }
  builder.addRows(MAX_GROUP_ROWS);
  for (let row = 1; row < MAX_GROUP_ROWS; row++) builder.columns.id.set(row, row);
  expect(KernelMemory.get().holds(builder.columns.id.values)).toBe(place !== 'ordinary');
  const path = saved(await write([builder.batch(schema)], 'direct', 'snappy', schema));
  const found = await sql(`select count(*)::int as total, count_if(id = file_row_number)::int as same,
    count_if(id is null)::int as nulls from read_parquet('${path}', file_row_number = true)`);
  expect(found).toEqual([{ total: MAX_GROUP_ROWS, same: MAX_GROUP_ROWS - 1, nulls: 1 }]);
});

test.each([1, 7, 8, 67, 300])(
  '%i rows taken from a batch are those rows, and hold zeros under their nulls',
  (count) => {
    const random = new Random(count);
    const rows = randomRows(random, 300, false);
    const batch = build(rows);
    for (const { valid, values } of batch.columns) for (const row of valid.keys()) if (!valid[row]) values[row] = -77;
    const picked = Int32Array.from({ length: count }, () => random.int(0, 299));
    const arrow = toArrow(SCHEMA, takeRows(SCHEMA, batch, picked));
    expect(rowsOf(arrow).map(spell)).toEqual([...picked].map((row) => spell(rows[row])));
    for (const name of ['tiny', 'small', 'wide', 'huge', 'single', 'twice', 'choice', 'tag']) {
      const { nullCount, values } = arrow.getChild(name).data[0];
      const underNulls = [...picked].flatMap((row, i) => (rows[row][name] === null ? Number(values[i]) : []));
      expect(underNulls, name).toEqual(Array(nullCount).fill(0));
    }
  },
);
