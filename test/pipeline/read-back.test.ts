import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { layoutOf } from '../../src/convert/layout.ts';
import { ReadBack } from '../../src/convert/read-back.ts';
import { settingsOf } from '../../src/convert/settings.ts';
import { tableNamed } from '../../src/formats/registry.ts';
import { loadEncoder } from '../../src/parquet/load-encoder.ts';
import { MAGIC } from '../../src/parquet/magic.ts';
import { packBatch } from '../../src/tables/packed-batch.ts';
import { TableBuilder } from '../../src/tables/table-builder.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';

const TABLE = 'ais_positions';
const settings = settingsOf({ compression: 'none' }, 'dataset');
const { fileSchema } = layoutOf(TABLE, settings);
const encode = await loadEncoder('direct', 'none');

/** Three rows in which every column has a value, except that `changes` sets or nulls some in the last row. */
function batchOf(changes = {}) {
  const builder = new TableBuilder(tableNamed(TABLE));
  for (const own of [{}, {}, changes]) {
    const row = builder.addRow();
    for (const { name, type } of fileSchema.columns) {
      const isText = ['label', 'text', 'record', 'binary'].includes(type);
      const value = name in own ? own[name] : isText ? 'first' : 0;
      if (value === null) continue;
      if (isText) builder.columns[name].setBytes(row, Buffer.from(value), 0, Buffer.byteLength(value));
      else builder.columns[name].set(row, value);
    }
  }
  return structuredClone(builder.batch(fileSchema));
}

/** A draft of two row groups of `written`, whose first rows are said to be `meant`. */
function draftOf(written, meant = written, damage = (bytes) => bytes) {
  const { bytes, meta, rows } = encode(fileSchema, written);
  const body = Buffer.concat([MAGIC, bytes, bytes]);
  const path = join(scratch(), 'draft.parquet');
  writeFileSync(path, damage(Buffer.from(body)));
  const groups = [MAGIC.length, MAGIC.length + bytes.length].map((offset) => ({ offset, meta }));
  return {
    path,
    table: TABLE,
    rows: 2 * rows,
    bytes: body.length,
    crc32: crc32(body),
    groups,
    first: packBatch(meant),
  };
}

const finish = (draft, verify = 'first') => new ReadBack({ ...settings, verify }).finish(draft);

test.each(['first', 'deep'])('a sound file is finished, and its size and checksum are given: %s', async (verify) => {
  const draft = draftOf(batchOf({ mmsi: 7 }));
  const finished = await finish(draft, verify);
  const bytes = readFileSync(draft.path);
  expect(finished).toEqual({ bytes: bytes.length, crc32: crc32(bytes) });
  expect(await sql(`select sum(mmsi)::int as total from '${draft.path}'`)).toEqual([{ total: 14 }]);
});

const oneOfEachType = new Map(fileSchema.columns.filter(({ required }) => !required).map((one) => [one.type, one]));

test.each([...oneOfEachType.values()])('a wrong value or a lost one is found in a column of $type', async (column) => {
  const { name, type } = column;
  const other = ['label', 'text', 'record', 'binary'].includes(type) ? 'other' : 1;
  for (const value of [other, null]) {
    const [written, meant] = [batchOf({ [name]: value }), batchOf()];
    const refusal = { code: 'verification', message: expect.stringContaining(`${name}[2]: expected`) };
    await expect(finish(draftOf(written, meant))).rejects.toMatchObject(refusal);
    await expect(new ReadBack(settings).checkGroup(TABLE, encode(fileSchema, written), meant)).rejects.toMatchObject(
      refusal,
    );
  }
});

test('a wrong row count, zeroed pages and lost bytes are found', async () => {
  const batch = batchOf();
  const drafts = [
    { ...draftOf(batch), rows: 5 },
    draftOf(batch, batch, (bytes) => bytes.fill(0, MAGIC.length)),
    draftOf(batch, batch, (bytes) => bytes.subarray(0, -1)),
  ];
  for (const draft of drafts) await expect(finish(draft)).rejects.toMatchObject({ code: 'verification' });
});

test('a changed byte in a later row group is found by --verify deep', async () => {
  const batch = batchOf({ raw: 'third' });
  const draft = draftOf(batch, batch, (bytes) =>
    bytes.fill('T', bytes.lastIndexOf('third'), bytes.lastIndexOf('third') + 1),
  );
  await expect(finish(draft, 'deep')).rejects.toThrow(/CRC-32/);
});

test('a file of no rows is finished', async () => {
  const path = join(scratch(), 'empty.parquet');
  writeFileSync(path, MAGIC);
  await finish({ path, table: TABLE, rows: 0, bytes: MAGIC.length, crc32: crc32(MAGIC), groups: [] });
  expect(await sql(`select count(mmsi)::int as total from '${path}'`)).toEqual([{ total: 0 }]);
});
