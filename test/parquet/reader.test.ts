import { readFileSync } from 'node:fs';
import { Table } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { openParquet } from '../../src/parquet/reader.ts';
import { compareSchemas } from '../../src/verify/compare-schemas.ts';
import { compareValues } from '../../src/verify/compare-values.ts';
import {
  column,
  flipped,
  footerStart,
  parquetOf,
  saved,
  securityTable,
  tableOf,
  withFooter,
} from '../verify/tables.ts';

async function batchesOf(source) {
  const batches = [];
  for await (const batch of await openParquet(source)) batches.push(batch);
  return batches;
}

const labelsOf = (vector) => [...vector.data[0].dictionary];

const numbers = tableOf(column('a.b', 'int32', [1, 2, 3]), column('c', 'string', ['x', 'y', 'z']));

describe('the Parquet reader', () => {
  test('reads a path, a blob and bytes alike, a batch for each row group', async () => {
    const bytes = await parquetOf(numbers, numbers.slice(1));
    for (const source of [saved(bytes), new Blob([bytes]), bytes]) {
      expect((await batchesOf(source)).map((batch) => [...batch.getChild('c')].join(''))).toEqual(['xyz', 'yz']);
    }
  });

  test('reads the first rows of chosen columns, in the order asked for', async () => {
    const reader = await openParquet(await parquetOf(numbers));
    const table = await reader.readRowGroup(0, { limit: 2, columns: ['c', 'a.b'] });
    expect(table.toArray().map((row) => row.toArray())).toEqual([
      ['x', 1],
      ['y', 2],
    ]);
    await expect(reader.readRowGroup(0, { columns: ['d'] })).rejects.toThrow('no column "d". Choose from: a.b, c.');
  });

  test('reads only the first pages for the first rows', async () => {
    const values = Float64Array.from({ length: 400_000 }, (_, i) => Math.sqrt(i));
    const bytes = await parquetOf(tableOf(column('root', 'float64', values)));
    let fetched = 0;
    const read = async (_, { start, end }) => {
      fetched += end - start;
      return bytes.subarray(start, end);
    };
    const reader = await openParquet({ store: { location: 'memory', read }, path: '', size: bytes.length });
    expect((await reader.readRowGroup(0, { limit: 16 })).getChild('root').toArray()).toEqual(values.slice(0, 16));
    expect(fetched).toBeLessThan(bytes.length / 2);
    expect((await reader.readRowGroup(0, { limit: 399_999 })).getChild('root').at(-1)).toBe(values.at(-2));
  });

  test.each(['vast', 'tenzir'])('restores the types of %s, with every label at its code', async (maker) => {
    const table = securityTable(maker);
    const batches = await batchesOf(await parquetOf(table.slice(0, 2), table.slice(2, 3), table.slice(3)));
    expect(compareSchemas(table.schema, batches[2].schema)).toEqual([]);
    expect(compareValues(table, new Table(batches))).toEqual([]);
    for (const batch of batches) {
      expect(labelsOf(batch.getChild('state'))).toEqual(['new', 'open', 'unused', 'closed']);
      expect(labelsOf(batch.getChild('peers').getChildAt(0).getChildAt(1))).toEqual([
        'new',
        'open',
        'unused',
        'closed',
      ]);
    }
    expect(batches[0].getChild('state').data[0].values).toEqual(Uint8Array.of(3, 1));
  });

  test('keeps a label that the enumeration does not declare', async () => {
    const table = tableOf(column('c', 'dictionary<int8, string>', ['odd', 'b'], { 'wakeline.labels': '["a","b"]' }));
    const [batch] = await batchesOf(await parquetOf(table));
    expect([...batch.getChild('c')]).toEqual(['odd', 'b']);
    expect(labelsOf(batch.getChild('c'))).toEqual(['a', 'b', 'odd']);
  });

  test('reads row groups whose dictionaries together would overflow the index', async () => {
    const type = 'dictionary<int8, string>';
    const groups = ['a', 'b', 'c'].map((group) =>
      tableOf(
        column(
          'c',
          type,
          Array.from({ length: 100 }, (_, i) => group + i),
        ),
      ),
    );
    const table = new Table(await batchesOf(await parquetOf(...groups)));
    expect(new Set(table.getChild('c')).size).toBe(300);
    expect(table.schema.fields[0].type.indices.bitWidth).toBe(8);
  });

  test('reads the stored columns when ARROW:schema describes others', async () => {
    const bytes = withFooter(await parquetOf(numbers), (footer) => {
      footer.field_2[2].field_4 = 'renamed';
    });
    expect([...(await batchesOf(bytes))[0].getChild('renamed')]).toEqual(['x', 'y', 'z']);
  });

  test('a damaged page is an error that names the file, and does no harm to later reads', async () => {
    const bytes = await parquetOf(securityTable('tenzir'));
    const messages = [];
    for (let at = 4; at < footerStart(bytes); at++) {
      await batchesOf(flipped(bytes, at, at % 8)).catch((error) => {
        expect(error).toMatchObject({ name: 'WakelineError', code: 'input' });
        expect(error.message).toMatch(/^Cannot read row group 0 of the file: /);
        messages.push(error.cause.cause?.name);
      });
    }
    // Some of these must be panics, or this would not show that those are caught.
    expect(messages).toContain('RuntimeError');
    expect(compareValues(securityTable('tenzir'), new Table(await batchesOf(bytes)))).toEqual([]);
  });

  test('a missing file and one that is not Parquet are named', async () => {
    await expect(openParquet('nowhere.parquet')).rejects.toThrow('There is no file nowhere.parquet.');
    await expect(openParquet(saved(readFileSync(import.meta.filename), 'x.ts'))).rejects.toThrow('x.ts is not Parquet');
  });
});
