/** A broker for tests, and kcat as the other party: librdkafka's mock cluster, or `WAKELINE_KAFKA_BROKERS`. */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { run } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import { tool } from '../support/tools.ts';

/** Lets the command find Confluent's client. */
export const clientEnv = () => ({ NODE_PATH: tool('kafka-client', 'node_modules') });

/** A name that no earlier run has used, since a real broker keeps its topics and groups. */
export const fresh = () => `wakeline-test-${randomUUID().slice(0, 8)}`;

/** SBS lines that all differ, in sorted order, from fifty aircraft. */
export const sbsLines = (count) =>
  Array.from({ length: count }, (_, i) => {
    const [icao, time] = [400_000 + (i % 50), '2024/05/17,09:30:00.000'];
    return `MSG,3,1,1,${icao},1,${time},${time},,${10_000 + i},,,51.5,4.5,,,0,0,0,0`;
  }).sort();

export function settingsFile(...lines) {
  const path = join(scratch(), 'settings');
  writeFileSync(path, lines.join('\n'));
  return path;
}

/** A cluster that lives inside a kcat, which ignores its `-b`. */
export async function startMock() {
  const child = spawn('kcat', ['-b', 'mock', '-X', 'test.mock.num.brokers=1', '-C', '-t', 'keepalive']);
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stderr)) {
    const [, address] = /replaced with (\S+)/.exec(line) ?? [];
    if (!address) continue;
    child.stderr.resume();
    return { address, stop: () => child.kill('SIGKILL') && exited };
  }
  throw new Error('kcat did not start its mock cluster.');
}

/** The broker of one test file. */
export function useBroker() {
  let mock;
  const broker = { address: process.env.WAKELINE_KAFKA_BROKERS };
  beforeAll(async () => {
    mock = broker.address ? undefined : await startMock();
    broker.address ??= mock.address;
  });
  afterAll(() => mock?.stop());
  return broker;
}

export async function kcat({ address }, args, input) {
  const { code, stdout, stderr } = await run('kcat', ['-b', address, ...args], { input });
  expect(code, stderr).toBe(0);
  return stdout;
}

/** Sends a message for each line. */
export const produce = (broker, topic, lines, ...args) =>
  kcat(broker, ['-P', '-t', topic, ...args], `${lines.join('\n')}\n`);

/** All the messages of a topic, as `{ partition, offset, ts, key, payload, headers }`. */
export async function consume(broker, topic) {
  const text = await kcat(broker, ['-C', '-t', topic, '-e', '-J', '-X', 'allow.auto.create.topics=true']);
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** How many messages of a topic a group has committed. kcat cannot tell without committing itself. */
export async function committed({ address }, group, topic) {
  const { KafkaConsumer } = createRequire(tool('kafka-client', 'node_modules'))('@confluentinc/kafka-javascript');
  const client = new KafkaConsumer({ 'bootstrap.servers': address, 'group.id': group, 'enable.auto.commit': false });
  const call = (method, ...args) => promisify(client[method]).apply(client, args);
  const { topics } = await call('connect', { topic });
  const partitions = topics.find(({ name }) => name === topic).partitions.map(({ id }) => ({ topic, partition: id }));
  const offsets = await call('committed', partitions, 10_000).finally(() => call('disconnect'));
  return offsets.reduce((sum, { offset = 0 }) => sum + offset, 0);
}

/** An address of our own that drops every connection, until `openTo` makes it lead to a broker. */
export async function closedDoor() {
  let target;
  const server = createServer((socket) => {
    if (!target) return socket.destroy();
    const onward = connect(target.port, target.hostname);
    for (const end of [socket, onward]) end.on('error', () => [socket, onward].map((one) => one.destroy()));
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return {
    address: `127.0.0.1:${server.address().port}`,
    openTo({ address }) {
      target = new URL(`kafka://${address.split(',')[0]}`);
    },
  };
}
