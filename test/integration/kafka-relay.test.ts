/** Live feeds on their way to Kafka. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { receiver, rowCount, startCapture, until } from '../support/capture.ts';
import { MAIN } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import {
  clientEnv,
  closedDoor,
  consume,
  fresh,
  produce,
  sbsLines,
  settingsFile,
  startMock,
  useBroker,
} from './kafka-broker.ts';

const broker = useBroker();

const LINES = sbsLines(2000);
const asText = (lines) => `${lines.join('\r\n')}\r\n`;

/** The payloads of a topic, once it has `count`. */
const arrived = (at, topic, count) =>
  until(async () => {
    const payloads = (await consume(at, topic)).map(({ payload }) => payload);
    return payloads.length >= count && payloads.sort();
  });

function startPublish(input, to, ...args) {
  const child = spawn(process.execPath, [MAIN, 'publish', input, '--to', to, '--json', ...args], {
    env: { ...process.env, ...clientEnv() },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const ended = Promise.all([once(child, 'close'), text(child.stdout)]).then(([[code], stdout]) => ({
    code,
    stderr,
    summary: stdout && JSON.parse(stdout),
  }));
  return {
    child,
    ended,
    said: (pattern) => until(() => pattern.test(stderr)),
    stop: () => child.kill('SIGTERM') && ended,
  };
}

test('publish sends a TCP feed as it comes, across a dropped connection', async () => {
  const [peer, topic] = [await receiver(), fresh()];
  const publishing = startPublish(peer.url, `kafka://${broker.address}/${topic}`, '--as', 'json', '--source', 'roof');
  (await peer.connection(1)).end(asText(LINES.slice(0, 1000)));
  (await peer.connection(2)).write(asText(LINES.slice(1000)));
  const rows = (await arrived(broker, topic, 2000)).map((payload) => JSON.parse(payload));
  expect(rows.map(({ raw }) => raw).sort()).toEqual(LINES);
  expect(rows[0]).toMatchObject({ table: 'adsb_messages', source: 'roof', input: peer.url });
  expect(await publishing.stop()).toMatchObject({ code: 0, summary: { records: 2000, messages: 2000 } });
});

test('each message is acknowledged once, also if the first connection failed', async () => {
  const [peer, door, topic] = [await receiver(), await closedDoor(), fresh()];
  const settings = settingsFile('socket.connection.setup.timeout.ms=2000');
  const publishing = startPublish(peer.url, `kafka://${door.address}/${topic}`, '--kafka-config', settings);
  (await peer.connection()).write(asText(LINES));
  await publishing.said(/No Kafka broker answers/);
  door.openTo(broker);
  expect(await arrived(broker, topic, 2000)).toEqual(LINES);
  expect(await publishing.stop()).toMatchObject({ code: 0, summary: { messages: 2000 } });
});

test('publish from a topic commits only what the other side has acknowledged', async () => {
  const [door, source, target] = [await closedDoor(), fresh(), fresh()];
  const settings = ['session.timeout.ms=6000', 'auto.commit.interval.ms=10', 'socket.connection.setup.timeout.ms=3000'];
  const flags = ['--kafka-config', settingsFile(...settings)];
  const begin = () =>
    startPublish(`kafka://${broker.address}/${source}`, `kafka://${door.address}/${target}`, ...flags);
  await produce(broker, source, LINES.slice(0, 1000));

  const cutOff = begin();
  await cutOff.said(/receiving sbs/);
  expect(await cutOff.stop()).toMatchObject({ code: 1, stderr: expect.stringContaining('was not sent') });

  door.openTo(broker);
  const second = begin();
  await arrived(broker, target, 1000);
  expect(await second.stop()).toMatchObject({ code: 0 });
  await produce(broker, source, LINES.slice(1000));
  const third = begin();
  await arrived(broker, target, 2000);
  expect(await third.stop()).toMatchObject({ code: 0, summary: { messages: 1000 } });
  expect(await arrived(broker, target, 2000)).toEqual(LINES);
});

test('a file whose broker dies on the way fails, and says how far it came', async () => {
  const mock = await startMock();
  onTestFinished(mock.stop);
  const publishing = startPublish(
    '-',
    `kafka://${mock.address}/t`,
    '--kafka-config',
    settingsFile('message.timeout.ms=5000'),
  );
  publishing.child.stdin.write(asText(LINES));
  await arrived(mock, 't', 2000);
  await mock.stop();
  // The pipe stays open.
  publishing.child.stdin.write(asText(LINES.slice(0, 10)));
  expect(await publishing.ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/did not take a message for t: .*timed out.*\n.*acknowledged \d+ messages/i),
  });
});

test('a capture records while its broker is away, sends the backlog when it comes, and outlives its death', async () => {
  const [peer, door, mock, out] = [await receiver(), await closedDoor(), await startMock(), scratch()];
  onTestFinished(mock.stop);
  const settings = settingsFile('socket.connection.setup.timeout.ms=2000');
  const flags = ['--roll', '1s', '--publish', `kafka://${door.address}/dump1090_{kind}`, '--kafka-config', settings];
  const capture = await startCapture(peer.url, out, flags, { env: clientEnv() });
  const socket = await peer.connection();
  const record = async (start, end) => {
    socket.write(asText(LINES.slice(start, end)));
    await until(async () => (await rowCount(out, 'adsb_messages')) === end);
  };

  await record(0, 1000);
  await capture.logged(/Publishing: No Kafka broker answers/);
  door.openTo(mock);
  await record(1000, 1500);
  expect(await arrived(mock, 'dump1090_msg_3', 1500)).toEqual(LINES.slice(0, 1500));

  await mock.stop();
  await record(1500, 2000);
  expect(await capture.stop()).toMatchObject({ records: 2000, decoded: 2000 });
  expect(capture.log()).toMatch(/bytes of the feed did not reach Kafka/);
});

test('a capture that is stopped sends what it has first', async () => {
  const [peer, topic] = [await receiver(), fresh()];
  const flags = ['--publish', `kafka://${broker.address}/${topic}`];
  const capture = await startCapture(peer.url, scratch(), flags, { env: clientEnv() });
  (await peer.connection()).write(asText(LINES));
  await capture.received(asText(LINES).length);
  await capture.stop();
  expect(await arrived(broker, topic, 0)).toEqual(LINES);
});
