/** The kernel reads the fields of many messages at once. Its rows must be those of a plain reading, one at a time. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../../scripts/random.ts';
import { convert } from '../../../src/convert/convert.ts';
import { AisDecoder } from '../../../src/formats/ais/decoder.ts';
import { WINDOW_BYTES } from '../../../src/formats/ais/memory-map.ts';
import { formatNamed } from '../../../src/formats/registry.ts';
import { Sink } from '../../../src/formats/sink.ts';
import { KernelMemory } from '../../../src/kernel/memory.ts';
import { logOf, mutated, SOUND_MESSAGES } from '../../support/ais-mutations.ts';
import { decode } from '../../support/decode.ts';
import { from, sql } from '../../support/duckdb.ts';
import { scratch } from '../../support/files.ts';
import { contentOf } from '../../support/kernels.ts';
import { beginCase, FIRST_SEED, seeds } from '../../support/seeds.ts';

const mutations = (random, length) => Array.from({ length }, () => mutated(random));

const isSame = (a, b) => Object.is(a, b) || (a instanceof Uint8Array && b && Buffer.compare(a, b) === 0);

function expectRows({ counts, tables: { rejects, ...tables } }, log) {
  expect(counts).toMatchObject(log.counts);
  expect(rejects?.length ?? 0).toBe(log.counts.rejected);
  expect(Object.keys(tables).sort()).toEqual(Object.keys(log.tables).sort());
  for (const [table, rows] of Object.entries(log.tables)) {
    expect(tables[table].length, table).toBe(rows.length);
    for (const [i, row] of rows.entries()) {
      const found = Object.entries(tables[table][i]).filter(([name, value]) => value !== null && name !== 'input');
      // `expect` is too slow to call for every row.
      if (found.length === Object.keys(row).length && found.every(([name, value]) => isSame(value, row[name])))
        continue;
      expect(Object.fromEntries(found), `row ${i} of ${table}`).toStrictEqual(row);
    }
  }
}

test('mutated messages over several windows give the rows of the reference, in every table (seeded)', () => {
  for (const seed of seeds('AIS logs of 6,000 messages', 1)) {
    const random = new Random(seed + 1);
    const log = logOf(random, mutations(random, 6000));
    expect(log.text.length).toBeGreaterThan(WINDOW_BYTES);
    expect(Object.keys(log.tables)).toHaveLength(12);
    expect(log.counts.decoded).toBeGreaterThan(2 * log.counts.rejected);
    expectRows(decode(log.text, { format: 'ais' }), log);
  }
});

test.each([{ table: 'ais_messages' }, { table: 'ais_static' }, { table: 'ais_weather' }, { raw: false }])(
  'mutated messages give the rows of the reference with %o (seeded)',
  (options) => {
    beginCase('AIS logs of 2,500 messages', JSON.stringify(options));
    const random = new Random(FIRST_SEED + 2);
    const log = logOf(random, mutations(random, 2500), options);
    expectRows(decode(log.text, { format: 'ais', piece: 20_000, ...options }), log);
  },
);

test('a message that is cut at any bit keeps the fields that are whole', () => {
  const cuts = SOUND_MESSAGES.flatMap((bits) => [...bits].map((_, last) => bits.slice(0, last + 1)));
  const log = logOf(new Random(3), cuts);
  expectRows(decode(log.text, { format: 'ais' }), log);
});

test.each([{}, { table: 'ais_messages' }])("columns in the kernel's memory get the same rows, with %o", (options) => {
  const random = new Random(4);
  const sink = new Sink('ais', options);
  // As a worker does for each slice. The columns move in, are used again, outgrow their place, and move again.
  const areResident = [800, 600, 200, 2400, 800].map((count) => {
    const log = logOf(random, mutations(random, count), options);
    const bytes = Buffer.from(log.text);
    sink.clearIntoKernel();
    const decoder = new AisDecoder(sink, options);
    // In pieces, so that new rows follow others.
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = bytes.indexOf('\n', start + 30_000) + 1 || bytes.length;
      decoder.decode(bytes, start, end, 0);
    }
    decoder.finish();
    expectRows(contentOf(sink), log);
    const { batch } = sink.batches().find(({ schema }) => schema.name === (options.table ?? 'ais_positions'));
    return batch.columns.every(({ values }) => KernelMemory.get().holds(values));
  });
  expect(areResident).toEqual([false, true, true, false, true]);
});

test('a worker that converts several slices writes the rows of the reference', async () => {
  const random = new Random(5);
  const gap = `${' '.repeat(1023)}\n`.repeat(formatNamed('ais').sliceBytes / 1024);
  const log = logOf(random, mutations(random, 3000), {}, (number) => ([999, 1999].includes(number) ? gap : ''));
  const [input, output] = [join(scratch(), 'mutated.nmea'), join(scratch(), 'out')];
  writeFileSync(input, log.text);
  const counts = await convert({ inputs: [input], output, format: 'ais', partition: [], threads: 1 });
  const tables = {};
  for (const table of [...Object.keys(log.tables), 'rejects']) {
    const times = table === 'ais_base_stations' ? ['received_at', 'sender_time'] : ['received_at'];
    const numbers = [
      ...times.map((name) => `epoch_us(${name})::double as ${name}`),
      'input_offset::int as input_offset',
    ];
    tables[table] = await sql(`select * replace (${numbers}) from ${from(output, table)}`);
  }
  expectRows({ counts, tables }, log);
});
