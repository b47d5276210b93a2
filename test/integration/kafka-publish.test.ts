import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Code } from '../../src/feeds/kafka/confluent.ts';
import { run, wakeline } from '../support/command.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';
import { tool } from '../support/tools.ts';
import { clientEnv, closedDoor, consume, fresh, produce, settingsFile, useBroker } from './kafka-broker.ts';

const broker = useBroker();

const SBS = fixture('sbs/readsb.sbs');
const SBS_LINES = readFileSync(SBS, 'utf8').trim().split(/\r?\n/);

const attempt = (args, input) => wakeline(['publish', ...args], { env: clientEnv(), input });

async function publish(args, topic, input) {
  const { code, stdout, stderr } = await attempt(
    [...args, '--to', `kafka://${broker.address}/${topic}`, '--json'],
    input,
  );
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const icaoOf = (line) => line.split(',')[4];
const sorted = (messages) => messages.map(({ payload }) => payload).sort();

test("each aircraft's lines arrive in order, on the partition that Java clients choose for its address", async () => {
  const [topic, byKcat] = [fresh(), fresh()];
  // A queue this short is full nearly all the time.
  const settings = settingsFile('queue.buffering.max.messages=50');
  const summary = await publish([SBS, '--kafka-config', settings], topic);
  expect(summary).toMatchObject({ records: 800, messages: 800, topics: { [topic]: 800 } });

  const keyed = SBS_LINES.map((line) => `${icaoOf(line)}|${line}`);
  await produce(broker, byKcat, keyed, '-K', '|', '-X', 'partitioner=murmur2_random');
  const placed = async (name) =>
    (await consume(broker, name))
      .map(({ partition, offset, key, payload }) => ({ partition, offset, key, payload }))
      .sort((a, b) => a.partition - b.partition || a.offset - b.offset);
  expect(await placed(topic)).toEqual(await placed(byKcat));
});

test("an old archive's messages have today's timestamp, so that the broker keeps them", async () => {
  const [topic, started] = [fresh(), Date.now()];
  await publish(['-', '--source', 'roof'], topic, SBS_LINES[0]);
  const [{ ts, headers }] = await consume(broker, topic);
  expect(ts).toBeGreaterThanOrEqual(started);
  const [day, time] = SBS_LINES[0].split(',').slice(6);
  const heard = Date.parse(`${day.replaceAll('/', '-')}T${time}Z`);
  expect(headers).toEqual(['wakeline-received-at', `${heard}000`, 'wakeline-source', 'roof']);
});

test('{kind} splits the lines, and --topics renames a topic', async () => {
  const name = fresh();
  const others = ['AIR', 'ID', 'STA'].map(
    (kind) =>
      `${kind},,1,1,400F01,1,2024/05/17,09:30:01.000,2024/05/17,09:30:01.000${{ ID: ',SAS12', STA: ',RM' }[kind] ?? ''}`,
  );
  const lines = [...SBS_LINES, ...others];
  const renames = settingsFile(`${name}_msg_3 ${name}_positions`);
  const { topics } = await publish(['-', '--topics', renames], `${name}_{kind}`, lines.join('\n'));

  const starts = { air: 'AIR,', id: 'ID,', sta: 'STA,', positions: 'MSG,3,' };
  for (const type of [1, 2, 4, 5, 6, 7, 8]) starts[`msg_${type}`] = `MSG,${type},`;
  expect(Object.keys(topics)).toEqual(
    Object.keys(starts)
      .map((kind) => `${name}_${kind}`)
      .sort(),
  );
  for (const [kind, start] of Object.entries(starts)) {
    expect(sorted(await consume(broker, `${name}_${kind}`))).toEqual(lines.filter((l) => l.startsWith(start)).sort());
  }
});

test('--as json sends the positions that gpsdecode finds', async () => {
  const [topic, file] = [fresh(), fixture('ais/sample.nm4')];
  await publish([file, '--as', 'json', '--table', 'ais_positions', '--no-raw'], topic);
  const ours = (await consume(broker, topic))
    .map(({ key, payload }) => ({ key, ...JSON.parse(payload) }))
    .filter((row) => row.message_type <= 3 && row.latitude !== null)
    .map((row) => [row.key, row.mmsi, Math.round(row.latitude * 600_000)].join());

  const sentences = readFileSync(file, 'utf8').replace(/^\\.*\\/gm, '');
  const theirs = (await run('gpsdecode', ['-j', '-u'], { input: sentences })).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ type, lat }) => type <= 3 && lat !== 91 * 600_000)
    .map(({ mmsi, lat }) => [mmsi, mmsi, lat].join());
  expect(theirs.length).toBeGreaterThan(1000);
  expect(ours.sort()).toEqual(theirs.sort());
});

test('junk is sent as it is, and junk above the size limit is counted', async () => {
  const topic = fresh();
  const summary = await publish(['-'], topic, [SBS_LINES[0], 'junk', 'x'.repeat(2e6), SBS_LINES[1]].join('\n'));
  expect(summary).toMatchObject({ records: 4, rejected: 2, messages: 3, tooLarge: 1 });
  expect(sorted(await consume(broker, topic))).toEqual([SBS_LINES[0], SBS_LINES[1], 'junk'].sort());
});

test('inputs that cannot be read are named, and the rest is sent', async () => {
  const [topic, folder] = [fresh(), scratch()];
  writeFileSync(join(folder, 'a.txt'), 'Dear diary\n');
  writeFileSync(join(folder, 'b.gz'), gzipSync(readFileSync(SBS)));
  const { code, stderr } = await attempt([folder, '--to', `kafka://${broker.address}/${topic}`]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Nothing in .*a\.txt.*\n.*acknowledged 800 messages/)]);
  expect(await consume(broker, topic)).toHaveLength(800);
});

test('a broker that does not answer fails the run', async () => {
  const { address } = await closedDoor();
  const settings = settingsFile('socket.connection.setup.timeout.ms=1000');
  const { code, stderr } = await attempt([SBS, '--to', `kafka://${address}/t`, '--kafka-config', settings]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(`^error: No Kafka broker answers at ${address}: .+\n$`)]);
});

test.each([
  [['acks=hunter2', 'sasl.password=hunter2'], 2, /refuses its settings: Invalid value.*acks/],
  [['ssl.truststore.location=/x.jks', 'ssl.key.password=hunter2'], 2, /ssl\.ca\.location/],
  [
    ['security.protocol=sasl_plaintext', 'sasl.mechanism=PLAIN', 'sasl.username=me', 'sasl.password=hunter2'],
    1,
    /Cannot log in to Kafka/,
  ],
])('the settings %j fail with their cause, and without the password', async (lines, status, message) => {
  const settings = settingsFile('socket.connection.setup.timeout.ms=5000', 'debug=all', ...lines);
  const { code, stderr } = await attempt([SBS, '--to', `kafka://${broker.address}/t`, '--kafka-config', settings]);
  expect([code, stderr]).toEqual([status, expect.stringMatching(message)]);
  expect(stderr).not.toContain('hunter2');
});

test('the library reports progress, stops at its signal, and prints nothing', async () => {
  const program = `import { publish } from 'wakeline';
    const [input, to] = process.argv.slice(1);
    let last;
    const { messages } = await publish({ inputs: [input], to, onProgress: (progress) => (last = progress) });
    const stop = new AbortController();
    const onProgress = () => stop.abort('Enough');
    const reason = await publish({ inputs: [input], to, signal: stop.signal, onProgress }).catch((error) => error);
    console.log(JSON.stringify({ messages, last, reason }));`;
  const args = ['--input-type=module', '-e', program, SBS, `kafka://${broker.address}/${fresh()}`];
  const { code, stdout, stderr } = await run(process.execPath, args, { env: clientEnv(), cwd: ROOT });
  expect([code, stderr]).toEqual([0, '']);
  const [bytes, records] = [readFileSync(SBS).length, SBS_LINES.length];
  expect(JSON.parse(stdout)).toEqual({
    messages: records,
    last: { bytes, totalBytes: bytes, records },
    reason: 'Enough',
  });
});

test("the error numbers that we declare are the client's", async () => {
  const script = `console.log(JSON.stringify(require(process.argv[1]).CODES.ERRORS))`;
  const client = tool('kafka-client', 'node_modules/@confluentinc/kafka-javascript');
  const errors = JSON.parse((await run(process.execPath, ['-e', script, client])).stdout);
  expect(Code).toEqual({
    state: errors.ERR__STATE,
    fatal: errors.ERR__FATAL,
    assignPartitions: errors.ERR__ASSIGN_PARTITIONS,
    queueFull: errors.ERR__QUEUE_FULL,
    unknownTopic: errors.ERR_UNKNOWN_TOPIC_OR_PART,
    tooLarge: errors.ERR_MSG_SIZE_TOO_LARGE,
    batchTooLarge: errors.ERR_RECORD_LIST_TOO_LARGE,
    topicDenied: errors.ERR_TOPIC_AUTHORIZATION_FAILED,
    groupDenied: errors.ERR_GROUP_AUTHORIZATION_FAILED,
  });
});
