import { BY_SHIP, FIX_COLUMNS, SHIP_TABLES } from './ais-fixes.ts';
import { joinParticulars } from './ais-particulars.ts';
import { type View, wrapped } from './view.ts';

const TRACK_START = `last_value(CASE WHEN starts_track THEN received_at END IGNORE NULLS)
      OVER (ship ROWS UNBOUNDED PRECEDING) AS track_start`;

/** Such as `244660000-20240517T060008Z`. It stays the same as the dataset grows. */
const trackId = (table: string) =>
  `printf('%09d-', ${table}.mmsi) || strftime(make_timestamp(epoch_us(track_start)), '%Y%m%dT%H%M%SZ') AS track_id`;

export const AIS_TRACKS: View = {
  name: 'ais_tracks',
  meaning: 'A row for each dated position of a ship, with its name and the step from the fix before',
  needs: SHIP_TABLES,
  select: (_, scope) => `WITH steps AS (
  SELECT *, ${TRACK_START},
    -- A step starts from the last fix that is not an outlier, so an outlier spoils only its own row.
    last_value(CASE WHEN NOT is_outlier THEN helpers.fix(received_at, latitude, longitude) END IGNORE NULLS)
      OVER (ship ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS previous
  FROM helpers.ais_fixes
  WINDOW ship AS (${BY_SHIP})
  QUALIFY ${scope.isSelected}
), measured AS (
  SELECT * EXCLUDE (previous), helpers.seconds_between(previous['time'], received_at) AS seconds_since_previous,
    distance_metres(previous['lat'], previous['lon'], latitude, longitude) AS distance_metres
  FROM steps
)
SELECT measured.${wrapped(FIX_COLUMNS, 5, '  ')},
  name, ship_type, length_metres, beam_metres, seconds_since_previous, distance_metres,
  distance_metres / nullif(seconds_since_previous, 0) * 3600 / 1852 AS implied_speed_knots, is_outlier,
  ${trackId('measured')}
FROM measured
${joinParticulars('measured', 'received_at')}`,
};

export const AIS_TRACK_LINES: View = {
  name: 'ais_track_lines',
  meaning: 'A row for each track of a ship, with its line',
  needs: SHIP_TABLES,
  select: (_, scope) => `WITH fixes AS (
  SELECT mmsi, received_at, latitude, longitude, is_outlier, ${TRACK_START}
  FROM helpers.ais_fixes
  WINDOW ship AS (${BY_SHIP})
), tracks AS (
  SELECT mmsi, track_start, min(received_at) AS started_at, max(received_at) AS ended_at, count(*) AS positions,
    list_sort(list(helpers.fix(received_at, latitude, longitude))) AS points
  FROM fixes
  WHERE NOT is_outlier
  GROUP BY mmsi, track_start
  HAVING bool_or(${scope.isSelected})
)
SELECT ${trackId('tracks')},
  tracks.mmsi, name, ship_type, started_at, ended_at, positions,
  coalesce(list_sum(list_transform(list_zip(points, points[2:], true),
    lambda step: helpers.metres_between(step[1], step[2]))), 0) AS length_metres,
  helpers.line_through(points) AS geometry
FROM tracks
${joinParticulars('tracks', 'started_at')}`,
};
