import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { trafficBytes } from '../../scripts/adsb/files.ts';
import { traffic } from '../../scripts/adsb/traffic.ts';
import { capture } from '../../src/capture/capture.ts';
import { statusLine } from '../../src/cli/capture-display.ts';
import { freePort, until } from '../support/capture.ts';
import { scratch } from '../support/files.ts';
import { EVER_DIADEM, inProcess, packets, SHIP } from './support.ts';

async function listener() {
  const [socket, datagrams] = [createSocket({ type: 'udp4', recvBufferSize: 2 ** 20 }), []];
  socket.on('message', (bytes) => datagrams.push(bytes));
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  return { socket, datagrams, url: `udp://127.0.0.1:${socket.address().port}` };
}

const beastFrames = () => {
  const upTo = Array.from({ length: 41 }, (_, count) => trafficBytes('beast', count, { aircraft: 5 }));
  return upTo.slice(1).map((bytes, i) => bytes.subarray(upTo[i].length));
};

test.each([
  ['lines', () => [SHIP, `${EVER_DIADEM[0]}\n`, `${EVER_DIADEM[1]}\n`]],
  ['Beast frames', beastFrames],
  ['F1 packets', () => packets().slice(0, 40)],
])('a stream of %s goes on as one datagram each, to every target that listens', async (_, make) => {
  const records = make().map((record) => Buffer.from(record));
  const [first, second] = [await listener(), await listener()];
  const running = await inProcess(scratch(), {
    forward: [first.url, `udp://127.0.0.1:${await freePort()}`, second.url],
  });
  running.socket.end(Buffer.concat(records));
  await until(() => second.datagrams.length >= records.length);
  expect((await running.stop()).records).toBe(records.length);
  expect([first.datagrams, second.datagrams]).toEqual([records, records]);
});

test('a datagram goes on as it came', async () => {
  const [target, port, stopper, log] = [await listener(), await freePort(), new AbortController(), []];
  const ended = capture({
    url: `udp://127.0.0.1:${port}`,
    output: scratch(),
    threads: 1,
    forward: [target.url],
    signal: stopper.signal,
    onEvent: ({ message }) => log.push(message),
  });
  await until(() => /listening/.test(log.join()));
  target.socket.send(EVER_DIADEM.join('\r\n'), port, '127.0.0.1');
  await until(() => target.datagrams.length > 0);
  stopper.abort();
  expect((await ended).decoded).toBe(2);
  expect(target.datagrams.map(String)).toEqual([EVER_DIADEM.join('\r\n')]);
});

test.each([
  ['tcp://127.0.0.1:20778', /takes a UDP host/],
  ['udp://127.0.0.1:0', /takes a UDP host/],
  ['udp://127.0.0.1:20777', /where this capture listens/],
  ['udp://localhost:20777', /where this capture listens/],
])('--forward %s is refused', (target, words) =>
  expect(capture({ url: 'udp://127.0.0.1:20777', output: scratch(), forward: [target] })).rejects.toThrow(words),
);

const addresses = new Set([...traffic(300, { aircraft: 7 })].map(({ flight }) => flight.address));

test.each([
  ['2 ships', () => [SHIP, ...EVER_DIADEM, SHIP].join('\n')],
  [`${addresses.size} aircraft`, () => trafficBytes('sbs', 300, { aircraft: 7 })],
  ['3 cars', () => Buffer.concat(packets().slice(0, 30))],
])('the status line has "%s heard" and the next roll, before any row is written', async (vehicles, make) => {
  const running = await inProcess(scratch(), { roll: { bytes: 5e7 } });
  running.socket.write(make());
  await until(() => running.status?.heard);
  expect(statusLine(running.status)).toMatch(
    new RegExp(`\\| ${vehicles} heard \\| next rows in (50|49\\.9).* 0 records`),
  );
});

test('the time to the next rows is that to the next multiple of --roll on the clock', async () => {
  const running = await inProcess(scratch(), { roll: { seconds: 86_400 } });
  running.socket.write(SHIP);
  const { seconds } = await until(() => running.status?.nextRoll);
  expect(new Date(Date.now() + (seconds + 30) * 1000).toISOString()).toMatch(/T00:0[0-2]:/);
});
