/** The panels of ships. */
import { plural } from '../../number-text.ts';
import { literal } from '../sql.ts';
import { SHIP_POSITION_TYPES } from '../views/ais-fixes.ts';
import { AIS_VESSELS, POSITION_TYPES, reportIsOf } from '../views/ais-vessels.ts';
import { baseMapOf } from './base-map.ts';
import { densityOf } from './density.ts';
import { beside } from './html.ts';
import { mapPanel } from './map-panel.ts';
import { type Reader, unionOf } from './reader.ts';
import type { DrawSubject } from './subject.ts';
import { type TrackSource, tracksOf } from './tracks.ts';
import { type Group, mixPanel, tracksPanel, UNKNOWN } from './tracks-panel.ts';
import { BUSIEST, RANKED, type Vehicle, vehiclesPanel } from './vehicles.ts';
import { spaced } from './words.ts';

/** Values of `ship_category`. Those that are not listed count as other. */
const COLOURS = {
  cargo: '#4cc97a',
  tanker: '#f2555a',
  passenger: '#4d9dff',
  fishing: '#ff9f45',
  leisure: '#e678f0',
  tug: '#2fd3d8',
  service: '#ecd444',
  high_speed_craft: '#9d8cff',
  military: '#9aab4a',
  other: '#c9a68b',
};
const CATEGORIES = Object.keys(COLOURS);
const NOT_HEARD = CATEGORIES.length;

const COLOUR = `CASE WHEN ship_category IS NULL THEN ${NOT_HEARD}
  ELSE coalesce(list_position([${CATEGORIES.map(literal)}], ship_category::VARCHAR), ${CATEGORIES.length}) - 1 END`;

const ofTypes = (tables: readonly string[], types: string): string[] =>
  tables.map((name) => `${name} WHERE ${name === 'ais_reports' ? reportIsOf(types) : `message_type IN (${types})`}`);

/** The most-heard vessels, and a count of each type. It also creates the temporary table `vessels`. */
async function fleetOf(reader: Reader): Promise<{ mostHeard: Vehicle[]; types: Group[] }> {
  const mostHeard = await reader.rows<Vehicle>(`
    CREATE OR REPLACE TEMP TABLE vessels AS
      SELECT mmsi, name, flag_country, ship_category, messages, ${COLOUR} AS colour
      FROM ais_vessels WHERE NOT is_shared_mmsi;
    SELECT printf('%09d', mmsi) AS id, name, [flag_country, ship_category] AS details, ${RANKED}
    FROM vessels ${BUSIEST}`);
  const counts = await reader.rows<{ colour: number; count: number }>(
    'SELECT colour, count(*) AS count FROM vessels GROUP BY colour',
  );
  const types = [...Object.entries(COLOURS), ['not heard', UNKNOWN]].map(([label, colour], i) => ({
    label: spaced(label),
    colour,
    count: counts.find((row) => row.colour === i)?.count ?? 0,
  }));
  return { mostHeard, types };
}

const trackSourceOf = (tables: readonly string[]): TrackSource => ({
  fixes: `(FROM ${unionOf(ofTypes(tables, SHIP_POSITION_TYPES), 'mmsi AS id, received_at, latitude, longitude')}
    WHERE NOT is_shared_mmsi(id))`,
  colour: `coalesce((SELECT colour FROM vessels WHERE mmsi = id), ${NOT_HEARD})`,
  gapMinutes: 'track_gap_minutes()',
  maxSpeedKnots: 'max_speed_knots()',
});

export const drawShips: DrawSubject = async (reader, tables, receiver) => {
  const hasVessels = AIS_VESSELS.needs.some((name) => reader.tables.has(name));
  const { mostHeard, types } = hasVessels ? await fleetOf(reader) : { mostHeard: [], types: [] };
  // Base stations and buoys would outshine the ships, so they are mapped only where there is nothing else.
  const placed = tables.filter((name) => reader.tables.get(name)?.includes('latitude'));
  const density = (await densityOf(reader, ofTypes(placed, POSITION_TYPES))) ?? (await densityOf(reader, placed));
  const map = density && (await baseMapOf(density.bounds, receiver));
  const tracks = density && hasVessels && (await tracksOf(reader, trackSourceOf(placed), density.bounds));
  const wording = { one: 'vessel', many: 'vessels', colouredBy: 'type' };
  return {
    tally: mostHeard.length > 0 && plural(mostHeard[0].fleet, 'vessel'),
    panels: [
      beside(
        map && tracks && tracksPanel(map, tracks, types, wording),
        mixPanel('Ship types', ['Type', 'Vessels'], types),
      ),
      beside(map && mapPanel(map, density), vehiclesPanel(mostHeard, 'Most-heard vessels')),
    ],
  };
};
