import { appendFileSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { check, convert } from '../../src/index.ts';
import { LocalStore } from '../../src/io/local-store.ts';
import { wakeline } from '../support/command.ts';
import { ROOT, scratch } from '../support/files.ts';
import { flipped, footerStart, parquetOf, saved, securityTable, withFooter } from '../verify/tables.ts';
import { brief, fileOf, folderOf } from './files.ts';
import { OWN_INPUTS } from './own-inputs.ts';

const PLAIN = await fileOf(['c', 'int32', [1, 2]]);
const UNSIGNED = await fileOf(['port', 'uint16', [443]]);

const schemaOf = (columns) =>
  saved(JSON.stringify({ columns: Object.entries(columns).map(([name, type]) => ({ name, type })) }), 'schema.json');

describe('a file', () => {
  test('a finding has the column, what Spark does, the versions and the remedy', async () => {
    const path = saved(UNSIGNED);
    const common = { rule: 'unsigned', column: 'port', files: [path], remedy: expect.stringMatching(/repair/) };
    expect(await check(path)).toEqual({
      ok: false,
      files: 1,
      verdicts: { '3.1': 'error', '3.2': 'warning', '3.5': 'warning', '4.1': 'warning' },
      findings: [
        { ...common, severity: 'error', versions: ['3.1'], message: 'Spark refuses uint16' },
        { ...common, severity: 'warning', versions: ['3.2', '3.5', '4.1'], message: 'Spark reads uint16 as int' },
      ],
    });
  });

  test('one version is judged alone', async () => {
    const result = await check(saved(UNSIGNED), { spark: '3.5' });
    expect([result.ok, result.verdicts]).toEqual([true, { '3.5': 'warning' }]);
    expect(brief(result)).toEqual(['warning unsigned port 3.5']);
    await expect(check(saved(UNSIGNED), { spark: '2.4' })).rejects.toMatchObject({ code: 'usage' });
  });

  test('extension types are found at any depth', async () => {
    const result = await check(saved(await parquetOf(securityTable('tenzir'))), { spark: '4.1' });
    expect(result.findings.map(({ rule, column }) => `${rule} ${column}`)).toEqual([
      'address host',
      'plain-string state',
      'subnet nets.element',
      'address nets.element.address',
      'unsigned nets.element.length',
      'address peers.key',
      'plain-string peers.value',
    ]);
  });

  test('a file that Arrow libraries cannot open is still judged', async () => {
    const LZO = 3;
    const odd = withFooter(UNSIGNED, (meta) => {
      meta.field_4[0].field_1[0].field_3.field_4 = LZO;
      meta.field_5 = [{ field_1: 'ARROW:schema', field_2: 'bm90IGEgc2NoZW1h' }];
      meta.field_2[1] = { field_1: 1, field_3: 1, field_4: 'port', field_10: { field_99: {} } };
    });
    expect(brief(await check(saved(odd)))).toEqual([
      'error no-such-type port 3.2,3.5,4.1',
      'error lzo port',
      'warning no-such-type port 3.1',
    ]);
  });

  test('a file of 10 GB, with no pages in it, is judged by its footer', async () => {
    const path = saved('PAR1');
    truncateSync(path, 10e9);
    appendFileSync(path, UNSIGNED.subarray(footerStart(UNSIGNED)));
    const [reads, streams] = ['read', 'stream'].map((method) => vi.spyOn(LocalStore.prototype, method));
    onTestFinished(() => vi.restoreAllMocks());
    expect(brief(await check(path, { spark: '3.1' }))).toEqual(['error unsigned port 3.1']);
    const { size } = statSync(path);
    expect([reads.mock.calls, streams.mock.calls]).toEqual([[['', { start: size - 2 ** 16, end: size }]], []]);
  });

  test('a footer past the limit is refused unread', async () => {
    const path = saved('PAR1');
    truncateSync(path, 5e9);
    appendFileSync(path, Buffer.from('\xff\xff\xff\xffPAR1', 'latin1'));
    expect((await check(path)).findings).toMatchObject([
      { message: expect.stringMatching(/past the limit of 100 MiB/) },
    ]);
  });

  test('no damaged byte of a footer keeps it from giving a verdict', async () => {
    const bytes = await fileOf(['c', 'map<string, uint8>', [new Map([['a', 1]])]]);
    const places = Array.from({ length: bytes.length - footerStart(bytes) }, (_, i) => footerStart(bytes) + i);
    const result = await check(folderOf(Object.fromEntries(places.map((at) => [at, flipped(bytes, at, at % 8)]))));
    expect([result.ok, result.files]).toEqual([false, places.length]);
  });

  test('a missing path is an error, not a verdict', async () => {
    await expect(check(join(scratch(), 'none'))).rejects.toMatchObject({
      code: 'input',
      message: expect.stringMatching(/does not exist/),
    });
  });
});

describe('a folder', () => {
  test('each bad file is named with its cause, and the rest are still checked', async () => {
    const absurd = Buffer.from(PLAIN);
    absurd.writeUInt32LE(2 ** 32 - 1, absurd.length - 8);
    const folder = folderOf({
      'a.parquet': PLAIN.subarray(0, -9),
      'b.parquet': Buffer.concat([PLAIN.subarray(0, -4), Buffer.from('PARE')]),
      'c.parquet': absurd,
      'd.json': '{"a": 1, "b": 2}',
      'e.parquet': UNSIGNED,
    });
    const { files, findings } = await check(folder, { spark: '3.1' });
    expect(files).toBe(5);
    expect(findings.map((one) => `${one.files[0].slice(folder.length + 1)}: ${one.message}`)).toEqual([
      expect.stringMatching(/^a.parquet: .* cut short/),
      expect.stringMatching(/^b.parquet: .* encrypted/),
      expect.stringMatching(/^c.parquet: .* footer of 4294967295 bytes/),
      expect.stringMatching(/^d.json: .* not Parquet/),
      'e.parquet: Spark refuses uint16',
    ]);
  });

  test('files that share a trait share a finding, and progress counts them', async () => {
    const folder = folderOf(Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i}.parquet`, UNSIGNED])));
    const seen = [];
    const { findings } = await check(folder, { spark: '3.1', onProgress: (progress) => seen.push(progress) });
    expect(findings.map(({ files }) => files.length)).toEqual([40]);
    expect(seen.at(-1)).toEqual({ files: 40, totalFiles: 40 });
  });

  test('a signal stops it', async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    await expect(check(folderOf({ a: PLAIN, b: PLAIN }), options)).rejects.toMatchObject({ name: 'AbortError' });
  });

  test.each([
    [[['c', 'float64', [1]]], ['error mixed-types c']],
    [[['c', 'int8', [1]]], []],
    [[['C', 'int32', [1]]], []],
    [[['d', 'int32', [1]]], ['warning added-column d']],
  ])('a later file with %j under an int32 column', async (columns, findings) => {
    expect(brief(await check(folderOf({ a: PLAIN, b: await fileOf(...columns) })))).toEqual(findings);
  });

  test('Spark 4 alone widens an int to the long of the first file', async () => {
    const folder = folderOf({ a: await fileOf(['c', 'int64', [1n]]), b: PLAIN });
    expect(brief(await check(folder))).toEqual(['error mixed-types c 3.1,3.2,3.5']);
  });

  test.each([
    ['date=0001-01-01/hour=0/p date=2022-01-31/hour=9/p date=__HIVE_DEFAULT_PARTITION__/hour=9/p', []],
    ['p _manifest.json .p.tmp _temporary/0/p', []],
    ['mmsi=003669999/p', ['warning partition-number mmsi']],
    ['icao=4000e1/p', ['warning partition-number icao']],
    ['icao=4000e1/p icao=abcdef/p', ['warning partition-number icao 3.1']],
    ['version=1.5/p version=2.0/p', []],
    ['date=2022-01-31/p date=unknown/p', ['warning partition-date date']],
    ['c=1/p', ['warning partition-column c']],
    ['k=1/p p', ['warning passed-over']],
    ['p old/p', ['warning passed-over']],
    ['a=1/p b=1/p', ['error layout']],
    ['a=1/p old/p', ['error layout']],
    ['2022/p', ['error no-data']],
    ['_SUCCESS', ['error no-data']],
  ])('the layout %s', async (paths, findings) => {
    const folder = folderOf(Object.fromEntries(paths.split(' ').map((path) => [path, PLAIN])));
    expect(brief(await check(folder))).toEqual(findings);
  });
});

describe('a schema', () => {
  test('types and names are judged at any depth', async () => {
    const path = schemaOf({
      id: 'extension<arrow.uuid, fixed_size_binary[16]>',
      ID: 'dictionary<uint8, string>',
      at: 'map<string, list<timestamp[ns, tz=UTC]>>',
      point: 'struct<x y: float16>',
    });
    expect(brief(await check(path))).toEqual([
      'error uuid id',
      'error name-twice ID',
      'error nanoseconds at.value.element 3.2,3.5,4.1',
      'error float16 point.x y',
      'error name-characters point.x y 3.2',
      'warning nanoseconds at.value.element 3.1',
    ]);
  });

  test('a byte order mark changes nothing, and other JSON is refused', async () => {
    const marked = saved('\ufeff{"columns": [{"name": "a", "type": "uint8"}]}\r\n', 'A.JSON');
    expect(brief(await check(marked, { spark: '3.1' }))).toEqual(['error unsigned a 3.1']);
    await expect(check(saved('[1]', 'data.json'))).rejects.toThrow(/data.json is not a schema/);
  });

  test('every published one is without a finding', async () => {
    const names = readdirSync(join(ROOT, 'schemas'));
    expect(names.length).toBeGreaterThan(20);
    for (const name of names) expect(brief(await check(join(ROOT, 'schemas', name))), name).toEqual([]);
  });
});

describe.each(Object.entries(OWN_INPUTS))('a dataset of %s', (_, input) => {
  test.each([
    ['plain', {}],
    ['partitioned', { partition: ['hour', 'kind'] }],
    ['written by parquet-wasm', { writer: 'parquet-wasm' }],
  ])('%s, it is without a finding', async (_, options) => {
    const output = scratch();
    const { tables } = await convert({ inputs: [input], output, threads: 1, ...options });
    const result = await check(output);
    expect(brief(result)).toEqual([]);
    expect(result.files).toBeGreaterThanOrEqual(Object.values(tables).filter(Boolean).length);

    rmSync(join(output, '_wakeline'), { recursive: true });
    expect(await check(output), 'without its manifest').toEqual(result);
  });
});

describe('the command', () => {
  test('it prints findings and verdicts, and exits 1 if a version refuses', async () => {
    const { code, stdout } = await wakeline(['check', saved(UNSIGNED)]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/error +port: Spark refuses uint16 \(3\.1\)\n +"wakeline repair" widens/);
    expect(stdout).toMatch(/Spark 3.1: refuses it\nSpark 3.2: reads it, with warnings\n/);
  });

  test('files with the same fault are named together', async () => {
    const folder = folderOf({ a: PLAIN, b: 'not Parquet at all', c: 'nor is this one' });
    expect((await wakeline(['check', folder])).stdout).toContain(`${folder}/b, ${folder}/c\n`);
  });

  test('a warning exits 0, and --json prints the result', async () => {
    const { code, stdout } = await wakeline(['check', saved(UNSIGNED), '--spark', '4.1', '--json']);
    expect([code, JSON.parse(stdout).verdicts]).toEqual([0, { '4.1': 'warning' }]);
  });

  test('an unknown version is a wrong call', async () => {
    const { code, stderr } = await wakeline(['check', saved(PLAIN), '--spark', '3.4']);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/3.1, 3.2, 3.5, 4.1/)]);
  });

  test("a column's name cannot steer the terminal", async () => {
    const { stdout } = await wakeline(['check', schemaOf({ '\x1b[2J': 'float16' })]);
    expect(stdout).toContain('\\x1b[2J: Spark refuses float16');
  });
});
