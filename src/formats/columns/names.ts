/** Tells from the names and values of some columns which holds the record, and which the time. */
import { dateMicros } from '../clock.ts';
import type { CellTime } from './cell-time.ts';

export interface Column {
  /** As in the header, or a path of keys such as `message.nmea`. */
  readonly name: string;
  /** The text of its first cells. */
  readonly values: readonly string[];
}

const SENTENCE = /[!$]..VD[MO],/;
const SBS_LINE = /^(?:MSG|MLAT|AIR|ID|STA|SEL|CLK),/;
/** AVR, a bare frame that is no decimal number, or a Beast record. */
const FRAME = /^(?:[*:@%<][\da-f]{14,42};?|[89a-f][\da-f]{27}|(?=\d*[a-f])[\da-f]{14}|1a3[23][\da-f]{28,84})$/i;

/** A name's words in lower case, whether it is written `rxTime`, `rx_time` or `RX Time (UTC)`. */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();

export const isRecordName = (name: string): boolean =>
  /\b(?:nmea|sentences?|raw\w*|frame|message|msg|data|payload|line|hex|avr|beast|sbs|ais|aivdm)\b/.test(wordsOf(name));

/** The column that holds raw records. Ids and hashes are hex too, so among those the name decides. */
export function findRecordColumn(columns: readonly Column[]): Column | undefined {
  const holding = (form: RegExp) => columns.filter(({ values }) => values.some((value) => form.test(value)));
  const found = [SENTENCE, SBS_LINE, FRAME].map(holding).find((some) => some.length > 0) ?? [];
  return found.find(({ name }) => isRecordName(name)) ?? found[0];
}

/** Times of something else than the reception, and counters. */
const OTHER_TIME =
  /\b(?:eta|etd|uptime|runtime|elapsed|duration|monotonic|mono|boot|mlat|ticks?|id|zone|timezone|timeout|expir\w*|build|updated|modified|edited)\b/;

/**
 * Patterns for the name of a time column, from the most reliable to the least. Names are matched without their spaces.
 */
const TIME_NAMES = [
  /^rxuxtime$/,
  /^(?:rx|recv|rcvd?|received?|reception|heard|min)(?:at|on|ts|time|timestamp|date|datetime)(?:utc|[mun]?s)?$|^(?:time|date)?received$|^toa$/,
  /^(?:utc|unix|epoch|base)?(?:timestamp|datetime|time|ts|epoch|unix|utc)(?:utc|unix|epoch|iso|[mun]?s)?$/,
  /time|stamp|^(?:t|now|when|date|datum|zeit|tid|fecha|hora|heure|created|logged)$|(?:ed|seen)at$|^date|[^p]date$|utc$/,
];

/**
 * The index of the name's pattern in `TIME_NAMES`, so that 0 is the most reliable. -1 if it is not the name of a time.
 */
function rankOf(name: string): number {
  if (OTHER_TIME.test(wordsOf(name))) return -1;
  // The last key of a path counts, unless it only wraps the value, as in MongoDB's `time.$date`.
  const ranks = name
    .split('.')
    .slice(-2)
    .map((key) => TIME_NAMES.findIndex((form) => form.test(wordsOf(key).replaceAll(' ', ''))));
  return ranks.findLast((rank) => rank >= 0) ?? -1;
}

/** A cache of `rankOf`, since the same few names come on every line. */
const RANKS = new Map<string, number>();
const MAX_RANKS = 1000;

function timeRank(name: string): number {
  const known = RANKS.get(name);
  if (known !== undefined) return known;
  if (RANKS.size >= MAX_RANKS) RANKS.clear();
  const rank = rankOf(name);
  RANKS.set(name, rank);
  return rank;
}

export const isTimeName = (name: string): boolean => timeRank(name) >= 0;

const TIME_OF_DAY = /^\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m|z|utc|[+-][\d:]+)?$/i;
const DATE = /^(?!.*:)(?:\d{1,4}[/.-]\d\d?[/.-]\d{1,4}|\d{8}|.*[a-z]{3}.*\d{4})$/i;
/** Looks like a date and a time, though perhaps in a form that needs `--time-format`. */
const DATE_AND_TIME = /\d{2}.*[ T_]\d\d?[:.]\d\d/;

/** A Unix time, or a time with its offset. Any other may be local. */
const STATES_ZONE = /^\d{10}(?:\d{3}){0,3}(?:\.\d+)?$|:\d\d(?:\.\d+)? ?(?:z|utc|[+-][\d:]+)$/i;

/** No log was received outside these years, so such a number is a counter. */
const [EARLIEST, LATEST] = [dateMicros(1995, 1, 1), dateMicros(2100, 1, 1)];

const has = ({ values }: Column, form: RegExp): boolean => values.some((value) => form.test(value));

/** A column that says that the times beside it are not in UTC. */
const isOtherZone = (column: Column): boolean =>
  /^(?:tz|time ?zone|(?:utc|tz) ?offset)$/.test(wordsOf(column.name)) &&
  column.values.some((value) => !/^(?:|z|gmt|(?:etc\/)?utc|[+-]?0+(?::00)?)$/i.test(value));

const joined = (date: Column, time: Column): Column => ({
  name: `${date.name},${time.name}`,
  values: date.values.map((value, row) => `${value} ${time.values[row] ?? ''}`.trim()),
});

/**
 * The column with the time of reception, if one is clearly it. A date and a time in two cells make one column, whose
 * name is both of theirs with a comma between.
 */
export function findTimeColumn(columns: readonly Column[], reader: CellTime): Column | undefined {
  const isRead = ({ values }: Column) =>
    values.some((value) => {
      const time = reader.readText(value) ?? Number.NaN;
      return time > EARLIEST && time < LATEST;
    });
  // Where the user has named a zone, it applies to every time that states none, whatever its column is called.
  const isUtc = (column: Column) =>
    has(column, STATES_ZONE) || (!reader.hasTimezone && /\butc\b/.test(wordsOf(column.name)));
  // GPS counts its seconds from 1980, so a number under that name may be ten years off.
  const isGpsCount = (column: Column) => /\bgps/.test(wordsOf(column.name)) && has(column, /^[\d.]+$/);
  const hasOtherZone = !reader.hasTimezone && columns.some(isOtherZone);
  const named = columns.filter(
    (column) => isTimeName(column.name) && !isGpsCount(column) && (!hasOtherZone || isUtc(column)),
  );
  // A pattern says what the time looks like, so that the name need not.
  const tried = reader.hasPattern ? columns : named;
  const dates = tried.filter((column) => has(column, DATE));
  const times = tried.filter((column) => has(column, TIME_OF_DAY) || (reader.hasPattern && has(column, /^\d{6}$/)));
  const pairs = dates.length === 1 ? times.map((time) => joined(dates[0], time)) : [];
  return (
    mostReliable(named.filter(isRead), pairs.filter(isRead), isUtc) ??
    (reader.hasPattern ? only(columns.filter(isRead)) : undefined) ??
    mostReliable(
      named.filter((column) => has(column, DATE_AND_TIME) && !isRead(column)),
      pairs.filter((pair) => !isRead(pair)),
    ) ??
    // Last, accept a well-named column that is empty in the sample: the receiver may not have had a clock yet.
    only(named.filter(({ name, values }) => timeRank(name) < 3 && values.every((value) => /^(?:|null)$/i.test(value))))
  );
}

const only = (columns: readonly Column[]): Column | undefined => (columns.length === 1 ? columns[0] : undefined);

/**
 * Picks the column with the most reliable name. On a tie, the less nested wins, and then the one that is known to be
 * UTC. If there are only several vague names, such as `start_time` and `end_time`, it picks none of them.
 */
function mostReliable(
  columns: readonly Column[],
  pairs: readonly Column[],
  isUtc = (_: Column) => false,
): Column | undefined {
  const best = Math.min(...columns.map(({ name }) => timeRank(name)));
  const depth = ({ name }: Column) => name.split('.').length;
  const tied = columns
    .filter(({ name }) => timeRank(name) === best)
    .sort((a, b) => depth(a) - depth(b) || Number(isUtc(b)) - Number(isUtc(a)));
  return best < TIME_NAMES.length - 1 ? tied[0] : (only(pairs) ?? only(tied));
}
