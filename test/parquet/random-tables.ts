/** Random rows of every type of column, and what a file of them must pass. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';
import { readParquet } from 'parquet-wasm';
import { expect } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { decodeChunk } from '../../src/parquet/decode-chunk.ts';
import { decompressorOf } from '../../src/parquet/decompress.ts';
import { flatSchema } from '../../src/parquet/flat-schema.ts';
import { writeFooter } from '../../src/parquet/footer.ts';
import { loadEncoder } from '../../src/parquet/load-encoder.ts';
import { MAGIC } from '../../src/parquet/magic.ts';
import { openParquet } from '../../src/parquet/reader.ts';
import * as column from '../../src/tables/column.ts';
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
export const COLUMNS = {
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

export const TABLE = {
  name: 'zoo',
  meaning: '',
  columns: Object.fromEntries(Object.entries(COLUMNS).map(([name, [spec]]) => [name, spec])),
};
export const SCHEMA = schemaOf(TABLE);

/** Rows whose columns each have their own share of nulls and their own number of distinct values. */
export function randomRows(random, count, allDistinct) {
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

export function build(rows, builder = new TableBuilder(TABLE)) {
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

export async function write(batches, writer, compression, schema = SCHEMA) {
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

export const readGroup = (file, index) =>
  tableFromIPC(readParquet(file, { rowGroups: [index] }).intoIPCStream()).batches.flatMap(rowsOf);

export function saved(file) {
  const path = join(scratch(), 'zoo.parquet');
  writeFileSync(path, file);
  return path;
}

/** A row as text, which keeps NaN and -0 apart and compares much faster than objects do. */
export const spell = (row) =>
  Object.keys(COLUMNS)
    .map((name) => row[name])
    .map((value) => (Object.is(value, -0) ? '-0' : value instanceof Uint8Array ? `[${value.join()}]` : `${value}`))
    .join('|');

export async function expectReadBack(writer, seed, count, compression, allDistinct) {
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
}

export async function expectRewritten(writer, seed, count, compression, allDistinct) {
  const rows = randomRows(new Random(seed), count, allDistinct);
  const chunks = await (await openParquet(await write([build(rows)], writer, compression))).readChunks(0);
  const decompress = await decompressorOf(chunks[0].meta.codec);
  const columns = chunks.map(({ bytes }, i) => decodeChunk(SCHEMA.columns[i], count, bytes, decompress));
  const again = await write([{ rows: count, columns }], 'direct', 'none');
  expect(readGroup(again, 0).map(spell)).toEqual(rows.map(spell));
}
