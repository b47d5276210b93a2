import { afterAll, beforeAll, expect, test } from 'vitest';
import { read, verify } from '../../src/index.ts';
import { openStore } from '../../src/io/open-store.ts';
import { filesBelow } from '../support/files.ts';
import { FIRST, SECOND, smallDataset } from '../verify/dataset.ts';
import { flipped } from '../verify/tables.ts';
import { startS3 } from './s3-server.ts';

let s3;
beforeAll(async () => {
  s3 = await startS3();
});
afterAll(() => s3.stop());

async function upload(dataset, url) {
  const store = await openStore(url);
  for (const path of filesBelow(dataset.folder)) await store.create(path, dataset.bytes(path));
}

test('a dataset in a bucket, and one of its files, are verified and read', async () => {
  await upload(await smallDataset(), 's3://lake/sound');
  expect(await verify('s3://lake/sound', { deep: true })).toMatchObject({ ok: true, files: 3, rows: 7 });
  expect(await verify(`s3://lake/sound/${FIRST}`, { deep: true })).toMatchObject({ ok: true, files: 1, rows: 2 });
  const rows = [];
  for await (const batch of read('s3://lake/sound')) rows.push(batch.numRows);
  expect(rows).toEqual([2, 3]);
});

test('a changed file in a bucket is named by its URL', async () => {
  const dataset = await smallDataset();
  dataset.write(SECOND, flipped(dataset.bytes(SECOND), 30));
  await upload(dataset, 's3://lake/changed');
  const { faults } = await verify('s3://lake/changed');
  expect(faults).toMatchObject([{ kind: 'checksum', file: `s3://lake/changed/${SECOND}` }]);
});
