/** Files as other writers have made them, which pyarrow mostly reads and Spark does not. */
import { parquetWriteBuffer } from 'hyparquet-writer';
import { withFooter } from '../verify/tables.ts';
import { fileOf } from './files.ts';

const [UTF8, MAP, DECIMAL, INT_32] = [0, 1, 5, 17];

/** Sets Thrift fields, which must stay in the order of their ids. */
function set(struct, fields) {
  const all = Object.entries({ ...struct, ...fields }).sort(([a], [b]) => a.slice(6) - b.slice(6));
  for (const [id] of all) delete struct[id];
  Object.assign(struct, Object.fromEntries(all));
}

/** A file of these columns, with no Arrow schema, and its footer changed by `edit`. */
async function edited(columns, edit) {
  return withFooter(await fileOf(...columns), (meta) => {
    meta.field_5 = undefined;
    const [group] = meta.field_4;
    edit({ meta, schema: meta.field_2, group, chunk: group.field_1[0].field_3 });
  });
}

const LONGS = ['c', 'int64', [12345n, null, -5n]];
const BYTES = ['c', 'binary', [Uint8Array.of(0x30, 0x39), null, Uint8Array.of(0xfb)]];
const nested = ([name, type, values]) => [name, `struct<x: ${type}>`, values.map((x) => ({ x }))];

const annotated = (column, fields) => edited([column], ({ schema }) => set(schema.at(-1), fields));
const decimal = (column, precision) => annotated(column, { field_6: DECIMAL, field_7: 2, field_8: precision });

const INTEGERS = [['12345'], [null], ['-5']];
const DECIMALS = [['123.45'], [null], ['-0.05']];

/** An LZ4 block of 15 to 269 bytes that has only literals, with no frame around it. */
const lz4Block = (bytes) => Uint8Array.of(0xf0, bytes.length - 15, ...bytes);

/**
 * `findings` are in brief. `rows` are what Spark must read once the file is repaired, and `beyond` is why it cannot be.
 * `misreadBy` are the versions that refuse it or lose rows, though a footer can justify only a warning.
 * `bare` is what a version reads that does not see the annotation.
 */
export const ODD_FILES = {
  decimal_in_bytes: { bytes: await decimal(BYTES, 18), findings: ['error decimal-layout c'], rows: DECIMALS },
  wide_decimal_in_bytes: { bytes: await decimal(BYTES, 19), findings: [], rows: DECIMALS },
  nested_decimal_in_bytes: {
    bytes: await decimal(nested(BYTES), 9),
    findings: ['error decimal-layout c.x 3.5,4.1'],
    rows: DECIMALS.map((row) => [row]),
  },
  decimal_in_long: { bytes: await decimal(LONGS, 9), findings: ['error decimal-layout c 3.1'], rows: DECIMALS },
  wide_decimal_in_long: { bytes: await decimal(LONGS, 10), findings: [], rows: DECIMALS },
  one_digit: {
    bytes: await annotated(['c', 'int32', [5]], { field_6: DECIMAL, field_7: 0, field_8: 1 }),
    findings: [],
    rows: [['5']],
  },
  decimal_past_long: {
    bytes: await decimal(LONGS, 19),
    findings: ['error no-such-type c'],
    beyond: /malformed decimal/,
  },
  int32_in_long: {
    bytes: await annotated(LONGS, { field_6: INT_32 }),
    findings: ['error no-such-type c'],
    beyond: /malformed int32/,
  },
  text_in_long: {
    bytes: await annotated(LONGS, { field_6: UTF8 }),
    findings: ['error no-such-type c'],
    beyond: /malformed string/,
  },
  map_without_values: {
    bytes: await edited([['c', 'list<int32>', [[1]]]], ({ schema }) =>
      set(schema[1], { field_6: MAP, field_10: undefined }),
    ),
    findings: ['error no-such-type c'],
    beyond: /malformed map/,
  },
  far_timestamp: {
    bytes: await fileOf(['c', 'timestamp[ms, tz=UTC]', BigInt64Array.of(0n, 2n ** 62n)]),
    findings: ['error far-timestamp c'],
    beyond: /292,000 years/,
  },
  newly_annotated_text: {
    bytes: await annotated(['c', 'string', ['a']], { field_6: undefined }),
    findings: ['warning new-annotation c 3.1'],
    bare: { 3.1: [['0x61']] },
    rows: [['a']],
  },
  newly_annotated_decimal: {
    bytes: await annotated(['c', 'decimal(20, 2)', Uint32Array.of(150, 0, 0, 0)], { field_6: undefined }),
    findings: ['error new-annotation c 3.1'],
    rows: [['1.50']],
  },
  other_chunk_path: {
    bytes: await edited([LONGS], ({ chunk }) => set(chunk, { field_3: ['C'] })),
    findings: ['error chunk-path c'],
    rows: INTEGERS,
  },
  key_without_value: {
    bytes: await edited([LONGS], ({ meta }) => set(meta, { field_5: [{ field_1: 'checked' }] })),
    findings: ['error bare-key 4.1'],
    rows: INTEGERS,
  },
  oversized_row_group: {
    bytes: await edited([LONGS], ({ group }) => set(group, { field_6: 100_000n })),
    findings: ['warning row-group-size 3.2,3.5,4.1'],
    misreadBy: ['3.2', '3.5', '4.1'],
    rows: INTEGERS,
  },
  unframed_lz4: {
    bytes: Buffer.from(
      parquetWriteBuffer({
        columnData: [{ name: 'c', type: 'INT64', data: LONGS[2], encoding: 'PLAIN' }],
        codec: 'LZ4',
        compressors: { LZ4: lz4Block },
      }),
    ),
    findings: ['error lz4 c 3.1', 'warning lz4-framing 3.2,3.5,4.1'],
    misreadBy: ['3.2', '3.5', '4.1'],
    rows: INTEGERS,
  },
  short_chunk: {
    bytes: await edited([LONGS, ['d', 'int32', [1, 2, 3]]], ({ meta, chunk }) => {
      set(meta, { field_6: 'parquet-mr' });
      chunk.field_7 -= 5n;
    }),
    findings: ['warning short-chunk'],
    misreadBy: ['3.1', '3.2', '3.5', '4.1'],
    beyond: /Cannot read row group 0/,
  },
};
