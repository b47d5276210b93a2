/** The built command on stdin, WebSocket and HTTP feeds: through SIGKILL, over TLS, and into Kafka. */
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { journalOf, startCapture, until } from '../support/capture.ts';
import { MAIN, succeed } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import {
  aircraftIn,
  everythingIn,
  httpServer,
  range,
  shipLines,
  shipMessage,
  shipsIn,
  snapshot,
  webSocketServer,
} from '../support/web.ts';
import { clientEnv, consume, fresh, useBroker } from './kafka-broker.ts';

/** Each gives a URL, and a way to wait for a capture's next connection, which then sends ships. */
const FEEDS = {
  stdin: async () => ({
    url: '-',
    connect: async ({ child }) => ({ send: (start, end) => child.stdin.write(shipLines(start, end)) }),
  }),
  async WebSocket(tls) {
    const { url, next } = await webSocketServer({ tls });
    const connect = async () => {
      const { socket } = await next();
      const send = (start, end) => range(start, end).map((number) => socket.send(shipMessage(number)));
      return { send, drop: () => socket.terminate() };
    };
    return { url, connect };
  },
  async HTTP(tls) {
    const { url, next } = await httpServer(undefined, tls);
    const connect = async () => {
      const { response } = await next();
      return { send: (start, end) => response.write(shipLines(start, end)), drop: () => response.destroy() };
    };
    return { url, connect };
  },
};

test.each(Object.keys(FEEDS))('%s loses and doubles nothing through dropped connections and SIGKILL', async (kind) => {
  const [{ url, connect }, dataset] = [await FEEDS[kind](), scratch()];
  let sent = 0;
  for (const life of range(0, 4)) {
    // Small rolls make the kill fall among conversions.
    const capture = await startCapture(url, dataset, ['--roll', life % 2 ? '1h' : '20kB', '--keep-journal']);
    let peer = await connect(capture);
    for (const burst of range(0, 2)) {
      if (burst > 0 && peer.drop) {
        peer.drop();
        peer = await connect(capture);
      }
      peer.send(sent, sent + 500);
      sent += 500;
      await until(() => holds(dataset, shipMessage(sent - 1)));
    }
    await (life < 3 ? capture.kill() : capture.stop());
  }
  expect(await shipsIn(dataset)).toEqual(range(0, sent));
});

/** Whether the journal has this text, in a segment that is open, closed or kept. */
function holds(dataset, text) {
  try {
    return everythingIn(journalOf(dataset)).includes(text);
  } catch {
    // A segment was renamed between the listing and the reading.
    return false;
  }
}

test.each(['1h', '1B'])(
  'a poll after SIGKILL gives rows only for aircraft heard since, with --roll %s',
  async (roll) => {
    let document;
    const [server, dataset] = [await httpServer((response) => response.end(document)), scratch()];
    const lives = [
      [snapshot(10, ['aaaaaa', 0, 5], ['bbbbbb', 3, 9]), 'bbbbbb'],
      [snapshot(10, ['aaaaaa', 0, 5], ['bbbbbb', 3, 9]), 'bbbbbb'],
      [snapshot(20.04, ['aaaaaa', 10, 5], ['bbbbbb', 5.04, 12], ['cccccc', 0.04, 1]), 'cccccc'],
      [snapshot(30, ['aaaaaa', 1, 6], ['bbbbbb', 15, 12], ['cccccc', 10, 1], ['dddddd', 0, 1]), 'dddddd'],
    ];
    for (const [life, [text, last]] of lives.entries()) {
      document = text;
      const before = server.requests.length;
      const capture = await startCapture(server.url, dataset, ['--poll', '50ms', '--roll', roll, '--keep-journal']);
      await until(() => server.requests.length > before + 3 && holds(dataset, last));
      await (life < 3 ? capture.kill() : capture.stop());
    }
    expect(await aircraftIn(dataset)).toEqual([
      'aaaaaa 10',
      'bbbbbb 7',
      'bbbbbb 15',
      'cccccc 20',
      'aaaaaa 29',
      'dddddd 30',
    ]);
  },
);

test.each(['WebSocket', 'HTTP'])('%s works over TLS, and only with a certificate that is trusted', async (kind) => {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratch(), name));
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  await succeed('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject]);
  const [{ url, connect }, dataset] = [
    await FEEDS[kind]({ key: readFileSync(key), cert: readFileSync(cert) }),
    scratch(),
  ];

  const wary = await startCapture(url, dataset);
  await wary.logged(/self.signed certificate/);
  await wary.stop();

  const capture = await startCapture(url, dataset, [], { env: { NODE_EXTRA_CA_CERTS: cert } });
  (await connect()).send(0, 10);
  await until(() => holds(dataset, shipMessage(9)));
  expect(await capture.metric('feed_up')).toBe(1);
  await capture.stop();
  expect(await shipsIn(dataset)).toEqual(range(0, 10));
});

const broker = useBroker();

test.each(Object.keys(FEEDS))('publish sends what %s delivers while the feed is still open', async (kind) => {
  const [{ url, connect }, topic] = [await FEEDS[kind](), fresh()];
  const args = [MAIN, 'publish', url, '--to', `kafka://${broker.address}/${topic}`];
  const child = spawn(process.execPath, args, { env: { ...process.env, ...clientEnv() } });
  onTestFinished(() => child.kill('SIGKILL'));
  (await connect({ child })).send(0, 30);
  const payloads = async () => (await consume(broker, topic).catch(() => [])).map(({ payload }) => payload).sort();
  await expect.poll(payloads, { timeout: 30_000, interval: 500 }).toEqual(range(0, 30).map(shipMessage));
});
