/** A capture's dataset, from before its first roll to long after. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Dataset } from '../../src/dataset/dataset.ts';
import { FORMATS } from '../../src/formats/registry.ts';
import { journalOf, rowCount, segmentsIn, until } from '../support/capture.ts';
import { convert, MAIN, succeed, wakeline } from '../support/command.ts';
import { tableRows } from '../support/duckdb.ts';
import { filesBelow, scratch } from '../support/files.ts';
import { connected, inProcess, positions, SHIP, writeSegment } from './support.ts';

const output = (...args) => succeed(process.execPath, [MAIN, ...args]);

test('before the first roll, every command takes it for a dataset without rows', async () => {
  const { capture, dataset } = await connected(['--partition', 'hour']);
  const tables = FORMATS.flatMap((format) => format.tables.map(({ name }) => name));
  const sources = [...tables, 'rejects', 'ais_vessels', 'adsb_tracks', 'f1_laps'];
  sources.push("ais_positions where date = '2024-05-17' and hour = 6");
  const total = sources.map((source) => `(select count(*) from ${source})`).join(' + ');
  expect(await output('query', dataset, `select ${total} as n`)).toMatch(/^\s*n\n.*\n\s*0\n/);
  const described = JSON.parse(await output('info', dataset, '--json'));
  expect([described.tables, described.inputs, described.options.partition]).toEqual([{}, [], ['day', 'hour']]);
  expect(await wakeline(['verify', dataset])).toMatchObject({ code: 0, stderr: expect.stringContaining('0 files') });
  expect(await output('raw', dataset)).toBe('');
  expect(JSON.parse(await output('compact', dataset, '--json'))).toMatchObject({ replaced: 0 });
  const page = join(scratch(), 'page.html');
  for (const args of [
    ['report', dataset, '-o', page],
    ['schema', '--dataset', dataset],
  ]) {
    expect(await wakeline(args)).toMatchObject({ code: 1, stderr: expect.stringContaining('has no rows yet') });
  }
  expect(existsSync(page)).toBe(false);
  await capture.stop();
});

test.each([
  ['has rows', SHIP],
  ['has none yet', ''],
])('a capture that names no options takes those of a dataset that %s', async (_name, first) => {
  const earlier = await connected(['--partition', 'day', '--no-raw']);
  earlier.socket.write(first);
  await earlier.capture.received(first.length);
  await earlier.capture.stop();
  const { capture, dataset, socket } = await connected([], { output: earlier.dataset });
  socket.write(positions(3));
  await capture.received(positions(3).length);
  expect(await capture.stop()).toMatchObject({ decoded: 3, partitions: ['date=2024-05-17'] });
  expect(filesBelow(join(dataset, 'ais_positions'))[0]).toMatch(/^date=2024-05-17/);
  expect((await tableRows(dataset, 'ais_positions'))[0]).not.toHaveProperty('raw');
});

test.each([
  ['that say when they were begun', () => ({})],
  ['that do not', () => ({ created: undefined })],
  ['of which only the later do', (number) => (number <= 20 ? { created: undefined } : {})],
])('kept segments %s are skipped, long after the checkpoints have let them go', async (_name, headerOf) => {
  const dataset = scratch();
  const write = (number) => writeSegment(journalOf(dataset), number, SHIP, headerOf(number));
  for (let number = 1; number <= 300; number++) write(number);
  await (await inProcess(dataset, { keepJournal: true })).stop();
  // Rolls of their own, until the log has a checkpoint.
  const capture = await inProcess(dataset, { keepJournal: true });
  for (let rolls = 1; rolls <= 32; rolls++) {
    capture.socket.write(SHIP);
    await until(() => capture.log.filter((line) => line.startsWith('Converted')).length === rolls);
  }
  await capture.stop();
  expect(filesBelow(join(dataset, '_wakeline/checkpoints'))).toHaveLength(1);
  const { inputs } = (await Dataset.open(dataset)).snapshot.index;
  expect([...inputs.values()].filter(({ feed }) => feed === 'tcp://earlier:1')).toHaveLength(256);

  const kept = join(journalOf(dataset), 'kept');
  expect(await convert([segmentsIn(kept)[0], '-o', dataset])).toMatchObject({ records: 0, skipped: 1 });
  expect(await convert([kept, '-o', dataset])).toMatchObject({ records: 0, skipped: segmentsIn(kept).length });
  // One that is as old, but was never converted, is still taken.
  expect(await convert([write(1), '-o', dataset])).toMatchObject({ records: 1 });
  expect(await rowCount(dataset, 'ais_positions')).toBe(333);
});
