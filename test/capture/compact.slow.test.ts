/** `--compact` merges the files of each day that has ended, and of no other. */
import { statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { info } from '../../src/dataset/info.ts';
import { expectSameRows, rowCount, until } from '../support/capture.ts';
import { wakeline } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import { connected, converted, inProcess } from './support.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) };
});

afterEach(() => vi.useRealTimers());

const HOUR = 3_600_000;
const noon = (day) => Date.UTC(2024, 4, day, 12);
const lines = (day, seed) => aisTrafficBytes(5, { positionsOnly: true, vessels: 5, seed, start: noon(day) });

/** The day in May of each live file of a table. */
const daysOf = async (dataset, name = 'ais_positions') =>
  (await info(dataset, { files: true })).files
    .filter(({ table }) => table === name)
    .map(({ until }) => new Date(until).getUTCDate());

/** A capture whose clock stands at noon on the 20th. `send` gives each day's lines a roll of their own. */
async function onTheTwentieth(dataset, options = { compact: true }) {
  vi.useFakeTimers({ now: noon(20), toFake: ['Date', 'performance', 'setInterval', 'clearInterval'] });
  const capture = await inProcess(dataset, options);
  const logged = (pattern) => capture.log.filter((line) => pattern.test(line)).length;
  let seed = 0;
  const send = async (...days) => {
    for (const day of days) {
      const rolls = logged(/^Converted/);
      capture.socket.write(`${lines(day, ++seed)}junk\n`);
      await until(() => logged(/^Converted/) > rolls);
    }
  };
  return { ...capture, send, merges: () => logged(/^Merged/) };
}

test.each([[[]], [['--partition', 'day']], [['--partition', 'hour,kind']]])(
  'with %j, past days end as one file a folder, and keep their rows in order',
  async (args) => {
    const { capture, dataset, socket } = await connected(['--roll', '1B', '--compact', ...args]);
    // The second line has a wrong checksum, so it is a reject of that day.
    const rolls = [17, 17, 17, 18, 18, 18].map((day, seed) =>
      lines(day, seed + 1)
        .toString()
        .replace(/(\n.*VDM,1,1,,)[AB]/, '$1C'),
    );
    for (const [index, roll] of rolls.entries()) {
      socket.write(roll);
      await until(() => capture.log().match(/Converted/g)?.length > index);
    }
    await capture.logged(/Merged \d+ files of the days before \d{4}-\d\d-\d\d/);
    expect(await capture.stop()).toMatchObject({ records: 30, rejected: 6 });
    expect(await daysOf(dataset, 'rejects')).toEqual([17, 18]);
    const { files } = await info(dataset, { files: true });
    const places = files.map(({ path, until }) => `${path.replace(/[^/]*$/, '')} ${until.slice(0, 10)}`);
    expect(places).toEqual([...new Set(places)]);
    await expectSameRows(dataset, (await converted(rolls.join(''), args)).dataset, ['input']);
    expect((await wakeline(['verify', dataset])).code).toBe(0);
  },
);

test("it merges at its start, and today's files when the clock passes midnight over an idle feed", async () => {
  const dataset = scratch();
  const earlier = await onTheTwentieth(dataset, {});
  await earlier.send(19, 19, 20, 20);
  await earlier.stop();
  expect(await daysOf(dataset)).toEqual([19, 19, 20, 20]);

  const capture = await onTheTwentieth(dataset);
  await until(() => capture.merges() === 1);
  expect(await daysOf(dataset)).toEqual([19, 20, 20]);
  expect(await daysOf(dataset, 'rejects')).toEqual([20, 20, 20, 20]);
  vi.advanceTimersByTime(12 * HOUR + 60_000);
  await until(() => capture.merges() === 2);
  expect(await daysOf(dataset)).toEqual([19, 20]);
  expect(await daysOf(dataset, 'rejects')).toEqual([20]);
  await capture.stop();
});

test('late rows are merged once an hour, and at a clean end', async () => {
  const dataset = scratch();
  const capture = await onTheTwentieth(dataset);
  await capture.send(17, 17, 17, 17);
  expect(await daysOf(dataset)).toEqual([17, 17, 17, 17]);
  vi.advanceTimersByTime(HOUR + 60_000);
  await until(() => capture.merges() === 1);
  await capture.send(17, 17);
  expect(await daysOf(dataset)).toEqual([17, 17, 17]);
  await capture.stop();
  expect(await daysOf(dataset)).toEqual([17]);
  expect(await rowCount(dataset, 'ais_positions')).toBe(30);
});

test('a merge that fails is a warning, and recording goes on', async () => {
  const dataset = scratch();
  const capture = await onTheTwentieth(dataset);
  await capture.send(17, 17);
  writeFileSync(join(dataset, (await info(dataset, { files: true })).files[0].path), 'damaged');
  await capture.send(18);
  await until(() => capture.warnings.length > 0);
  await capture.send(18);
  expect(await capture.stop()).toMatchObject({ decoded: 20 });
  expect(capture.warnings[0]).toMatch(/\.parquet.* merging is tried again/);
});

test('a merge gives up before it fills the disk of the journal', async () => {
  const dataset = scratch();
  const capture = await onTheTwentieth(dataset);
  await capture.send(17, 17);
  statfsSync.mockReturnValueOnce({ bavail: 1000, bsize: 4000 });
  await capture.stop();
  expect(capture.warnings).toEqual([expect.stringContaining("the journal's disk has only 4.0 MB left")]);
  expect(await daysOf(dataset)).toEqual([17, 17]);
});

test('it is refused with a stream', async () => {
  const { code, stderr } = await wakeline(['capture', 'udp://127.0.0.1:0', '-o', '-', '--compact']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('--compact merges the files of a dataset')]);
});
