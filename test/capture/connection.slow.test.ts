/** A capture outlasts its peer, and whatever comes over the wire. */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { freePort, receiver, rowCount, startCapture, until } from '../support/capture.ts';
import { wakeline } from '../support/command.ts';
import { from, sql, tableRows } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { connected, positions, SHIP } from './support.ts';

const health = async ({ site }) => {
  const response = await fetch(`${site}/health`);
  return [response.status, await response.text()];
};

test.each(['end', 'resetAndDestroy'])('after %s it connects again, and joins no half lines', async (drop) => {
  const { peer, capture, dataset, socket } = await connected();
  const [head, tail] = [SHIP.slice(0, 20), SHIP.slice(20)];
  socket.write(`${SHIP}${head}`);
  await capture.received(SHIP.length + head.length);
  socket[drop]();
  (await peer.connection(2)).write(`${tail}${SHIP}`);
  await capture.received(3 * SHIP.length);
  expect(await capture.metric('feed_interruptions_total')).toBe(1);
  expect(await capture.stop()).toMatchObject({ records: 4, decoded: 2, rejected: 2 });
  const rejects = await tableRows(dataset, 'rejects');
  expect(rejects.map((row) => Buffer.from(row.raw_bytes).toString())).toEqual([head, tail.trim()]);
});

test('a receiver that is down is tried at growing pauses, and is unhealthy until it is up', async () => {
  const port = await freePort();
  const capture = await startCapture(`tcp://127.0.0.1:${port}`, scratch());
  await capture.logged(/ECONNREFUSED.* again in 0\.25 s\n.* again in 0\.5 s\n.* again in 1 s\n/);
  expect(await health(capture)).toEqual([503, 'The feed is down.\n']);
  expect(await capture.metric('feed_up')).toBe(0);
  (await (await receiver(port)).connection()).write(SHIP);
  await capture.received(SHIP.length);
  expect(await health(capture)).toEqual([200, 'ok\n']);
  expect(await capture.stop()).toMatchObject({ decoded: 1 });
});

test('a silent peer is left for a new connection', async () => {
  const { peer, capture } = await connected(['--idle-timeout', '300ms']);
  await peer.connection(2);
  await capture.logged(/warning: .* the peer was silent for 0\.3 s/);
  expect(await capture.stop()).toMatchObject({ records: 0 });
});

test('rows appear in DuckDB while it runs, and the metrics count them', async () => {
  const { capture, dataset, socket } = await connected(['--roll', '200ms', '--source', 'rooftop']);
  for (const total of [1, 2]) {
    socket.write(`${SHIP}junk\n`);
    await until(async () => (await rowCount(dataset, 'ais_positions')) === total);
  }
  await until(async () => (await capture.metric('records_total{fate="rejected"}')) === 2);
  expect(await capture.metric('rows_total{table="ais_positions"}')).toBe(2);
  expect(await capture.metric('received_bytes_total')).toBe(2 * (SHIP.length + 5));
  expect(await sql(`select distinct mmsi, source from ${from(dataset, 'ais_positions')}`)).toEqual([
    { mmsi: 477553000, source: 'rooftop' },
  ]);
  expect((await fetch(`${capture.site}/other`)).status).toBe(404);
  await capture.logged(/^\d{4}-\S+Z Converted 2 records: 1 ais_positions, 1 rejected$/m);
  expect(capture.log()).not.toContain('\x1b');
});

test('an endless line is cut into rejects of 1 MiB, and the feed goes on', async () => {
  const { capture, dataset, socket } = await connected(['--roll', '1MB']);
  socket.write(SHIP + 'x'.repeat(5 * 2 ** 20));
  await until(async () => (await rowCount(dataset, 'rejects')) === 5);
  socket.write(`\n${SHIP}`);
  await capture.received(5 * 2 ** 20 + 1 + 2 * SHIP.length);
  expect(await capture.stop()).toMatchObject({ records: 7, decoded: 2, rejects: { line_too_long: 5 } });
  const sizes = await sql(`select distinct octet_length(raw_bytes)::int as size from ${from(dataset, 'rejects')}`);
  expect(sizes).toEqual([{ size: 2 ** 20 }]);
});

test('junk before and among the records becomes rejects, and costs none of them', async () => {
  const random = new Random(3);
  const junk = () => Buffer.from([...Array.from({ length: 50_000 }, () => random.int(0, 255)), 10]);
  const { capture, dataset, socket } = await connected();
  let sent = 0;
  for (const bytes of [junk(), positions(100), junk(), positions(100, 2)]) {
    socket.write(bytes);
    sent += bytes.length;
    await capture.received(sent);
  }
  const { decoded, rejected } = await capture.stop();
  expect([decoded, await rowCount(dataset, 'ais_positions')]).toEqual([200, 200]);
  expect(rejected).toBeGreaterThan(500);
  expect(await rowCount(dataset, 'rejects')).toBe(rejected);
});

// Only Linux answers on all of 127.0.0.0/8 without being told to.
test.runIf(process.platform === 'linux')('the feed and the metrics listen only on the address given', async () => {
  const capture = await startCapture('udp://127.0.0.1:0', scratch());
  const port = Number((await capture.logged(/listening on 127\.0\.0\.1:(\d+)/))[1]);
  // This would fail with EADDRINUSE if the capture had taken the port on every address.
  const neighbour = createSocket('udp4');
  onTestFinished(() => neighbour.close());
  await once(neighbour.bind(port, '127.0.0.2'), 'listening');
  const [refusal] = await once(connect(Number(new URL(capture.site).port), '127.0.0.2'), 'error');
  expect(refusal.code).toBe('ECONNREFUSED');

  const taken = await wakeline(['capture', `udp://127.0.0.1:${port}`, '-o', scratch()]);
  expect([taken.code, taken.stderr]).toEqual([1, expect.stringMatching(/Cannot listen on udp:.*EADDRINUSE/)]);
});
