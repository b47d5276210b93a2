/** DuckDB reads what was repaired. Real Spark does so in the integration tests. */
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import {
  DenseUnion,
  Field,
  Int32,
  Interval,
  makeData,
  RecordBatchStreamWriter,
  Schema,
  Table,
  tableToIPC,
} from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { check, convert, read, repair } from '../../src/index.ts';
import { arrowFile } from '../../src/parquet/arrow-file.ts';
import { parseField } from '../../src/tables/parse-type.ts';
import { wakeline } from '../support/command.ts';
import { sql, tableRows } from '../support/duckdb.ts';
import { filesBelow, scratch } from '../support/files.ts';
import { column, parquetOf, saved, securityTable, tableOf } from '../verify/tables.ts';
import { BEYOND_REPAIR, brief, fileOf, folderOf } from './files.ts';
import { OWN_INPUTS } from './own-inputs.ts';

const nanos = (...values) => ['at', 'timestamp[ns, tz=UTC]', BigInt64Array.from(values)];
const PORTS = tableOf(column('port', 'uint16', [443, null, 65535]));
const UNSIGNED = await parquetOf(PORTS);
const LOSSY = await fileOf(nanos(1000n, -1n, 1999n));

const newPath = (name = 'out.parquet') => join(scratch(), name);

/** Repairs bytes. `select` queries the result. */
async function repaired(bytes, options = {}) {
  const output = newPath();
  const result = await repair(saved(bytes), { output, ...options });
  return { ...result, output, select: (what = '*') => sql(`select ${what} from '${output}'`) };
}

/** An Arrow stream of one column and no rows. */
const streamOf = (field) =>
  new RecordBatchStreamWriter()
    .reset(undefined, new Schema([field]))
    .finish()
    .toUint8Array(true);

const keysOf = async (path) =>
  Object.fromEntries(
    (await sql(`select decode(key) k, decode(value) v from parquet_kv_metadata('${path}')`)).map(({ k, v }) => [k, v]),
  );

function withKeys(table, keys, compression) {
  return buffer(arrowFile(new Schema(table.schema.fields, new Map(Object.entries(keys))), [table], compression));
}

describe('types', () => {
  test.each([
    [8, 'SMALLINT'],
    [16, 'INTEGER'],
    [32, 'BIGINT'],
    [64, 'DECIMAL(20,0)'],
  ])('uint%i widens to %s', async (bits, type) => {
    const most = 2n ** BigInt(bits) - 1n;
    const { select, changes } = await repaired(
      await fileOf(['n', `uint${bits}`, [bits < 64 ? Number(most) : most, null]]),
    );
    expect(await select('n::varchar n, typeof(n) t')).toEqual([`${most}`, null].map((n) => ({ n, t: type })));
    expect(changes).toMatchObject([{ kind: 'type', column: 'n', from: `uint${bits}` }]);
  });

  test.each(['vast', 'tenzir'])('addresses and subnets of %s become text, in every row group', async (maker) => {
    const table = securityTable(maker);
    const { select, output } = await repaired(await parquetOf(table, table));
    const rows = await select('host, state, nets::varchar nets, peers::varchar peers');
    expect(rows).toHaveLength(12);
    expect(rows[7]).toEqual({ host: '10.0.0.1', state: 'open', nets: '[10.0.0.1/25]', peers: '{10.0.0.1=new}' });
    expect(rows[8]).toEqual({ host: '10.0.0.2', state: null, nets: null, peers: '{10.0.0.2=closed}' });
    expect(await sql(`select num_row_groups::int n from parquet_file_metadata('${output}')`)).toEqual([{ n: 2 }]);
  });

  test('whole microseconds in nanoseconds need no permission', async () => {
    const { select, changes } = await repaired(await fileOf(nanos(1_700_000_000_123_456_000n)));
    expect(await select('epoch_us("at") us')).toEqual([{ us: 1_700_000_000_123_456n }]);
    expect(changes[0].loss).toBeUndefined();
  });

  test('a loss stops it, with the column and an example, and leaves nothing behind', async () => {
    const folder = scratch();
    await expect(repair(saved(LOSSY), { output: join(folder, 'out.parquet') })).rejects.toThrow(
      /Column "at" .* 1969-12-31T23:59:59.999999999.*--allow-loss/,
    );
    expect(readdirSync(folder)).toEqual([]);
  });

  test('an allowed loss rounds down, and is counted', async () => {
    const { select, changes } = await repaired(LOSSY, { allowLoss: true });
    expect(await select('epoch_us("at")::int us')).toEqual([{ us: 1 }, { us: -1 }, { us: 1 }]);
    expect(changes).toMatchObject([{ column: 'at', loss: { values: 2, example: '1969-12-31T23:59:59.999999999' } }]);
  });

  test('a date64 with a time of day is a loss, and seconds past the range of Spark are beyond repair', async () => {
    const arrow = (type, value) => tableToIPC(tableOf(column('c', type, BigInt64Array.of(value))), 'file');
    await expect(repaired(arrow('date64', 1n))).rejects.toThrow(/would lose part of 1970-01-01T00:00:00.001/);
    await expect(repaired(arrow('timestamp[s]', 10n ** 13n), { allowLoss: true })).rejects.toThrow(
      /"c".*outside the range/,
    );
  });

  test.each([
    ['interval[year_month]', 0, [14], 'P14M0DT0S'],
    ['interval[day_time]', 1, [2, -1500], 'P0M2DT-1.5S'],
    ['interval[month_day_nano]', 2, [1, 2, -1, 1], 'P1M2DT8.589934591S'],
  ])('%s becomes ISO 8601 text', async (_, unit, words, c) => {
    const type = new Interval(unit);
    const table = tableOf([new Field('c', type), makeData({ type, length: 1, data: Int32Array.from(words) })]);
    expect(await (await repaired(tableToIPC(table))).select()).toEqual([{ c }]);
  });

  test('a dictionary of views, as polars writes it, stays a dictionary', async () => {
    const labels = ['more than twelve bytes', null, 'å'];
    const { select, output } = await repaired(
      tableToIPC(tableOf(column('c', 'dictionary<uint32, string_view>', labels))),
    );
    expect(await select()).toEqual(labels.map((c) => ({ c })));
    const { value: batch } = await read(output).next();
    expect(`${batch.schema.fields[0].type}`).toBe('Dictionary<Uint32, Utf8>');
  });

  test.each([
    ['lzo', /column "c" .* cannot decompress lzo/],
    ['alp', /column "c" .* cannot decode ALP/],
    ['unknown_encoding', /unknown type, codec or encoding in column "c"/],
    ['unknown_annotation', /column "c" .* an unknown type/],
    ['empty_struct', /column "nothing" .* a struct with no fields/],
    ['no_columns', /it has no columns/],
  ])('%s is beyond repair, and named', async (name, cause) => {
    await expect(repaired(BEYOND_REPAIR[name])).rejects.toThrow(cause);
  });

  test('a dictionary of lists is beyond repair, and named', async () => {
    await expect(repaired(streamOf(parseField('c', 'dictionary<int8, list<int8>>')))).rejects.toThrow(
      /column "c" .* a dictionary of lists/,
    );
  });

  test('a union is beyond repair, and named', async () => {
    const stream = streamOf(new Field('either', new DenseUnion([0], [new Field('n', new Int32())])));
    await expect(repaired(stream)).rejects.toThrow(/Cannot repair column "either".*has no type for/);
  });
});

describe('names, codecs and keys', () => {
  const names = ['a b', 'a_b', 'A_B', 'x.y'];
  const namesAfter = async (spark) => {
    const { output } = await repaired(await fileOf(...names.map((name, i) => [name, 'int32', [i]])), { spark });
    return (await sql(`select name from parquet_schema('${output}') offset 1`)).map(({ name }) => name);
  };

  test('a mended name takes no other name, and only what the version refuses is mended', async () => {
    expect(await namesAfter()).toEqual(['a_b_2', 'a_b', 'A_B_3', 'x.y']);
    expect(await namesAfter('3.5')).toEqual(['a b', 'a_b', 'A_B_2', 'x.y']);
  });

  test.each([
    [undefined, 'SNAPPY'],
    ['3.5', 'ZSTD'],
  ])('for Spark %s, zstd ends as %s', async (spark, codec) => {
    const { output, changes } = await repaired(await withKeys(PORTS, {}, 'zstd'), { spark });
    expect(await sql(`select compression codec from parquet_metadata('${output}')`)).toEqual([{ codec }]);
    expect(changes.some(({ kind }) => kind === 'codec')).toBe(codec !== 'ZSTD');
  });

  const SPARK_SCHEMA = 'org.apache.spark.sql.parquet.row.metadata';
  test.each([
    ['an old date names the calendar', -141_428, {}, undefined, '3.0.0'],
    ['a later date does not', -141_427, {}, undefined, undefined],
    ['Spark 4 does not need it', -141_428, {}, '4.1', undefined],
    ['Spark 2 is named as the writer of its own files', -141_428, { [SPARK_SCHEMA]: '{}' }, undefined, '2.4.0'],
  ])('%s', async (_, day, keys, spark, version) => {
    const table = tableOf(column('day', 'date32', Int32Array.of(0, day)));
    const { output, ok, select } = await repaired(await withKeys(table, keys), { spark });
    expect([ok, (await keysOf(output))['org.apache.spark.version']]).toEqual([true, version]);
    expect(await select(`(day - date '1970-01-01')::int n`)).toEqual([{ n: 0 }, { n: day }]);
  });

  test("keys are kept, pandas' follows the changes, and Spark's stale one goes", async () => {
    const entry = { name: 'a b', field_name: 'a b', numpy_type: 'UInt8' };
    const pandas = JSON.stringify({ index_columns: ['a b'], columns: [entry] });
    const table = tableOf(column('a b', 'uint8', [1]));
    const keys = await keysOf(
      (await repaired(await withKeys(table, { owner: 'ops', pandas, [SPARK_SCHEMA]: '{}' }))).output,
    );
    expect(Object.keys(keys)).toEqual(['owner', 'pandas', 'ARROW:schema']);
    expect(JSON.parse(keys.pandas)).toEqual({
      index_columns: ['a_b'],
      columns: [{ name: 'a b', field_name: 'a_b', numpy_type: 'Int16' }],
    });
  });
});

describe('Arrow IPC', () => {
  const twice = new Table([...PORTS.batches, ...PORTS.batches]);
  const ports = [443, null, 65535, 443, null, 65535].map((port) => ({ port }));

  test.each(['file', 'stream'])('a %s is known by its content, and its batches share a row group', async (form) => {
    const { select, output } = await repaired(tableToIPC(twice, form));
    expect(await select()).toEqual(ports);
    expect(await sql(`select num_row_groups::int n from parquet_file_metadata('${output}')`)).toEqual([{ n: 1 }]);
  });

  test('streams that follow one another are all read, or refused if their schemas differ', async () => {
    const [first, other] = [PORTS, tableOf(column('port', 'string', ['a']))].map((table) => tableToIPC(table));
    expect(await (await repaired(Buffer.concat([first, first]))).select()).toEqual(ports);
    await expect(repaired(Buffer.concat([first, other]))).rejects.toThrow(/several schemas/);
  });

  test.each(['file', 'stream'])('a cut %s is refused', async (form) => {
    const cut = tableToIPC(twice, form).subarray(0, -12);
    await expect(repaired(cut)).rejects.toMatchObject({
      code: 'input',
      message: expect.stringMatching(/as Arrow IPC/),
    });
  });

  test('a long one is written in several row groups', async () => {
    const [batch] = tableOf(column('n', 'uint8', new Uint8Array(2 ** 19).fill(200))).batches;
    const { select, output } = await repaired(tableToIPC(new Table([batch, batch, batch]), 'file'));
    expect(await select('sum(n)::int total')).toEqual([{ total: 600 * 2 ** 19 }]);
    expect(await sql(`select num_row_groups::int n from parquet_file_metadata('${output}')`)).toEqual([{ n: 2 }]);
  });
});

describe('a folder', () => {
  test('it is mirrored, and a damaged file costs only itself', async () => {
    const input = folderOf({
      'k=1/a.parquet': UNSIGNED,
      'k=1/a.feather': tableToIPC(PORTS, 'file'),
      'k=2/b.feather': tableToIPC(PORTS, 'file'),
      'k=3/cut.parquet': UNSIGNED.subarray(0, 50),
      'k=4/zeroed.parquet': Buffer.from(UNSIGNED).fill(0, 4, 30),
      'k=2/notes.txt': 'not data',
      _SUCCESS: '',
    });
    const output = newPath('out');
    const result = await repair(input, { output });
    expect(filesBelow(output)).toEqual(['k=1/a.feather.parquet', 'k=1/a.parquet', 'k=2/b.parquet']);
    expect(result).toMatchObject({ ok: false, files: 3, rows: 9, skipped: [`${input}/k=2/notes.txt`], findings: [] });
    expect(result.failures).toMatchObject([
      { message: expect.stringMatching(/cut.parquet is cut short/) },
      { file: `${input}/k=4/zeroed.parquet` },
    ]);
    expect(result.changes.map(({ files }) => files.length)).toEqual([3]);
  });

  test('a loss in its last file leaves no file of it', async () => {
    const [input, output] = [folderOf({ 'k=1/a.parquet': UNSIGNED, 'k=2/b.parquet': LOSSY }), scratch()];
    await expect(repair(input, { output })).rejects.toThrow(/b.parquet would lose/);
    expect(readdirSync(output)).toEqual([]);
  });

  test('a signal leaves no file of it', async () => {
    const [input, output, stop] = [folderOf({ a: UNSIGNED, b: UNSIGNED }), scratch(), new AbortController()];
    const run = repair(input, { output, signal: stop.signal, onProgress: () => stop.abort() });
    await expect(run).rejects.toMatchObject({ name: 'AbortError' });
    expect(readdirSync(output)).toEqual([]);
  });

  test('an output that Spark still refuses is reported as such', async () => {
    const result = await repair(folderOf({ 'a=1/x': UNSIGNED, 'b=1/x': UNSIGNED }), { output: scratch() });
    expect([result.ok, result.files, brief(result)]).toEqual([false, 2, ['error layout']]);
  });

  test('a zstd dataset of ours becomes one that Spark 3.1 reads, with the same rows', async () => {
    const [input, output] = [scratch(), scratch()];
    await convert({ inputs: [OWN_INPUTS.ais], output: input, compression: 'zstd', partition: ['day'], threads: 1 });
    expect((await check(input)).verdicts).toEqual({ '3.1': 'error', '3.2': 'ok', '3.5': 'ok', '4.1': 'ok' });
    expect(await repair(input, { output })).toMatchObject({ ok: true, findings: [], changes: [{ kind: 'codec' }] });
    for (const table of readdirSync(output))
      expect(await tableRows(output, table)).toEqual(await tableRows(input, table));
  });
});

describe('the input is never touched', () => {
  test('an output that is the input, by any name, or overlaps it, is refused', async () => {
    const folder = folderOf({ 'in/a.parquet': UNSIGNED });
    symlinkSync(join(folder, 'in'), join(folder, 'link'));
    for (const pair of ['in/a.parquet link/a.parquet', 'in link', 'in link/new/out', 'in .']) {
      const [input, output] = pair.split(' ').map((path) => join(folder, path));
      await expect(repair(input, { output, overwrite: true }), pair).rejects.toMatchObject({
        message: expect.stringMatching(/overlaps/),
        code: 'usage',
      });
    }
    expect(readFileSync(join(folder, 'in/a.parquet'))).toEqual(UNSIGNED);
  });

  test('an output that exists is replaced only on request', async () => {
    const [input, output] = [saved(UNSIGNED), saved('precious')];
    await expect(repair(input, { output })).rejects.toMatchObject({ code: 'conflict' });
    await expect(repair(folderOf({ a: UNSIGNED }), { output: folderOf({ b: '' }) })).rejects.toThrow(/not empty/);
    expect(readFileSync(output, 'utf8')).toBe('precious');
    expect(await repair(input, { output, overwrite: true })).toMatchObject({ ok: true, rows: 3 });
  });
});

describe('the command', () => {
  test('it lists each change', async () => {
    const { code, stdout, stderr } = await wakeline(['repair', saved(LOSSY), '-o', newPath(), '--allow-loss']);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /at: timestamp\[ns, tz=UTC\] to timestamp\[us, tz=UTC\], rounding down 2 values such as 1969/,
    );
    expect(stderr).toMatch(/Wrote 3 rows in 1 file/);
  });

  test.each([
    ['a loss', LOSSY, /would lose/],
    ['a file of another kind', 'a,b\n1,2\n', /is not Parquet/],
    ['Feather 1', 'FEA1 and so on', /Feather 1/],
  ])('%s exits 1 with its cause', async (_, bytes, cause) => {
    const output = newPath();
    const { code, stderr } = await wakeline(['repair', saved(bytes), '-o', output]);
    expect([code, stderr, existsSync(output)]).toEqual([1, expect.stringMatching(cause), false]);
    expect(stderr).not.toMatch(/\n +at /);
  });

  test('--json prints the result, and a bucket is a wrong call', async () => {
    const { stdout } = await wakeline(['repair', saved(UNSIGNED), '-o', newPath(), '--json', '--spark', '3.2']);
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, changes: [{ column: 'port', from: 'uint16', to: 'int32' }] });
    expect((await wakeline(['repair', saved(UNSIGNED), '-o', 's3://lake/out.parquet'])).code).toBe(2);
  });
});
