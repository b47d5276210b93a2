import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Dictionary, Field, Int32, List, makeData, Utf8, vectorFromArray } from 'apache-arrow';
import { expect, test } from 'vitest';
import { read, repair, verify } from '../../src/index.ts';
import { arrowFile } from '../../src/parquet/arrow-file.ts';
import { excerpt } from '../../src/parquet/excerpt.ts';
import { PageHeader } from '../../src/parquet/metadata.ts';
import { pageAt } from '../../src/parquet/page-header.ts';
import { openParquet } from '../../src/parquet/reader.ts';
import { serialize } from '../../src/parquet/thrift.ts';
import { requireDecodable } from '../../src/parquet/unpacked-size.ts';
import { scratch } from '../support/files.ts';
import { column, parquetOf, saved, tableOf, withFooter } from '../verify/tables.ts';

const ROWS = 4096;

/** Rows that refer to a text of 1 MiB (index 0) or of a byte (1). Without its Arrow schema, a reader gives each a copy. */
async function references(indices, { inList = false, keepSchema = false } = {}) {
  const dictionary = vectorFromArray(['x', 'y'], new Utf8());
  let data = makeData({ type: new Dictionary(new Utf8(), new Int32()), length: ROWS, data: indices, dictionary });
  if (inList) {
    const type = new List(new Field('item', data.type, true));
    data = makeData({ type, length: 1, valueOffsets: Int32Array.of(0, ROWS), child: data });
  }
  const table = tableOf([new Field('c', data.type, true), data]);
  const file = await buffer(arrowFile(table.schema, [table], 'none'));

  // The long entry is put in afterwards, because a writer would take seconds to hash each reference to it.
  const plain = (text) => Buffer.concat([new Uint8Array(Uint32Array.of(text.length).buffer), Buffer.from(text)]);
  const body = Buffer.concat([plain('x'.repeat(2 ** 20)), plain('y')]);
  const header = serialize(PageHeader, {
    type: 'DICTIONARY_PAGE',
    uncompressed_page_size: body.length,
    compressed_page_size: body.length,
    dictionary_page_header: { num_values: 2, encoding: 'PLAIN' },
  });
  const longer = Buffer.concat([file.subarray(0, 4), header, body, file.subarray(pageAt(file, 4).end)]);
  return withFooter(longer, (meta) => {
    // The chunk's two sizes, and where its first data page starts.
    for (const field of ['field_6', 'field_7', 'field_9'])
      meta.field_4[0].field_1[0].field_3[field] += BigInt(longer.length - file.length);
    if (!keepSchema) meta.field_5 = [];
  });
}

const LONG = new Int32Array(ROWS);

/** A footer that gives the one null of a file so many times, as a single run would. */
const manyNulls = async (rows) =>
  withFooter(await parquetOf(tableOf(column('c', 'float64', [null]))), (meta) => {
    meta.field_3 = meta.field_4[0].field_3 = meta.field_4[0].field_1[0].field_3.field_5 = rows;
  });

const refusal = (size) => new RegExp(`row group 0.*would unpack to ${size} GiB, past the limit of 2 GiB`);

test.each([
  ['a column', {}],
  ['a list', { inList: true }],
])('4 GiB of references in %s are refused by read, verify and repair', async (_, options) => {
  const path = saved(await references(LONG, options));
  await expect(read(path).next()).rejects.toThrow(refusal(4.1));
  expect(JSON.stringify(await verify(path, { deep: true }))).toMatch(refusal(4.1));
  await expect(repair(path, { output: join(scratch(), 'out') })).rejects.toThrow(refusal(4.1));
});

test('a run of 2^30 nulls is refused from its count', async () => {
  await expect(read(saved(await manyNulls(2n ** 30n))).next()).rejects.toThrow(refusal(8));
});

test.each([
  ['a long entry that is named once', () => references(LONG.map((_, i) => Math.sign(i))), ROWS],
  [
    'the same in a list',
    () =>
      references(
        LONG.map((_, i) => Math.sign(i)),
        { inList: true },
      ),
    1,
  ],
  ['a column that stays a dictionary', () => references(LONG, { keepSchema: true }), ROWS],
])('%s is read', async (_, file, rows) => {
  expect((await (await openParquet(await file())).readRowGroup(0)).numRows).toBe(rows);
});

test.each([
  ['int8', 'INT32', 600],
  ['int16', 'INT32', 600],
  ['null', 'INT32', 600],
  ['bool', 'BOOLEAN', 2200],
])(
  '%s is narrower than its %s, so %i columns of a million rows fit, and twice as many do not',
  (spelt, type, count) => {
    const [field] = column('c', spelt, [null]);
    const measured = (length) => () => {
      const each = (value) => new Array(length).fill(value);
      const [leaf, chunk] = [{ element: { name: 'c', type }, children: [] }, { bytes: new Uint8Array(0) }];
      requireDecodable(each(leaf), each(field), each(chunk), { rows: 2 ** 20, stored: 2 ** 20 });
    };
    expect(measured(count)).not.toThrow();
    expect(measured(2 * count)).toThrow(/past the limit/);
  },
);

test('the first rows of a group that is too large are read', async () => {
  const reader = await openParquet(await references(LONG));
  expect((await reader.readRowGroup(0, { limit: 2 })).numRows).toBe(2);
});

/** `rows` times a text of 1 MiB, each of which but the first is stored as a prefix of that length and no suffix. */
function prefixes(rows) {
  const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);
  const zigzag = (n) => varint((n << 1) ^ (n >> 31));
  // DELTA_BINARY_PACKED with one block of one miniblock: `first`, and then `rest` in every other row.
  const lengths = (first, rest) => {
    const least = Math.min(0, rest - first);
    const deltas = new Int32Array(ROWS).fill(-least).fill(rest - first - least, 0, 1);
    const header = [...varint(ROWS), 1, ...varint(rows), ...zigzag(first), ...zigzag(least), 32];
    return Buffer.concat([Uint8Array.from(header), new Uint8Array(deltas.buffer)]);
  };
  const body = Buffer.concat([lengths(0, 2 ** 20), lengths(2 ** 20, 0), Buffer.alloc(2 ** 20, 'x')]);
  const levels = { definition_level_encoding: 'RLE', repetition_level_encoding: 'RLE' };
  const header = serialize(PageHeader, {
    type: 'DATA_PAGE',
    uncompressed_page_size: body.length,
    compressed_page_size: body.length,
    data_page_header: { num_values: rows, encoding: 'DELTA_BYTE_ARRAY', ...levels },
  });
  const element = { name: 'c', type: 'BYTE_ARRAY', repetition_type: 'REQUIRED' };
  const chunk = { meta: { num_values: rows }, bytes: Buffer.concat([header, body]) };
  return excerpt([{ element, children: [] }], undefined, rows, [chunk]);
}

test('4 GiB of shared prefixes are refused, and 3 MiB are read', async () => {
  await expect((await openParquet(prefixes(ROWS))).readRowGroup(0)).rejects.toThrow(refusal(4.1));
  const table = await (await openParquet(prefixes(3))).readRowGroup(0);
  expect([...table.getChild('c')].map(({ length }) => length)).toEqual([2 ** 20, 2 ** 20, 2 ** 20]);
});
