/** The SQL functions that the views are written with, and that a query may call too. */
import { MMSI_RANGES } from '../formats/ais/mmsi.ts';
import type { Thresholds } from './thresholds.ts';

const MACROS: Readonly<Record<string, string>> = {
  'distance_metres(lat1, lon1, lat2, lon2)': `
  -- The haversine formula, on a sphere of the Earth's mean radius. Rounding can take the sum just past 1.
  2 * 6371008.8 * asin((1 - 1e-15) * sqrt(
    pow(sin(radians(lat2 - lat1) / 2), 2)
    + cos(radians(lat1)) * cos(radians(lat2)) * pow(sin(radians(lon2 - lon1) / 2), 2)
  ))`,
  'bearing_degrees(lat1, lon1, lat2, lon2)': `
  -- The direction in which the great circle sets out, clockwise from north.
  (360 + degrees(atan2(
    sin(radians(lon2 - lon1)) * cos(radians(lat2)),
    cos(radians(lat1)) * sin(radians(lat2)) - sin(radians(lat1)) * cos(radians(lat2)) * cos(radians(lon2 - lon1))
  ))) % 360`,
  'is_shared_mmsi(mmsi)': `
  -- A number that someone typed to fill the field, or that has none of the forms of ITU-R M.585.
  mmsi % 111111111 = 0 OR mmsi = 987654321 OR NOT (
    ${MMSI_RANGES.map(([first, last]) => `mmsi BETWEEN ${first} AND ${last}`).join('\n    OR ')}
  )`,
  'helpers.seconds_between(earlier, later)': `
  (epoch_us(later) - epoch_us(earlier)) / 1e6`,
  'helpers.fix(received_at, latitude, longitude)': `
  {'time': received_at, 'lat': latitude, 'lon': longitude}`,
  'helpers.metres_between(a, b)': `
  distance_metres(a['lat'], a['lon'], b['lat'], b['lon'])`,
  'helpers.is_reachable(a, b)': `
  helpers.metres_between(a, b)
    <= max_error_metres() + max_speed_knots() * 1852 / 3600 * abs(helpers.seconds_between(a['time'], b['time']))`,
  'helpers.line_through(points)': `
  CASE WHEN len(points) > 1
  THEN ('LINESTRING (' || array_to_string(list_transform(points, lambda p: p['lon'] || ' ' || p['lat']), ',') || ')')::GEOMETRY END`,
};

export const createMacros = (thresholds: Thresholds): string[] => [
  ...Object.entries(thresholds).map(([name, value]) => `CREATE OR REPLACE MACRO ${name}() AS ${value}::DOUBLE`),
  ...Object.entries(MACROS).map(([call, body]) => `CREATE OR REPLACE MACRO ${call} AS${body}`),
];
