import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { Random } from '../../scripts/random.ts';
import { RecentMessages } from '../../src/convert/shape/recent-messages.ts';
import { filesBelow, fixture } from '../support/files.ts';
import { column, contents, converted, fileOf, heard, position } from './support.ts';

const secondsOf = (output) => column(output, 'ais_positions', 'epoch_ms(received_at) % 3600000 / 1000');

test('the first copy is kept, whatever its station, channel or repeat count, and all records are counted', async () => {
  const ship = { type: 5, mmsi: 2, name: 'TWO PARTS' };
  const input = fileOf([
    heard(position(1), 1, 'north'),
    heard(ship, 1, 'north'),
    heard(position(1, 4, 52, { repeat: 1 }), 0.5, 'south'),
    heard(ship, 2, 'south'),
    heard(position(1, 4, 52, { sog: 1 }), 2, 'south'),
  ]);
  const summary = await converted(input, { dedupe: 10 });
  expect(summary).toMatchObject({ records: 7, decoded: 4, duplicates: 3 });
  expect(await column(summary.output, 'ais_positions', 'source')).toEqual(['north', 'south']);
});

test('a message that is sent again and again is kept once a window', async () => {
  const input = fileOf([0, 4, 10, 10.001, 16, 21].map((seconds) => heard(position(1), seconds)));
  expect(await secondsOf((await converted(input, { dedupe: 10 })).output)).toEqual([0, 10.001, 21]);
});

test('a row stays when it equals an earlier one but its message does not', async () => {
  const report = (lon) => position(1, lon, 52, { type: 19, name: 'SAME' });
  const input = fileOf([heard(report(4), 0), heard(report(5), 1), heard(report(5), 2, 'south')]);
  expect((await converted(input, { dedupe: 10 })).tables).toEqual({ ais_positions: 2, ais_static: 2 });
});

test('undated messages are kept with a warning, and inputs are judged apart', async () => {
  const undated = fileOf([heard(position(1)), heard(position(1))]);
  const inputs = [undated, ...['north', 'south'].map((station) => fileOf(heard(position(1), 0, station)))];
  const summary = await converted(inputs, { dedupe: 10 });
  expect(summary).toMatchObject({ decoded: 4, warnings: { undated_not_deduplicated: 2 } });
});

test.each([
  ['ais/sample.nm4', 0],
  ['sbs/readsb.sbs', 0],
  ['modes/traffic.csv', 0],
  ['f1/race-2025.pcap', 24],
])('%s twice over gives its rows once', async (name, headerBytes) => {
  const bytes = readFileSync(fixture(name));
  const once = await converted(fixture(name));
  const twice = await converted(fileOf(Buffer.concat([bytes, bytes.subarray(headerBytes)])), { dedupe: 0 });
  expect(twice).toMatchObject({ decoded: once.decoded, duplicates: once.decoded });
  expect(await contents(twice.output, { without: ['input'] })).toEqual(
    await contents(once.output, { without: ['input'] }),
  );
});

describe('an input of several slices, in which each message comes again much later', () => {
  const lines = aisTrafficBytes(120_000, { rate: 2000, positionsOnly: true })
    .toString()
    .split(/(?<=\n)/);
  // Ten thousand lines on is 1.5 MB, far beyond any lookback.
  const bytes = Buffer.from(lines.map((line, i) => line + (lines[i - 10_000] ?? '')).join(''));
  const dedupe = 5;

  /** The rule in its plainest form. An equal payload is an equal message. */
  function expectedOffsets() {
    const [keptAt, offsets] = [new Map(), []];
    let offset = 0;
    for (const line of bytes.toString().split(/(?<=\n)/)) {
      const [, time, payload] = /c:(\d+).*,[AB],([^,]+)/.exec(line);
      if (!keptAt.get(payload)?.some((kept) => Math.abs(kept - time) <= dedupe)) {
        keptAt.set(payload, [...(keptAt.get(payload) ?? []), time]);
        offsets.push(offset);
      }
      offset += line.length;
    }
    return offsets.join();
  }
  const expected = expectedOffsets();
  const offsetsIn = async (output) => (await column(output, 'ais_positions', 'input_offset::int')).join();

  test.each([1, 3])('loses the same copies on %i threads', async (threads) => {
    expect(bytes.length).toBeGreaterThan(2 ** 24);
    const { output, duplicates } = await converted(fileOf(bytes), { dedupe, threads, maxFileSize: 2e6 });
    expect(duplicates).toBeGreaterThanOrEqual(110_000);
    expect((await offsetsIn(output)) === expected).toBe(true);
  });

  test('loses the same copies when it grows between runs and is rotated', async () => {
    const input = fileOf(bytes.subarray(0, 3_000_001));
    const { output } = await converted(input, { dedupe });
    appendFileSync(input, bytes.subarray(3_000_001, 12_000_000));
    await converted(input, { dedupe, output });
    writeFileSync(input, gzipSync(bytes, { level: 1 }));
    renameSync(input, `${input}.1.gz`);
    await converted(`${input}.1.gz`, { dedupe, output });
    expect((await offsetsIn(output)) === expected).toBe(true);
    expect(filesBelow(join(output, '_wakeline/recent'))).toHaveLength(1);
  });
});

test('a resumed run that cannot recall the last messages says so, and writes nothing', async () => {
  const input = fileOf(heard(position(1), 0));
  const { output } = await converted(input, { dedupe: 10 });
  rmSync(join(output, '_wakeline/recent'), { recursive: true });
  appendFileSync(input, heard(position(1), 1));
  await expect(converted(input, { dedupe: 10, output })).rejects.toThrow(/--dedupe needs .*recent.* no such file/);
  expect(await secondsOf(output)).toEqual([0]);
});

test('the list of recent messages stays small, and a station with a wrong clock does not empty it', () => {
  const [random, window] = [new Random(1), 30_000];
  const recent = new RecentMessages(window);
  const missed = [];
  for (let time = 0; time < 300_000; time++) {
    recent.isRepeat(time, 0, time);
    if (random.chance(0.1)) recent.isRepeat(time, 1, 1e15);
    if (time >= window && !recent.isRepeat(time - window, 0, time)) missed.push(time);
  }
  expect(missed).toEqual([]);
  expect(recent.snapshot().length).toBeLessThan(16 * 3 * window);
});
