/** Tracks to draw. Sorting every position of a large dataset would take minutes, so they come from a sample. */
import { DAY, SECOND } from '../../formats/clock.ts';
import type { Pixel } from './base-map.ts';
import { MAP, type MapBounds, sharesOf } from './bounds.ts';
import type { Reader } from './reader.ts';

/** Where the tracks come from, and how to draw them. Every member is a piece of SQL. */
export interface TrackSource {
  /** A subquery with `id`, `received_at`, `latitude` and `longitude`. */
  readonly fixes: string;
  /** The number of a fix's colour. */
  readonly colour: string;
  /** A longer silence, or a faster step, breaks the line. */
  readonly gapMinutes: string;
  readonly maxSpeedKnots: string;
}

/** A stretch of a track in one colour. */
export interface Stroke {
  readonly colour: number;
  readonly points: Pixel[];
  /** Whether the track goes on in another colour, at either end. */
  isPart: boolean;
}

export interface Tracks {
  readonly strokes: readonly Stroke[];
  /** How many vehicles are drawn, and how many were on the map, on `day` if there is one. */
  readonly drawn: number;
  readonly vehicles: number;
  /** The start of the only day that is drawn, in milliseconds. */
  readonly day?: number;
  readonly hasUndated: boolean;
}

/** The most fixes that are sorted, and the most points on the page, where each takes about 10 bytes. */
export const LIMITS = { fixes: 500_000, points: 30_000 };
/** Successive fixes of a vehicle within one square of this many pixels are drawn as one point. */
const CELL = 3;
const METRES_A_SECOND_IN_A_KNOT = 1852 / 3600;

interface Point {
  readonly vehicle: number;
  readonly x: number;
  readonly y: number;
  readonly colour: number;
  readonly isJoined: boolean;
  readonly isUndated: boolean;
}

/** The busiest UTC day, if there are too many fixes and they span several. Null stands for the undated. */
async function dayToDraw(reader: Reader, fixes: string, most: number): Promise<number | null | undefined> {
  const [busiest] = await reader.rows<{ day: number | null; total: number; days: number }>(`
    SELECT epoch_us(received_at) // ${DAY} AS day, sum(count(*)) OVER () AS total, count(day) OVER () AS days
    FROM ${fixes} GROUP BY day ORDER BY count(*) DESC, day DESC LIMIT 1`);
  return busiest && busiest.total > most && busiest.days > 1 ? busiest.day : undefined;
}

function during(day: number | null | undefined): string {
  if (day === undefined) return 'true';
  if (day === null) return 'received_at IS NULL';
  const start = (of: number) => `make_timestamptz(${of * DAY})`;
  return `received_at >= ${start(day)} AND received_at < ${start(day + 1)}`;
}

/** The points of the vehicles in the table `sample`, in the order in which they are drawn. */
function pointsOf(reader: Reader, fixes: string, source: TrackSource, most: number): Promise<Point[]> {
  const reach = `max_error_metres() + (seconds + 1) * ${source.maxSpeedKnots} * ${METRES_A_SECOND_IN_A_KNOT}`;
  return reader.rows(`
    WITH fixes AS (
      SELECT vehicle, epoch_us(received_at) AS time, latitude, longitude, ${source.colour} AS colour,
        x * ${MAP.width} AS x, y * ${MAP.height} AS y,
        floor(x * ${MAP.width / CELL}) * ${MAP.height} + floor(y * ${MAP.height / CELL}) AS cell
      FROM ${fixes} JOIN sample USING (id)
    ), steps AS (
      SELECT *, row_number() OVER track AS place, (time - lag(time) OVER track) / ${SECOND} AS seconds,
        distance_metres(lag(latitude) OVER track, lag(longitude) OVER track, latitude, longitude) > ${reach} AS is_jump,
        -- A map of the whole globe is cut at the antimeridian, and so is the line.
        coalesce(seconds <= 60 * ${source.gapMinutes} AND NOT is_jump
          AND abs(x - lag(x) OVER track) < ${MAP.width * 0.9}, false) AS isJoined,
        cell IS DISTINCT FROM lag(cell) OVER track OR colour <> lag(colour) OVER track AS has_moved
      FROM fixes WINDOW track AS (PARTITION BY vehicle ORDER BY time NULLS FIRST, cell)
    )
    SELECT vehicle, x, y, colour, isJoined, time IS NULL AS isUndated FROM steps
    WINDOW track AS (PARTITION BY vehicle ORDER BY place)
    -- A fix with an impossible jump both before and after it is an outlier.
    QUALIFY NOT coalesce(is_jump AND lead(is_jump) OVER track, false)
      AND (has_moved OR (time IS NOT NULL AND NOT isJoined))
    ORDER BY vehicle, place LIMIT ${most}`);
}

function strokesOf(points: readonly Point[]): Stroke[] {
  const strokes: Stroke[] = [];
  for (const { x, y, colour, isJoined } of points) {
    const last = isJoined ? strokes.at(-1) : undefined;
    last?.points.push([x, y]);
    if (last?.colour === colour) continue;
    if (last) last.isPart = true;
    strokes.push({ colour, points: [[x, y]], isPart: last !== undefined });
  }
  return strokes;
}

export async function tracksOf(reader: Reader, source: TrackSource, bounds: MapBounds, most = LIMITS): Promise<Tracks> {
  const onMap = `(SELECT *, ${sharesOf(bounds)} FROM ${source.fixes} WHERE x BETWEEN 0 AND 1 AND y BETWEEN 0 AND 1)`;
  const day = await dayToDraw(reader, onMap, most.fixes);
  const fixes = `(FROM ${onMap} WHERE ${during(day)})`;
  // In the order of a hash, the first vehicles are a fair sample, and the same one each time.
  const [{ vehicles = 0 } = {}] = await reader.rows<{ vehicles: number }>(`
    CREATE OR REPLACE TEMP TABLE sample AS
      SELECT id, row_number() OVER shuffled AS vehicle, count(*) OVER () AS vehicles FROM ${fixes} GROUP BY id
      WINDOW shuffled AS (ORDER BY hash(id), id) QUALIFY sum(count(*)) OVER shuffled - count(*) < ${most.fixes};
    SELECT vehicles FROM sample LIMIT 1`);
  const found = await pointsOf(reader, fixes, source, most.points + 1);
  // The vehicle that the limit cut short is left out, unless it is the only one.
  const cut = found.at(most.points)?.vehicle;
  const points = cut === found.at(0)?.vehicle ? found : found.filter(({ vehicle }) => vehicle !== cut);
  return {
    strokes: strokesOf(points),
    drawn: points.at(-1)?.vehicle ?? 0,
    vehicles,
    day: typeof day === 'number' ? (day * DAY) / 1000 : undefined,
    hasUndated: points.some(({ isUndated }) => isUndated),
  };
}
