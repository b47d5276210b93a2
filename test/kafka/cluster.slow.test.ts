import { execFileSync } from 'node:child_process';
import { createWriteStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { capture, publish, readRows } from '../../src/index.ts';
import { scratch } from '../support/files.ts';
import { cluster } from './mock-client.ts';

vi.mock('../../src/feeds/kafka/confluent.ts', async (original) => {
  const client = await import('./mock-client.ts');
  return { ...(await original()), loadConfluent: () => client };
});

beforeEach(() => cluster.reset());

const TIME = '2024/05/17,09:30:00.000';
const line = (n) => `MSG,3,1,1,${400_000 + (n % 5)},1,${TIME},${TIME},,${10_000 + n},,,51.5,4.5,,,0,0,0,0`;
const lines = (from, until) => Array.from({ length: until - from }, (_, i) => line(from + i));
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
const sentValues = () => cluster.sent.map(({ value }) => value);

function file(name, contents) {
  const path = join(scratch(), name);
  writeFileSync(path, contents);
  return path;
}

describe('capture', () => {
  /** Captures until `meanwhile` is done and the group has committed the whole partition. Gives what was logged. */
  async function captured(output, meanwhile = async () => {}) {
    const [stop, log] = [new AbortController(), []];
    const onEvent = ({ level, message }) => log.push(`${level}: ${message}`);
    const running = capture({ url: 'kafka://mock/t', output, metrics: '127.0.0.1:0', signal: stop.signal, onEvent });
    const get = (path) => fetch(new URL(path, /http:\S+/.exec(log.join('\n'))[0]));
    try {
      await until(() => expect(log.join()).toContain('reading 1 partition'));
      await meanwhile(get);
      await until(() => expect(cluster.committed).toBe(cluster.log.length));
    } finally {
      stop.abort();
      await running;
    }
    return log.join('\n');
  }

  async function stored(output) {
    const found = [];
    for await (const { raw } of readRows(output, { table: 'adsb_messages' })) found.push(raw);
    return found.sort();
  }

  test.each([4, undefined])('repeats nothing when the group is at %s and the journal further', async (offset) => {
    const output = scratch();
    cluster.append(lines(0, 10));
    await captured(output);
    cluster.committed = offset;
    cluster.append(lines(10, 15));
    expect(await captured(output)).not.toContain('warning');
    expect(await stored(output)).toEqual(lines(0, 15).sort());
  });

  test.each([3, 10, 25])('reads all %i messages of a topic that was made anew after 10', async (count) => {
    const output = scratch();
    cluster.append(lines(0, 10));
    await captured(output);
    cluster.makeTopicAnew(lines(10, 10 + count));
    expect(await captured(output)).toMatch(/warning: .*made anew.*from its start/);
    expect(await stored(output)).toEqual(lines(0, 10 + count).sort());
  });

  test('commits the lower offsets of a topic that is made anew while it runs', async () => {
    const output = scratch();
    cluster.append(lines(0, 10));
    await captured(output, async () => {
      await until(() => expect(cluster.committed).toBe(10));
      cluster.makeTopicAnew(lines(10, 13));
    });
    expect(await stored(output)).toEqual(lines(0, 13).sort());
  });

  test('warns of the messages that retention deleted and counts them, but not those that were compacted', async () => {
    cluster.append(lines(0, 20));
    Object.assign(cluster, { committed: 3, oldest: 10 });
    cluster.log[15] = undefined;
    const log = await captured(scratch(), async (get) => {
      await until(() => expect(cluster.committed).toBe(20));
      expect(await (await get('/metrics')).text()).toContain('\nwakeline_missed_messages_total 7\n');
    });
    expect(log).toMatch(/warning: .*deleted offsets 3 to 9 of partition 0 of t before they were read/);
    expect(log).not.toMatch(/connected.*offset reset/);
  });

  test('is healthy while any broker answers, though no message comes', async () => {
    cluster.append(lines(0, 1));
    await captured(scratch(), async (get) => {
      const health = async () => (await get('/health')).status;
      const fail = () => cluster.consumer.log(3, 'FAIL', 'b2:9092/2: Connection refused');
      await until(() => expect(cluster.committed).toBe(1));
      fail();
      expect([await health(), await health()]).toEqual([200, 200]);
      cluster.isUp = false;
      fail();
      await until(async () => expect(await health()).toBe(503));
      cluster.isUp = true;
      await until(async () => expect(await health()).toBe(200));
    });
  });
});

describe('a batch that the broker finds too large', () => {
  const to = 'kafka://mock/out';

  test('fails the run, and the setting that the error names mends it', async () => {
    cluster.batchLimit = 2000;
    const inputs = [file('a.sbs', [...lines(0, 100), 'x'.repeat(3000)].join('\n'))];
    await expect(publish({ inputs, to })).rejects.toThrow(/too large.*set message\.max\.bytes/);
    const kafkaConfig = file('settings', 'message.max.bytes=1900');
    expect(await publish({ inputs, to, kafkaConfig })).toMatchObject({ messages: 100, tooLarge: 1 });
    expect(sentValues()).toEqual(lines(0, 100));
  });

  test("stops a relay before it commits the source's offsets", async () => {
    cluster.batchLimit = 2000;
    cluster.append(lines(0, 100));
    await expect(publish({ inputs: ['kafka://mock/t'], to })).rejects.toThrow(/too large/);
    expect(cluster.committed).toBeUndefined();
  });
});

describe('publish of files', () => {
  const to = 'kafka://mock/{table}';

  test('keeps the order of the inputs, and of the rows and rejects in each', async () => {
    const [first, second] = [[line(0), 'junk', line(1)], lines(2, 6)];
    const inputs = [file('a.sbs', first.join('\n')), file('b.gz', gzipSync(second.join('\n')))];
    const summary = await publish({ inputs, to, threads: 2 });
    expect(summary).toMatchObject({ records: 7, rejected: 1, topics: { adsb_messages: 6, rejects: 1 } });
    expect(sentValues()).toEqual([...first, ...second]);
  });

  test.each([
    [{ ids: ['400001'] }, [1, 1, 6], { filtered: 6 }],
    [{ dedupe: 10 }, [0, 1, 2, 3, 4, 5, 6, 7], { duplicates: 1 }],
    [{ from: '2024-05-18' }, [], { filtered: 9 }],
    [{ until: '2024-05-17' }, [], { filtered: 9 }],
    [{ bbox: [0, 0, 1, 1] }, [], { filtered: 9 }],
    [{ types: ['msg_4'] }, [], { filtered: 9 }],
  ])('takes the filter %j', async (filter, kept, counts) => {
    const inputs = [file('a.sbs', [0, 1, 1, 2, 3, 4, 5, 6, 7].map(line).join('\n'))];
    expect(await publish({ inputs, to, ...filter })).toMatchObject({ records: 9, ...counts });
    expect(sentValues()).toEqual(kept.map(line));
  });

  test('refuses a filter for a live feed', async () => {
    await expect(publish({ inputs: ['kafka://mock/t'], to, dedupe: 1 })).rejects.toThrow('--dedupe goes with files');
  });

  test.skipIf(process.platform === 'win32')('sends what a pipe gives while it stays open', async () => {
    const path = join(scratch(), 'pipe');
    execFileSync('mkfifo', [path]);
    const running = publish({ inputs: [path], to });
    const pipe = createWriteStream(path);
    onTestFinished(() => void pipe.destroy());
    // The example of a message in two sentences from gpsd's AIVDM guide.
    const parts = [
      '!AIVDM,2,1,3,B,55P5TL01VIaAL@7WKO@mBplU@<PDhh000000001S;AJ::4A80?4i@E53,0*3E',
      '!AIVDM,2,2,3,B,1@0000000000000,2*55',
    ];
    // Enough for the first 512 bytes, which show whether an input is compressed.
    const singles = Array(12).fill('!AIVDM,1,1,,B,177KQJ5000G?tO`K>RA1wUbN0TKH,0*5C');
    pipe.write(`${singles.join('\n')}\n${parts[0]}\n${parts[1].slice(0, 9)}`);
    await until(() => expect(sentValues()).toEqual(singles));
    pipe.write(`${parts[1].slice(9)}\n`);
    await until(() => expect(sentValues()).toEqual([...singles, parts.join('\n')]));
    pipe.end();
    expect(await running).toMatchObject({ records: 14, rejected: 0, messages: 13 });
  });
});
