/** One driver's laps in a session, and the telemetry of two laps to compare. */
import { literal } from '../sql.ts';
import { F1_LAP_TELEMETRY } from '../views/f1-lap-telemetry.ts';
import type { Reader } from './reader.ts';

export interface Lap {
  readonly car: number;
  readonly driver: string | null;
  readonly lap: number;
  readonly seconds: number | null;
  readonly sector1: number | null;
  readonly sector2: number | null;
  readonly sector3: number | null;
  readonly position: number | null;
  readonly isValid: boolean;
}

export interface TelemetrySample {
  /** Metres into the lap, or without a lap the session's seconds. */
  readonly along: number;
  /** The time into the lap. */
  readonly seconds: number;
  readonly speed: number;
  readonly throttle: number;
  readonly brake: number;
  readonly gear: number;
}

export interface Trace {
  /** Absent where the session has no lap data. */
  readonly lap?: Lap;
  readonly readings: readonly TelemetrySample[];
}

export interface Laps {
  /** The timed laps of one car. */
  readonly laps: readonly Lap[];
  /** That car's best lap, and then the lap to compare it with, if there is one. */
  readonly traces: readonly Trace[];
}

const LIMITS = { laps: 100, readings: 500 };
/** A trace with fewer samples than this is not drawn. */
const MIN_READINGS = 20;
/** In metres, longer than any real lap. Comparing with it also filters out NaN. */
const LONGEST_LAP = 20_000;
/** How many of the last seconds are drawn when the session has no lap data. */
const SECONDS_WITHOUT_LAPS = 120;
/** A lap whose recording starts more than this many seconds in is incomplete. Complete laps are preferred. */
const LATEST_START = 2;

const LAP = `car_index AS car, driver, lap_number AS lap, lap_time_seconds AS seconds, sector_1_time_seconds AS sector1,
  sector_2_time_seconds AS sector2, sector_3_time_seconds AS sector3, car_position AS position,
  lap_valid IS NOT false AS isValid`;

/** The query of `f1_lap_telemetry`, limited to one car so that it runs quickly. */
function samplesOf(reader: Reader, inSession: string, car: number): string {
  const tables = new Map([...reader.tables].filter(([name]) => ['f1_car_telemetry', 'f1_lap_data'].includes(name)));
  const narrowed = [...tables.keys()].map(
    (name) => `${name} AS (FROM main.${name} WHERE ${inSession} AND car_index = ${car})`,
  );
  return `(WITH ${narrowed.join(', ')} FROM (${F1_LAP_TELEMETRY.select(tables)}))`;
}

/** A lap that was restarted keeps its number, so only the samples after which its clock never fell are taken. */
const alongLap = (samples: string, { lap }: Lap): string => `
  SELECT *, lap_distance_metres AS along FROM ${samples}
  WHERE lap_number = ${lap} AND along BETWEEN 0 AND ${LONGEST_LAP} AND current_lap_time_seconds > 0
    AND isfinite(current_lap_time_seconds) AND result_status IS DISTINCT FROM 'finished'
  QUALIFY current_lap_time_seconds = min(current_lap_time_seconds) OVER (ORDER BY session_time_seconds DESC)`;

const alongTime = (samples: string): string => `
  SELECT *, session_time_seconds AS along FROM ${samples} QUALIFY along >= max(along) OVER () - ${SECONDS_WITHOUT_LAPS}`;

async function traceOf(reader: Reader, inSession: string, car: number, lap?: Lap): Promise<Trace> {
  const samples = samplesOf(reader, inSession, car);
  const readings = await reader.rows<TelemetrySample>(`
    SELECT avg(along) AS along, avg(current_lap_time_seconds) AS seconds, avg(speed_kph) AS speed,
      100 * avg(throttle_ratio) AS throttle, 100 * avg(brake_ratio) AS brake, arg_max(gear, session_time_seconds) AS gear
    FROM (
      SELECT *,
        floor(${LIMITS.readings} * (along - min(along) OVER ()) / (max(along) OVER () - min(along) OVER () + 1)) AS bin
      FROM (${lap ? alongLap(samples, lap) : alongTime(samples)})
    ) GROUP BY bin ORDER BY bin`);
  return { lap, readings };
}

/**
 * Picks up to two laps. The first is the player's fastest, or else anyone's fastest, or else the player's unfinished
 * lap. The second is the fastest of all the other laps.
 */
async function lapsToCompare(reader: Reader, inSession: string): Promise<Lap[]> {
  const candidates = `SELECT ${LAP} FROM laps JOIN (
      SELECT car_index, lap_number, min(current_lap_time_seconds) <= ${LATEST_START} AS is_whole
      FROM f1_lap_data WHERE ${inSession} GROUP BY ALL
    ) USING (car_index, lap_number)`;
  const best = 'is_whole DESC, isValid DESC, seconds, lap DESC, car LIMIT 1';
  const [first] = await reader.rows<Lap>(`${candidates} ORDER BY seconds IS NULL, is_player DESC, ${best}`);
  if (!first) return [];
  const others = `seconds IS NOT NULL AND (car, lap) <> (${first.car}, ${first.lap})`;
  return [first, ...(await reader.rows<Lap>(`${candidates} WHERE ${others} ORDER BY ${best}`))];
}

async function tracesOf(reader: Reader, inSession: string, laps: readonly Lap[]): Promise<Trace[]> {
  const traces: Trace[] = [];
  for (const lap of laps) traces.push(await traceOf(reader, inSession, lap.car, lap));
  if (laps.length === 0) {
    const cars = `SELECT car_index AS car FROM f1_car_telemetry WHERE ${inSession} ORDER BY is_player DESC, car LIMIT 1`;
    for (const { car } of await reader.rows<{ car: number }>(cars)) traces.push(await traceOf(reader, inSession, car));
  }
  return traces.filter(({ readings }) => readings.length >= MIN_READINGS);
}

/** With lap data, the table `laps` must hold this session's rows of `f1_laps`. */
export async function lapsOf(reader: Reader, uid: string): Promise<Laps> {
  const inSession = `session_uid = ${literal(uid)}`;
  const compared = reader.tables.has('f1_lap_data') ? await lapsToCompare(reader, inSession) : [];
  const timed = ({ car }: Lap) =>
    reader.rows<Lap>(`SELECT ${LAP} FROM laps WHERE car = ${car} AND seconds > 0 ORDER BY lap LIMIT ${LIMITS.laps}`);
  return {
    laps: compared.length > 0 ? await timed(compared[0]) : [],
    traces: reader.tables.has('f1_car_telemetry') ? await tracesOf(reader, inSession, compared) : [],
  };
}

/**
 * At each distance into `lap`, how many seconds it was ahead of `other`. It covers the part that both laps recorded.
 */
export function timeGained(
  lap: readonly TelemetrySample[],
  other: readonly TelemetrySample[],
): { along: number; gained: number }[] {
  return lap.flatMap(({ along, seconds }) => {
    const next = other.findIndex((reading) => reading.along > along);
    if (next < 1) return [];
    const [before, after] = [other[next - 1], other[next]];
    const part = (along - before.along) / (after.along - before.along);
    return { along, gained: before.seconds + part * (after.seconds - before.seconds) - seconds };
  });
}
