/** DuckDB writes the files that drift, and reads what was repaired. Real Spark does so in the integration tests. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tableToIPC } from 'apache-arrow';
import { expect, test } from 'vitest';
import { check, repair } from '../../src/index.ts';
import { sql } from '../support/duckdb.ts';
import { filesBelow, scratch } from '../support/files.ts';
import { column, parquetOf, tableOf } from '../verify/tables.ts';
import { fileOf, folderOf } from './files.ts';

/** A folder with a file for each select list. */
async function drifting(selects) {
  const folder = scratch();
  for (const [path, select] of Object.entries(selects)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    await sql(`copy (select ${select}) to '${join(folder, path)}' (format parquet)`);
  }
  return folder;
}

/** Repairs a folder, and gives each file's schema and rows as DuckDB reads it by itself. */
async function unified(input) {
  const output = scratch();
  const { ok, findings, changes } = await repair(input, { output });
  expect([ok, findings.filter(({ rule }) => rule !== 'local-timestamp')]).toEqual([true, []]);
  const [schemas, rows] = [new Set(), []];
  for (const path of filesBelow(output)) {
    const from = `read_parquet('${output}/${path}', hive_partitioning = false)`;
    schemas.add((await sql(`describe from ${from}`)).map((c) => `${c.column_name} ${c.column_type}`).join(', '));
    const texts = await sql(`select columns(*)::varchar from ${from}`);
    rows.push(...texts.flatMap((row) => Object.values(row)));
  }
  const listed = changes.map(({ kind, column = '', from, to }) => `${kind} ${column}: ${from} > ${to}`);
  return { schemas: [...schemas], rows, listed, output };
}

test.each([
  ['1::tinyint', '-5000000000', 'BIGINT', ['1', '-5000000000']],
  ['255::utinyint', '-1::tinyint', 'SMALLINT', ['255', '-1']],
  ['18446744073709551615::ubigint', '-1', 'DECIMAL(20,0)', ['18446744073709551615', '-1']],
  ['9007199254740992', '0.5::double', 'DOUBLE', ['9007199254740992.0', '0.5']],
  ['16777217', '0.5::float', 'DOUBLE', ['16777217.0', '0.5']],
  ['3::smallint', `'nan'::float`, 'FLOAT', ['3.0', 'nan']],
  ['-123.4::decimal(4, 1)', '0.005::decimal(4, 3)', 'DECIMAL(6,3)', ['-123.400', '0.005']],
  ['-7::decimal(38, 0)', '0.25::decimal(4, 2)', 'DECIMAL(38,2)', ['-7.00', '0.25']],
  ['-1.25', '0.5::double', 'DOUBLE', ['-1.25', '0.5']],
  [
    `'1969-01-01 00:00:00.001'::timestamp_ms`,
    `'2024-01-01 00:00:00.000001'::timestamp_ns`,
    'TIMESTAMP',
    ['1969-01-01 00:00:00.001', '2024-01-01 00:00:00.000001'],
  ],
  [`'a'`, `'b'::blob`, 'BLOB', ['a', 'b']],
  ['null::double', '9007199254740993', 'BIGINT', [null, '9007199254740993']],
  ['null::double', `'a'`, 'VARCHAR', [null, 'a']],
  ['null::int', `{x: [true]}`, 'STRUCT(x BOOLEAN[])', [null, `{'x': [true]}`]],
  ['[]::int[]', `['a']`, 'VARCHAR[]', ['[]', '[a]']],
  ['[1, null]', '[0.5::double]', 'DOUBLE[]', ['[1.0, NULL]', '[0.5]']],
  [
    'map {1: [{x: 1}]}',
    `map {5000000000: [{y: 'a', X: 0.5::double}]}`,
    'MAP(BIGINT, STRUCT(x DOUBLE, y VARCHAR)[])',
    [`{1=[{'x': 1.0, 'y': NULL}]}`, `{5000000000=[{'x': 0.5, 'y': a}]}`],
  ],
])('%s beside %s becomes %s', async (a, b, type, rows) => {
  expect(await unified(await drifting({ a: `${a} c`, b: `${b} c` }))).toMatchObject({ schemas: [`c ${type}`], rows });
});

test('columns are added, moved and renamed across partitions, and each change is listed', async () => {
  const input = await drifting({ 'k=1/a': `1 id, 'x' tag`, 'k=2/b': `'y' TAG, 2.5::double id, true extra` });
  expect((await check(input)).findings.map(({ remedy }) => remedy.includes('"wakeline repair"'))).toEqual([true, true]);
  const stored = await sql(`select repetition_type from parquet_schema('${input}/k=2/b') where name = 'extra'`);
  expect(stored).toEqual([{ repetition_type: 'REQUIRED' }]);
  const { output, ...result } = await unified(input);
  expect(filesBelow(output)).toEqual(['k=1/a', 'k=2/b']);
  expect(result).toEqual({
    schemas: ['id DOUBLE, tag VARCHAR, extra BOOLEAN'],
    rows: ['1.0', 'x', null, '2.5', 'y', 'true'],
    listed: [
      'type id: int32 > float64',
      'added extra: missing > bool, all null',
      'order : TAG, id, extra > id, TAG, extra',
      'name TAG: TAG > tag',
      'nullable extra: required > optional',
    ],
  });
});

test('names that one file tells apart stay apart in the others', async () => {
  const int = (name, value) => [name, 'int32', [value]];
  const a = await fileOf(int('V', 1), int('a b', 2));
  const b = await fileOf(int('v', 3), int('V', 4), int('a_b', 5), int('a b', 6));
  expect(await unified(folderOf({ a, b }))).toMatchObject({
    schemas: ['V INTEGER, a_b_2 INTEGER, v_2 INTEGER, a_b INTEGER'],
    rows: ['1', '2', null, null, '4', '6', '3', '5'],
  });
});

test.each([
  ['null', [null], 'string', ['a'], [null, 'a']],
  ['null', [null], 'dictionary<int8, string>', ['a'], [null, 'a']],
  ['null', [null], 'fixed_size_list<int32>[2]', [[1, 2]], [null, '[1, 2]']],
  ['dictionary<int8, string>', ['a'], 'large_string', ['b'], ['a', 'b']],
  ['fixed_size_list<int8>[2]', [[1, 2], null, [3, 4]], 'list<int32>', [[5]], ['[1, 2]', null, '[3, 4]', '[5]']],
  ['duration[s]', BigInt64Array.of(2n), 'duration[ms]', BigInt64Array.of(3n), ['2000', '3']],
])("Arrow's %s %# in Feather joins a Parquet file", async (one, values, other, more, rows) => {
  const input = folderOf({ a: tableToIPC(tableOf(column('c', one, values))), b: await fileOf(['c', other, more]) });
  const output = scratch();
  expect(await repair(input, { output })).toMatchObject({ ok: true, files: 2 });
  expect((await sql(`select c::varchar c from read_parquet('${output}/*')`)).map(({ c }) => c)).toEqual(rows);
});

test.each([
  ['9007199254740993', '0.5::double', /"c" is int64 in .*k=3.z and float64 in .*k=2.b\. .*9007199254740993/],
  ['[9007199254740993]', '[0.5::float]', /"c.element" is int64 in .*k=3.z and float32 in .*k=2.b\./],
  ['0.1', '0.5::double', /k=3.z and float64 in .*k=2.b\. The first has 0.1,/],
  [`${'9'.repeat(38)}::decimal(38, 0)`, '0.5', /k=3.z and decimal\(2, 1\) in .*k=2.b\./],
  [`'a'`, '1', /"c" is int32 in .*k=2.b and string in .*k=3.z\. No type/],
  ['uuid()', `'0123456789abcdef'::blob`, /k=3.z and binary in .*k=2.b\. The first becomes text/],
  [`'2024-01-01'::timestamp`, `'2024-01-01'::timestamptz`, /k=2.b and timestamp\[us\] in .*k=3.z\. No type/],
])('%s beside %s stops it, names both files and leaves nothing', async (z, b, message) => {
  const [input, output] = [await drifting({ 'k=1/a': '1 other', 'k=2/b': `${b} c`, 'k=3/z': `${z} c` }), scratch()];
  await expect(repair(input, { output, allowLoss: true })).rejects.toThrow(message);
  expect(readdirSync(output)).toEqual([]);
});

test('tables in plain subfolders keep their own schemas', async () => {
  const input = await drifting({ 'ships/k=1/a': '1 c', 'ships/k=2/a': '2 c', 'ports/a': `'x' c, 1 d` });
  expect(await repair(input, { output: scratch() })).toMatchObject({ files: 3, changes: [] });
});

test("Spark's copy of the schema does not hide a column that was added", async () => {
  const key = 'org.apache.spark.sql.parquet.row.metadata';
  const table = tableOf(column('c', 'int32', [1]));
  const fields = [{ name: 'c', type: 'integer', nullable: true, metadata: {} }];
  table.schema.metadata.set(key, JSON.stringify({ type: 'struct', fields }));
  const b = await fileOf(['c', 'int32', [2]], ['at', 'timestamp[us, tz=UTC]', BigInt64Array.of(1n)]);
  const { output } = await unified(folderOf({ a: await parquetOf(table), b }));
  const [{ v }] = await sql(
    `select decode(value) v from parquet_kv_metadata('${output}/a') where decode(key) = '${key}'`,
  );
  expect(JSON.parse(v).fields).toEqual([...fields, { name: 'at', type: 'timestamp', nullable: true, metadata: {} }]);
});

test.each(['Int8', 'UInt8'])("pandas' nullable %s stays an integer when it is widened", async (numpy_type) => {
  const table = tableOf(column('c', numpy_type.toLowerCase(), [null]));
  const columns = [{ field_name: 'c', numpy_type }];
  table.schema.metadata.set('pandas', JSON.stringify({ index_columns: [], columns }));
  const b = await fileOf(['c', 'int64', BigInt64Array.of(2n ** 53n + 1n)]);
  const { output } = await unified(folderOf({ a: await parquetOf(table), b }));
  const [{ v }] = await sql(`select decode(value) v from parquet_kv_metadata('${output}/a') where key = 'pandas'`);
  expect(JSON.parse(v).columns).toEqual([{ field_name: 'c', numpy_type: 'Int64' }]);
});

test('an output whose pages do not read back is not published', async () => {
  const [group, output] = [tableOf(column('c', 'int32', [1])), scratch()];
  const spoilFirstGroup = ({ rows }) => {
    if (rows === 2) writeFileSync(join(output, readdirSync(output)[0]), Buffer.alloc(20), { flag: 'r+' });
  };
  const run = repair(folderOf({ a: await parquetOf(group, group) }), { output, onProgress: spoilFirstGroup });
  await expect(run).rejects.toMatchObject({ code: 'verification', message: expect.stringMatching(/not read back/) });
  expect(readdirSync(output)).toEqual([]);
});
