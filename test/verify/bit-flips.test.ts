/** A lone file has no manifest, so its page checksums and its own consistency must catch damage. */
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REJECTS } from '../../src/formats/rejects.ts';
import { verify } from '../../src/index.ts';
import { flatSchema } from '../../src/parquet/flat-schema.ts';
import { writeFooter } from '../../src/parquet/footer.ts';
import { loadEncoder } from '../../src/parquet/load-encoder.ts';
import { MAGIC } from '../../src/parquet/magic.ts';
import { pageAt } from '../../src/parquet/page-header.ts';
import { schemaOf } from '../../src/tables/table.ts';
import { TableBuilder } from '../../src/tables/table-builder.ts';
import { flipped, footerStart, saved, withFooter } from './tables.ts';

async function directFile() {
  const [schema, builder] = [schemaOf(REJECTS), new TableBuilder(REJECTS)];
  const { format, reason, is_line, input, input_offset, raw_bytes } = builder.columns;
  for (let i = 0; i < 12; i++) {
    const row = builder.addRow();
    format.setText(row, 'ais');
    input.setText(row, `file ${i % 2}`);
    reason.set(row, i % 5);
    is_line.set(row, i % 2);
    input_offset.set(row, i * 77);
    raw_bytes.setBytes(row, Uint8Array.of(i, 255 - i), 0, 2);
  }
  const { bytes, meta } = (await loadEncoder('direct', 'snappy'))(schema, builder.batch(schema));
  return Buffer.concat([MAGIC, bytes, writeFooter(flatSchema(schema), [{ offset: MAGIC.length, meta }])]);
}

const sound = await directFile();
const path = saved(sound);

function faultsOf(bytes) {
  writeFileSync(path, bytes);
  return verify(path).then(({ faults }) => faults);
}

test('a file of the direct encoder passes with no note', async () => {
  expect(await verify(saved(sound), { deep: true })).toEqual({ ok: true, files: 1, rows: 12, faults: [], notes: [] });
});

test('a flipped bit in any byte of any page body fails a checksum', async () => {
  expect.hasAssertions();
  for (let offset = MAGIC.length; offset < footerStart(sound); offset = pageAt(sound, offset).end) {
    const { bodyStart, end } = pageAt(sound, offset);
    for (let at = bodyStart; at < end; at++) {
      expect(await faultsOf(flipped(sound, at, at % 8))).toMatchObject([{ kind: 'checksum' }]);
    }
  }
});

test('a flipped bit in the opening magic is found', async () => {
  expect(await faultsOf(flipped(sound, 1))).toMatchObject([{ kind: 'unreadable' }]);
});

test('a footer that calls a compressed column uncompressed is found', async () => {
  const bytes = withFooter(sound, (footer) => Object.assign(footer.field_4[0].field_1[4].field_3, { field_4: 0 }));
  expect(await faultsOf(bytes)).toMatchObject([{ kind: 'unreadable', path: 'is_line' }]);
});

test('a footer that lost its keys is found', async () => {
  const bytes = withFooter(sound, (footer) => Object.assign(footer, { field_5: undefined }));
  expect(await faultsOf(bytes)).toMatchObject([{ message: 'has a damaged footer: its keys are gone' }]);
});

test('an ARROW:schema that claims a billion fields is a fault', async () => {
  const bytes = withFooter(sound, (footer) => {
    const entry = footer.field_5.at(-1);
    const ipc = Buffer.from(Buffer.from(entry.field_2).toString(), 'base64');
    // The list of fields is its length, 8, and then an offset for each, of which the last is 4.
    const at = ipc.findIndex((_, i) => i % 4 === 0 && ipc.readInt32LE(i) === 8 && ipc.readInt32LE(i + 32) === 4);
    ipc.writeInt32LE(2 ** 30, at);
    entry.field_2 = ipc.toString('base64');
  });
  expect(await faultsOf(bytes)).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(/ARROW:schema is damaged/) }),
  );
});
