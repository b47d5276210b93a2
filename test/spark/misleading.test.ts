/** Files and folders whose columns do not tell what Spark will do. Real Spark reads such cases in the second tier. */
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Field, Int, RecordBatchStreamWriter, Schema } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { check, repair } from '../../src/index.ts';
import { wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { saved, withFooter } from '../verify/tables.ts';
import { brief, fileOf, folderOf } from './files.ts';

const FILE = await fileOf(['c', 'int32', [1]]);
const newPath = () => join(scratch(), 'out');

describe("Spark's schema in the footer", () => {
  const KEY = 'org.apache.spark.sql.parquet.row.metadata';
  const record = (types) => ({
    type: 'struct',
    fields: Object.entries(types).map(([name, type]) => ({ name, type, nullable: true, metadata: { comment: name } })),
  });
  const array = (elementType) => ({ type: 'array', elementType, containsNull: true });

  async function fileWith(select, schema) {
    const path = join(scratch(), 'in.parquet');
    const json = typeof schema === 'string' ? schema : JSON.stringify(schema);
    await sql(`copy (select ${select}) to '${path}' (format parquet, kv_metadata {'${KEY}': '${json}'})`);
    return path;
  }

  async function repairedKey(path) {
    const output = newPath();
    const { ok, changes } = await repair(path, { output });
    expect(ok).toBe(true);
    const [row] = await sql(`select decode(value) v from parquet_kv_metadata('${output}') where key = '${KEY}'`);
    return { schema: row && JSON.parse(row.v), kinds: changes.map(({ kind }) => kind) };
  }

  test('a true one is no finding, and is kept with what only it knows', async () => {
    const vector = { type: 'udt', class: 'Vector', sqlType: array('integer') };
    const schema = record({ span: 'interval day to second', code: 'varchar(3)', v: vector });
    const path = await fileWith(`1::bigint span, 'a' code, [1] v`, schema);
    expect([brief(await check(path)), await repairedKey(path)]).toEqual([[], { schema, kinds: [] }]);
  });

  test.each([
    ['1 a, 2 b', { a: 'integer' }, ['error stale-schema b']],
    ['1 a', { a: 'string' }, ['error stale-schema a']],
    ['1 a', { a: 'long' }, ['error stale-schema a 3.1,3.2,3.5']],
    ['1 a', { a: 'integer', b: 'long' }, ['warning stale-schema b']],
    ['1 a, 2 b', { b: 'integer', a: 'integer' }, ['warning stale-schema a']],
    [
      '[{x: 1}] p',
      { p: array(record({ y: 'integer' })) },
      ['error stale-schema p.element.x', 'warning stale-schema p.element.y'],
    ],
  ])('"%s" under %j is found, and mended', async (select, types, findings) => {
    const [path, output] = [await fileWith(select, record(types)), newPath()];
    expect(brief(await check(path))).toEqual(findings);
    expect(await repair(path, { output })).toMatchObject({ findings: [], changes: [{ kind: 'footer' }] });
  });

  test('comments follow columns that are renamed or retyped, at any depth', async () => {
    const path = await fileWith(`{'a b': 1::bigint, n: 2} s`, record({ s: record({ 'a b': 'integer' }) }));
    expect((await repairedKey(path)).schema).toEqual(
      record({
        s: {
          type: 'struct',
          fields: [
            { name: 'a_b', type: 'long', nullable: true, metadata: { comment: 'a b' } },
            { name: 'n', type: 'integer', nullable: true, metadata: {} },
          ],
        },
      }),
    );
  });

  test.each(['{', 'null', '{"type": "struct", "fields": [null]}'])('%s is ignored, and dropped', async (json) => {
    const path = await fileWith('1 a', json);
    expect([brief(await check(path)), (await repairedKey(path)).schema]).toEqual([[], undefined]);
  });

  test('the command says that Spark misreads the file', async () => {
    const { code, stdout } = await wakeline(['check', await fileWith('1 a, 2 b', record({ a: 'integer' }))]);
    expect([code, stdout]).toEqual([1, expect.stringContaining('Spark 4.1: misreads it')]);
  });
});

describe.each([
  ['Delta', '_delta_log/00000000000000000000.json'],
  ['Iceberg', 'metadata/v1.metadata.json'],
  ['Hudi', '.hoodie/hoodie.properties'],
])('a %s table', (format, log) => {
  const lake = () => folderOf({ [`t/${log}`]: '{}', 't/data/k=1/0.parquet': FILE, 'plain/0.parquet': FILE });

  test.each(['', 't', 't/data/k=1', 'link'])('is an error and is not repaired, when "%s" is named', async (name) => {
    const [folder, output] = [lake(), newPath()];
    if (name === 'link') symlinkSync(join(folder, 't/data'), join(folder, name), 'junction');
    const [finding] = (await check(join(folder, name))).findings;
    expect(finding).toMatchObject({ rule: 'table-format', severity: 'error', files: [expect.stringMatching(/t$/)] });
    await expect(repair(join(folder, name), { output })).rejects.toThrow(`${format} table`);
    expect(existsSync(output)).toBe(false);
  });

  test('is misread only where Spark finds files to read', async () => {
    const folder = lake();
    const results = [await check(folder), await check(join(folder, 't/data'))];
    expect(results.map(({ findings }) => findings[0].misreads)).toEqual([undefined, true]);
  });

  test('gives a warning for one of its files, and nothing for a folder beside it', async () => {
    const folder = lake();
    expect(brief(await check(join(folder, 't/data/k=1/0.parquet')))).toEqual(['warning table-format']);
    expect(brief(await check(join(folder, 'plain')))).toEqual([]);
  });
});

describe('names', () => {
  test('a colon is an error, and is replaced without taking the name of another file', async () => {
    const [folder, output] = [folderOf({ '6:0.parquet': FILE, '6_0.parquet': FILE, ':.parquet': FILE }), newPath()];
    expect(brief(await check(folder))).toEqual(['error colon-name']);
    const { ok, changes } = await repair(folder, { output });
    expect([ok, readdirSync(output).sort()]).toEqual([true, ['-.parquet', '6_0.parquet', '6_0_2.parquet']]);
    expect(changes).toContainEqual(expect.objectContaining({ kind: 'file', from: '6:0.parquet', to: '6_0_2.parquet' }));
  });

  test("hidden data is named by both commands, and a writer's own files are not", async () => {
    const names = ['0.parquet', '_old/1.parquet', '_SUCCESS', '._0.parquet', '_temporary/0.parquet'];
    const folder = folderOf(Object.fromEntries(names.map((name) => [name, FILE])));
    const files = [`${folder}/_old/1.parquet`];
    expect((await check(folder)).findings).toMatchObject([{ rule: 'hidden-name', severity: 'warning', files }]);
    expect(await repair(folder, { output: newPath() })).toMatchObject({ files: 1, skipped: files });
  });

  test.each([
    ['_a.parquet', 'error hidden-name'],
    ['a[1].parquet', 'error pattern-name'],
  ])('%s cannot be named to Spark', async (name, finding) => {
    expect(brief(await check(join(folderOf({ [name]: FILE }), name)))).toEqual([finding]);
  });
});

test.each([
  [true, ['1', '-2']],
  [false, ['1', '340282366920938463463374607431768211454']],
])('128-bit integers, signed: %s, become their digits', async (isSigned, digits) => {
  const values = [`01${'00'.repeat(15)}`, `fe${'ff'.repeat(15)}`].map((hex) => Buffer.from(hex, 'hex'));
  const schema = new Schema([new Field('x', new Int(isSigned, 128), true)]);
  const message = new RecordBatchStreamWriter().reset(undefined, schema).finish().toUint8Array(true);
  const bytes = withFooter(await fileOf(['x', 'fixed_size_binary[16]', values]), (meta) => {
    meta.field_5 = [{ field_1: 'ARROW:schema', field_2: Buffer.from(message).toString('base64') }];
  });
  const [path, output] = [saved(bytes), newPath()];
  expect(brief(await check(path, { spark: '4.1' }))).toEqual(['warning int128 x 4.1']);
  await repair(path, { output });
  expect(await sql(`select x from read_parquet('${output}')`)).toEqual(digits.map((x) => ({ x })));
});

test.each([
  ['unshift', ['error empty-row-group 3.1,3.2']],
  ['push', []],
])('a row group of no rows matters only before one with rows (%s)', async (add, findings) => {
  const bytes = withFooter(FILE, ({ field_4: groups }) => groups[add]({ ...groups[0], field_3: 0n }));
  expect(brief(await check(saved(bytes)))).toEqual(findings);
  expect(await repair(saved(bytes), { output: newPath() })).toMatchObject({ rows: 1, findings: [] });
});
