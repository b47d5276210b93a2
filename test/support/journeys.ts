/**
 * Ships and aircraft on journeys simple enough to work out on paper. Times are minutes after 22:00 UTC on 17 May 2024,
 * so minute 120 is midnight. Each vehicle reports once a minute.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sentences, tagBlock } from '../../scripts/ais/encoder.ts';

const START = Date.UTC(2024, 4, 17, 22);
const dateAt = (minute) => new Date(START + Math.round(minute * 60_000));

/** As `query` prints the time of a minute. */
export const timeAt = (minute) => dateAt(minute).toISOString().replace('.000', '');

const wrapped = (longitude) => (longitude > 180 ? longitude - 360 : longitude);

/** A fix each minute from `first` to `last`. `place` gives latitude and longitude from the minutes since `first`. */
const leg = (first, last, place) =>
  Array.from({ length: last - first + 1 }, (_, i) => ({
    minute: first + i,
    latitude: place(i)[0],
    longitude: wrapped(place(i)[1]),
  }));

/** Moves the fixes of some minutes a degree north, which is 111 km. */
const withOutliers = (minutes, fixes) =>
  fixes.map((fix) => (minutes.includes(fix.minute) ? { ...fix, latitude: fix.latitude + 1, isOutlier: true } : fix));

export const SHIPS = {
  /** Enters the port at minute 20, lies at its berth from 30 to 150, and is last inside at 160. Two stations hear it. */
  caller: {
    mmsi: 257_000_001,
    names: { 5: 'NORDIC STAR' },
    shipType: 70,
    stations: ['hoek', 'brielle'],
    fixes: withOutliers(
      [10, 90],
      [
        ...leg(0, 29, (i) => [51.96, 3.9025 + 0.005 * i]),
        ...leg(30, 150, () => [51.96, 4.0525]),
        ...leg(151, 180, (i) => [51.96, 4.0475 - 0.005 * i]),
      ],
    ),
  },
  /** Sails due north. It is silent for 29 minutes, and later for two hours. */
  dark: {
    mmsi: 636_000_002,
    names: { 0: 'DARK HORSE' },
    shipType: 80,
    fixes: leg(0, 200, (i) => [52 + 0.003 * i, 3]).filter(
      ({ minute: m }) => m <= 10 || (m >= 39 && m <= 60) || m >= 180,
    ),
  },
  /** Crosses the antimeridian between minutes 19 and 20. */
  crosser: {
    mmsi: 512_000_003,
    names: { 0: 'DATELINE' },
    shipType: 60,
    fixes: leg(0, 39, (i) => [-17, 179.9025 + 0.005 * i]),
  },
  /** A class B yacht that swings some 55 m around its anchor, which lies on the antimeridian. */
  yacht: {
    mmsi: 265_000_004,
    names: { 30: 'HAV BRIS' },
    shipType: 36,
    isClassB: true,
    fixes: leg(0, 59, (i) => [
      -16 + 0.0005 * Math.cos((i * Math.PI) / 10),
      180 + 0.0005 * Math.sin((i * Math.PI) / 10),
    ]),
  },
  /** Passes through both parts of the wind farm and the hole in one. Its first and last fixes are wrong. */
  trawler: {
    mmsi: 244_000_005,
    names: { 2: 'ZEEHOND', 30: 'ZEELEEUW' },
    shipType: 30,
    fixes: withOutliers(
      [0, 69],
      leg(0, 69, (i) => [52.2715 + 0.003 * i, 3.55]),
    ),
  },
  /** Heard once, and never by name. */
  stranger: { mmsi: 219_000_006, names: {}, fixes: leg(45, 45, () => [53, 4]) },
  /** Two transmitters whose number was never set, one of them in the port. */
  unset: { mmsi: 0, names: {}, fixes: leg(0, 39, (i) => (i % 2 ? [51.97, 4.05] : [53.5, 5])) },
};

function shipLines({ mmsi, names, shipType, isClassB, stations = ['hoek'], fixes }) {
  const particulars = { ship_type: shipType, to_bow: isClassB ? 8 : 150, to_stern: 4, to_port: 2, to_starboard: 2 };
  const statics = Object.entries(names).flatMap(([minute, name]) => {
    const messages = isClassB
      ? [
          { type: 24, part: 0, name },
          { type: 24, part: 1, ...particulars },
        ]
      : [{ type: 5, name, ...particulars }];
    return messages.map((message, part) => [Number(minute) + 0.5 + part / 10, message]);
  });
  // The speed, course and heading say "not available", so that only movement tells of a stop.
  const positions = fixes.map(({ minute, latitude, longitude }) => [
    minute,
    {
      type: isClassB ? 18 : 1,
      lat: Math.round(latitude * 600_000),
      lon: Math.round(longitude * 600_000),
      sog: 1023,
      cog: 3600,
      heading: 511,
    },
  ]);
  return [...statics, ...positions].flatMap(([minute, message]) =>
    stations.map((station, i) => {
      // Each further station's clock is two seconds later.
      const time = dateAt(minute).getTime() / 1000 + 2 * i;
      const lines = sentences({ ...message, mmsi }).map((one) => `${tagBlock(`s:${station},c:${time}`)}${one}\n`);
      return { time, text: lines.join('') };
    }),
  );
}

/** Each climbs 1,000 feet a minute from 1,000 feet. */
export const FLIGHTS = [
  // Over the port at minutes 120 and 121.
  { icao: '4840D6', callsign: 'KLM123', fixes: leg(110, 130, (i) => [51.98, 3.525 + 0.05 * i]) },
  { icao: '4840D6', callsign: 'KLM124', fixes: leg(240, 250, (i) => [52.6, 4.5 - 0.05 * i]) },
  { icao: 'C81E2A', callsign: 'ANZ7', fixes: leg(60, 69, (i) => [-20, 179.55 + 0.1 * i]) },
  // Sends no position.
  { icao: '3C6444', callsign: 'DLH9X', fixes: leg(150, 155, () => []) },
];

function flightLines({ icao, callsign, fixes }) {
  return fixes.flatMap(({ minute, latitude, longitude }, i) => {
    const stamp = dateAt(minute).toISOString().slice(0, -1).replaceAll('-', '/').replace('T', ',');
    const line = (type, fields) => ({ time: minute, text: `MSG,${type},1,1,${icao},1,${stamp},${stamp},${fields}\n` });
    const altitude = 1000 * (i + 1);
    const report =
      latitude === undefined
        ? line(5, `,${altitude},,,,,,,0,,0,0`)
        : line(3, `,${altitude},,,${latitude.toFixed(5)},${longitude.toFixed(5)},,,0,,0,0`);
    return i % 5 === 0 ? [line(1, `${callsign},,,,,,,,,,,0`), report] : [report];
  });
}

const box = (west, south, east, north) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];
const zone = (name, type, coordinates) => ({ type: 'Feature', properties: { name }, geometry: { type, coordinates } });

export const ZONES = {
  type: 'FeatureCollection',
  features: [
    zone('Maasvlakte', 'Polygon', [box(4, 51.95, 4.1, 52)]),
    zone('Wind farm', 'MultiPolygon', [
      [box(3.5, 52.3, 3.6, 52.39), box(3.52, 52.33, 3.58, 52.36).reverse()],
      [box(3.5, 52.42, 3.6, 52.45)],
    ]),
    // Cut at the antimeridian, as RFC 7946 asks.
    zone('Date line', 'MultiPolygon', [[box(179.95, -17.1, 180, -16.9)], [box(-180, -17.1, -179.95, -16.9)]]),
  ],
};

const logOf = (lines) =>
  lines
    .sort((a, b) => a.time - b.time)
    .map(({ text }) => text)
    .join('');

/** Writes `ais.nmea`, `adsb.sbs` and `zones.geojson` into a folder. */
export function writeJourneys(folder) {
  writeFileSync(join(folder, 'ais.nmea'), logOf(Object.values(SHIPS).flatMap(shipLines)));
  writeFileSync(join(folder, 'adsb.sbs'), logOf(FLIGHTS.flatMap(flightLines)));
  writeFileSync(join(folder, 'zones.geojson'), JSON.stringify(ZONES));
}
