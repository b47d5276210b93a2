/** `capture -o -`, the library's function, and what a person sees. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { tableFromIPC } from 'apache-arrow';
import { expect, test } from 'vitest';
import { statusLine } from '../../src/cli/capture-display.ts';
import { capture as captureFeed } from '../../src/index.ts';
import { receiver, segmentsIn, until } from '../support/capture.ts';
import { wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { connected, EVER_DIADEM, packets, positions, SHIP } from './support.ts';

function rowsSoFar(bytes) {
  try {
    return tableFromIPC(bytes).numRows;
  } catch {
    // The pipe has given half a batch.
    return 0;
  }
}

test('rows reach the stream while it runs, and rejects their file when it ends', async () => {
  const [rejects, temporary] = [join(scratch(), 'rejects.parquet'), scratch()];
  const { capture, socket } = await connected(['--rejects', rejects], { output: '-', env: { TMPDIR: temporary } });
  socket.write(`junk\n${SHIP}${EVER_DIADEM[0]}\n`);
  await until(() => rowsSoFar(capture.stdout()) === 1);
  socket.write(`${EVER_DIADEM[1]}\n`);
  await until(() => rowsSoFar(capture.stdout()) === 2);
  await capture.stop();
  const table = tableFromIPC(capture.stdout());
  expect([...table.getChild('mmsi')]).toEqual([477553000, 351759000]);
  expect([...table.getChild('name')]).toEqual([null, 'EVER DIADEM']);
  expect(capture.stdout().subarray(-8).toString('hex')).toBe('ffffffff00000000');
  expect(await sql(`select decode(raw_bytes) as line from '${rejects}'`)).toEqual([{ line: 'junk' }]);
  expect(readdirSync(temporary)).toEqual([]);
});

test('a reader that takes nothing does not stall the socket', async () => {
  const journal = scratch();
  const { capture, socket } = await connected(['--journal', journal, '--roll', '1MB'], { output: '-' });
  capture.child.stdout.pause();
  const bytes = positions(10_000);
  for (let round = 1; round <= 8; round++) {
    socket.write(bytes);
    await capture.received(round * bytes.length);
  }
  await until(() => segmentsIn(journal).length > 3);
  expect(await capture.metric('records_total{fate="decoded"}')).toBe(0);
  capture.child.stdout.resume();
  await capture.stop();
  expect(tableFromIPC(capture.stdout()).numRows).toBe(80_000);
});

test('a reader that goes away ends the capture, which leaves no temporary journal', async () => {
  const temporary = scratch();
  const { capture, socket } = await connected([], { output: '-', env: { TMPDIR: temporary } });
  capture.child.stdout.destroy();
  socket.write(SHIP);
  expect(await capture.closed, capture.log()).toBe(0);
  expect(readdirSync(temporary)).toEqual([]);
});

test('a reader that goes away leaves the rejects so far, and no draft', async () => {
  const folder = scratch();
  const { capture, socket } = await connected(['--rejects', join(folder, 'rejects.parquet')], { output: '-' });
  capture.child.stdout.destroy();
  socket.write(`${SHIP}nonsense\n${SHIP}`);
  expect(await capture.closed, capture.log()).toBe(0);
  expect(readdirSync(folder)).toEqual(['rejects.parquet']);
});

test('a stream of F1 asks for its table', async () => {
  const { capture, socket } = await connected([], { output: '-' });
  socket.write(Buffer.concat(packets()));
  expect(await capture.closed).toBe(2);
  expect(capture.log()).toMatch(/error: .*--table/);
});

test('the library reports progress, and resolves when its signal aborts', async () => {
  const [peer, stop, chunks, events, statuses] = [await receiver(), new AbortController(), [], [], []];
  const output = new Writable({ write: (chunk, _encoding, done) => done(void chunks.push(chunk)) });
  const running = captureFeed({
    url: peer.url,
    output,
    threads: 1,
    signal: stop.signal,
    onEvent: ({ message }) => events.push(message),
    onProgress: (status) => statuses.push(status),
  });
  (await peer.connection()).write(SHIP);
  const status = await until(() => statuses.find(({ summary }) => summary.records === 1));
  stop.abort();
  expect(await running).toMatchObject({ records: 1, decoded: 1 });
  expect(events).toEqual([`${peer.url}: connected`, `${peer.url}: receiving ais`]);
  expect([tableFromIPC(chunks).numRows, output.writableEnded]).toEqual([1, false]);

  const at = (seconds, receivedBytes) => ({ ...status, receivedBytes, summary: { ...status.summary, seconds } });
  expect(statusLine({ ...at(12, 2_500_000), waitingSegments: 3 }, at(10, 2_400_000))).toBe(
    'connected, ais | 3 segments behind | 1 ship heard | 2.5 MB at 50.0 kB/s | 1 record converted',
  );
});

test.each([
  ['feed.nmea -o out', 'For a file, use convert'],
  ['tcp://127.0.0.1 -o out', 'Give a host and a port'],
  ['tcp://user:secret@127.0.0.1:1 -o out', 'Give a host and a port'],
  ['udp://127.0.0.1:0 -o out.parquet', 'Give a folder'],
  ['udp://127.0.0.1:0 -o out --roll 5', 'with its unit'],
  ['udp://127.0.0.1:0 -o out --roll 0s', 'above 0'],
  ['udp://127.0.0.1:0 -o out --metrics 9464', 'Give a host and a port'],
  ['udp://127.0.0.1:0 -o - --keep-journal', 'needs --journal'],
  ['udp://127.0.0.1:0 -o - --json', 'Leave out --json'],
])('capture %s is a wrong call, and creates nothing', async (args, words) => {
  const cwd = scratch();
  const { code, stderr } = await wakeline(['capture', ...args.split(' ')], { cwd });
  expect([code, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining(words), []]);
  expect(stderr).not.toContain('secret');
});
