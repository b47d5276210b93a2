import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Field, Schema, Table } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { REJECTS } from '../../src/formats/rejects.ts';
import { read, verify } from '../../src/index.ts';
import { arrowFile } from '../../src/parquet/arrow-file.ts';
import { arrowSchema } from '../../src/tables/arrow.ts';
import { schemaOf } from '../../src/tables/table.ts';
import { wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { CORPUS, corpusFiles, scratch } from '../support/files.ts';
import { column, parquetOf, saved, securityTable, tableOf, withFooter } from './tables.ts';

const flows = tableOf(
  column('port', 'int32', [80, null, 443]),
  column('host', 'string', ['b', 'c', 'd']),
  column('hops', 'list<float64>', [[1.5], null, [Number.NaN, 4]]),
  column('seen', 'timestamp[us, tz=UTC]', BigInt64Array.of(1n, 2n, 3n)),
);

const faultsOf = async (bytes, options) => (await verify(saved(bytes), options)).faults;
const schemaFile = (...columns) => saved(JSON.stringify({ columns }), 'schema.json');

describe('verify on one file', () => {
  test('a sound file passes, with a note on what it could not check', async () => {
    expect(await verify(saved(await parquetOf(flows, flows)), { deep: true })).toEqual({
      ok: true,
      files: 1,
      rows: 6,
      faults: [],
      notes: [expect.stringContaining('pages without a checksum')],
    });
  });

  test('a file from DuckDB passes, with a note that it declares no schema', async () => {
    const path = join(scratch(), 'duck.parquet');
    const columns = "i, i::double / 3 d, repeat('é', i::int % 300) s, [i, null] l, (i / 7)::decimal(9, 2) n, uuid() u";
    await sql(`copy (select ${columns} from range(5000) t(i)) to '${path}' (row_group_size 2048)`);
    const { faults, notes } = await verify(path, { deep: true });
    expect(faults).toEqual([]);
    expect(notes[0]).toMatch(/no intended schema/);
  });

  const int32 = (value) => new Uint8Array(Int32Array.of(value).buffer);

  // In `Statistics`, field 3 is the null count, 5 the maximum and 6 the minimum.
  test.each([
    [0, { field_5: int32(442) }, 'port', 'maximum 442', '443'],
    [0, { field_6: int32(79) }, 'port', 'minimum 79', '80'],
    [0, { field_3: 0n }, 'port', '0 nulls', '1'],
    [1, { field_6: 'c' }, 'host', 'minimum "c"', '"b"'],
    [2, { field_5: new Uint8Array(Float64Array.of(2).buffer) }, 'hops.list.item', 'maximum 2', '4'],
  ])('wrong statistics are found by --deep: case %#', async (index, change, path, expected, found) => {
    const bytes = withFooter(await parquetOf(flows, flows), (footer) => {
      Object.assign(footer.field_4[1].field_1[index].field_3.field_12, change);
    });
    expect(await faultsOf(bytes)).toEqual([]);
    const message = expect.stringContaining('row group 1');
    expect(await faultsOf(bytes, { deep: true })).toMatchObject([
      { kind: 'statistics', path, expected, found, message },
    ]);
  });

  test('long text, whose statistics are shortened, passes', async () => {
    const long = tableOf(column('text', 'string', ['a'.repeat(500), 'é'.repeat(500)]));
    expect(await faultsOf(await parquetOf(long), { deep: true })).toEqual([]);
  });

  test('a label that the enumeration does not declare is found by --deep', async () => {
    const table = tableOf(column('c', 'dictionary<int8, string>', ['a', 'odd'], { 'wakeline.labels': '["a","b"]' }));
    expect(await faultsOf(await parquetOf(table), { deep: true })).toMatchObject([{ kind: 'value', found: '"odd"' }]);
  });

  test.each([
    ['a wrong row count', (footer) => footer.field_3++, { kind: 'rows' }],
    ['a row group that hides a row', (footer) => [footer.field_3--, footer.field_4[0].field_3--], { kind: 'rows' }],
    [
      'a column made required',
      (footer) => Object.assign(footer.field_2[1], { field_3: 0 }),
      { path: 'port', found: 'not null' },
    ],
    [
      'text that lost its annotation',
      (footer) => Object.assign(footer.field_2[2], { field_6: undefined, field_10: undefined }),
      { path: 'host', found: 'binary' },
    ],
    [
      'a time that is no longer UTC',
      (footer) => Object.assign(footer.field_2.at(-1).field_10.field_8, { field_1: false }),
      { path: 'seen', found: 'a local time' },
    ],
    ['a damaged ARROW:schema', (footer) => Object.assign(footer.field_5[0], { field_2: 'AAAA' }), { kind: 'schema' }],
  ])('%s is found', async (_, edit, fault) => {
    expect(await faultsOf(withFooter(await parquetOf(flows), edit))).toContainEqual(expect.objectContaining(fault));
  });

  test('a file with every data byte zeroed fails, though its footer is whole', async () => {
    const bytes = await parquetOf(flows);
    bytes.fill(0, 4, bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8));
    expect(await faultsOf(bytes)).toHaveLength(4);
  });
});

describe('the published schema', () => {
  const published = arrowSchema(schemaOf(REJECTS));
  const fileWith = (fields, keys = {}) =>
    buffer(arrowFile(new Schema(fields, new Map([...published.metadata, ...Object.entries(keys)])), []));
  const changed = (name, change) => published.fields.map((field) => (field.name === name ? change(field) : field));
  const labels = REJECTS.columns.reason.labels;
  const labelled = (list) =>
    changed('reason', (field) => field.clone({ metadata: new Map([['wakeline.labels', JSON.stringify(list)]]) }));

  test('a file from before an enumeration gained labels passes, and one with other labels fails', async () => {
    expect(await faultsOf(await fileWith(labelled(labels.slice(0, -2)), { geo: '{}' }))).toEqual([]);
    expect(await faultsOf(await fileWith(labelled(labels.slice(1))))).toMatchObject([{ path: 'reason' }]);
  });

  test('a wider index fails, though the file agrees with itself', async () => {
    const fields = changed(
      'reason',
      ({ name, nullable, metadata }) =>
        new Field(name, column('', 'dictionary<int32, string>', [])[0].type, nullable, metadata),
    );
    expect(await faultsOf(await fileWith(fields))).toMatchObject([
      { path: 'reason', expected: 'dictionary<int8, string>', found: 'dictionary<int32, string>' },
    ]);
  });

  test('a column may be absent only if the path holds it', async () => {
    const fields = published.fields.filter(({ name }) => name !== 'source');
    expect(await faultsOf(await fileWith(fields))).toMatchObject([{ path: 'source', found: 'no such column' }]);
    expect(await faultsOf(await fileWith(fields, { 'wakeline.partition_columns': '["source"]' }))).toEqual([]);
  });

  test('a file of a later format version asks for an upgrade', async () => {
    const [fault] = await faultsOf(await fileWith(published.fields, { 'wakeline.format_version': '99' }));
    expect(fault.message).toMatch(/Upgrade Wakeline/);
  });
});

describe('a given schema', () => {
  const ip = 'extension<tenzir.ip, fixed_size_binary[16]>';
  const columns = [
    { name: 'host', type: ip },
    { name: 'state', type: 'dictionary<uint8, string>' },
    { name: 'nets', type: `list<extension<tenzir.subnet, struct<address: ${ip}, length: uint8>>>` },
    { name: 'peers', type: `map<${ip}, dictionary<uint8, string>>` },
    { name: 'raw', type: 'string', removed_by: '--no-raw' },
  ];

  test('is compared through the whole tree', async () => {
    const schema = schemaFile(...columns);
    expect(await faultsOf(await parquetOf(securityTable('tenzir')), { schema })).toEqual([]);
    const faults = await faultsOf(await parquetOf(securityTable('vast')), { schema });
    expect(faults.map(({ path }) => path)).toEqual(['host', 'nets.element', 'nets.element.address', 'peers.key']);
  });

  test('may have a byte order mark and Windows line ends', async () => {
    const schema = saved(`\ufeff${JSON.stringify({ columns }, null, 2).replaceAll('\n', '\r\n')}`, 'schema.json');
    expect(await faultsOf(await parquetOf(securityTable('tenzir')), { schema })).toEqual([]);
  });

  test.each([
    ['{', /is not a schema/],
    ['null', /no "columns" list/],
    ['{"columns": [{"name": "a"}]}', /column 1 needs a "name" and a "type"/],
    ['{"columns": [{"name": "a", "type": "list<varchar>"}]}', /column "a": "varchar" is not a type/],
  ])('%s is refused with its cause', async (text, cause) => {
    await expect(faultsOf(await parquetOf(flows), { schema: saved(text, 'schema.json') })).rejects.toThrow(cause);
  });
});

describe('a folder with no manifest', () => {
  async function folderOf(files) {
    const folder = scratch();
    mkdirSync(join(folder, '_temporary'));
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), await bytes);
    return folder;
  }

  test('each bad file is named, and the rest are still checked', async () => {
    const sound = await parquetOf(flows);
    const folder = await folderOf({
      'a.parquet': parquetOf(flows.select(['port', 'host', 'hops'])),
      'b.parquet': sound.subarray(0, 100),
      'c.parquet': sound,
      'd.parquet': 'port,host',
      'e.parquet': sound,
      _SUCCESS: '',
      '_temporary/f.parquet': '',
    });
    const { faults, rows } = await verify(folder);
    expect(faults.map(({ file, message }) => [file.slice(folder.length + 1), message])).toEqual([
      ['b.parquet', expect.stringMatching(/^is cut short/)],
      ['d.parquet', expect.stringMatching(/^is not Parquet/)],
      ['a.parquet', expect.stringMatching(/^seen: expected timestamp.*found no such column \(as in .*c.parquet\)/)],
    ]);
    expect(rows).toBe(9);
  });

  test('read gives batches that join into one table', async () => {
    const bytes = parquetOf(securityTable('vast'));
    const batches = [];
    for await (const batch of read(await folderOf({ 'a.parquet': bytes, 'b.parquet': bytes }))) batches.push(batch);
    expect(new Table(batches).numRows).toBe(12);
  });
});

describe('the verify command', () => {
  test('prints each difference on stdout, as text that cannot steer a terminal, and exits 1', async () => {
    const path = saved(await parquetOf(tableOf(column('a\u001b', 'int32', [1]))));
    const schema = schemaFile({ name: 'a\u001b', type: 'int64' });
    const { code, stdout, stderr } = await wakeline(['verify', path, '--schema', schema]);
    expect([code, stdout]).toEqual([1, `${path}\n  a\\x1b: expected int64, found int32 (by the given schema)\n`]);
    expect(stderr).toContain('Found 1 fault in 1 file, 1 row.');
  });

  test('is silent on a sound file with --quiet, and prints the result with --json', async () => {
    const path = saved(await parquetOf(flows));
    expect(await wakeline(['verify', path, '--quiet'])).toMatchObject({ code: 0, stdout: '', stderr: '' });
    expect(JSON.parse((await wakeline(['verify', path, '--deep', '--json'])).stdout)).toMatchObject({
      ok: true,
      rows: 3,
    });
  });

  test('says so when there is nothing at the path', async () => {
    const stderr = 'error: nowhere does not exist, or holds no file.\n';
    expect(await wakeline(['verify', 'nowhere'])).toMatchObject({ code: 1, stderr });
  });
});

describe.skipIf(!CORPUS)('the corpus', () => {
  test.each(corpusFiles('parquet-types', /\.parquet$/))('%s reads back as its footer describes it', async (path) => {
    expect((await verify(path, { deep: true })).faults).toEqual([]);
  });
});
