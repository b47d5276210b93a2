import { afterAll, beforeAll, expect, test } from 'vitest';
import { check, convert } from '../../src/index.ts';
import { openStore } from '../../src/io/open-store.ts';
import { brief, fileOf } from '../spark/files.ts';
import { OWN_INPUTS } from '../spark/own-inputs.ts';
import { startS3 } from './s3-server.ts';

let s3;
beforeAll(async () => {
  s3 = await startS3();
});
afterAll(() => s3.stop());

test('a dataset in a bucket, and one of its tables, are without a finding', async () => {
  await convert({ inputs: [OWN_INPUTS.ais], output: 's3://lake/ships', partition: ['day'], threads: 1 });
  const [whole, table] = [await check('s3://lake/ships'), await check('s3://lake/ships/ais_static/')];
  expect([whole.findings, table.findings]).toEqual([[], []]);
  expect(whole.files).toBeGreaterThan(table.files);
  expect(table.files).toBeGreaterThan(0);
});

test('findings in a bucket are named by their URLs, for a prefix, a file and a schema', async () => {
  const store = await openStore('s3://lake');
  await store.create('flows/k=007/a.parquet', await fileOf(['port', 'uint16', [443]]));
  await store.create('flows/k=007/notes.txt', Buffer.from('not data'));
  await store.create('flows.json', Buffer.from('{"columns": [{"name": "port", "type": "uint16"}]}'));

  const { findings } = await check('s3://lake/flows', { spark: '3.1' });
  expect(findings.map(({ rule, files }) => `${rule} ${files}`)).toEqual([
    'unsigned s3://lake/flows/k=007/a.parquet',
    'unreadable s3://lake/flows/k=007/notes.txt',
    'partition-number s3://lake/flows',
  ]);
  for (const url of ['s3://lake/flows/k=007/a.parquet', 's3://lake/flows.json']) {
    expect(brief(await check(url, { spark: '3.1' }))).toEqual(['error unsigned port 3.1']);
  }
  await expect(check('s3://lake/none')).rejects.toThrow(/does not exist/);
});

test.each([
  ['delta', '_delta_log/00000000000000000000.json'],
  ['iceberg', 'metadata/v1.metadata.json'],
  ['hudi', '.hoodie/hoodie.properties'],
])('a %s table in a bucket is found from above, at and below its top', async (format, log) => {
  const lake = `s3://lake/${format}`;
  const [store, file] = [await openStore(lake), await fileOf(['c', 'int32', [1]])];
  for (const path of [`t/${log}`, 't/data/k=1/0.parquet', 'plain/06:00.parquet']) await store.create(path, file);
  for (const url of [lake, `${lake}/t`, `${lake}/t/data/k=1/`]) {
    expect((await check(url)).findings[0]).toMatchObject({ rule: 'table-format', files: [`${lake}/t`] });
  }
  expect(brief(await check(`${lake}/plain`))).toEqual(['warning colon-name']);
});
