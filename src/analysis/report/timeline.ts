/** When rows were received, and by whom. Times are milliseconds since 1970. */
import * as clock from '../../formats/clock.ts';
import { maxOutliers, maxStragglers } from './outliers.ts';
import { type Reader, unionOf } from './reader.ts';

export interface Period {
  readonly from: number;
  readonly until: number;
}

export interface Source {
  readonly name: string | null;
  readonly rows: number;
  readonly last: number | null;
}

export interface Gaps {
  /** The shortest silence that counts. */
  readonly least: number;
  readonly count: number;
  readonly total: number;
  /** Longest first. */
  readonly longest: readonly Period[];
}

/** The data of the chart of rows over time. It runs from the first row to the last, leaving out outliers. */
export interface Chart extends Period {
  /** Where the first bin starts, and how long each is. */
  readonly start: number;
  readonly step: number;
  /** The rows in each bin: of all, and of each of the listed sources. */
  readonly bins: readonly number[];
  readonly binsBySource: readonly (readonly number[])[];
  readonly gaps: Gaps;
}

export interface Timeline {
  readonly rows: number;
  readonly undated: number;
  /** Rows dated far from the others. */
  readonly outliers: number;
  /** The busiest, of `sourceCount`. */
  readonly sources: readonly Source[];
  readonly sourceCount: number;
  readonly chart?: Chart;
}

const [SECOND, MINUTE, HOUR, DAY] = [clock.SECOND, clock.MINUTE, clock.HOUR, clock.DAY].map((micros) => micros / 1000);
const STEPS = [
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];
const LIMITS = { bins: 240, sources: 12, gaps: 200 };
/** Rows are first grouped into slots of this length. Any longer silence then shows as a break between two slots. */
const SLOT = 10 * SECOND;
/** A silence counts as a gap if it is this many times the median. Random arrivals hardly ever leave one so long. */
const UNUSUAL = 30;

/** The period that the rows cover, ignoring those dated far from the rest. It creates the temporary table `slots`. */
async function roughPeriodOf(reader: Reader, heard: string, dated: number): Promise<Period> {
  const spare = maxOutliers(dated);
  const [period] = await reader.rows<Period>(`
    CREATE OR REPLACE TEMP TABLE slots AS
      SELECT min(time) AS first, max(time) AS last, count(*) AS rows FROM ${heard}
      WHERE time IS NOT NULL GROUP BY time // ${SLOT};
    WITH running AS (
      SELECT *, sum(rows) OVER (ORDER BY first ROWS UNBOUNDED PRECEDING) AS so_far FROM slots
    ), core AS (
      SELECT min(first) AS low, max(last) AS high, greatest(2 * (high - low), ${HOUR}) AS reach FROM running
      WHERE so_far > ${spare} AND so_far - rows < ${dated - spare}
    )
    SELECT min(first) AS "from", max(last) AS until
    FROM slots, core WHERE last >= low - reach AND first <= high + reach`);
  return period;
}

/** Finds the gaps in a period. It reads the temporary table `slots`, and creates `silences`. */
async function gapsIn(reader: Reader, { from, until }: Period): Promise<Gaps> {
  const [{ least }] = await reader.rows<{ least: number }>(`
    CREATE OR REPLACE TEMP TABLE silences AS
      SELECT lag(last) OVER (ORDER BY first) AS "from", first AS until, until - "from" AS length,
        sum(rows) OVER (ORDER BY first) - rows AS rows_before, sum(rows) OVER () - rows_before AS rows_after
      FROM slots WHERE first BETWEEN ${from} AND ${until};
    SELECT greatest(${SLOT}, ${SECOND} * ceil(least(${UNUSUAL} * median(length), ${until - from} / 10) / ${SECOND}))
      AS least
    FROM silences`);
  const longest = await reader.rows<Period & { count: number; total: number }>(`
    SELECT "from", until, count(*) OVER () AS count, sum(length) OVER () AS total
    FROM silences WHERE length > ${least} ORDER BY length DESC, until LIMIT ${LIMITS.gaps}`);
  const { count = 0, total = 0 } = longest.at(0) ?? {};
  return { least, count, total, longest: longest.map(({ from, until }) => ({ from, until })) };
}

/**
 * The period to draw. A few rows at its start or end are left out if a gap separates them from the rest. `instants`
 * estimates how many of its seconds have a row.
 */
async function periodOf(reader: Reader, heard: string, dated: number) {
  const rough = await roughPeriodOf(reader, heard, dated);
  const { least } = await gapsIn(reader, rough);
  const few = maxStragglers(dated);
  const [period] = await reader.rows<Period & { instants: number }>(`
    WITH ends AS (
      SELECT coalesce(max(until) FILTER (rows_before <= ${few}), ${rough.from}) AS low,
        coalesce(min("from") FILTER (rows_after <= ${few}), ${rough.until}) AS high
      FROM silences WHERE length > ${least}
    )
    SELECT min(first) AS "from", max(last) AS until, sum(least(rows, (last - first) // ${SECOND} + 1)) AS instants
    FROM slots, ends WHERE first BETWEEN low AND high`);
  return period;
}

/** Counts the rows in each bin of the chart. It reads the temporary table `sources`. */
async function chartOf(reader: Reader, heard: string, dated: number, sources: readonly Source[]): Promise<Chart> {
  const { from, until, instants } = await periodOf(reader, heard, dated);
  // Few rows, or a clock that ticks in minutes, would leave fine bins empty where nothing is missing.
  const shortest = (until - from) / Math.min(LIMITS.bins, Math.max(24, instants));
  const step = STEPS.find((length) => length >= shortest) ?? Math.ceil(shortest / DAY) * DAY;
  const start = Math.floor(from / step) * step;
  const cells = await reader.rows<{ bin: number; place: number; rows: number }>(`
    SELECT bin, least(place, ${LIMITS.sources}) AS place, sum(counted.rows) AS rows
    FROM (
      SELECT (time - (${start})) // ${step} AS bin, source, count(*) AS rows
      FROM ${heard} WHERE time BETWEEN ${from} AND ${until} GROUP BY ALL
    ) counted JOIN sources ON counted.source IS NOT DISTINCT FROM sources.source
    GROUP BY ALL`);
  const empty = () => Array<number>(Math.floor((until - start) / step) + 1).fill(0);
  const [bins, binsBySource] = [empty(), sources.map(empty)];
  for (const { bin, place, rows } of cells) {
    bins[bin] += rows;
    if (place < LIMITS.sources) binsBySource[place][bin] = rows;
  }
  return { from, until, start, step, bins, binsBySource, gaps: await gapsIn(reader, { from, until }) };
}

export async function timelineOf(reader: Reader, tables: readonly string[]): Promise<Timeline> {
  const heard = unionOf(tables, 'source, epoch_us(received_at) // 1000 AS time');
  const sources = await reader.rows<Source & { total: number; dated: number; sourceCount: number }>(`
    CREATE OR REPLACE TEMP TABLE sources AS
      SELECT source, count(*) AS rows, max(time) AS last, count(time) AS dated,
        row_number() OVER (ORDER BY count(*) DESC, source) - 1 AS place
      FROM ${heard} GROUP BY source;
    SELECT source AS name, rows, last,
      sum(rows) OVER () AS total, sum(dated) OVER () AS dated, count(*) OVER () AS sourceCount
    FROM sources ORDER BY place LIMIT ${LIMITS.sources}`);
  const { total = 0, dated = 0, sourceCount = 0 } = sources.at(0) ?? {};
  const chart = dated > 0 ? await chartOf(reader, heard, dated, sources) : undefined;
  const outliers = dated - (chart?.bins.reduce((sum, rows) => sum + rows) ?? 0);
  return { rows: total, undated: total - dated, outliers, sources, sourceCount, chart };
}
