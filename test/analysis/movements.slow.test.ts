/** The movement views on journeys whose answers are known. `test/support/journeys.ts` tells what each vehicle does. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { tagBlock } from '../../scripts/ais/encoder.ts';
import { convert } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import { SHIPS, timeAt, writeJourneys } from '../support/journeys.ts';
import { aisLog, converted, rows } from './support.ts';

const { caller, dark, crosser, yacht, trawler, stranger } = SHIPS;
/** Of a great circle, on a sphere of the Earth's mean radius. */
const METRES_A_DEGREE = (6_371_008.8 * Math.PI) / 180;
const about = (value) => expect.closeTo(value, 0);

const folder = scratch();
const [ships, flights, zones] = ['ships', 'flights', 'zones.geojson'].map((name) => join(folder, name));
const lists = async (...args) => (await rows(...args)).map(Object.values);

beforeAll(async () => {
  writeJourneys(folder);
  await convert([join(folder, 'ais.nmea'), '-o', ships, '--partition', 'day', '--threads', 1]);
  await convert([join(folder, 'adsb.sbs'), '-o', flights, '--partition', 'day', '--threads', 1]);
});

describe('ais_tracks', () => {
  let all;
  const of = ({ mmsi }) => all.filter((row) => row.mmsi === mmsi);
  const at = (ship, minute) => of(ship).find((row) => row.received_at === timeAt(minute));
  beforeAll(async () => {
    all = await rows(ships, 'from ais_tracks order by received_at');
  });

  test.each(Object.keys(SHIPS).filter((name) => name !== 'unset'))(
    'has each fix of the %s once, and marks its outliers',
    (name) => {
      expect(of(SHIPS[name]).map((row) => [row.received_at, row.is_outlier])).toEqual(
        SHIPS[name].fixes.map((fix) => [timeAt(fix.minute), fix.isOutlier ?? false]),
      );
    },
  );

  test('has nothing of MMSI 0, which ais_vessels marks', async () => {
    expect(of(SHIPS.unset)).toEqual([]);
    expect(await lists(ships, 'select mmsi from ais_vessels where is_shared_mmsi')).toEqual([[0]]);
  });

  test('has the name of the time, or else the first heard later', () => {
    expect([0, 30, 31].map((minute) => at(trawler, minute).name)).toEqual(['ZEEHOND', 'ZEEHOND', 'ZEELEEUW']);
    expect(at(caller, 180).name).toBe('NORDIC STAR');
    expect(at(stranger, 45).name).toBeNull();
  });

  test('gives every fix of a class B ship its name, type and size', () => {
    const particulars = { name: 'HAV BRIS', ship_type: 'sailing', length_metres: 12, beam_metres: 4 };
    expect(of(yacht)).toMatchObject(yacht.fixes.map(() => particulars));
  });

  test('measures a step from the previous sound fix', () => {
    const step = (seconds, metres) => ({
      seconds_since_previous: seconds,
      distance_metres: about(metres),
      implied_speed_knots: expect.closeTo((metres / 1852 / seconds) * 3600, 2),
    });
    expect(at(dark, 0)).toMatchObject({
      seconds_since_previous: null,
      distance_metres: null,
      implied_speed_knots: null,
    });
    expect(at(dark, 180)).toMatchObject(step(7200, 0.36 * METRES_A_DEGREE));
    expect(at(caller, 91)).toMatchObject(step(120, 0));
    expect(at(crosser, 20)).toMatchObject(step(60, 0.005 * METRES_A_DEGREE * Math.cos((17 * Math.PI) / 180)));
  });
});

describe('ais_track_lines', () => {
  test('a track ends at a long silence but not at midnight, and has no outliers', async () => {
    const select = 'select mmsi, started_at, ended_at, positions, geometry is null from ais_track_lines order by 1, 2';
    expect(await lists(ships, select)).toEqual([
      [stranger.mmsi, timeAt(45), timeAt(45), 1, true],
      [trawler.mmsi, timeAt(1), timeAt(68), 68, false],
      [caller.mmsi, timeAt(0), timeAt(180), 179, false],
      [yacht.mmsi, timeAt(0), timeAt(59), 60, false],
      [crosser.mmsi, timeAt(0), timeAt(39), 40, false],
      [dark.mmsi, timeAt(0), timeAt(60), 33, false],
      [dark.mmsi, timeAt(180), timeAt(200), 21, false],
    ]);
  });

  test('the length leaves out the silence before the track', async () => {
    const select = `select length_metres from ais_track_lines where mmsi = ${dark.mmsi} order by started_at`;
    expect(await lists(ships, select)).toEqual([[about(0.18 * METRES_A_DEGREE)], [about(0.06 * METRES_A_DEGREE)]]);
  });

  test('the silence that ends a track can be set', async () => {
    const select = `select count(*) from ais_track_lines where mmsi = ${dark.mmsi}`;
    expect(await lists(ships, select, { set: ['track_gap_minutes=20'] })).toEqual([[3]]);
  });
});

test('ais_stops has the berth in spite of an outlier, and the anchorage on the antimeridian', async () => {
  const select =
    'select name, started_at, ended_at, duration_seconds, latitude, abs(longitude) from ais_stops order by mmsi';
  const near = (degrees) => expect.closeTo(degrees, 3);
  expect(await lists(ships, select)).toEqual([
    ['NORDIC STAR', timeAt(30), timeAt(150), 7200, near(51.96), near(4.0525)],
    ['HAV BRIS', timeAt(0), timeAt(59), 3540, near(-16), near(180)],
  ]);
});

test.each([
  ['three stations with clocks 3 seconds apart', 10, [0, 3, 6]],
  ['its own receiver each second', 1, [0]],
])('a ship that lies dead still has a stop, heard by %s', async (_, interval, delays) => {
  const sentence = aisLog([[null, { type: 1, mmsi: caller.mmsi, lat: 31_176_000, lon: 2_431_500 }]]);
  const times = Array.from({ length: 1200 / interval + 1 }, (_, i) => 1_700_000_000 + i * interval);
  const log = times.flatMap((time) => delays.map((delay) => tagBlock(`s:r${delay},c:${time + delay}`) + sentence));
  const select = 'select duration_seconds, (select count(*) from ais_tracks) from ais_stops';
  expect(await lists(await converted(log.join('')), select)).toEqual([[1200, 121]]);
});

test('a ship at one knot has no stop, though its fixes are under 200 metres apart', async () => {
  // A knot is a minute of latitude an hour, and AIS counts ten-thousandths of a minute.
  const fix = (i) => [1_700_000_000 + i * 360, { type: 1, mmsi: caller.mmsi, lat: 31_176_000 + i * 1000, lon: 0 }];
  const dataset = await converted(aisLog(Array.from({ length: 20 }, (_, i) => fix(i))));
  expect(await lists(dataset, 'from ais_stops')).toEqual([]);
});

test('adsb_flights has each flight of an aircraft, and one without positions', async () => {
  const columns = 'icao, callsign, first_heard_at, last_heard_at, max_altitude_feet, positions, geometry is null';
  expect(await lists(flights, `select ${columns} from adsb_flights order by first_heard_at`)).toEqual([
    ['C81E2A', 'ANZ7', timeAt(60), timeAt(69), 10_000, 10, false],
    ['4840D6', 'KLM123', timeAt(110), timeAt(130), 21_000, 21, false],
    ['3C6444', 'DLH9X', timeAt(150), timeAt(155), 6000, 0, true],
    ['4840D6', 'KLM124', timeAt(240), timeAt(250), 11_000, 11, false],
  ]);
});

describe('zone_visits', () => {
  test('of ships follow holes, multipolygons and the antimeridian, and no outlier ends one', async () => {
    expect(
      await lists(ships, 'select zone, mmsi, entered_at, left_at from zone_visits order by 1, 3', { zones }),
    ).toEqual([
      ['Date line', crosser.mmsi, timeAt(10), timeAt(29)],
      ['Maasvlakte', caller.mmsi, timeAt(20), timeAt(160)],
      ['Wind farm', trawler.mmsi, timeAt(10), timeAt(19)],
      ['Wind farm', trawler.mmsi, timeAt(30), timeAt(39)],
      ['Wind farm', trawler.mmsi, timeAt(50), timeAt(59)],
    ]);
  });

  test('of aircraft name the flight', async () => {
    expect(
      await lists(flights, 'select zone, icao, callsign, entered_at, left_at from zone_visits', { zones }),
    ).toEqual([['Maasvlakte', '4840D6', 'KLM123', timeAt(120), timeAt(121)]]);
  });
});

test('a single file, and an archive of decoded reports, give the tracks that the dataset gives', async () => {
  const reports = Object.values(SHIPS).flatMap(({ mmsi, fixes }) =>
    fixes.map(
      (fix) =>
        `${mmsi},${timeAt(fix.minute).slice(0, -1)},${fix.latitude.toFixed(6)},${fix.longitude.toFixed(6)}${','.repeat(13)}\n`,
    ),
  );
  const header =
    'MMSI,BaseDateTime,LAT,LON,SOG,COG,Heading,VesselName,IMO,CallSign,VesselType,Status,Length,Width,Draft,Cargo,TransceiverClass\n';
  const select = 'select track_id, started_at, ended_at, positions from ais_track_lines order by all';
  const expected = await rows(ships, select);
  expect(await rows(await converted(readFileSync(join(folder, 'ais.nmea')), [], 'out.parquet'), select)).toEqual(
    expected,
  );
  expect(await rows(await converted(header + reports.join('')), select)).toEqual(expected);
});

test('a day alone has the rows that it has among all days', async () => {
  const select = `select * exclude (track_id) from ais_tracks where received_at >= '${timeAt(120)}' order by mmsi, received_at`;
  const day = await rows(ships, select, { from: timeAt(120) });
  expect(day).toHaveLength(61 + 21);
  expect(day).toEqual(await rows(ships, select));
});

test.each([
  ['0, 0, 0, 90', 90, 90],
  ['0, 179, 0, -179', 2, 90],
  ['0, -179, 0, 179', 2, 270],
  ['10, 5, -20, 5', 30, 180],
  ['60, 0, 60, 180', 60, 0],
])('from and to %s is %d° of a great circle, at a bearing of %d°', async (places, degrees, bearing) => {
  expect(await lists(ships, `select distance_metres(${places}), bearing_degrees(${places})`)).toEqual([
    [about(degrees * METRES_A_DEGREE), expect.closeTo(bearing, 6)],
  ]);
});
