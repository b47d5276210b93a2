/** What the page shows of an F1 session. */
import { literal } from '../sql.ts';
import { ARRIVAL, F1_LAPS } from '../views/f1-laps.ts';
import { type Laps, lapsOf } from './f1-laps.ts';
import { type Reader, unionOf } from './reader.ts';

export interface Standing {
  readonly car: number;
  readonly position: number | null;
  readonly driver: string | null;
  readonly team: string | null;
  readonly isPlayer: boolean | null;
  readonly laps: number;
  readonly best: number | null;
  readonly stops: number | null;
  readonly status: string | null;
  /** It is from the game's classification, and not the order when the recording ended. */
  readonly isFinal: boolean;
}

/** A few metres of the track, and the highest speed there. */
export interface Spot {
  readonly x: number;
  readonly z: number;
  readonly speed: number;
}

export interface Session extends Laps {
  readonly uid: string;
  readonly track?: string | null;
  readonly type?: string | null;
  readonly year: number;
  readonly standings: readonly Standing[];
  readonly spots: readonly Spot[];
}

const LIMITS = { sessions: 3, cars: 24, spots: 2500 };
const CELLS_ACROSS = 150;
/** No circuit reaches this many metres from its origin. It also leaves out NaN. */
const FARTHEST = 20_000;
const SHOWN = ['f1_lap_data', 'f1_car_telemetry', 'f1_motion', 'f1_final_classification'];

/** Returns a subquery with one session's rows of a table. */
type Rows = (table: string) => string;

/** Creates the temporary table `laps` from the query of `f1_laps`, limited to this session so that it runs quickly. */
async function timeLaps(reader: Reader, rowsOf: Rows): Promise<void> {
  await reader.rows(`
    CREATE OR REPLACE TEMP TABLE laps AS
    WITH f1_lap_data AS ${rowsOf('main.f1_lap_data')} FROM (${F1_LAPS.select(reader.tables)})`);
}

async function standingsOf(reader: Reader, rowsOf: Rows): Promise<Standing[]> {
  const running = `SELECT car_index AS car, arg_max(car_position, lap_number) AS position, any_value(driver) AS driver,
      any_value(team) AS team, bool_or(is_player) AS isPlayer, max(lap_number - (lap_time_seconds IS NULL)::INT) AS laps,
      min(lap_time_seconds) FILTER (lap_valid IS NOT false) AS best, max(num_pit_stops) AS stops,
      arg_max(result_status, lap_number) AS status, false AS isFinal
    FROM laps GROUP BY car`;
  const final = `SELECT car_index AS car, car_position AS position, NULL AS driver, NULL AS team, is_player AS isPlayer,
      num_laps AS laps, nullif(best_lap_time_seconds, 0) AS best, num_pit_stops AS stops, result_status AS status,
      true AS isFinal
    FROM (SELECT *, ${ARRIVAL} AS arrival FROM ${rowsOf('f1_final_classification')}) WHERE car_position > 0
    QUALIFY arrival = max(arrival) OVER (PARTITION BY car_index)`;
  const cars = new Map<number, Standing>();
  for (const [table, sql] of Object.entries({ f1_lap_data: running, f1_final_classification: final })) {
    for (const row of reader.tables.has(table) ? await reader.rows<Standing>(sql) : []) {
      const { driver, team } = cars.get(row.car) ?? row;
      cars.set(row.car, { ...row, driver, team });
    }
  }
  const place = ({ position, car }: Standing) => position || 1000 + car;
  return [...cars.values()].sort((a, b) => place(a) - place(b) || a.car - b.car).slice(0, LIMITS.cars);
}

function spotsOf(reader: Reader, rowsOf: Rows): Promise<Spot[]> {
  return reader.rows(`
    WITH places AS (
      SELECT world_position_x_metres::DOUBLE AS x, world_position_z_metres::DOUBLE AS z,
        3.6 * sqrt(world_velocity_x_mps ** 2 + world_velocity_y_mps ** 2 + world_velocity_z_mps ** 2) AS speed
      FROM ${rowsOf('f1_motion')} WHERE abs(x) < ${FARTHEST} AND abs(z) < ${FARTHEST} AND speed < 1000
    ), grid AS (
      SELECT greatest(max(x) - min(x), max(z) - min(z), 100) / ${CELLS_ACROSS} AS cell FROM places
    )
    FROM (
      SELECT round(avg(x), 1) AS x, round(avg(z), 1) AS z, round(max(speed)) AS speed
      FROM places, grid GROUP BY floor(places.x / cell), floor(places.z / cell)
      ORDER BY count(*) DESC, 1, 2 LIMIT ${LIMITS.spots}
    ) ORDER BY speed, x, z`);
}

async function sessionOf(reader: Reader, uid: string, year: number): Promise<Session> {
  const has = (table: string) => reader.tables.has(table);
  const rowsOf: Rows = (table) => `(FROM ${table} WHERE session_uid = ${literal(uid)})`;
  const about = `SELECT mode(track) AS track, mode(session_type) AS type FROM ${rowsOf('f1_session')}`;
  if (has('f1_lap_data')) await timeLaps(reader, rowsOf);
  return {
    uid,
    year,
    ...(has('f1_session') ? (await reader.rows<Pick<Session, 'track' | 'type'>>(about))[0] : {}),
    standings: await standingsOf(reader, rowsOf),
    spots: has('f1_motion') ? await spotsOf(reader, rowsOf) : [],
    ...(await lapsOf(reader, uid)),
  };
}

/** The sessions with the most rows, and how many there are in all. */
export async function sessionsOf(reader: Reader): Promise<{ shown: Session[]; count: number }> {
  const tables = SHOWN.filter((name) => reader.tables.has(name));
  if (tables.length === 0) return { shown: [], count: 0 };
  const longest = await reader.rows<{ uid: string; year: number; count: number }>(`
    SELECT session_uid AS uid, max(packet_format) AS year, count(*) OVER () AS count
    FROM ${unionOf(tables, 'session_uid, packet_format')} GROUP BY uid ORDER BY count(*) DESC, uid LIMIT ${LIMITS.sessions}`);
  const shown: Session[] = [];
  for (const { uid, year } of longest) shown.push(await sessionOf(reader, uid, year));
  return { shown, count: longest.at(0)?.count ?? 0 };
}
