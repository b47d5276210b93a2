import { tableNamed } from '../../formats/registry.ts';
import { noRows } from '../ddl.ts';
import type { TableColumns } from '../scope.ts';
import { ARRIVAL, drivers } from './f1-laps.ts';
import { type View, wrapped } from './view.ts';

/**
 * The oldest lap or motion packet that is joined to a telemetry sample. The game sends the three together, so an older
 * one is used only when a packet was lost.
 */
const MAX_AGE_SECONDS = 1;

const KEY = ['session_uid', 'car_index', 'session_time_seconds'];
const CONTROLS = ['speed_kph', 'throttle_ratio', 'brake_ratio', 'steer_ratio', 'gear', 'engine_rpm', 'drs_open'];
const PACKET = ['frame', 'overall_frame', 'received_at'];
const PROGRESS = ['lap_number', 'lap_distance_metres', 'current_lap_time_seconds'];
const STATUS = ['sector', 'pit_status', 'driver_status', 'result_status'];
const AXES = ['x', 'y', 'z'];

const position = (axis: string) => `world_position_${axis}_metres`;
const velocity = (axis: string) => `world_velocity_${axis}_mps`;

/**
 * Selects the rows that were not undone by a flashback, which is the game's rewind. A row is kept only if every row
 * that arrived after it has a later session time. This rule needs neither `overall_frame` nor the flashback event,
 * which older games lack. Rows with frame 0 undo nothing: games send those when a session ends.
 */
function afterFlashbacks(tables: TableColumns, table: string, columns: readonly string[]): string {
  if (!tables.has(table)) return noRows(tableNamed(table), [...KEY, ...columns]);
  return `SELECT ${wrapped([...KEY, ...columns], 5, '    ')}
  FROM (SELECT *, ${ARRIVAL} AS arrival FROM ${table})
  WHERE isfinite(session_time_seconds)
  QUALIFY session_time_seconds < coalesce(min(CASE WHEN frame > 0 THEN session_time_seconds END) OVER (
    PARTITION BY session_uid, car_index ORDER BY arrival DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
  ), 'infinity')`;
}

const ageOf = (rows: string): string => `telemetry.session_time_seconds - ${rows}.session_time_seconds`;

const ifFresh = (age: string, name: string, value = name): string =>
  `CASE WHEN ${age} <= ${MAX_AGE_SECONDS} THEN ${value} END AS ${name}`;

const joinLatest = (rows: string): string =>
  `ASOF LEFT JOIN ${rows} ON telemetry.session_uid = ${rows}.session_uid AND telemetry.car_index = ${rows}.car_index
    AND telemetry.session_time_seconds >= ${rows}.session_time_seconds`;

const COLUMNS = [
  'session_uid, car_index, driver, is_player',
  ifFresh('lap_age', 'lap_number'),
  ifFresh('lap_age', 'lap_distance_metres', '(lap_distance_metres + lap_age * speed_kph / 3.6)::FLOAT'),
  ifFresh('lap_age', 'current_lap_time_seconds', 'round(current_lap_time_seconds + lap_age, 3)'),
  CONTROLS.join(', '),
  ...STATUS.map((name) => ifFresh('lap_age', name)),
  ...AXES.map((axis) => ifFresh('motion_age', position(axis), `${position(axis)} + motion_age * ${velocity(axis)}`)),
  ['session_time_seconds', ...PACKET].join(', '),
];

const select = (tables: TableColumns) => `WITH telemetry AS (
  ${afterFlashbacks(tables, 'f1_car_telemetry', ['is_player', ...CONTROLS, ...PACKET])}
), progress AS (
  ${afterFlashbacks(tables, 'f1_lap_data', [...PROGRESS, ...STATUS])}
), motion AS (
  ${afterFlashbacks(tables, 'f1_motion', [...AXES.map(position), ...AXES.map(velocity)])}
), samples AS (
  -- An age is 0 unless a packet was lost. Then the one before is carried forward at the car's speed.
  SELECT telemetry.*, progress.* EXCLUDE (${KEY.join(', ')}),
    motion.* EXCLUDE (${KEY.join(', ')}),
    ${ageOf('progress')} AS lap_age,
    ${ageOf('motion')} AS motion_age
  FROM telemetry
  ${joinLatest('progress')}
  ${joinLatest('motion')}
), drivers AS (
  ${drivers(tables)}
)
SELECT ${COLUMNS.join(',\n  ')}
FROM samples LEFT JOIN drivers USING (session_uid, car_index)`;

export const F1_LAP_TELEMETRY = {
  name: 'f1_lap_telemetry',
  meaning: 'A row for each telemetry sample that no flashback undid, with its place in the lap',
  needs: ['f1_car_telemetry'],
  select,
} satisfies View;
