import { BY_SHIP, SHIP_TABLES } from './ais-fixes.ts';
import { joinParticulars } from './ais-particulars.ts';
import type { View } from './view.ts';

const lastFixWithin = (minutes: string) => `last_value(here) OVER (PARTITION BY mmsi ORDER BY micros
      RANGE BETWEEN CURRENT ROW AND (${minutes} * 60e6)::BIGINT FOLLOWING)`;

export const AIS_STOPS: View = {
  name: 'ais_stops',
  meaning: 'A row for each stay of a ship in one place',
  needs: SHIP_TABLES,
  select: (_, scope) => `WITH fixes AS (
  SELECT mmsi, epoch_us(received_at) AS micros, helpers.fix(received_at, latitude, longitude) AS here
  FROM helpers.ais_fixes
  WHERE NOT is_outlier
), ahead AS (
  -- From each fix, look stop_minutes ahead. Also look half way, so that a ship that goes out and back is no stop.
  SELECT mmsi, here,
    ${lastFixWithin('stop_minutes() / 2')} AS half_way,
    ${lastFixWithin('stop_minutes()')} AS all_the_way,
    lead(here) OVER (PARTITION BY mmsi ORDER BY micros) AS next_fix
  FROM fixes
), still AS (
  -- If there is no other fix within stop_minutes, use the next one.
  SELECT mmsi, here['time'] AS received_at, here['lat'] AS latitude, here['lon'] AS longitude, later['time'] AS still_until
  FROM (SELECT *, CASE WHEN all_the_way['time'] > here['time'] THEN all_the_way ELSE next_fix END AS later FROM ahead)
  -- If the later fix is less than stop_minutes away, shrink the radius to match, but at most by half, for noise.
  WHERE helpers.metres_between(here, later) <= stop_radius_metres()
      * least(1, greatest(0.5, helpers.seconds_between(here['time'], later['time']) / (stop_minutes() * 60)))
    AND helpers.metres_between(here, half_way) <= stop_radius_metres()
    AND helpers.seconds_between(here['time'], later['time']) <= stay_gap_hours() * 3600
), marked AS (
  -- Still periods that touch or overlap are one stop.
  SELECT *, coalesce(received_at > lag(still_until) OVER (${BY_SHIP}), true) AS starts_stop
  FROM still
), numbered AS (
  SELECT *, last_value(CASE WHEN starts_stop THEN received_at END IGNORE NULLS)
    OVER (${BY_SHIP} ROWS UNBOUNDED PRECEDING) AS started_at
  FROM marked
), stops AS (
  -- Longitudes are averaged as directions, which is right across the antimeridian too.
  SELECT mmsi, started_at, max(still_until) AS ended_at, round(avg(latitude), 7) AS latitude,
    round(degrees(atan2(avg(sin(radians(longitude))), avg(cos(radians(longitude))))), 7) AS longitude
  FROM numbered
  GROUP BY mmsi, started_at
)
SELECT stops.mmsi, name, ship_type, started_at, ended_at,
  helpers.seconds_between(started_at, ended_at) AS duration_seconds, latitude, longitude,
  ('POINT (' || longitude || ' ' || latitude || ')')::GEOMETRY AS geometry
FROM stops
${joinParticulars('stops', 'started_at')}
WHERE duration_seconds >= stop_minutes() * 60 AND ${scope.overlaps('started_at', 'ended_at')} AND ${scope.isInBox}`,
};
