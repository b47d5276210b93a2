import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { EVERY_TYPE } from '../../scripts/ais/every-type.ts';
import { MAIN, wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import { aisLog, converted, rows } from './support.ts';

const DAY = 86_400;
const LOG = aisLog([
  [1_700_000_000, EVERY_TYPE[1]],
  [1_700_000_000 + DAY, EVERY_TYPE[18]],
  [1_700_000_000, { ...EVERY_TYPE[5], name: '=1+1', destination: 'A,"B"' }],
]);

let plain;
let partitioned;
beforeAll(async () => {
  [plain, partitioned] = await Promise.all([converted(LOG), converted(LOG, ['--partition', 'hour,kind'])]);
});

const query = (...args) => wakeline(['query', ...args], { env: { TZ: 'Asia/Tokyo' } });

function copyOf(dataset, ...path) {
  const copy = join(scratch(), ...path);
  cpSync(dataset, copy, { recursive: true });
  return copy;
}

describe('output', () => {
  test('a table aligns numbers to the right, and shows times in UTC', async () => {
    const { stdout } = await query(plain, 'select message_type, received_at, source, speed_knots from ais_positions');
    expect(stdout.split('\n')).toEqual([
      'message_type  received_at           source  speed_knots',
      '────────────  ────────────────────  ──────  ───────────',
      '           1  2023-11-14T22:13:20Z  NULL           10.1',
      '          18  2023-11-15T22:13:20Z  NULL           10.1',
      '',
    ]);
  });

  test('a table shows control characters, and says where it stops', async () => {
    const { stdout } = await query(plain, "select chr(27) || '[2J' as text from range(5000)", '--max-rows', 2);
    expect(stdout).toMatch(/\n(\\x1b\[2J\n){2}Only the first 2 rows/);
  });

  test('JSON lines keep every digit, and nest', async () => {
    const values = `9007199254740993 as big, 0.37::float as small, 1.50 as decimal, 'nan'::double as nan, null as none,
      [0.1::float] as list, {a: 'x', t: timestamptz '2024-05-17 09:30:00.000001Z'} as struct, date '2024-05-17' as day`;
    expect((await query(plain, `select ${values}`, '--json')).stdout).toBe(
      '{"big":9007199254740993,"small":0.37,"decimal":1.50,"nan":"NaN","none":null,' +
        '"list":[0.1],"struct":{"a":"x","t":"2024-05-17T09:30:00.000001Z"},"day":"2024-05-17"}\n',
    );
  });

  test('CSV quotes text, and keeps a formula from running unless told not to', async () => {
    const select = "select name, destination, -5 as n, '' as empty, source from ais_static";
    const guarded = await query(plain, select, '--csv');
    expect(guarded.stdout).toBe(`name,destination,n,empty,source\n'=1+1,"A,""B""",-5,"",\n`);
    expect(guarded.stderr).toContain('--no-formula-guard');
    expect((await query(plain, select, '--csv', '--no-formula-guard')).stdout).toContain('\n=1+1,');
  });

  test('CSV guards names and text of every type, and leaves numbers alone', async () => {
    const values = `' =1' as "@a", union_value(u := '+A1') as b, '-A1'::blob as c, 'x;=1' as d, -1e-30 as e, '-5' as f`;
    expect((await query(plain, `select ${values}`, '--csv')).stdout).toBe(
      `'@a,b,c,d,e,f\n' =1,'+A1,'-A1,"x;=1",-1e-30,-5\n`,
    );
  });

  test.each(['parquet', 'csv', 'jsonl'])('-o writes a %s file, and replaces one only when told to', async (ending) => {
    const folder = scratch();
    const file = join(folder, `result.${ending}`);
    const write = (count, ...args) =>
      query(plain, `select range::int as n from range(${count}); -- all`, '-o', file, ...args);
    expect(await write(5000)).toMatchObject({ code: 0, stdout: '' });
    expect(await write(1)).toMatchObject({ code: 1, stderr: expect.stringContaining('--overwrite') });
    expect(await sql(`select count(distinct n)::int as n from '${file}'`)).toEqual([{ n: 5000 }]);
    await write(1, '--overwrite');
    expect(await sql(`from '${file}'`)).toHaveLength(1);
    expect(readdirSync(folder)).toEqual([`result.${ending}`]);
  });

  test('SQL may come from stdin, and have several statements', async () => {
    const input = '\ufeffcreate table t as from ais_positions;\r\nselect count(*) as n from t;\r\n';
    expect((await wakeline(['query', plain, '-', '--csv'], { input })).stdout).toBe('n\n2\n');
  });

  test.each(["it's [a] *", 'back\\slash'])('--print-views gives SQL that another DuckDB runs, in %s', async (name) => {
    const { stdout } = await query(copyOf(partitioned, name), '--print-views');
    await sql(stdout);
    expect(await sql('select mmsi, name from ais_vessels order by mmsi')).toEqual([
      { mmsi: 257_123_450, name: '=1+1' },
      { mmsi: 265_111_220, name: null },
    ]);
  });
});

describe('sources', () => {
  const PARTITIONS = 'select date, hour, message_type, typeof(message_type) as type, source from ais_positions';
  const EXPECTED = [
    { date: '2023-11-14', hour: 22, message_type: 1, type: 'TINYINT', source: null },
    { date: '2023-11-15', hour: 22, message_type: 18, type: 'TINYINT', source: null },
  ];

  test.each(["it's [a] *?{b,c} ø", 'source=x/date=never', 'back\\slash', 'back\\slash [a]', '~ 100%20'])(
    'a partitioned dataset in "%s" has its own columns only',
    async (name) => {
      expect(await rows(copyOf(partitioned, name), PARTITIONS)).toEqual(EXPECTED);
    },
  );

  test('a filter on a partition reads only its files', async () => {
    const { stdout } = await query(partitioned, "explain analyze from ais_positions where date = '2023-11-15'");
    expect(stdout).toMatch(/Scanning Files: 1\/2/);
  });

  test("a table's folder, and folders without their manifest, are read too", async () => {
    expect(await rows(join(partitioned, 'ais_positions'), PARTITIONS)).toEqual(EXPECTED);
    const copy = copyOf(partitioned, 'out');
    rmSync(join(copy, '_wakeline'), { recursive: true });
    expect(await rows(copy, PARTITIONS)).toEqual(EXPECTED);
  });

  test('a table that got no rows is empty, not unknown', async () => {
    const counts = 'select (select count(reason) from rejects) as a, (select count(date) from ais_safety) as b';
    expect(await rows(partitioned, counts)).toEqual([{ a: 0, b: 0 }]);
  });

  test('a single file is its table, with the rejects beside it', async () => {
    const file = await converted(`${LOG}junk\n`, [], 'ships.parquet');
    const counts = 'select count(*) as n, (select raw_bytes from rejects) as bytes from ais_messages';
    expect(await rows(file, counts)).toEqual([{ n: 3, bytes: 'junk' }]);
  });

  test("another program's file is named after itself", async () => {
    const file = join(scratch(), 'my "result".parquet');
    await sql(`copy (select 7 as n) to '${file}'`);
    expect(await rows(file, 'from "my ""result"""')).toEqual([{ n: 7 }]);
  });

  test('missing files and files of others are left out, with a note', async () => {
    const copy = copyOf(partitioned, 'out');
    const [first] = filesBelow(join(copy, 'ais_positions'));
    cpSync(join(copy, 'ais_positions', first), join(copy, 'ais_positions/copy.parquet'));
    rmSync(join(copy, 'ais_positions', first));
    const { stdout, stderr } = await query(copy, 'select count(*) as n from ais_positions', '--csv');
    expect(stdout).toBe('n\n1\n');
    expect(stderr).toMatch(/date=2023-11-14.*folder lacks.*\n.*copy\.parquet.*does not list/);
  });
});

describe('failures', () => {
  const fails = async (args, code, words) => {
    const result = await query(...args);
    expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(words) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  };

  test("wrong SQL gives DuckDB's message and the tables", async () => {
    const tables = 'Tables: ais_positions, ais_static\nViews: ais_tracks, ais_track_lines, ais_stops, ais_vessels';
    await fails([plain, 'from ships'], 1, new RegExp(`Table with name ships does not exist[^]*${tables}`));
    await fails(
      [plain, 'selec 1'],
      1,
      new RegExp(`^error: Parser Error: syntax error at or near "selec"[^]*${tables}`),
    );
  });

  test('a query that fails half way leaves no file', async () => {
    const folder = scratch();
    const select = "select if(range = 300000, error('half way'), range) from range(600000)";
    for (const name of ['a.parquet', 'a.csv']) await fails([plain, select, '-o', join(folder, name)], 1, /half way/);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('what is no dataset says so', async () => {
    const folder = scratch();
    await fails([folder, 'select 1'], 1, /holds no file/);
    await fails([join(folder, 'gone'), 'select 1'], 1, /does not exist/);
    await fails([fixture('ais'), 'select 1'], 1, /is not a Wakeline dataset.*wakeline convert/);
    await fails([fixture('ais/sample.nm4'), 'select 1'], 1, /is not Parquet/);
    cpSync(plain, join(folder, 'ships'), { recursive: true });
    await fails([folder, 'select 1'], 1, /is not a Wakeline dataset/);
  });

  test('a dataset without rows has its table, with none', async () => {
    const empty = await converted(LOG, ['--table', 'ais_aids']);
    const { code, stdout } = await wakeline(['query', empty, "select 'rows: ' || count(*) from ais_aids"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining('rows: 0')]);
  });

  test('a damaged file is named', async () => {
    const copy = copyOf(partitioned, 'out');
    const file = join(copy, 'ais_positions', filesBelow(join(copy, 'ais_positions'))[1]);
    writeFileSync(file, readFileSync(file).subarray(0, 500));
    await fails([copy, 'select max(mmsi) from ais_positions'], 1, /date=2023-11-15/);
  });

  test('wrong calls exit with 2', async () => {
    await fails([plain], 2, /Give the SQL/);
    await fails([plain, ' ; '], 2, /SQL is empty/);
    await fails([plain, 'select 1', '--csv', '--json'], 2, /cannot be used with/);
    await fails([plain, 'select 1', '-o', 'a.xlsx'], 2, /\.parquet, \.csv or \.jsonl/);
    await fails([plain, 'select 1; select 2', '-o', join(scratch(), 'a.parquet')], 2, /one SELECT/);
    await fails(['s3://bucket/ships', 'select 1'], 2, /local files only/);
  });

  test('no extension is downloaded', async () => {
    expect(await rows(plain, "select current_setting('autoinstall_known_extensions') as on")).toEqual([{ on: false }]);
  });

  test('SIGINT ends a long query, and leaves no file', async () => {
    const folder = join(scratch(), 'results');
    mkdirSync(folder);
    const select = 'select max(hash(range)) from range(1000000000000)';
    const child = spawn(process.execPath, [MAIN, 'query', plain, select, '-o', join(folder, 'a.parquet')]);
    await expect.poll(() => readdirSync(folder), { timeout: 120_000, interval: 5 }).toHaveLength(1);
    child.kill('SIGINT');
    expect((await once(child, 'close'))[0]).toBe(130);
    expect(readdirSync(folder)).toEqual([]);
  });
});
