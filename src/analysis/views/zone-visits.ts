import type { Scope } from '../scope.ts';
import { JOIN_ZONES } from '../zones.ts';
import { AIRCRAFT_TABLES } from './adsb-tracks.ts';
import { BY_SHIP, SHIP_TABLES } from './ais-fixes.ts';
import { joinParticulars } from './ais-particulars.ts';
import type { View } from './view.ts';

/**
 * A query for the visits among `fixes`, which are numbered as `fix` for each `vehicle`. A visit is a run of fixes in
 * one zone whose numbers follow each other, with no silence of more than `gapSeconds`.
 */
const visits = (fixes: string, vehicle: string, gapSeconds: string, scope: Scope) => `WITH fixes AS (
  ${fixes}
), inside AS (
  -- The parts of a zone may overlap.
  SELECT DISTINCT zone, fixes.* FROM fixes ${JOIN_ZONES}
), marked AS (
  SELECT *, coalesce(fix > lag(fix) OVER stay + 1
    OR helpers.seconds_between(lag(received_at) OVER stay, received_at) > ${gapSeconds}, true) AS enters
  FROM inside
  WINDOW stay AS (PARTITION BY zone, ${vehicle} ORDER BY fix)
), numbered AS (
  SELECT *, sum(enters::INTEGER) OVER (PARTITION BY zone, ${vehicle} ORDER BY fix) AS visit FROM marked
)
SELECT zone, min(received_at) AS entered_at, max(received_at) AS left_at,
  helpers.seconds_between(entered_at, left_at) AS duration_seconds, count(*) AS positions, ${vehicle}
FROM numbered
GROUP BY zone, ${vehicle}, visit
HAVING ${scope.overlaps('entered_at', 'left_at')} AND bool_or(${scope.isInBox})`;

const SHIP_FIXES = `SELECT mmsi, received_at, latitude, longitude, row_number() OVER (${BY_SHIP}) AS fix
  FROM helpers.ais_fixes WHERE NOT is_outlier`;

const AIRCRAFT_FIXES = `SELECT icao, address_type, flight, received_at, latitude, longitude,
    last_value(callsign IGNORE NULLS) OVER (one_flight ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS callsign,
    count(latitude) OVER (one_flight ROWS UNBOUNDED PRECEDING) AS fix
  FROM helpers.adsb_flight_messages
  WHERE received_at IS NOT NULL AND (latitude IS NOT NULL OR callsign IS NOT NULL)
  WINDOW one_flight AS (PARTITION BY icao, address_type, flight ORDER BY received_at, place)`;

const SHARED = 'zone, entered_at, left_at, duration_seconds, positions';

const ofShips = (scope: Scope) => `SELECT ${SHARED},
  visits.mmsi, name, ship_type, NULL::VARCHAR AS icao, NULL::VARCHAR AS callsign
FROM (${visits(SHIP_FIXES, 'mmsi', 'stay_gap_hours() * 3600', scope)}) AS visits
${joinParticulars('visits', 'entered_at')}`;

const ofAircraft = (scope: Scope) => `SELECT ${SHARED},
  NULL::INTEGER AS mmsi, NULL::VARCHAR AS name, NULL::VARCHAR AS ship_type, icao, callsign
FROM (${visits(AIRCRAFT_FIXES, 'icao, address_type, flight, callsign', 'flight_gap_minutes() * 60', scope)})`;

export const ZONE_VISITS: View = {
  name: 'zone_visits',
  meaning: 'A row for each stay of a ship or an aircraft in a zone',
  needs: [...SHIP_TABLES, ...AIRCRAFT_TABLES],
  select: (tables, scope) =>
    [
      ...(SHIP_TABLES.some((name) => tables.has(name)) ? [ofShips(scope)] : []),
      ...(AIRCRAFT_TABLES.some((name) => tables.has(name)) ? [ofAircraft(scope)] : []),
    ].join('\nUNION ALL\n'),
};
