/** However a capture ends, what it journalled becomes rows exactly once. */
import { appendFileSync, cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { Random } from '../../scripts/random.ts';
import {
  expectSameRows,
  journalled,
  journalOf,
  rowCount,
  segmentsIn,
  startCapture,
  until,
} from '../support/capture.ts';
import { wakeline } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { beginCase, FIRST_SEED, IS_SOAK } from '../support/seeds.ts';
import { connected, converted, positions, SHIP } from './support.ts';

/** Starts on the same journal, and ends once it is converted. */
const restart = async (peer, dataset, args = []) => (await startCapture(peer.url, dataset, args)).stop();

const rawLines = async (dataset) =>
  (await sql(`select raw from ${from(dataset, 'ais_positions')}`)).map(({ raw }) => `${raw}\n`).join('');

test.each(['SIGINT', 'SIGTERM'])('%s finishes the files, and a last line needs no ending', async (signal) => {
  const { capture, dataset, socket } = await connected();
  socket.write(SHIP + SHIP.trim());
  await capture.received(2 * SHIP.length - 2);
  expect(await capture.stop(signal)).toMatchObject({ records: 2, decoded: 2 });
  expect(await rowCount(dataset, 'ais_positions')).toBe(2);
  expect(segmentsIn(journalOf(dataset))).toEqual([]);
});

test('after SIGKILL, each restart converts what was journalled and nothing twice (seeded)', async () => {
  const random = new Random(FIRST_SEED);
  const args = ['--roll', '30kB'];
  let { peer, capture, dataset } = await connected(args);
  const parts = Array.from({ length: IS_SOAK ? 12 : 3 }, (_, i) =>
    aisTrafficBytes(1500, { seed: FIRST_SEED + i + 1, vessels: 50, start: Date.UTC(2024, 4, i + 1) }),
  );
  for (const [index, part] of parts.entries()) {
    beginCase('kills of capture', `kill ${index + 1}`);
    const socket = await peer.connection(index + 1);
    socket.write(part);
    await journalled(dataset, part);
    // One kill comes as soon as a segment has been converted, so that it meets other work in hand.
    if (index === 1) await capture.logged(/Converted/);
    else if (IS_SOAK) await sleep(random.int(0, 2 ** random.int(0, 10)));
    await capture.kill();
    capture = await startCapture(peer.url, dataset, args);
  }
  await capture.stop();
  await expectSameRows(dataset, (await converted(Buffer.concat(parts))).dataset, ['input']);
  expect(segmentsIn(journalOf(dataset))).toEqual([]);
});

test('a write that a crash tore is left out, and all before it is kept', async () => {
  const { peer, capture, dataset, socket } = await connected(['--roll', '1GB']);
  socket.write(SHIP);
  await journalled(dataset, SHIP);
  await capture.kill();
  const [segment] = segmentsIn(journalOf(dataset));
  appendFileSync(segment, readFileSync(segment).subarray(-30 - SHIP.length, -10));
  const again = await startCapture(peer.url, dataset);
  expect(await again.stop()).toMatchObject({ records: 1, decoded: 1 });
  expect(again.log()).toContain(`without ${20 + SHIP.length} bytes of a write that never finished`);
});

test('a segment that was published but not yet deleted adds nothing', async () => {
  const { peer, capture, dataset, socket } = await connected(['--keep-journal']);
  socket.write(SHIP);
  await capture.received(SHIP.length);
  await capture.stop();
  cpSync(join(journalOf(dataset), 'kept'), journalOf(dataset), { recursive: true });
  expect(await restart(peer, dataset)).toMatchObject({ records: 0 });
  expect(await rowCount(dataset, 'ais_positions')).toBe(1);
  expect(segmentsIn(journalOf(dataset))).toEqual([]);
});

test('a segment with a damaged header is named and kept, and holds up no other', async () => {
  const { peer, capture, dataset } = await connected();
  await capture.stop();
  const damaged = join(journalOf(dataset), '0000000001-20240517T060000Z.wlj');
  writeFileSync(damaged, 'wakeline-journal {"version":1} 0\n');
  const again = await startCapture(peer.url, dataset);
  await again.logged(/header is damaged\. It stays in the journal/);
  (await peer.connection(2)).write(SHIP);
  await again.received(SHIP.length);
  again.child.kill();
  expect(await again.closed).toBe(1);
  expect(await rowCount(dataset, 'ais_positions')).toBe(1);
  expect(segmentsIn(journalOf(dataset))).toEqual([damaged]);
});

test('a second capture on the journal is refused, and one with its own shares the dataset', async () => {
  const { peer, capture, dataset, socket } = await connected();
  const second = await wakeline(['capture', peer.url, '-o', dataset]);
  expect([second.code, second.stderr]).toEqual([1, expect.stringContaining('Another capture is running')]);
  const other = await connected(['--journal', scratch()], { output: dataset });
  for (const one of [{ capture, socket }, other]) {
    one.socket.write(SHIP);
    await one.capture.received(SHIP.length);
    await one.capture.stop();
  }
  expect(await rowCount(dataset, 'ais_positions')).toBe(2);
});

test('a journal that cannot grow ends the capture, and the next start converts every whole frame', async () => {
  const prefix = ['sh', '-c', 'ulimit -f 400 && exec "$@"', 'sh'];
  const { peer, capture, dataset, socket } = await connected(['--roll', '1GB'], { prefix });
  const [first, more] = [positions(500), positions(10_000, 2)];
  socket.write(first);
  await journalled(dataset, first);
  socket.write(more);
  expect(await capture.closed).toBe(1);
  expect(capture.log()).toMatch(/error: Cannot write the journal .*: file too large\. What the journal holds is safe/);
  expect(await restart(peer, dataset)).toMatchObject({ rejected: 0 });
  const stored = await rawLines(dataset);
  expect(stored.length).toBeGreaterThanOrEqual(first.length);
  expect(stored).toBe(`${first}${more}`.slice(0, stored.length));
});

test.runIf(process.platform === 'linux')('a disk that is full at a roll ends it, and loses nothing', async () => {
  const { peer, capture, dataset, socket } = await connected(['--roll', '100B']);
  socket.write(SHIP);
  await journalled(dataset, SHIP);
  // The next segment is drafted under this name.
  const draft = join(journalOf(dataset), '.draft');
  symlinkSync('/dev/full', draft);
  socket.write(SHIP);
  expect(await capture.closed).toBe(1);
  expect(capture.log()).toMatch(/error: Cannot write the journal .*: no space left on device\. .* start again/);
  expect(capture.log()).not.toMatch(/\n\s+at /);
  rmSync(draft);
  expect(await restart(peer, dataset)).toMatchObject({ records: 2, decoded: 2 });
});

test('while the output fails, recording goes on, and the rows follow once it works', async () => {
  const { capture, dataset, socket } = await connected(['--roll', '20kB']);
  const obstacle = join(dataset, 'ais_positions');
  writeFileSync(obstacle, '');
  const [first, more] = [positions(500), positions(5000, 2)];
  socket.write(first);
  await capture.logged(/warning: .* Recording goes on; trying again in 1 s/);
  socket.write(more);
  await journalled(dataset, more);
  expect(await capture.metric('writer_up')).toBe(0);
  expect(await (await fetch(`${capture.site}/health`)).text()).toBe('The output cannot be written.\n');
  await until(async () => (await capture.metric('waiting_segments')) === segmentsIn(journalOf(dataset)).length - 1);
  expect(await capture.metric('waiting_segments')).toBeGreaterThan(1);
  rmSync(obstacle);
  await until(async () => (await fetch(`${capture.site}/health`)).ok);
  const summary = await capture.stop();
  expect(await rawLines(dataset)).toBe(`${first}${more}`);
  expect(summary).toMatchObject({ records: 5500, tables: { ais_positions: 5500 } });
});
