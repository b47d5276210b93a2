import { DenseUnion, Field, Int32, makeData, Table, tableFromArrays } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { roundtrip } from '../../src/index.ts';
import { column, securityTable, tableOf } from './tables.ts';

const LONG = 'more than the twelve bytes that fit in a view';
const TEXTS = ['', 'Åland', null, LONG, 'b', LONG.toUpperCase(), 'c'];
const BYTES = TEXTS.map((text) => (text === null ? null : new TextEncoder().encode(text)));
const EXTREMES = BigInt64Array.of(2n ** 63n - 1n, -(2n ** 63n), 2n ** 53n + 1n, 0n, -1n);

const SURVIVORS = {
  null: [null, null, null, null],
  bool: [true, false, null, true, true, false, null, false, true, true, false],
  int8: [-128, null, 127, 0],
  'int16 not null': [1, 2, 3, 4],
  uint32: [2 ** 32 - 1, null, 0, 1],
  int64: EXTREMES,
  uint64: BigUint64Array.of(2n ** 64n - 1n, 0n, 1n),
  float16: [1.5, null, -2, 0],
  float32: [Number.NaN, -0, 0, Number.POSITIVE_INFINITY, null],
  float64: [Number.NaN, -0, 0, 10.1, null],
  string: TEXTS,
  large_string: TEXTS,
  string_view: TEXTS,
  binary: BYTES,
  large_binary: BYTES,
  binary_view: BYTES,
  'decimal128(38, 10)': Uint32Array.of(1, 2, 3, 4, -1, -1, -1, -1, 5, 0, 0, 0),
  'date32[day]': Int32Array.of(-171664, 0, 19000),
  'date64[ms]': BigInt64Array.of(86_400_000n, 0n, -86_400_000n),
  'time32[s]': Int32Array.of(0, 86_399, 1),
  'time64[ns]': BigInt64Array.of(0n, 86_399_999_999_999n, 1n),
  'timestamp[s, tz=UTC]': BigInt64Array.of(0n, 1_700_000_001n, -1n),
  'timestamp[us, tz=Europe/Oslo]': EXTREMES,
  'timestamp[ns]': EXTREMES,
  'duration[ms]': EXTREMES,
  'dictionary<int8, string>': TEXTS,
  'dictionary<uint16, string, ordered>': TEXTS,
  'dictionary<int32, int32>': [7, 7, null, 9],
  'list<int32>': [[1, null], null, [], [2, 3, 4], [5]],
  'large_list<string>': [['a', null], null, [], ['b'], ['c']],
  'list<list<dictionary<int8, string>>>': [[['a'], null], null, [[]], [['b', 'a']]],
  'list<null>': [[null], [], null, [null, null]],
  'list<string_view>': [[LONG], null, ['a', null], ['b']],
  'fixed_size_list<float32>[2]': [
    [1, 2],
    [3, 4],
    [5, null],
    [7, 8],
  ],
  'struct<a: int8, b: struct<c: string>>': [
    { a: 1, b: { c: 'x' } },
    null,
    { a: null, b: null },
    { a: 2, b: { c: null } },
  ],
  'map<string, list<bool>>': [new Map([['a', [true]]]), null, new Map(), new Map([['b', null]])],
};

describe('roundtrip', () => {
  test.each(Object.keys(SURVIVORS))('%s survives', async (type) => {
    expect(await roundtrip(tableOf(column('c', type, SURVIVORS[type], { unit: 'knots' })))).toEqual([]);
  });

  test.each(['vast', 'tenzir'])('the extension types of %s survive at every depth', async (maker) => {
    expect(await roundtrip(securityTable(maker), { rowGroupSize: 1, compression: 'zstd' })).toEqual([]);
  });

  test('a dictionary that fills its index survives', async () => {
    const labels = Array.from({ length: 256 }, (_, i) => `label_${i}`);
    const table = tableOf(column('c', 'dictionary<uint8, string>', [...labels, ...labels]));
    expect(await roundtrip(table, { rowGroupSize: 256 })).toEqual([]);
  });

  test('a table of several batches, and one of no rows, survive', async () => {
    const table = tableFromArrays({ n: Int32Array.of(1, 2, 3, 4, 5) });
    expect(await roundtrip(table.concat(table))).toEqual([]);
    expect(await roundtrip(new Table(table.schema))).toEqual([]);
  });

  test('a table goes through three row groups unless told otherwise', async () => {
    const seen = [];
    await roundtrip(tableFromArrays({ n: new Int32Array(8) }), { onProgress: ({ rows }) => seen.push(rows) });
    expect(seen).toEqual([3, 6, 8]);
  });

  test('a value that Parquet changes is listed with its row', async () => {
    // Nine digits are stored in 32 bits, which this value, too large for its type, does not fit.
    const table = tableOf(column('price', 'decimal128(9, 0)', Uint32Array.of(1, 0, 0, 0, 5, 1, 0, 0)));
    expect(await roundtrip(table)).toEqual([{ path: 'price[1]', expected: '4294967301', found: '5' }]);
  });

  test('a type that Parquet lacks is an error, after which other tables still work', async () => {
    const type = new DenseUnion([0], [new Field('a', new Int32())]);
    const children = [column('a', 'int32', [1])[1]];
    const data = makeData({ type, length: 1, typeIds: Int8Array.of(0), valueOffsets: Int32Array.of(0), children });
    const failure = { name: 'WakelineError', message: expect.stringMatching(/cannot be written as Parquet/) };
    await expect(roundtrip(tableOf([new Field('u', type), data]))).rejects.toMatchObject(failure);
    expect(await roundtrip(securityTable('vast'))).toEqual([]);
  });

  test('wrong options and an abort are refused', async () => {
    const table = securityTable('vast');
    await expect(roundtrip(table, { rowGroupSize: 0 })).rejects.toMatchObject({ code: 'usage' });
    await expect(roundtrip(table, { compression: 'lzo' })).rejects.toMatchObject({ code: 'usage' });
    await expect(roundtrip(table, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
  });
});
