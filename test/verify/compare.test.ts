import { Schema } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { parseField } from '../../src/tables/parse-type.ts';
import { spellType } from '../../src/tables/type-spelling.ts';
import { compareSchemas } from '../../src/verify/compare-schemas.ts';
import { compareValues } from '../../src/verify/compare-values.ts';
import { column, tableOf } from './tables.ts';

const schemaOf = (members) => new Schema(parseField('', `struct<${members}>`).type.children);

describe('type spellings', () => {
  // The left-hand side is what pyarrow prints.
  test.each([
    ['double', 'float64'],
    ['list<item: halffloat>', 'list<float16>'],
    ['dictionary<values=string, indices=uint8, ordered=1>', 'dictionary<uint8, string, ordered>'],
    ['fixed_size_list<item: float>[3]', 'fixed_size_list<float32>[3]'],
    ['map<string, decimal128(9, 2), keys_sorted>', 'map<string, decimal128(9, 2), keys_sorted>'],
    [
      'struct<a b: timestamp[ms, tz=+01:00] not null, c: time64[us]>',
      'struct<a b: timestamp[ms, tz=+01:00] not null, c: time64[us]>',
    ],
  ])('%s is read, and printed as %s', (text, spelt) => {
    expect(spellType(parseField('c', text).type)).toBe(spelt);
  });

  test.each(['int', 'list<>', 'time32[ns]', 'dictionary<string, int8>', 'map<string>', 'struct<int8>', 'list<int8'])(
    '%s is refused',
    (text) => expect(() => parseField('c', text)).toThrow(/is not a type|has no name/),
  );

  test('a type nested without end is refused', () => {
    expect(() => parseField('c', `${'list<'.repeat(10_000)}int8${'>'.repeat(10_000)}`)).toThrow('nested over 64 deep');
  });
});

describe('compareSchemas', () => {
  test.each([
    ['a: int32', 'a: int64', 'a', 'int32', 'int64'],
    ['a: int8 not null', 'a: int8', 'a', 'not null', 'nullable'],
    ['a: timestamp[us]', 'a: timestamp[ns]', 'a', 'timestamp[us]', 'timestamp[ns]'],
    ['a: timestamp[us, tz=UTC]', 'a: timestamp[us]', 'a', 'timestamp[us, tz=UTC]', 'timestamp[us]'],
    ['a: list<struct<b: int8>>', 'a: list<struct<b: uint8>>', 'a.element.b', 'int8', 'uint8'],
    ['a: list<int8 not null>', 'a: list<int8>', 'a.element', 'not null', 'nullable'],
    ['a: list<int8>', 'a: large_list<int8>', 'a', 'list<int8>', 'large_list<int8>'],
    [
      'a: fixed_size_list<bool>[2]',
      'a: fixed_size_list<bool>[3]',
      'a',
      'fixed_size_list<bool>[2]',
      'fixed_size_list<bool>[3]',
    ],
    [
      'a: map<string, dictionary<uint8, string>>',
      'a: map<string, dictionary<int32, string>>',
      'a.value',
      'dictionary<uint8, string>',
      'dictionary<int32, string>',
    ],
    [
      'a: map<extension<tenzir.ip, binary>, bool>',
      'a: map<binary, bool>',
      'a.key',
      'extension "tenzir.ip"',
      'no extension',
    ],
    ['a: bool, b: bool', 'a: bool', 'b', 'bool', 'no such column'],
    ['a: bool', 'a: bool, a: int8', 'a', 'no such column', 'int8'],
    ['a: bool, b: bool', 'b: bool, a: bool', '(table)', '"a" before "b"', '"b" before "a"'],
  ])('tells %s from %s', (a, b, path, expected, found) => {
    expect(compareSchemas(schemaOf(a), schemaOf(b))).toEqual([{ path, expected, found }]);
  });

  test('the name of a list member is no difference', () => {
    expect(compareSchemas(schemaOf('a: list<item: int8>'), schemaOf('a: list<element: int8>'))).toEqual([]);
  });

  const withMetadata = (metadata) => tableOf(column('a', 'dictionary<int8, string>', ['x'], metadata)).schema;
  const labelled = (...labels) => withMetadata({ 'wakeline.labels': JSON.stringify(labels) });

  test('metadata that was added is a difference, unless the expected schema is only a description', () => {
    const [bare, marked] = [withMetadata({}), withMetadata({ unit: 'feet' })];
    expect(compareSchemas(bare, marked)).toEqual([
      { path: 'a', expected: 'no metadata unit', found: 'metadata unit "feet"' },
    ]);
    expect(compareSchemas(bare, marked, { described: true })).toEqual([]);
    expect(compareSchemas(marked, bare, { described: true })).toHaveLength(1);
  });

  test('a described enumeration may have gained labels, but only at its end', () => {
    const now = labelled('x', 'y', 'z');
    expect(compareSchemas(now, labelled('x', 'y'), { described: true })).toEqual([]);
    expect(compareSchemas(now, labelled('x', 'y'))).toEqual([
      { path: 'a', expected: 'label 2 to be "z"', found: 'none' },
    ]);
    expect(compareSchemas(now, labelled('x', 'z'), { described: true })).toMatchObject([{ found: '"z"' }]);
    expect(compareSchemas(labelled('x'), now, { described: true })).toMatchObject([{ expected: 'no label 1' }]);
  });
});

describe('compareValues', () => {
  const compare = (type, a, b) => compareValues(tableOf(column('c', type, a)), tableOf(column('c', type, b)));

  test.each([
    [
      'timestamp[ns]',
      BigInt64Array.of(2n ** 62n),
      BigInt64Array.of(2n ** 62n + 1n),
      'c[0]',
      '4611686018427387904',
      '4611686018427387905',
    ],
    ['float64', [1, 0], [1, -0], 'c[1]', '0', '-0'],
    ['int32', [0], [null], 'c[0]', '0', 'null'],
    ['bool', [true, true], [true, false], 'c[1]', 'true', 'false'],
    ['string', ['Å'], ['A'], 'c[0]', '"Å"', '"A"'],
    ['binary', [Uint8Array.of(0xfe)], [Uint8Array.of(0xff)], 'c[0]', '0xfe', '0xff'],
    ['dictionary<int8, string>', ['a', 'b'], ['a', 'c'], 'c[1]', '"b"', '"c"'],
    ['list<int8>', [[]], [null], 'c[0]', '0 items', 'null'],
    ['list<struct<n: int8>>', [[{ n: 1 }, { n: 2 }]], [[{ n: 1 }, { n: 3 }]], 'c[0][1].n', '2', '3'],
  ])('finds a changed %s', (type, a, b, path, expected, found) => {
    expect(compare(type, a, b)).toEqual([{ path, expected, found }]);
  });

  test('NaN equals NaN', () => expect(compare('float32', [Number.NaN], [Number.NaN])).toEqual([]));

  test('dictionaries are compared by value, however the tables are cut', () => {
    const of = (values) => tableOf(column('c', 'dictionary<int8, string>', values));
    const whole = of(['b', 'a', null, 'b']);
    expect(compareValues(whole.slice(1, 2).concat(whole.slice(2)), of(['a', null, 'b']))).toEqual([]);
  });

  test('a lost row and a lost column are differences', () => {
    const [a, b] = [column('a', 'int8', [1, 2]), column('b', 'int8', [1, 2])];
    expect(compareValues(tableOf(a, b), tableOf(a).slice(0, 1))).toEqual([
      { path: '(table)', expected: '2 rows', found: '1 rows' },
      { path: 'b', expected: 'a column', found: 'no such column' },
    ]);
  });

  test('a column that is wrong throughout gives only its first rows', () => {
    expect(compare('int8', new Int8Array(1000), new Int8Array(1000).fill(1))).toHaveLength(5);
  });
});
