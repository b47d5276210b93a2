import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hex, modesFrame, position, squitter } from '../../../scripts/adsb/modes.ts';
import { RECEIVER, traffic } from '../../../scripts/adsb/traffic.ts';
import { Random } from '../../../scripts/random.ts';
import { longitudeZones } from '../../../src/formats/adsb/modes/cpr.ts';
import { decode } from '../../support/decode.ts';
import { CORPUS, corpusFiles } from '../../support/files.ts';

const EVEN = '8D40621D58C382D690C8AC2863A7';
const ODD = '8D40621D58C386435CC412692AD6';
const SURFACE = ['8C7C451D3EF852CB30D89EE992AC', '8C7C451D3EF85436EE44F35527E4'];
const NONE = { latitude: null, longitude: null };

const rows = (input, options = {}) => decode(input, options).tables.modes_frames;
const timed = (frames, gap = 1) => frames.map((frame, i) => `${1.7e9 + i * gap},${frame}\n`).join('');
const at = (latitude, longitude) => ({
  latitude: expect.closeTo(latitude, 5),
  longitude: expect.closeTo(longitude, 5),
});
const frameAt = (flight) => hex(squitter(0xabcdef, position({ feet: 9000, knots: 20, track: 0, ...flight })));

function metres(a, b) {
  const east = (((a.longitude - b.longitude + 540) % 360) - 180) * Math.cos((a.latitude * Math.PI) / 180);
  return Math.hypot(a.latitude - b.latitude, east) * 111_200;
}

test("the zones of longitude are the standard's", () => {
  expect([0, 10.47, 10.48, -52.2572, 86.9, 87, 88].map(longitudeZones)).toEqual([59, 59, 58, 36, 2, 2, 1]);
});

test('a pair gives the position of its newer frame', () => {
  expect(rows(timed([ODD, EVEN]))).toMatchObject([NONE, { altitude_feet: 38000, ...at(52.257202, 3.919373) }]);
  expect(rows(timed([EVEN, ODD]))).toMatchObject([NONE, at(52.26578, 3.938913)]);
});

test('frames more than ten seconds apart are no pair', () => {
  expect(rows(timed([ODD, EVEN], 11))).toMatchObject([NONE, NONE]);
});

test('one frame is enough close to the receiver, and only there', () => {
  const from = (latitude) => rows(`*${EVEN};`, { receiver: { latitude, longitude: 3.918 } });
  expect(from(52.258)).toMatchObject([at(52.257202, 3.919373)]);
  expect(from(56)).toMatchObject([NONE]);
});

test('a surface pair needs the receiver', () => {
  expect(rows(timed(SURFACE), { receiver: { latitude: -31.94, longitude: 115.97 } })[1]).toMatchObject({
    ...at(-31.952071, 115.961632),
    ...{ speed_knots: 110, track_degrees: 14.0625, on_ground: true },
  });
  expect(rows(timed(SURFACE))).toMatchObject([NONE, NONE]);
});

test('a pair with no times waits for a second that agrees', () => {
  const read = rows(`*${ODD};\n*${EVEN};\n`.repeat(2));
  expect(read).toMatchObject([NONE, NONE, NONE, at(52.257202, 3.919373)]);
});

test.each([false, true])('positions are right all over the globe (on the ground: %s)', (onGround) => {
  const random = new Random(4);
  for (let i = 0; i < 60; i++) {
    const place = { latitude: random.between(-89, 89), longitude: i % 4 ? random.between(-180, 180) : 179.9999 };
    const frames = [i & 1, 1 - (i & 1)].map((odd) => frameAt({ ...place, odd, onGround }));
    const receiver = onGround ? { ...place, latitude: place.latitude + 0.1 } : undefined;
    expect(metres(rows(timed(frames), { receiver })[1], place)).toBeLessThan(10);
  }
});

test('a frame from somewhere else has no position, and spoils no other', () => {
  const random = new Random(5);
  const flights = Array.from({ length: 3000 }, (_, i) => ({ latitude: 10 + i / 500, longitude: 20, odd: i & 1 }));
  const isStray = (i) => i % 7 === 6;
  const frames = flights.map((flight, i) =>
    frameAt(isStray(i) ? { ...flight, latitude: random.between(-60, 60), longitude: random.between(30, 170) } : flight),
  );
  const read = rows(timed(frames));
  expect(read.filter((row, i) => row.latitude !== null && metres(row, flights[i]) > 10).length).toBe(0);
  expect(read.filter((row) => row.latitude !== null).length).toBeGreaterThan(2500);
});

test.each([true, false])('gaps in reception give no wrong position (with times: %s)', (hasTimes) => {
  const random = new Random(6);
  let resumes = 0;
  const heard = [...traffic(200_000, { aircraft: 8 })].filter(({ time, content }) => {
    if (time > resumes && random.chance(0.001)) resumes = time + random.between(5, 120) * 1000;
    return time > resumes && content === 'position';
  });
  const lines = heard.map((t) => `${hasTimes ? `${Math.round(t.time)},` : ''}*${hex(modesFrame(t))};\n`);
  const read = rows(lines.join(''), { receiver: RECEIVER });
  expect(read.filter((row, i) => row.latitude !== null && metres(row, heard[i].flight) > 10).length).toBe(0);
  expect(read.filter((row) => row.latitude !== null).length).toBeGreaterThan(0.8 * heard.length);
});

test.skipIf(!CORPUS)('a recording gives what dump1090 gave for it', () => {
  const [frames, lines] = corpusFiles('adsb', /^florida\./).map((path) => decode(readFileSync(path)).tables);
  const ours = frames.modes_frames.filter((row) => row.type_code >= 9 && row.type_code <= 18);
  const theirs = lines.adsb_messages.filter((row) => row.kind === 'msg_3');
  const byAddress = (list) => list.toSorted((a, b) => a.icao.localeCompare(b.icao));
  const pairs = byAddress(ours).map((row, i) => [row, byAddress(theirs)[i]]);
  expect(ours.length).toBe(theirs.length);
  for (const [row, { icao, altitude_feet }] of pairs) expect(row).toMatchObject({ icao, altitude_feet });
  const solved = pairs.filter(([, line]) => line.latitude !== null);
  const both = solved.filter(([row]) => row.latitude !== null);
  expect(both.length / solved.length).toBeGreaterThanOrEqual(0.95);
  expect(Math.max(...both.map(([row, line]) => metres(row, line)))).toBeLessThan(50);
  const callsigns = (list) => new Set(list.filter((row) => row.callsign).map((row) => `${row.icao} ${row.callsign}`));
  expect(callsigns(frames.modes_frames)).toEqual(callsigns(lines.adsb_messages));
});
