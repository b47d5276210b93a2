/** The guide's live recordings, which `guides.slow.test.ts` cannot run, with a stand-in for the receiver. */
import { createSocket } from 'node:dgram';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { receiver, startCapture } from '../support/capture.ts';
import { sql } from '../support/duckdb.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';

const GUIDE = readFileSync(join(ROOT, 'docs/guides/receiver-on-the-roof.md'), 'utf8');

async function overTcp(dataset, flags, bytes) {
  const peer = await receiver();
  const capture = await startCapture(peer.url, dataset, flags);
  (await peer.connection()).write(bytes);
  return capture;
}

async function overUdp(dataset, flags, bytes) {
  const capture = await startCapture('udp://127.0.0.1:0', dataset, flags);
  const [, port] = await capture.logged(/listening on 127\.0\.0\.1:(\d+)/);
  const socket = createSocket('udp4');
  onTestFinished(() => socket.close());
  socket.send(bytes, Number(port), '127.0.0.1');
  return capture;
}

test.each([
  ['tcp://receiver:30003', 'sbs/readsb.sbs', 'adsb_messages', overTcp],
  ['tcp://receiver:30005', 'modes/traffic.beast', 'modes_frames', overTcp],
  ['udp://127.0.0.1:10110', 'ais/every-type.nm4', 'ais_positions', overUdp],
])('the line for %s records %s into days of %s', async (url, log, table, feed) => {
  const [, output, flags] = new RegExp(`\`wakeline capture ${url} -o (\\S+) (.*?)\``).exec(GUIDE);
  const dataset = join(scratch(), output);
  const bytes = readFileSync(fixture(log));
  const capture = await feed(dataset, flags.split(' '), bytes);
  await capture.received(bytes.length);

  const summary = await capture.stop('SIGINT');
  expect(summary.rejected).toBe(0);
  const [{ rows }] = await sql(`select count(*) as rows from '${join(dataset, table)}/date=*/*.parquet'`);
  expect(Number(rows)).toBe(summary.tables[table]);
});
