/** The step that all views of ships' movement start from: each dated position once, with the impossible ones marked. */
import { tableNamed } from '../../formats/registry.ts';
import { noRows } from '../ddl.ts';
import type { Scope, TableColumns } from '../scope.ts';
import { reportIsOf } from './ais-vessels.ts';
import { type View, wrapped } from './view.ts';

export const SHIP_TABLES = ['ais_positions', 'ais_messages', 'ais_reports'];

/** The types that ships send of their own position. */
export const SHIP_POSITION_TYPES = '1, 2, 3, 18, 19, 27';

export const FIX_COLUMNS = [
  ...['mmsi', 'received_at', 'latitude', 'longitude'],
  ...['speed_knots', 'course_degrees', 'heading_degrees', 'navigation_status', 'source'],
];

/** Ships' fixes, one ship at a time. Those of the same moment are put in an order too, so that results repeat. */
export const BY_SHIP = 'PARTITION BY mmsi ORDER BY received_at, latitude, longitude';

const BY_PLACE = 'PARTITION BY mmsi, latitude, longitude ORDER BY received_at, source';

/** In seconds: well over the time in which the copies of one message arrive. */
const PERIOD = 'greatest(2 * copy_seconds(), 1)';

function positions(tables: TableColumns, scope: Scope): string {
  const sources = SHIP_TABLES.filter((name) => tables.has(name)).map((name) => {
    const isOfShip =
      name === 'ais_reports' ? reportIsOf(SHIP_POSITION_TYPES) : `message_type IN (${SHIP_POSITION_TYPES})`;
    return `SELECT ${wrapped(FIX_COLUMNS, 5, '    ')}\n  FROM ${scope.around(name)} WHERE ${isOfShip}`;
  });
  return sources.join('\n  UNION ALL\n  ') || noRows(tableNamed('ais_positions'), FIX_COLUMNS);
}

export const AIS_FIXES: View = {
  name: 'helpers.ais_fixes',
  meaning: 'A row for each dated position of a ship, without copies',
  needs: SHIP_TABLES,
  select: (tables, scope) => `WITH positions AS (
  ${positions(tables, scope)}
), repeats AS (
  SELECT *, lag(received_at) OVER same_place AS previous_at,
    -- No ship reports more often than every 2 seconds, so a repeat within that is a copy whoever heard it.
    coalesce(helpers.seconds_between(previous_at, received_at) <= CASE
      WHEN source IS DISTINCT FROM lag(source) OVER same_place THEN copy_seconds() ELSE least(1, copy_seconds())
    END, false) AS is_repeat
  FROM positions
  WHERE received_at IS NOT NULL AND latitude IS NOT NULL AND longitude IS NOT NULL AND NOT is_shared_mmsi(mmsi)
  WINDOW same_place AS (${BY_PLACE})
), fixes AS (
  SELECT * EXCLUDE (previous_at, is_repeat), helpers.fix(received_at, latitude, longitude) AS here
  FROM repeats
  WINDOW same_place AS (${BY_PLACE}, is_repeat ROWS UNBOUNDED PRECEDING)
  -- A ship that lies still can repeat one position for hours. Keep one fix per period of such a run.
  QUALIFY NOT is_repeat OR (
    floor(epoch(received_at) / ${PERIOD}) > floor(epoch(previous_at) / ${PERIOD})
    AND helpers.seconds_between(
      last_value(CASE WHEN NOT is_repeat THEN received_at END IGNORE NULLS) OVER same_place, received_at
    ) >= ${PERIOD}
  )
), neighbours AS (
  SELECT *, lag(here, 2) OVER ship AS before_2, lag(here) OVER ship AS before_1,
    lead(here) OVER ship AS after_1, lead(here, 2) OVER ship AS after_2
  FROM fixes
  WINDOW ship AS (${BY_SHIP})
), ends AS (
  SELECT *,
    coalesce(helpers.seconds_between(before_1['time'], received_at) > track_gap_minutes() * 60, true) AS starts_track,
    coalesce(helpers.seconds_between(received_at, after_1['time']) > track_gap_minutes() * 60, true) AS ends_track
  FROM neighbours
)
SELECT ${wrapped(FIX_COLUMNS, 5, '  ')}, starts_track,
  CASE
    WHEN NOT starts_track AND helpers.is_reachable(before_1, here) THEN false
    WHEN NOT ends_track AND helpers.is_reachable(here, after_1) THEN false
    -- Too far from both neighbours, which agree with each other: an outlier, unless the next fixes out agree with it.
    WHEN NOT helpers.is_reachable(before_1, here) AND NOT helpers.is_reachable(here, after_1)
      AND helpers.is_reachable(before_1, after_1)
    THEN (helpers.is_reachable(before_2, here) AND helpers.is_reachable(here, after_2)) IS NOT true
    -- The first or last fix of a track is an outlier if it is too far from the two nearest, and those agree.
    WHEN starts_track AND NOT helpers.is_reachable(here, after_1) AND NOT helpers.is_reachable(here, after_2)
      AND helpers.is_reachable(after_1, after_2) THEN true
    WHEN ends_track AND NOT helpers.is_reachable(before_1, here) AND NOT helpers.is_reachable(before_2, here)
      AND helpers.is_reachable(before_2, before_1) THEN true
    ELSE false
  END AS is_outlier
FROM ends`,
};
