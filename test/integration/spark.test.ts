/** Holds `check` and `repair` against real Spark. Starting one is slow, so each version reads everything at once. */
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { check, convert, repair } from '../../src/index.ts';
import { BEYOND_REPAIR } from '../spark/files.ts';
import { OWN_INPUTS } from '../spark/own-inputs.ts';
import { sql } from '../support/duckdb.ts';
import { CORPUS, corpusFiles, filesBelow, scratch } from '../support/files.ts';
import { python, spark } from '../support/tools.ts';
import { misleadingCases } from './spark/misleading.ts';
import { oddCases } from './spark/odd.ts';

const script = (name) => readFileSync(join(import.meta.dirname, 'spark', name), 'utf8');

const DUCKDB = {
  types: [`1::utinyint a, 2::ubigint b, uuid() u, time '01:02:03' k, map {'a': 1} m, 'a'::enum('a', 'b') e`],
  time: [`time '01:02:03' c`],
  v2: [`range::double c, 'x' || range s, range i, [range] l from range(5000)`, ', parquet_version v2'],
  interval: [`interval '14 months 2 days 3.5 seconds' c`],
  geometry: [`'POINT(1 2)'::geometry c`, `, geoparquet_version 'V2'`],
  variant: ['{a: 1}::variant c'],
};

/** Spark refuses it, but with no statistics a footer cannot show why. */
const ONLY_A_WARNING = 'old_without_statistics.parquet';

/** Spark refuses the second file by itself, and reads it here only because the other one sorts first. */
const SPARED_BY_ORDER = { 3.1: 'types_int_ubyte' };

/** Only their footers name the encoding. The pages are plain, so what Spark does with them says nothing of it. */
const NOT_REALLY_ENCODED = ['alp', 'unknown_encoding'];

const [folder, work] = [scratch(), scratch()];
const zoo = corpusFiles('parquet-types', /\.parquet$/);
/** Files and folders with traits beyond the zoo's, and those of them that can be repaired one by one. */
let [cases, files] = [[], []];
let expected;
/** The names and rows that each folder whose files drift must have once it is repaired. */
let drifting;
let misleading;
/** The rows of each table of our own datasets, by its folder. */
const tables = {};

const isBeyondRepair = (path) => ['duckdb_variant', ...Object.keys(BEYOND_REPAIR)].includes(basename(path, '.parquet'));
const isOfSpark = (path) => basename(path).startsWith('spark_');

async function repaired(input, version) {
  const output = join(work, version ?? 'all', zoo.includes(input) ? 'zoo' : 'cases', `${basename(input)}.parquet`);
  expect(await repair(input, { output, spark: version, allowLoss: true }), input).toMatchObject({ ok: true });
  return output;
}

/** Of a file, or of all files in a folder. */
const bytesOf = (path) =>
  statSync(path).isFile()
    ? readFileSync(path)
    : Buffer.concat(filesBelow(path).map((f) => readFileSync(join(path, f))));

const forAll = new Map();
const odd = await oddCases();

beforeAll(async () => {
  await python(`${script('cases.py')}\nprint("null")`, [folder]);
  drifting = await python(script('drift.py'), [folder]);
  misleading = await misleadingCases();
  await spark('3.5', script('write.py'), [folder]);
  for (const [name, [select, options = '']] of Object.entries(DUCKDB)) {
    await sql(`copy (select ${select}) to '${folder}/duckdb_${name}.parquet' (format parquet${options})`);
  }
  for (const [name, bytes] of Object.entries(BEYOND_REPAIR)) {
    if (!NOT_REALLY_ENCODED.includes(name)) writeFileSync(join(folder, `${name}.parquet`), bytes);
  }
  const all = readdirSync(folder).map((name) => join(folder, name));
  cases = all.filter((path) => !/\.(feather|arrows)$/.test(path));
  files = all.filter((path) => /\.\w+$/.test(basename(path)) && !isBeyondRepair(path));
  expected = await python(script('expected.py'), [...files.filter((path) => !isOfSpark(path)), ...zoo]);
  expected[join(folder, 'duckdb_interval.parquet')] = [['P14M2DT3.5S']];
  for (const input of [...files, ...zoo, ...Object.keys(drifting)]) forAll.set(input, await repaired(input));

  for (const [format, input] of Object.entries(OWN_INPUTS)) {
    const output = join(work, format);
    const summary = await convert({ inputs: [input], output, partition: ['day', 'kind'], threads: 1 });
    for (const [table, rows] of Object.entries(summary.tables)) if (rows > 0) tables[join(output, table)] = rows;
  }
});

describe.each(['3.1', '3.2', '3.5', '4.1'])('Spark %s', (version) => {
  /** For each input: its repair for all versions, and its repair for this one if that is another file. */
  const outputs = new Map();
  let results;

  beforeAll(async () => {
    for (const [input, general] of forAll) {
      const own = await repaired(input, version);
      outputs.set(input, bytesOf(own).equals(bytesOf(general)) ? [general] : [general, own]);
    }
    const list = join(work, `${version}.json`);
    writeFileSync(
      list,
      JSON.stringify([
        ...cases,
        ...[...outputs.values()].flat(),
        ...Object.keys(tables),
        ...odd.paths,
        ...misleading.paths,
      ]),
    );
    results = await spark(version, script('read.py'), [list]);
  });

  function expectValues(inputs, rowsOf) {
    for (const input of inputs) {
      for (const output of outputs.get(input)) {
        expect.soft(results[output].refused ?? results[output].rows, output).toEqual(rowsOf(input));
      }
    }
  }

  test('check gives an error exactly where it refuses a file or a folder', async () => {
    expect(cases.length).toBeGreaterThan(100);
    for (const path of cases) {
      const { ok, findings } = await check(path, { spark: version });
      const { refused } = results[path];
      if (path.endsWith(ONLY_A_WARNING) && refused) expect(findings).toMatchObject([{ rule: 'unknown-range' }]);
      else if (basename(path) === SPARED_BY_ORDER[version]) expect([ok, refused]).toEqual([false, undefined]);
      else expect.soft(ok, `${basename(path)}: ${refused ?? findings[0]?.message}`).toBe(!refused);
    }
  });

  test('check knows where a footer key, a name or a log misleads it', () =>
    misleading.expectVerdicts(version, results));

  test('what misled it has the right names and values once repaired', () => misleading.expectRepairs(results));

  test('repaired Parquet and Feather of pyarrow, polars and DuckDB have the right values', () => {
    const others = files.filter((path) => !isOfSpark(path));
    expectValues(others, (input) => expected[input]);
  });

  test('odd layouts and footers are judged as it reads them, and have the right values once repaired', () =>
    odd.expectAgreement(version, results));

  test("Spark's own files keep their meaning, in either calendar", () => {
    const { rows } = results[join(folder, 'spark_gregorian.parquet')];
    const microseconds = BigInt(Date.UTC(1500, 0, 1, 1, 2, 3)) * 1000n + 4n;
    expect(rows[0].slice(0, 2)).toEqual([`timestamp ${microseconds}`, `date ${Date.UTC(1500, 0, 1) / 86_400_000}`]);
    expectValues(files.filter(isOfSpark), () => rows);
  });

  test('a folder whose files drift has every column and value once repaired', () => {
    expect(Object.keys(drifting)).toHaveLength(5);
    const inAnyOrder = ({ rows, ...rest }) => ({ ...rest, rows: rows?.map((row) => JSON.stringify(row)).sort() });
    for (const [input, table] of Object.entries(drifting)) {
      for (const output of outputs.get(input))
        expect.soft(inAnyOrder(results[output]), output).toEqual(inAnyOrder(table));
    }
  });

  test.skipIf(!CORPUS)('all 108 files of the type zoo have the right values once repaired', () => {
    expect(zoo).toHaveLength(108);
    expectValues(zoo, (input) => expected[input]);
  });

  test('every partitioned table of ours has all its rows', () => {
    expect(Object.keys(tables).length).toBeGreaterThan(20);
    const counts = Object.keys(tables).map((path) => [path, results[path].refused ?? results[path].rows.length]);
    expect(Object.fromEntries(counts)).toEqual(tables);
  });
});
