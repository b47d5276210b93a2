import { tableNamed } from '../../formats/registry.ts';
import { noRows } from '../ddl.ts';
import type { TableColumns } from '../scope.ts';
import type { View } from './view.ts';

/** A sort key for the order in which rows arrived. Unlike the session time, it keeps rising after a flashback. */
export const ARRIVAL = '(coalesce(overall_frame, 0), coalesce(epoch_us(received_at), 0), row_number() OVER ())';

/** A query for who drove each car, as last heard. */
export function drivers(tables: TableColumns): string {
  if (!tables.has('f1_participants')) {
    return noRows(tableNamed('f1_participants'), ['session_uid', 'car_index', 'driver', 'team', 'race_number']);
  }
  return `SELECT session_uid, car_index, arg_max(coalesce(name, driver), arrival) AS driver,
    arg_max(team, arrival) AS team, arg_max(race_number, arrival) AS race_number
  FROM (SELECT *, ${ARRIVAL} AS arrival FROM f1_participants)
  GROUP BY ALL`;
}

const select = (tables: TableColumns) => `WITH samples AS (
  SELECT *, ${ARRIVAL} AS arrival,
    result_status IS NOT DISTINCT FROM 'finished' AS is_over
  FROM f1_lap_data
  WHERE result_status_code >= 2 AND lap_number > 0
), heard AS (
  -- After a flashback, part of a lap is driven again, so the last sample of each lap is the one that counts.
  SELECT session_uid, car_index, lap_number, max(arrival) AS arrival,
    arg_max(struct_pack(
      is_player, is_over, car_position, result_status, num_pit_stops, last_lap_time_seconds
    ), arrival) AS latest,
    arg_max(struct_pack(
      current_lap_time_seconds, last_lap_time_seconds, sector_1_time_seconds, sector_2_time_seconds, current_lap_invalid
    ), arrival) FILTER (NOT is_over) AS driving
  FROM samples
  GROUP BY ALL
), standing AS (
  -- A lap was undone if an earlier lap was heard after it.
  SELECT * FROM heard
  WINDOW so_far AS (PARTITION BY session_uid, car_index ORDER BY lap_number)
  QUALIFY arrival = max(arrival) OVER so_far
), timed AS (
  -- The game gives a lap's time during the next lap, or after the finish.
  SELECT *, round(CASE
    WHEN lead(lap_number) OVER car = lap_number + 1
    THEN lead(coalesce(driving.last_lap_time_seconds, latest.last_lap_time_seconds)) OVER car
    WHEN latest.is_over AND (latest.last_lap_time_seconds IS DISTINCT FROM driving.last_lap_time_seconds
      OR abs(latest.last_lap_time_seconds - driving.current_lap_time_seconds) < 1)
    THEN latest.last_lap_time_seconds END, 3) AS lap_time_seconds
  FROM standing
  WINDOW car AS (PARTITION BY session_uid, car_index ORDER BY lap_number)
  -- Drop a lap that began after the finish.
  QUALIFY driving IS NOT NULL OR row_number() OVER car = 1
), drivers AS (
  ${drivers(tables)}
)
SELECT session_uid, car_index, driver, team, race_number, latest.is_player, lap_number, lap_time_seconds,
  round(driving.sector_1_time_seconds, 3) AS sector_1_time_seconds,
  round(driving.sector_2_time_seconds, 3) AS sector_2_time_seconds,
  round(lap_time_seconds - driving.sector_1_time_seconds - driving.sector_2_time_seconds, 3) AS sector_3_time_seconds,
  NOT driving.current_lap_invalid AS lap_valid, latest.car_position, latest.num_pit_stops, latest.result_status
FROM timed LEFT JOIN drivers USING (session_uid, car_index)`;

export const F1_LAPS = {
  name: 'f1_laps',
  meaning: 'A row for each car and lap, as it stands after any flashback',
  needs: ['f1_lap_data'],
  select,
} satisfies View;
