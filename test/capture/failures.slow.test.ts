/** A failure is a segment's own or the output's. The first holds up no other segment, and the second is tried again. */
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Workers } from '../../src/convert/workers.ts';
import { Dataset } from '../../src/dataset/dataset.ts';
import { WakelineError } from '../../src/errors.ts';
import { LocalStore } from '../../src/io/local-store.ts';
import { journalOf, receiver, rowCount, segmentsIn, startCapture, until } from '../support/capture.ts';
import { convert } from '../support/command.ts';
import { tableRows } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { inProcess, positions, SHIP, writeSegment } from './support.ts';

afterEach(() => vi.restoreAllMocks());

/** A journal of five segments, of which the third is the bad one. */
function journalWith(makeBad) {
  const dataset = scratch();
  const paths = [1, 2, 3, 4, 5].map((number) => writeSegment(journalOf(dataset), number, positions(10, number)));
  makeBad(paths[2], (text, header) => writeSegment(journalOf(dataset), 3, text, header));
  return { dataset, bad: paths[2] };
}

const storedLines = async (dataset) =>
  (await tableRows(dataset, 'ais_positions')).map(({ raw }) => `${raw}\n`).join('');

async function expectSetAside({ dataset, bad }, cause, options) {
  const capture = await inProcess(dataset, options);
  await until(() => segmentsIn(journalOf(dataset)).length === 1);
  capture.socket.write(positions(10, 6));
  await until(() => capture.status?.summary.records === 50);
  await expect(capture.stop()).rejects.toMatchObject({ code: 'input', message: expect.stringContaining(bad) });
  expect(capture.warnings).toEqual([expect.stringMatching(cause)]);
  expect(capture.warnings[0]).toContain(bad);
  expect(capture.status).toMatchObject({ setAsideSegments: 1, writeError: undefined });
  expect(await storedLines(dataset)).toBe([1, 2, 4, 5, 6].map((seed) => positions(10, seed)).join(''));
  expect(segmentsIn(journalOf(dataset))).toEqual([bad]);
}

const replacing = (make) => (path) => rmSync(path) ?? make(path);

test.each([
  ['an unknown format', (_, write) => write(SHIP, { format: 'acars' }), /acars/],
  ['an unknown framing', (_, write) => write(SHIP, { framing: 'slip' }), /slip/],
  ['a later version', (_, write) => write(SHIP, { version: 99 }), /Upgrade/],
  ['a link to nothing', replacing((path) => symlinkSync('gone', path)), /stays in the journal/],
  ['a folder in its place', replacing(mkdirSync), /stays in the journal/],
])('a segment with %s is set aside', (_name, makeBad, cause) => expectSetAside(journalWith(makeBad), cause));

test('a segment that has no such table is set aside', () => {
  const journal = journalWith((_, write) => write('*8D4840D6202CC371C32CE0576098;\n', { format: 'sbs' }));
  return expectSetAside(journal, /ais_positions/, { table: 'ais_positions' });
});

/** Makes the workers' tasks fail where `errorFor` gives an error. */
function failTasks(errorFor) {
  const { run } = Workers.prototype;
  return vi.spyOn(Workers.prototype, 'run').mockImplementation(function (name, task) {
    const error = errorFor(name, task);
    return error ? Promise.reject(error) : run.call(this, name, task);
  });
}

const holdsShip = ({ slices }) => slices.some(({ bytes, end }) => Buffer.from(bytes.subarray(0, end)).includes(SHIP));

test.each([
  ['a decoder throws on', (name, task) => name === 'decode' && holdsShip(task) && new RangeError('injected')],
  // The others have ten rows each.
  [
    'does not read back',
    (name, { rows }) => name === 'finish' && rows % 10 > 0 && new WakelineError('verification', 'injected'),
  ],
])('a segment that %s is set aside, and a start without the fault converts it', async (_name, errorFor) => {
  const journal = journalWith((_, write) => write(SHIP));
  const fault = failTasks(errorFor);
  await expectSetAside(journal, /: injected\. It stays in the journal/);
  fault.mockRestore();
  expect(await (await inProcess(journal.dataset)).stop()).toMatchObject({ records: 1 });
  expect(await rowCount(journal.dataset, 'ais_positions')).toBe(51);
  expect(segmentsIn(journalOf(journal.dataset))).toEqual([]);
});

/** Makes a method of one dataset's store fail. With `isDone`, it fails after doing its work. */
function failStore(dataset, method, { isDone = false, when = () => true } = {}) {
  const real = LocalStore.prototype[method];
  return vi.spyOn(LocalStore.prototype, method).mockImplementation(async function (...args) {
    if (this.location !== dataset || !when(...args)) return real.apply(this, args);
    if (isDone) await real.apply(this, args);
    throw new Error('The service is unavailable');
  });
}

test.each([
  ['an output that is down', (dataset) => failStore(dataset, 'put')],
  ['a full disk', () => failTasks((name) => name === 'finish' && new Error('ENOSPC: no space left on device, write'))],
  ['a failing disk', () => failTasks((name) => name === 'finish' && new Error('EIO: i/o error, write'))],
])('%s sets nothing aside, and is tried again', async (_name, breakOutput) => {
  const [dataset, journal] = [scratch(), scratch()];
  for (const number of [1, 2, 3]) writeSegment(journal, number, positions(10, number));
  const fault = breakOutput(dataset);
  const capture = await inProcess(dataset, { journal });
  await until(() => capture.warnings.length > 1);
  fault.mockRestore();
  expect(await capture.stop()).toMatchObject({ records: 30 });
  for (const warning of capture.warnings) expect(warning).toMatch(/trying again/);
  expect(await storedLines(dataset)).toBe([1, 2, 3].map((seed) => positions(10, seed)).join(''));
});

test('a log that cannot be read for an old segment sets nothing aside', async () => {
  const dataset = scratch();
  for (let number = 1; number <= 260; number++) writeSegment(journalOf(dataset), number, SHIP);
  await (await inProcess(dataset)).stop();
  writeSegment(journalOf(dataset), 1, SHIP);
  const fault = vi.spyOn(Dataset.prototype, 'loadHistory').mockRejectedValue(new Error('The service is unavailable'));
  const capture = await inProcess(dataset);
  await until(() => capture.warnings.length > 0);
  fault.mockRestore();
  expect(await capture.stop()).toMatchObject({ records: 1 });
  expect(capture.warnings[0]).toMatch(/trying again/);
});

test.each([
  ['a failed move', (dataset) => failStore(dataset, 'move')],
  [
    'a lost reply',
    (dataset) => {
      let isLost = false;
      const when = (path) => (isLost ||= path.endsWith('000000002.json'));
      const faults = [
        failStore(dataset, 'create', { isDone: true, when }),
        failStore(dataset, 'list', { when: () => isLost }),
      ];
      return { mockRestore: () => faults.map((fault) => fault.mockRestore()) };
    },
  ],
])('after %s, the summary is that of a run without it', async (_name, breakOutput) => {
  const [dataset, reference] = [scratch(), scratch()];
  for (const number of [1, 2, 3]) {
    const path = writeSegment(journalOf(dataset), number, `${positions(100, number)}junk\n`);
    writeFileSync(join(reference, `${number}.wlj`), readFileSync(path));
  }
  const expected = await convert([reference, '-o', scratch(), '--partition', 'day']);
  const fault = breakOutput(dataset);
  const capture = await inProcess(dataset, { partition: ['day'] });
  await until(() => capture.warnings.length > 0);
  fault.mockRestore();
  const summary = await capture.stop();
  expect(summary).toMatchObject({ records: 303, rejected: 3, tables: { ais_positions: 300 } });
  expect(summary).toEqual({ ...expected, samples: summary.samples, seconds: summary.seconds });
  expect(await rowCount(dataset, 'ais_positions')).toBe(300);
});

test("the summary leaves out another writer's commits", async () => {
  const [dataset, other] = [scratch(), scratch()];
  const capture = await inProcess(dataset);
  await convert([writeSegment(other, 1, positions(10)), '-o', dataset]);
  capture.socket.write(SHIP);
  await until(() => capture.status?.receivedBytes);
  expect(await capture.stop()).toMatchObject({ records: 1, tables: { ais_positions: 1 } });
});

test('a stream sets aside a bad segment that an earlier capture left', async () => {
  const { dataset, bad } = journalWith((_, write) => write(SHIP, { format: 'acars' }));
  const capture = await startCapture((await receiver()).url, '-', ['--journal', journalOf(dataset)]);
  await until(async () => (await capture.metric('records_total{fate="decoded"}')) === 40);
  expect(await capture.metric('set_aside_segments')).toBe(1);
  capture.child.kill();
  expect(await capture.closed).toBe(1);
  expect(segmentsIn(journalOf(dataset))).toEqual([bad]);
});
