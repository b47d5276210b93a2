import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Table, tableFromIPC } from 'apache-arrow';
import { readParquet } from 'parquet-wasm';
import { describe, expect, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { KernelMemory } from '../../src/kernel/memory.ts';
import { COMPRESSIONS, MAX_GROUP_ROWS, WRITERS } from '../../src/parquet/choices.ts';
import { decodeChunk } from '../../src/parquet/decode-chunk.ts';
import { decompressorOf } from '../../src/parquet/decompress.ts';
import { flatSchema } from '../../src/parquet/flat-schema.ts';
import { writeFooter } from '../../src/parquet/footer.ts';
import { loadEncoder } from '../../src/parquet/load-encoder.ts';
import { MAGIC } from '../../src/parquet/magic.ts';
import { openParquet } from '../../src/parquet/reader.ts';
import { toArrow } from '../../src/tables/arrow.ts';
import * as column from '../../src/tables/column.ts';
import { concatBatches, sliceRows, takeRows } from '../../src/tables/gather.ts';
import { schemaOf } from '../../src/tables/table.ts';
import { TableBuilder } from '../../src/tables/table-builder.ts';
import { rowsOf } from '../support/decode.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';

const MANY = Array.from({ length: 300 }, (_, i) => `label_${i}`);
const ODD_FLOATS = [Number.NaN, -0, 0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

const word = (random) => Array.from({ length: random.int(0, 12) }, () => random.pick([...'abcXYZ09 é€😀'])).join('');
const float = (random, odd) => (odd && random.chance(0.05) ? random.pick(ODD_FLOATS) : random.between(-1e6, 1e6));

/** Each column, and how to draw one of its values. */
const COLUMNS = {
  flag: [column.bool(''), (random) => random.chance(0.5)],
  tiny: [column.int8(''), (random) => random.int(-128, 127)],
  small: [column.int16(''), (random) => random.int(-300, 100)],
  wide: [column.int32(''), (random) => random.int(-(2 ** 31), 2 ** 31 - 1)],
  needed: [column.int32('', { required: true }), (random) => random.int(0, 1e9)],
  huge: [column.int64(''), (random) => random.int(-(2 ** 53) + 1, 2 ** 53 - 2)],
  single: [column.float32(''), (random, odd) => Math.fround(float(random, odd))],
  twice: [column.float64(''), float],
  moment: [column.timestamp(''), (random) => random.int(-2e15, 4e15)],
  lone: [column.enumeration('', ['only']), () => 'only'],
  choice: [column.enumeration('', MANY), (random) => random.pick(MANY)],
  tag: [column.label(''), word],
  words: [column.text(''), word],
  line: [column.record(''), (random) => word(random).repeat(3)],
  octets: [column.binary(''), (random) => Uint8Array.from({ length: random.int(0, 9) }, () => random.int(0, 255))],
};

const TABLE = {
  name: 'zoo',
  meaning: '',
  columns: Object.fromEntries(Object.entries(COLUMNS).map(([name, [spec]]) => [name, spec])),
};
const SCHEMA = schemaOf(TABLE);

/** Rows whose columns each have their own share of nulls and their own number of distinct values. */
function randomRows(random, count, allDistinct) {
  const rows = Array.from({ length: count }, () => ({}));
  for (const [name, [spec, draw]] of Object.entries(COLUMNS)) {
    const nulls = spec.required ? 0 : random.pick(allDistinct ? [0, 0.01] : [0, 0, 0.01, 0.5, 0.99, 1]);
    const odd = random.chance(0.5);
    const size = allDistinct ? 0 : random.pick([0, 1, 2, 5, 20, 600]);
    const pool = Array.from({ length: size }, () => draw(random, odd));
    for (const row of rows) row[name] = random.chance(nulls) ? null : size ? random.pick(pool) : draw(random, odd);
  }
  return rows;
}

function build(rows, builder = new TableBuilder(TABLE)) {
  for (const values of rows) {
    const row = builder.addRow();
    for (const { name, type, labels } of SCHEMA.columns) {
      const [cells, value] = [builder.columns[name], values[name]];
      if (value === null) continue;
      if (labels) cells.set(row, labels.indexOf(value));
      else if (typeof value !== 'string' && type !== 'binary') cells.set(row, Number(value));
      else cells.setBytes(row, Buffer.from(value), 0, Buffer.byteLength(value));
    }
  }
  return builder.batch(SCHEMA);
}

async function write(batches, writer, compression, schema = SCHEMA) {
  const encode = await loadEncoder(writer, compression);
  const pieces = [MAGIC];
  const groups = batches.map((batch) => {
    const { bytes, meta } = encode(schema, batch);
    const offset = pieces.reduce((sum, piece) => sum + piece.length, 0);
    pieces.push(bytes.slice());
    return { offset, meta };
  });
  return Buffer.concat([...pieces, writeFooter(flatSchema(schema), groups)]);
}

const readGroup = (file, index) =>
  tableFromIPC(readParquet(file, { rowGroups: [index] }).intoIPCStream()).batches.flatMap(rowsOf);

function saved(file) {
  const path = join(scratch(), 'zoo.parquet');
  writeFileSync(path, file);
  return path;
}

/** A row as text, which keeps NaN and -0 apart and compares much faster than objects do. */
const spell = (row) =>
  Object.keys(COLUMNS)
    .map((name) => row[name])
    .map((value) => (Object.is(value, -0) ? '-0' : value instanceof Uint8Array ? `[${value.join()}]` : `${value}`))
    .join('|');

describe.each(WRITERS)('the %s encoder', (writer) => {
  const sizes = [1, 2, 7, 8, 9, 33, 500, 3000];
  const cases = Array.from({ length: 24 }, (_, seed) => [seed, sizes[seed % 8], COMPRESSIONS[seed % 4], false]);

  test.each([...cases, [99, 70_000, 'snappy', true]])(
    'seed %i: %i rows in %s read back the same in parquet-wasm and DuckDB',
    async (seed, count, compression, allDistinct) => {
      const random = new Random(seed);
      const groups = [randomRows(random, count, allDistinct), randomRows(random, random.int(1, 40), false)];
      const file = await write(
        groups.map((rows) => build(rows)),
        writer,
        compression,
      );
      const expected = groups.flat().map(spell);

      expect([...readGroup(file, 0), ...readGroup(file, 1)].map(spell)).toEqual(expected);
      const found = await sql(`select * replace (epoch_us(moment) as moment) from '${saved(file)}'`);
      expect(found.map(spell)).toEqual(expected);
    },
  );

  test.each([...cases, [99, 70_000, 'zstd', true]])(
    'seed %i: %i rows in %s decode to a batch that can be written again',
    async (seed, count, compression, allDistinct) => {
      const rows = randomRows(new Random(seed), count, allDistinct);
      const chunks = await (await openParquet(await write([build(rows)], writer, compression))).readChunks(0);
      const decompress = await decompressorOf(chunks[0].meta.codec);
      const columns = chunks.map(({ bytes }, i) => decodeChunk(SCHEMA.columns[i], count, bytes, decompress));
      const again = await write([{ rows: count, columns }], 'direct', 'none');
      expect(readGroup(again, 0).map(spell)).toEqual(rows.map(spell));
    },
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
