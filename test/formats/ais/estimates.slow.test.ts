import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checksummed, sentences } from '../../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../../scripts/ais/every-type.ts';
import { convert, verify } from '../../../src/index.ts';
import { wakeline } from '../../support/command.ts';
import { sql } from '../../support/duckdb.ts';
import { CORPUS, corpusFiles, scratch } from '../../support/files.ts';
import { EPOCH, MICROS, POSITION, read, voyage } from './support.ts';

const [A, B, C, WRONG] = [2_570_001, 2_570_002, 2_570_003, 2_579_999];
const YEAR = 365 * 86_400;

/** Times are seconds after `EPOCH`. */
function partsOf(seconds) {
  const [year, month, day, hour, minute, second] = new Date((EPOCH + seconds) * 1000).toISOString().split(/\D/);
  return { year, month, day, hour, minute, second };
}
function base(mmsi, seconds) {
  const parts = Object.entries(partsOf(seconds)).map(([name, value]) => [name, Number(value)]);
  return sentences({ ...EVERY_TYPE[4], mmsi, ...Object.fromEntries(parts) })[0];
}
function rmc(seconds, status = 'A') {
  const { year, month, day, hour, minute, second } = partsOf(seconds);
  const place = '5730.00,N,01115.00,E,5.0,90.0';
  return `$${checksummed(`GPRMC,${hour}${minute}${second}.00,${status},${place},${day}${month}${year.slice(2)},,,A`)}`;
}

const secondsOf = ({ received_at }) => (received_at === null ? null : (received_at - MICROS) / 1e6);

/** The estimate for a position after each of these lines. */
function after(lines, options) {
  const { rows } = read(
    lines.flatMap((line) => [line, POSITION]),
    { estimateTimes: true, ...options },
  );
  return rows.filter((row) => row.message_type === 1).map(secondsOf);
}

test('without the option there is neither an estimate nor its column', () => {
  const [row] = read([rmc(0), POSITION]).rows;
  expect(row.received_at).toBeNull();
  expect(row).not.toHaveProperty('time_estimated');
});

test('only an undated message after a clock is estimated, and marked', () => {
  const { rows } = read([POSITION, rmc(5), POSITION, `${POSITION},${EPOCH + 99}`], { estimateTimes: true });
  expect(rows.map((row) => [secondsOf(row), row.time_estimated])).toEqual([
    [null, false],
    [5, true],
    [99, false],
  ]);
});

test('ZDA and RMC from any talker are UTC, whatever the zone', () => {
  const zda = `$${checksummed('GNZDA,060007.25,17,05,2024,-02,00')}`;
  expect(after([zda, rmc(9)], { timezone: 'Europe/Oslo' })).toEqual([7.25, 9]);
});

test('a clock with no fix, a wrong checksum or no date is passed over', () => {
  const noDate = sentences({ ...EVERY_TYPE[4], year: 0, month: 0, day: 0 })[0];
  const empty = `$${checksummed('GPRMC,,V,,,,,,,,,,N')}`;
  expect(after([noDate, empty, rmc(1, 'V'), rmc(2).replace('5730', '5731'), rmc(3)])).toEqual([
    null,
    null,
    null,
    null,
    3,
  ]);
});

test('a second GPS receiver that missed the week rollover is passed over', () => {
  const late = (seconds) => rmc(seconds - 1024 * 7 * 86_400);
  expect(after([rmc(0), late(0), rmc(1), late(2)])).toEqual([0, 0, 1, 1]);
});

test('the last time of a receiver that has lost its fix is soon given up', () => {
  const lost = Array.from({ length: 40 }, (_, second) => rmc(second + 1, 'V'));
  expect(after([rmc(0), ...lost, rmc(41)])).toEqual([...Array(26).fill(0), ...Array(15).fill(null), 41]);
});

test('GPS moves the date only with a second sentence', () => {
  expect(after([rmc(0), rmc(-YEAR), rmc(2), rmc(YEAR), rmc(YEAR + 1)])).toEqual([0, null, 2, null, YEAR + 1]);
});

test('GPS outranks base stations until it stops', () => {
  const reports = [10, 20, 30, 40, 50, 60, 70].map((seconds) => base(A, seconds));
  expect(after([base(B, 500), rmc(0), ...reports])).toEqual([500, 0, 0, 0, 0, 0, 0, 60, 70]);
});

describe.each([
  ['a year late', (seconds) => seconds - YEAR],
  ['an hour early', (seconds) => seconds + 3600],
  ['a minute early', (seconds) => seconds + 60],
  ['standing still', () => -7200],
])('a station that is %s', (_, clockOf) => {
  const rounds = Array.from({ length: 30 }, (_, round) => 10 * round);

  test.each([[[A]], [[A, B]], [[A, B, C]]])('does not move the time of %j', (stations) => {
    const lines = rounds.flatMap((now) => [...stations.map((one) => base(one, now)), base(WRONG, clockOf(now))]);
    const expected = rounds.flatMap((now) => Array(stations.length + 1).fill(now));
    // One report stands against another until the sound station is heard again.
    expect(after(lines)).toEqual(stations.length === 1 ? expected.with(1, null) : expected);
  });

  test('is not followed while a sound one is heard only now and then', () => {
    const lines = rounds.flatMap((now) => [...(now % 50 === 0 ? [base(A, now)] : []), base(WRONG, clockOf(now))]);
    expect(after(lines).filter((seconds) => seconds % 50 !== 0 || seconds < 0 || seconds > 300)).toEqual([]);
  });

  test('is outvoted when it comes first', () => {
    const lines = rounds.flatMap((now) => [base(WRONG, clockOf(now)), base(A, now), base(B, now)]);
    expect(
      after(lines)
        .slice(2)
        .map((seconds, i) => Math.abs(seconds - 10 * Math.floor((i + 2) / 3)) <= 10),
    ).not.toContain(false);
  });
});

test.each([[[A]], [[A, B]], [[A, B, C]]])('after a gap in the log, %j set the time anew', (stations) => {
  const lines = [0, 10, 9000, 9010].flatMap((now) => stations.map((one) => base(one, now)));
  expect(after(lines).slice(-stations.length - 1)).toEqual([9000, ...stations.map(() => 9010)]);
});

test('a station that comes into range takes over from one that is no longer heard', () => {
  expect(after([base(A, 0), ...[600, 610, 620, 630, 640, 650, 660].map((now) => base(B, now))]).slice(-2)).toEqual([
    650, 660,
  ]);
});

test('the estimates do not depend on how the bytes are cut', () => {
  const [first, second] = voyage('SPLIT');
  const lines = [rmc(0), first, rmc(1), second, POSITION, base(A, 2), rmc(3), POSITION];
  const whole = read(lines, { estimateTimes: true }).rows;
  expect(whole.map(secondsOf)).toEqual([1, 1, 1, 3]);
  for (const piece of [1, 7, 100]) expect(read(lines, { estimateTimes: true, piece }).rows).toEqual(whole);
});

test('sentences in a column are clocks too', () => {
  const csv = ['nmea', ...[rmc(4), POSITION].map((line) => `"${line}"`)];
  expect(read(csv, { estimateTimes: true, rawColumn: 'nmea' }).rows.map(secondsOf)).toEqual([4]);
});

describe('a conversion', () => {
  const folder = scratch();
  const timesIn = (dataset) =>
    sql(`select (epoch(received_at) - ${EPOCH})::int as seconds, time_estimated, count(*)::int as n
         from '${dataset}/ais_positions/**/*.parquet' group by all order by 1`);

  test('carries the clock over slices, into a grown log, and to no other input', async () => {
    const [log, other] = ['long.nmea', 'other.nmea'].map((name) => join(folder, name));
    const many = `${POSITION}\n`.repeat(200_000);
    writeFileSync(log, `${rmc(0)}\n${many}${rmc(50)}\n${many}`);
    writeFileSync(other, `${POSITION}\n`);
    const output = join(folder, 'long');
    await convert({ inputs: [log, other], output, estimateTimes: true, raw: false, threads: 2 });
    appendFileSync(log, `${POSITION}\n`);
    await convert({ inputs: [log], output });
    expect(await timesIn(output)).toEqual([
      { seconds: 0, time_estimated: true, n: 200_000 },
      { seconds: 50, time_estimated: true, n: 200_001 },
      { seconds: null, time_estimated: false, n: 1 },
    ]);
    expect((await verify(output)).faults).toEqual([]);
  });

  test('of a dataset takes no estimate for a recorded time, and can estimate anew', async () => {
    const [log, first, plain, again] = ['short.nmea', 'first', 'plain', 'again'].map((name) => join(folder, name));
    writeFileSync(log, `${rmc(7)}\n${POSITION}\n`);
    await convert({ inputs: [log], output: first, estimateTimes: true, partition: ['day'], from: '2024-01-01' });
    expect(await convert({ inputs: [first], output: plain })).toMatchObject({ undated: 1 });
    await convert({ inputs: [first], output: again, estimateTimes: true });
    expect(await timesIn(again)).toEqual([{ seconds: 7, time_estimated: true, n: 1 }]);
  });

  test('of undated rows names the flag', async () => {
    writeFileSync(join(folder, 'bare.nmea'), `${POSITION}\n`);
    const { stderr } = await wakeline(['convert', 'bare.nmea', '-o', 'bare'], { cwd: folder });
    expect(stderr).toMatch(/100% of the rows are undated\n--estimate-times/);
  });
});

/** Satellite logs and collections of picked lines are not in the order of reception, so no clock can date them. */
function isInOrder(rows) {
  const times = rows.flatMap((row) => row.received_at ?? []);
  const jumps = times.filter((time, i) => i > 0 && Math.abs(time - times[i - 1]) > 30e6);
  return times.length > 50 && jumps.length < times.length / 50;
}

test.skipIf(!CORPUS)('on recorded logs with their times taken off, 95% of the estimates are within 30 s', () => {
  const errors = corpusFiles('ais', /^(?!SOURCES|aishub|goais-types)/).flatMap((path) => {
    const recorded = read(readFileSync(path), {}).rows;
    if (!isInOrder(recorded)) return [];
    const messages = recorded.map((row) => row.raw.match(/!..VD[MO],[^*]*\*\w\w/g));
    const { rows } = read(messages, { estimateTimes: true });
    expect(rows.length, path).toBe(recorded.length);
    return rows.flatMap(({ time_estimated, received_at }, i) =>
      time_estimated && recorded[i].received_at ? Math.abs(received_at - recorded[i].received_at) : [],
    );
  });
  expect(errors.length).toBeGreaterThan(5000);
  expect(errors.filter((micros) => micros <= 30e6).length / errors.length).toBeGreaterThanOrEqual(0.95);
});
