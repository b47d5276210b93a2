import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { rowCount, startCapture, tablesIn, until } from '../support/capture.ts';
import { convert, wakeline } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import {
  clientEnv,
  closedDoor,
  committed,
  fresh,
  kcat,
  produce,
  sbsLines,
  settingsFile,
  startMock,
  useBroker,
} from './kafka-broker.ts';

const broker = useBroker();

/** How long a group waits for a member that was killed. It is the least that a real broker allows. */
const SESSION = ['session.timeout.ms=6000', 'heartbeat.interval.ms=500'];

function start({ address }, topic, out, { args = [], settings = [], prefix } = {}) {
  const flags = ['--roll', '1s', '--kafka-config', settingsFile(...SESSION, ...settings), ...args];
  return startCapture(`kafka://${address}/${topic}`, out, flags, { env: clientEnv(), prefix });
}

const hasRows = (out, count) => until(async () => (await rowCount(out, 'adsb_messages')) >= count);
const linesIn = async (out) =>
  (await sql(`select raw from ${from(out, 'adsb_messages')}`)).map(({ raw }) => raw).sort();

/** What another member of the group would be given next. */
async function leftFor(group, topic) {
  const flags = ['-e', '-X', 'auto.offset.reset=earliest', ...SESSION.flatMap((line) => ['-X', line])];
  return (await kcat(broker, ['-G', group, ...flags, topic])).split('\n').filter(Boolean).sort();
}

test('rows appear while it runs, whatever the codec, and the group goes on where it stopped', async () => {
  const [topic, group, out] = [fresh(), fresh(), scratch()];
  const lines = sbsLines(600);
  await produce(broker, topic, lines.slice(0, 100));
  const capture = await start(broker, topic, out, { args: ['--group', group], settings: ['sasl.password=hunter2'] });
  await hasRows(out, 100);
  for (const [index, codec] of ['gzip', 'snappy', 'lz4', 'zstd'].entries()) {
    await produce(broker, topic, lines.slice(100 * index + 100, 100 * index + 200), '-z', codec);
  }
  await hasRows(out, 500);
  expect(await capture.stop()).toMatchObject({ records: 500, decoded: 500 });
  expect(await linesIn(out)).toEqual(lines.slice(0, 500));
  expect(await sql(`select distinct input from ${from(out, 'adsb_messages')}`)).toEqual([
    { input: `kafka://${broker.address}/${topic}` },
  ]);
  const written = filesBelow(out).map((file) => readFileSync(join(out, file), 'latin1'));
  expect([capture.log(), ...written].filter((text) => text.includes('hunter2'))).toEqual([]);

  await produce(broker, topic, lines.slice(500));
  expect(await leftFor(group, topic)).toEqual(lines.slice(500));
});

test('after a SIGKILL between the disk and the commit, no row is there twice', async () => {
  const [topic, out] = [fresh(), scratch()];
  const lines = sbsLines(3000);
  const options = { settings: ['auto.commit.interval.ms=3600000'] };
  await produce(broker, topic, lines.slice(0, 1000));
  const first = await start(broker, topic, out, options);
  await hasRows(out, 1000);
  await produce(broker, topic, lines.slice(1000, 2000));
  await first.received(lines.slice(0, 1500).join('').length);
  await first.kill();

  await produce(broker, topic, lines.slice(2000));
  const second = await start(broker, topic, out, options);
  await until(async () => new Set(await linesIn(out)).size === lines.length);
  await second.stop();
  expect(await linesIn(out)).toEqual(lines);
});

test('what a full disk did not take is not committed', async () => {
  const [topic, out] = [fresh(), scratch()];
  const lines = sbsLines(5000);
  await produce(broker, topic, lines);
  const options = { args: ['--roll', '1h'], settings: ['auto.commit.interval.ms=10'] };
  const cramped = await start(broker, topic, out, { ...options, prefix: ['prlimit', '--fsize=200000'] });
  expect([await cramped.closed, cramped.log()]).toEqual([1, expect.stringContaining('Cannot write the journal')]);

  const second = await start(broker, topic, out);
  await hasRows(out, lines.length);
  await second.stop();
  expect(await linesIn(out)).toEqual(lines);
});

test.each(['range', 'cooperative-sticky'])('two members share a topic by %s, and store each line once', async (way) => {
  const [topic, group, outs] = [fresh(), fresh(), [scratch(), scratch()]];
  const options = { args: ['--group', group], settings: [`partition.assignment.strategy=${way}`] };
  const lines = sbsLines(1200);
  const send = (begin) =>
    produce(
      broker,
      topic,
      lines.slice(begin, begin + 400).map((l, i) => `${i}|${l}`),
      '-K',
      '|',
    );
  const counts = () => Promise.all(outs.map((out) => rowCount(out, 'adsb_messages')));
  const haveInAll = (count) => until(async () => (await counts()).reduce((a, b) => a + b) >= count);

  await send(0);
  expect(await committed(broker, group, topic)).toBe(0);
  const first = await start(broker, topic, outs[0], options);
  await haveInAll(400);
  // Unlike Kafka, the mock refuses a commit once another member has asked to join.
  await until(async () => (await committed(broker, group, topic)) === 400);
  const second = await start(broker, topic, outs[1], options);
  await second.logged(/reading \d+ partition/);
  await send(400);
  await haveInAll(800);
  await second.stop();
  await send(800);
  await haveInAll(1200);
  await first.stop();
  expect([...(await linesIn(outs[0])), ...(await linesIn(outs[1]))].sort()).toEqual(lines);
});

test.each([
  ['ais/sample.nm4', ''],
  ['modes/traffic.beast', ''],
  ['f1/race-2025.pcap', '.{table}'],
])('%s, published and captured, gives the rows that convert gives', async (name, split) => {
  const [topic, out, expected] = [fresh(), scratch(), scratch()];
  const { decoded } = await convert([fixture(name), '-o', expected]);
  const to = `kafka://${broker.address}/${topic}${split}`;
  const { code, stderr } = await wakeline(['publish', fixture(name), '--to', to], { env: clientEnv() });
  expect(code, stderr).toBe(0);
  const capture = await start(broker, split ? `${topic}.*` : topic, out);
  await until(async () => (await capture.metric('records_total{fate="decoded"}')) >= decoded);
  await capture.stop();

  expect(tablesIn(out)).toEqual(tablesIn(expected));
  for (const table of tablesIn(expected)) {
    const rows = (dataset) => `select * exclude (input, input_offset) from ${from(dataset, table)}`;
    expect(await rowCount(out, table), table).toBe(await rowCount(expected, table));
    expect(await sql(`${rows(expected)} except all ${rows(out)} limit 2`), table).toEqual([]);
  }
});

test('it waits for a broker that is not there yet, and ends in good order after one has died', async () => {
  const [door, mock, out] = [await closedDoor(), await startMock(), scratch()];
  onTestFinished(mock.stop);
  const lines = sbsLines(100);
  await produce(mock, 'lines', lines);
  // This protocol refuses a partition that is assigned twice, as it would be if a failed attempt left its callbacks.
  const settings = ['socket.connection.setup.timeout.ms=2000', 'partition.assignment.strategy=cooperative-sticky'];
  const capture = await start(door, 'lines', out, { settings });
  await capture.logged(/warning: .*trying again/);
  door.openTo(mock);
  await hasRows(out, 100);
  mock.stop();
  await capture.logged(/warning: .*Connection refused/);
  await capture.stop();
  expect(await linesIn(out)).toEqual(lines);
});
