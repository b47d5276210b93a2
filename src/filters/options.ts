import { refuse } from '../errors.ts';
import { SECOND, Zone } from '../formats/clock.ts';
import type { Format } from '../formats/format.ts';
import { FORMATS } from '../formats/registry.ts';
import { DateTimeReader, readEpoch } from '../formats/time-text.ts';
import { utf8 } from '../tables/strings.ts';
import { spellId } from './ids.ts';

/**
 * Which messages are kept. A message is kept or dropped with all its rows and records, and rejects are always kept.
 * Each point of a trace, and each aircraft of a snapshot, counts as a message.
 */
export interface SelectOptions {
  /** Keep what was received from this time on, in ISO 8601. Messages with no time are dropped. */
  readonly from?: string | Date;
  /** Keep what was received before this time. Messages with no time are dropped. */
  readonly until?: string | Date;
  /** Keep positions in this box, and messages with no position. `west` above `east` crosses the antimeridian. */
  readonly bbox?: readonly [west: number, south: number, east: number, north: number];
  /** Keep the messages of these MMSIs or ICAO addresses. */
  readonly ids?: readonly (string | number)[];
  /** Keep these AIS message types, SBS kinds, Mode S downlink formats or F1 packets. */
  readonly types?: readonly (string | number)[];
  /** Drop a message if the same input gave an equal one that was received within this many seconds of it. */
  readonly dedupe?: number;
}

/** Columns that are added to the tables with a position. */
export interface PlaceOptions {
  /** Add `geometry`, a GeoParquet 1.1 point. */
  readonly geometry?: boolean;
  /** Add `h3`, the H3 cell at this resolution, from 0 to 15. */
  readonly h3?: number;
}

export const SHAPE_NAMES = ['from', 'until', 'bbox', 'ids', 'types', 'dedupe', 'geometry', 'h3'] as const;

/** Microseconds since 1970, or NaN. A date stands for its midnight. */
export function microsOf(time: string | Date, timezone?: string): number {
  if (time instanceof Date) return time.getTime() * 1000;
  const whole = String(time)
    .trim()
    .replace(/^\d{4}([-/]?)\d\d\1\d\d$/, '$&T00:00')
    .replace(/[T ]\d\d:\d\d(?![:\d])/i, '$&:00');
  const bytes = utf8(whole);
  const reader = new DateTimeReader(new Zone(timezone));
  const micros = reader.read(bytes, 0, bytes.length);
  return Number.isNaN(micros) || reader.end !== bytes.length ? readEpoch(bytes, 0, bytes.length) : micros;
}

export function checkedTime(flag: string, time: string | Date, timezone: string | undefined): string {
  const micros = microsOf(time, timezone);
  if (Number.isNaN(micros)) refuse(`${flag} cannot be "${time}". Write it as 2022-01-31 or 2022-01-31T09:30:00Z.`);
  const millis = Math.floor(micros / 1000);
  return new Date(millis).toISOString().replace('Z', `${String(micros - millis * 1000).padStart(3, '0')}Z`);
}

function checkedBox(box: NonNullable<SelectOptions['bbox']>): SelectOptions['bbox'] {
  const [west, south, east, north] = box;
  const fits = box.length === 4 && box.every((edge, i) => Math.abs(edge) <= (i % 2 ? 90 : 180)) && south <= north;
  if (fits) return [west, south, east, north];
  const rule = 'longitudes from -180 to 180, latitudes from -90 to 90, and south not above north';
  return refuse(`--bbox ${box.join(',')} is no box. Give west,south,east,north: ${rule}.`);
}

function checkedList(flag: string, items: readonly (string | number)[], spell: (item: string) => string[]): string[] {
  const filled = items.map((item) => String(item).trim()).filter(Boolean);
  if (filled.length === 0)
    refuse(`${flag} is empty, so nothing would be kept. Give at least one value, or leave it out.`);
  return [...new Set(filled.flatMap(spell))].sort();
}

const checkedId = (id: string) => [spellId(id) ?? refuse(`--ids has "${id}", which is no MMSI or ICAO address.`)];

function checkedType(type: string, formats: readonly Format[]): string[] {
  const [, first, last = first] = /^(?:df)?(\d\d?)(?:-(\d\d?))?$/i.exec(type) ?? [];
  const names = first
    ? Array.from({ length: Number(last) - Number(first) + 1 }, (_, i) => String(Number(first) + i))
    : [type.toLowerCase().replace(/^f1_/, '')];
  const kinds = formats.flatMap((format) => format.kinds);
  const known = names.filter((name) => kinds.some((kind) => kind.names.includes(name)));
  if (known.length > 0) return known;
  if (kinds.length === 0) refuse(`--types does not apply to ${formats[0].name}, whose rows are all of one kind.`);
  // When several formats share one list of kinds, show it only under the first.
  const listed = formats.filter((one) => one.kinds.length > 0 && one === formats.find((f) => f.kinds === one.kinds));
  const choices = listed.map(({ name, kinds }) => `\n  ${name}: ${kinds.map(({ names }) => names[0]).join(' ')}`);
  return refuse(`--types has "${type}", which is no type. Choose from:${choices.join('')}`);
}

export function checkedWindow(seconds: number): number {
  if (seconds >= 0 && seconds * SECOND <= Number.MAX_SAFE_INTEGER) return seconds;
  return refuse(`--dedupe cannot be ${seconds} seconds. Give a window such as 10s.`);
}

/**
 * Validates the options and puts each in a canonical form, so that calls which mean the same can write to one dataset.
 */
export function checkedShape(
  options: SelectOptions & PlaceOptions & { readonly timezone?: string },
  format: Format | undefined,
): SelectOptions & PlaceOptions {
  const { bbox, ids, types, dedupe, h3, timezone } = options;
  const [from, until] = (['from', 'until'] as const).map((name) =>
    options[name] === undefined ? undefined : checkedTime(`--${name}`, options[name], timezone),
  );
  if (from && until && from >= until) refuse('--until must be after --from. It is the first time that is left out.');
  if (h3 !== undefined && !(Number.isInteger(h3) && h3 >= 0 && h3 <= 15)) {
    refuse(`--h3 cannot be ${h3}. Give a resolution from 0 to 15.`);
  }
  return {
    from,
    until,
    bbox: bbox && checkedBox(bbox),
    ids: ids && checkedList('--ids', ids, checkedId),
    types: types && checkedList('--types', types, (type) => checkedType(type, format ? [format] : FORMATS)),
    dedupe: dedupe === undefined ? undefined : checkedWindow(dedupe),
    geometry: options.geometry || undefined,
    h3,
  };
}

/** Whether any message may be dropped. */
export const isSelective = ({ from, until, bbox, ids, types, dedupe }: SelectOptions): boolean =>
  [from, until, bbox, ids, types, dedupe].some((option) => option !== undefined);
