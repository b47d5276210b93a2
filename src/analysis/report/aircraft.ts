/** The panels of aircraft. */
import { count, plural } from '../../number-text.ts';
import { baseMapOf } from './base-map.ts';
import { densityOf } from './density.ts';
import { flightsPanel, latestFlights } from './flights.ts';
import { beside } from './html.ts';
import { mapPanel } from './map-panel.ts';
import { rangeOf, rangePanel } from './range.ts';
import { type Reader, unionOf } from './reader.ts';
import type { DrawSubject } from './subject.ts';
import { tracksOf } from './tracks.ts';
import { type Group, mixPanel, tracksPanel, UNKNOWN } from './tracks-panel.ts';
import { BUSIEST, RANKED, type Vehicle, vehiclesPanel } from './vehicles.ts';

/** Each band's floor in feet, from the top down. The low ones are narrow, so that a climb or an approach shows. */
const BANDS = [
  [40_000, '#f06be0'],
  [35_000, '#b07cff'],
  [30_000, '#7a8cff'],
  [25_000, '#45a8ff'],
  [20_000, '#25cbe0'],
  [15_000, '#2fd6a3'],
  [10_000, '#6fdb55'],
  [5000, '#c9dd3c'],
  [2000, '#ffc53d'],
  [-Infinity, '#ff8a3d'],
] as const;
const [ON_GROUND, NO_ALTITUDE] = [BANDS.length, BANDS.length + 1];

const COLOUR = `CASE WHEN on_ground THEN ${ON_GROUND} WHEN feet IS NULL THEN ${NO_ALTITUDE}
  ${BANDS.slice(0, -1)
    .map(([floor], i) => `WHEN feet >= ${floor} THEN ${i}`)
    .join(' ')} ELSE ${BANDS.length - 1} END`;

function bandLabel(i: number): string {
  if (i === 0) return `${count(BANDS[0][0])} and up`;
  const [floor, ceiling] = [BANDS[i][0], count(BANDS[i - 1][0])];
  return Number.isFinite(floor) ? `${count(floor)}–${ceiling}` : `below ${ceiling}`;
}

/** An aircraft that is out of range for longer may have turned, so no line is drawn across. */
const GAP_MINUTES = '5';
const MAX_SPEED_KNOTS = '1500';

/** The aircraft with the most messages. It also creates the temporary table `aircraft`, which `latestFlights` reads. */
function mostHeardOf(reader: Reader, confirmed: readonly string[]): Promise<Vehicle[]> {
  return reader.rows(`
    CREATE OR REPLACE TEMP TABLE aircraft AS
      SELECT icao AS id, count(*) AS messages, max(altitude_feet) AS highest, max(received_at) AS last_heard_at,
        max(received_at) FILTER (latitude IS NOT NULL) AS last_placed_at,
        arg_max(callsign, coalesce(epoch_us(received_at), 0)) AS name
      FROM ${unionOf(confirmed, 'icao, callsign, altitude_feet, latitude, received_at')}
      WHERE icao IS NOT NULL GROUP BY icao;
    SELECT id, name, [format('up to {:,} ft', highest)] AS details, ${RANKED} FROM aircraft ${BUSIEST}`);
}

async function altitudesOf(reader: Reader, fixes: string): Promise<Group[]> {
  const counts = await reader.rows<{ colour: number; count: number }>(
    `SELECT ${COLOUR} AS colour, count(*) AS count FROM ${fixes} GROUP BY ALL`,
  );
  const bands = BANDS.map(([, colour], i) => [bandLabel(i), colour]);
  return [...bands, ['on the ground', '#f2555a'], ['not sent', UNKNOWN]].map(([label, colour], i) => ({
    label,
    colour,
    count: counts.find((row) => row.colour === i)?.count ?? 0,
  }));
}

export const drawAircraft: DrawSubject = async (reader, tables, receiver) => {
  // Skip unconfirmed addresses: a bit error in a Mode S reply gives the address of an aircraft that does not exist.
  const confirmed = tables.map((name) => (name === 'modes_frames' ? `${name} WHERE address_confirmed` : name));
  const columns = `icao AS id, received_at, latitude, longitude, on_ground,
    coalesce(altitude_feet, gnss_altitude_feet) AS feet`;
  const fixes = `(FROM ${unionOf(confirmed, columns)}
    WHERE id IS NOT NULL AND longitude BETWEEN -180 AND 180 AND latitude BETWEEN -90 AND 90)`;
  const mostHeard = await mostHeardOf(reader, confirmed);
  const altitudes = await altitudesOf(reader, fixes);
  const density = await densityOf(reader, tables);
  const map = density && (await baseMapOf(density.bounds, receiver));
  const source = { fixes, colour: COLOUR, gapMinutes: GAP_MINUTES, maxSpeedKnots: MAX_SPEED_KNOTS };
  const wording = { one: 'aircraft', many: 'aircraft', colouredBy: 'altitude' };
  return {
    tally: mostHeard.length > 0 && plural(mostHeard[0].fleet, 'aircraft', 'aircraft'),
    panels: [
      beside(
        map && tracksPanel(map, await tracksOf(reader, source, density.bounds), altitudes, wording),
        mixPanel('Altitudes', ['Feet', 'Positions'], altitudes),
      ),
      beside(flightsPanel(await latestFlights(reader)), receiver && rangePanel(await rangeOf(reader, fixes, receiver))),
      beside(map && mapPanel(map, density), vehiclesPanel(mostHeard, 'Most-heard aircraft')),
    ],
  };
};
