/** `spark/sync_iceberg.py` with a catalog in SQLite. What pyiceberg reads is compared with what DuckDB reads. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, realpathSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { GetObjectCommand, ListObjectsV2Command } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compact, convert, remove } from '../../src/index.ts';
import { openBucket } from '../../src/io/s3-bucket.ts';
import { MAIN, run, wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { filesBelow, fixture, ROOT, scratch } from '../support/files.ts';
import { tool } from '../support/tools.ts';
import { startS3 } from './s3-server.ts';

const SCRIPT = join(ROOT, 'spark/sync_iceberg.py');
const home = realpathSync(scratch());
let s3, session, replies, env;

beforeAll(async () => {
  s3 = await startS3();
  writeFileSync(join(home, 'wakeline'), `#!/bin/sh\nexec '${process.execPath}' '${MAIN}' "$@"\n`, { mode: 0o755 });
  env = {
    PATH: `${home}:${process.env.PATH}`,
    PYICEBERG_HOME: home,
    HOME: home,
    PYICEBERG_CATALOG__TEST__URI: `sqlite:///${home}/catalog.db`,
    PYICEBERG_CATALOG__TEST__WAREHOUSE: `file://${home}/warehouse`,
    PYICEBERG_CATALOG__TEST__S3__ENDPOINT: process.env.AWS_ENDPOINT_URL,
    // Without a region, pyiceberg would ask Amazon where the bucket is.
    PYICEBERG_CATALOG__TEST__S3__REGION: 'us-east-1',
  };
  session = spawn(tool('pyiceberg/bin/python'), [join(import.meta.dirname, 'iceberg/session.py'), SCRIPT], {
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  replies = createInterface(session.stdout)[Symbol.asyncIterator]();
});
afterAll(async () => {
  if (session?.exitCode === null && session.kill()) await once(session, 'exit');
  await s3.stop();
});

/** Calls a function of `session.py`. */
async function call(...request) {
  session.stdin.write(`${JSON.stringify(request)}\n`);
  const { value, raised } = JSON.parse((await replies.next()).value);
  if (raised) throw new Error(raised);
  return value;
}

const flags = (dataset, namespace) => [dataset, '--catalog', 'test', '--namespace', namespace];
const trySync = (dataset, namespace) => call('sync', ...flags(dataset, namespace));

async function sync(dataset, namespace) {
  const { stdout, error } = await trySync(dataset, namespace);
  expect(error).toBeNull();
  return stdout;
}

/** A copy under a plain name, for DuckDB, which here cannot read S3 and takes some characters for a glob. */
async function copyOf(dataset) {
  const folder = scratch();
  if (!dataset.startsWith('s3://')) {
    cpSync(dataset, folder, { recursive: true });
    return folder;
  }
  const { client } = (await openBucket('s3://lake')).bucket;
  const Prefix = `${dataset.slice('s3://lake/'.length)}/`;
  for (const { Key } of (await client.send(new ListObjectsV2Command({ Bucket: 'lake', Prefix }))).Contents) {
    const path = join(folder, Key.slice(Prefix.length));
    const { Body } = await client.send(new GetObjectCommand({ Bucket: 'lake', Key }));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await Body.transformToByteArray());
  }
  return folder;
}

/** Compares every column of the rows that pass a filter. Gives their number, and the files that pyiceberg read. */
async function compare(copy, namespace, table, filter = 'true') {
  const output = join(scratch(), 'read.parquet');
  const files = await call('scan', `${namespace}.${table}`, filter, output);
  await sql('set enable_geoparquet_conversion = false');
  await sql(`set timezone = 'UTC'`);
  const folder = `read_parquet('${copy}/${table}/**/*.parquet', hive_types_autocast = false)`;
  const expected = await sql(
    `select columns(lambda c: c not in ('date', 'hour')) from ${folder} where ${filter} order by all`,
  );
  expect(await sql(`from '${output}' order by all`), `${table} where ${filter}`).toEqual(expected);
  return { rows: expected.length, files };
}

const dataFiles = (copy) => filesBelow(copy).filter((path) => !path.startsWith('_wakeline'));

/** Every table has the rows of its folder, read from the dataset's own files. Gives the rows of each. */
async function expectLevel(dataset, namespace) {
  const copy = await copyOf(dataset);
  const rows = {};
  for (const table of new Set(dataFiles(copy).map((path) => path.split('/')[0]))) {
    const paths = dataFiles(copy).filter((path) => path.startsWith(`${table}/`));
    const found = await compare(copy, namespace, table);
    expect(found.files.map((file) => file.replace('file://', ''))).toEqual(paths.map((path) => `${dataset}/${path}`));
    rows[table] = found.rows;
  }
  return rows;
}

const POSITION = '!AIVDM,1,1,,B,177KQJ5000G?tO`K>RA1wUbN0TKH,0*5C';

/** A log with one position report at each time. Null gives one with no time. */
function log(times, more = []) {
  const path = join(scratch(), `${times[0]?.replaceAll(':', '') ?? 'undated'}.log`);
  const lines = times.map((time) => (time ? `${time}:00Z ${POSITION}` : POSITION));
  writeFileSync(path, `${[...lines, ...more].join('\n')}\n`);
  return path;
}

const add = (output, input, options = {}) => convert({ inputs: [input], output, threads: 1, ...options });

describe.each([
  ['a disk', 'disk', join(home, "it's 100%20 é [x]; #1?")],
  ['MinIO', 'bucket', "s3://lake/it's 100%20 é+[x];"],
])('a dataset on %s', (_, namespace, dataset) => {
  const operations = async (table) => (await call('describe', namespace))[table].operations;

  test('becomes tables by day, with one snapshot each', async () => {
    const first = log(['2024-05-17T23:59', '2024-05-18T00:00', '2024-05-19T12:00'], ['!AIVDM,damaged']);
    await add(dataset, first, { partition: ['day'], geometry: true });
    expect(await sync(dataset, namespace)).toBe(
      `${namespace}.ais_positions: 3 added, 0 dropped\n${namespace}.rejects: 1 added, 0 dropped\n`,
    );
    expect(await expectLevel(dataset, namespace)).toEqual({ ais_positions: 3, rejects: 1 });
    expect(await call('describe', namespace)).toMatchObject({
      ais_positions: {
        operations: ['append'],
        partitions: ['day(received_at)'],
        types: { utc_second: 'int', heading_degrees: 'int', navigation_status: 'string', geometry: 'binary' },
      },
      rejects: { operations: ['append'], partitions: [] },
    });
  });

  test('is followed through appends, in the tables that changed', async () => {
    await add(dataset, log(['2024-05-18T06:00', '2024-05-18T18:00', '2024-05-19T13:00']));
    await add(dataset, log([null]));
    await sync(dataset, namespace);
    expect(await expectLevel(dataset, namespace)).toEqual({ ais_positions: 7, rejects: 1 });
    expect(await operations('ais_positions')).toEqual(['append', 'append']);
    expect(await operations('rejects')).toEqual(['append']);
  });

  test('is not changed by a second run, however its name is spelt', async () => {
    const before = await call('describe', namespace);
    expect(await sync(`${dataset.replace('s3:', 's3a:')}/`, namespace)).toMatch(/^(.*: up to date\n){2}$/);
    expect(await call('describe', namespace)).toEqual(before);
  });

  test.each([
    ["received_at >= '2024-05-19T00:00:00+00:00'", 2, 2],
    ["received_at < '2024-05-18T00:00:00+00:00'", 1, 1],
    ["received_at > '2024-05-18T01:00:00+00:00' and received_at < '2024-05-18T07:00:00+00:00'", 1, 1],
    ['received_at is null', 1, 1],
    ["navigation_status = 'moored' and utc_second = 15 and heading_degrees = 181", 7, 6],
  ])('where %s, gives %i rows from %i of its 6 files', async (filter, rows, files) => {
    const found = await compare(await copyOf(dataset), namespace, 'ais_positions', filter);
    expect([found.rows, found.files.length]).toEqual([rows, files]);
  });

  test('fails to read what compact replaced, until one snapshot swaps the files', async () => {
    await compact(dataset);
    const copy = await copyOf(dataset);
    await expect(compare(copy, namespace, 'ais_positions')).rejects.toThrow('FileNotFoundError');
    const untouched = await compare(copy, namespace, 'ais_positions', "received_at < '2024-05-18T00:00:00+00:00'");
    expect(untouched.rows).toBe(1);

    expect(await sync(dataset, namespace)).toContain('ais_positions: 2 added, 4 dropped');
    expect(await expectLevel(dataset, namespace)).toEqual({ ais_positions: 7, rejects: 1 });
    expect(await operations('ais_positions')).toEqual(['append', 'append', 'overwrite']);
    expect(filesBelow(await copyOf(dataset))).toEqual(filesBelow(copy));
  });

  test('is followed through remove', async () => {
    await remove(dataset, { before: '2024-05-18T12:00' });
    expect(await sync(dataset, namespace)).toContain('ais_positions: 1 added, 2 dropped');
    expect(await expectLevel(dataset, namespace)).toMatchObject({ ais_positions: 4 });
    expect(filesBelow(join(home, 'warehouse')).filter((file) => file.endsWith('.parquet'))).toEqual([]);
  });

  test('leaves empty tables when its last rows go, and fills them again', async () => {
    await remove(dataset, { inputs: ['**/*.log'] });
    await sync(dataset, namespace);
    for (const table of ['ais_positions', 'rejects']) {
      expect(await call('scan', `${namespace}.${table}`, 'true', join(scratch(), 'read.parquet'))).toEqual([]);
    }
    expect(await sync(dataset, namespace)).toMatch(/^(.*: up to date\n){2}$/);
    await add(dataset, log(['2024-06-01T00:00']));
    await sync(dataset, namespace);
    expect(await expectLevel(dataset, namespace)).toEqual({ ais_positions: 1 });
  });
});

describe('other layouts', () => {
  test('folders by hour and kind become partitions by day and kind', async () => {
    const dataset = join(home, 'by hour 100%20');
    await add(dataset, log(['2024-05-17T06:00', '2024-05-17T07:00']), { partition: ['hour', 'kind'] });
    await add(dataset, log([null]));
    await sync(dataset, 'lake.hours');
    expect(await expectLevel(dataset, 'lake.hours')).toEqual({ ais_positions: 3 });
    const { partitions } = (await call('describe', 'lake.hours')).ais_positions;
    expect(partitions).toEqual(['day(received_at)', 'identity(message_type)']);
    const filter = "message_type = '1' and received_at >= '2024-05-17T07:00:00+00:00'";
    expect((await compare(await copyOf(dataset), 'lake.hours', 'ais_positions', filter)).files).toHaveLength(1);
  });

  test('downlink format 0 is read from its folder like any other', async () => {
    const [dataset, input] = [join(home, 'modes'), join(scratch(), 'frames.avr')];
    writeFileSync(input, '*8D4840D6202CC371C32CE0576098;\n*02E197B00179C3;\n');
    await add(dataset, input, { partition: ['kind'] });
    await sync(dataset, 'modes');
    await expectLevel(dataset, 'modes');
    const found = await compare(dataset, 'modes', 'modes_frames', "downlink_format = '0'");
    expect([found.rows, found.files.length]).toEqual([1, 1]);
  });

  test('a dataset of format version 1 is taken as it is', async () => {
    const dataset = join(home, 'released');
    cpSync(fixture('released-1/partitioned'), dataset, { recursive: true });
    await sync(dataset, 'released');
    expect(Object.keys(await expectLevel(dataset, 'released'))).toEqual(['ais_positions', 'ais_static', 'rejects']);
  });
});

describe('refusals', () => {
  async function small(name) {
    const dataset = join(home, name);
    await add(dataset, log(['2024-05-17T06:00'], ['!AIVDM,damaged']));
    return dataset;
  }

  async function expectRefused(dataset, namespace, message) {
    const before = await call('describe', namespace);
    expect((await trySync(dataset, namespace)).error).toContain(message);
    expect(await call('describe', namespace)).toEqual(before);
  }

  test('a table of the same name stops the run, and one of another name is left alone', async () => {
    const dataset = await small('foreign');
    await call('append', 'foreign.rejects');
    await call('append', 'foreign.owners');
    await expectRefused(dataset, 'foreign', 'foreign.rejects was not made by this script');
    await call('drop', 'foreign.rejects');
    await sync(dataset, 'foreign');
    expect((await call('describe', 'foreign')).owners.operations).toEqual(['append']);
  });

  test('the tables of another dataset are refused, but a link to the same one is not', async () => {
    const dataset = await small('first');
    await sync(dataset, 'taken');
    await expectRefused(await small('second'), 'taken', `follows file://${dataset}/`);
    symlinkSync(dataset, join(home, 'link'));
    expect(await sync(join(home, 'link'), 'taken')).toContain('up to date');
  });

  test('rows that another program wrote to a table are not dropped', async () => {
    const dataset = await small('shared');
    await sync(dataset, 'shared');
    await call('append', 'shared.ais_positions');
    await expectRefused(dataset, 'shared', 'Something else wrote');
  });

  test('new columns and partitions are named, and dropping the table mends it', async () => {
    const dataset = join(home, 'remade');
    const input = log(['2024-05-17T06:00']);
    await add(dataset, input);
    await sync(dataset, 'remade');
    await add(dataset, input, { overwrite: true, geometry: true, partition: ['day'] });
    await expectRefused(dataset, 'remade', 'differ in: geometry binary, partition day(received_at). Drop');
    await call('drop', 'remade.ais_positions');
    await sync(dataset, 'remade');
    expect(await expectLevel(dataset, 'remade')).toEqual({ ais_positions: 1 });
  });

  test('a missing file is named, and the other tables are synced', async () => {
    const dataset = await small('missing');
    const [file] = dataFiles(dataset);
    renameSync(join(dataset, file), join(home, 'aside'));
    const { stdout, error } = await trySync(dataset, 'missing');
    expect(error).toMatch(new RegExp(`^missing.ais_positions: A live file is missing.*${file}`));
    expect(stdout).toBe('missing.rejects: 1 added, 0 dropped\n');
  });

  test('a sync that is overtaken by a later one does not commit', async () => {
    const dataset = await small('race');
    await sync(dataset, 'race');
    await add(dataset, log(['2024-05-18T06:00']));
    const append = ['wakeline', 'convert', log(['2024-05-19T06:00']), '-o', dataset];
    const { error } = await call('overtaken_sync', flags(dataset, 'race'), append);
    expect(error).toContain('Another process changed the table first');
    expect(await expectLevel(dataset, 'race')).toEqual({ ais_positions: 3, rejects: 1 });
  });

  test.each([
    [['s3://lake/a#b'], 'cannot read a URL with ?, #'],
    [[home, '--catalog', 'unknown'], 'Cannot open the catalog unknown'],
    [[home, '--wakeline', join(home, 'nothing')], 'There is no command'],
  ])('bad arguments are explained: %#', async ([dataset, ...more], message) => {
    expect((await call('sync', ...flags(dataset, 'bad'), ...more)).error).toContain(message);
  });

  test('as a program, it exits 1 with what wakeline says of a folder that is no dataset', async () => {
    const folder = scratch();
    const { code, stderr } = await run(tool('pyiceberg/bin/python'), [SCRIPT, ...flags(folder, 'bad')], { env });
    expect([code, stderr]).toEqual([1, (await wakeline(['info', realpathSync(folder)])).stderr]);
  });
});
