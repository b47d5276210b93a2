import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { createDecoder, readRows, rowsOf } from '../../src/index.ts';
import { converted, fileOf, heard, position, T0 } from '../shaping/support.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';

/** What the compiler says of a program that imports the built package. */
function errorsIn(text) {
  const path = join(scratch(), 'program.mts');
  const arrow = join(ROOT, 'node_modules/apache-arrow/Arrow.node.js');
  const imports = `import { createDecoder, read, type ReadOptions, readRows, type Row, rowsOf } from '${ROOT}/dist/index.js';
    import { type RecordBatch, Table } from '${arrow}';`;
  writeFileSync(path, `${imports}\n${text}`);
  const options = { module: ts.ModuleKind.NodeNext, strict: true, skipLibCheck: true, types: [] };
  const program = ts.createProgram([path], { ...options, target: ts.ScriptTarget.ES2022 });
  return ts.getPreEmitDiagnostics(program).map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
}

async function all(rows) {
  const found = [];
  for await (const row of rows) found.push(row);
  return found;
}

test('mistakes in typed rows do not compile, and untyped reading still does', () => {
  const program = `
    for await (const row of readRows('d', { table: 'ais_positions', ids: [1] })) {
      const right: [number, number | null, bigint | undefined] = [row.mmsi, row.latitude, row.input_offset];
      // @ts-expect-error
      row.lattitude;
      // @ts-expect-error
      row.latitude.toFixed();
      row.navigation_status === 'moored';
      // @ts-expect-error
      row.navigation_status === 'mored';
    }
    for await (const row of readRows('d', { table: 'ais_positions', columns: ['mmsi', 'input_offset'] })) {
      const offset: bigint = row.input_offset;
      // @ts-expect-error
      row.latitude;
    }
    // @ts-expect-error
    readRows('d', { table: 'ais_position' });
    // @ts-expect-error
    readRows('d', { table: 'ais_static', columns: ['latitude'] });
    // @ts-expect-error
    rowsOf(createDecoder().take(), 'adsb_messages')[0].mmsi;

    const options: ReadOptions = { table: String(1), columns: ['any'] };
    const batches: RecordBatch[] = createDecoder().take().map(({ batch }) => batch);
    for await (const batch of read('d', options)) batches.push(batch);
    for await (const batch of read('d', { table: 'ais_positions' })) new Table(batch).get(0)?.any.thing;`;
  expect(errorsIn(program)).toEqual([]);
});

test('a row is a plain object, with its time in milliseconds', async () => {
  const { output } = await converted(fileOf([heard(position(7, 4, 52), 0.25), heard(position(8), 1)]));
  const columns = ['received_at', 'latitude', 'input_offset'];
  expect(await all(readRows(output, { table: 'ais_positions', columns, ids: [7] }))).toStrictEqual([
    { received_at: T0 * 1000 + 250, latitude: 52, input_offset: 0n },
  ]);
});

const literal = (value) =>
  typeof value === 'bigint' ? `${value}n` : value instanceof Uint8Array ? 'new Uint8Array()' : JSON.stringify(value);

test('real rows, from files and from decoders, have the declared types', async () => {
  const lines = [];
  for (const input of ['ais/every-type.nm4', 'ais/damaged.nmea', 'modes/traffic.beast', 'f1/start-2022.jsonl']) {
    const { output, tables } = await converted(fixture(input), { geometry: true, h3: 5 });
    const decoder = createDecoder();
    decoder.push(readFileSync(fixture(input)));
    decoder.end();
    const batches = decoder.take();
    for (const table of new Set([...Object.keys(tables), ...batches.map((one) => one.table)])) {
      for (const rows of [await all(readRows(output, { table })), rowsOf(batches, table)]) {
        expect(rows.length).toBeGreaterThan(0);
        for (const row of [rows[0], rows.at(-1)]) {
          const cells = Object.entries(row).map(([name, value]) => `${name}: ${literal(value)}`);
          lines.push(`({ ${cells} }) satisfies Row<'${table}'>;`);
        }
      }
    }
  }
  expect(errorsIn(lines.join('\n'))).toEqual([]);
});
