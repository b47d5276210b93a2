/** Chooses which part of the Earth a map shows. The projection is equirectangular. */
import { maxOutliers } from './outliers.ts';

/** In pixels. */
export const MAP = { width: 780, height: 540 };

/** In degrees. Across the antimeridian, `east` is above 180 or `west` below -180. */
export interface MapBounds {
  readonly west: number;
  readonly east: number;
  readonly south: number;
  readonly north: number;
}

export interface Place {
  readonly latitude: number;
  readonly longitude: number;
}

/** A position in pixels from the map's north-west corner. */
export const pixelOf = (
  { west, east, south, north }: MapBounds,
  longitude: number,
  latitude: number,
): [number, number] => [
  (MAP.width * (longitude - west)) / (east - west),
  (MAP.height * (north - latitude)) / (north - south),
];

/** SQL for `x` and `y`, which run from 0 to 1 across the map and down it. */
export function sharesOf(bounds: MapBounds): string {
  const [west, east, south, north] = [bounds.west, bounds.east, bounds.south, bounds.north].map(
    (at) => `(${at})::DOUBLE`,
  );
  return `(longitude + CASE WHEN longitude < ${west} THEN 360 WHEN longitude > ${east} THEN -360 ELSE 0 END - ${west})
    / (${east} - ${west}) AS x, (${north} - latitude) / (${north} - ${south}) AS y`;
}

/** The positions in a narrow band of longitude or of latitude. */
export interface Band {
  readonly low: number;
  readonly high: number;
  readonly weight: number;
}

type Range = readonly [low: number, high: number];

const MARGIN = 1.12;
/** The least height of a map, in degrees. It is about a kilometre, and applies to a ship that never moved. */
const MIN_HEIGHT = 0.01;
/** A position within this many degrees of the others is never left off the map as an outlier. */
const MIN_REACH = 0.1;
/** The map zooms in on this `share` of the positions, if that enlarges them more than `zoom` times. */
const BULK = { share: 0.9, zoom: 2 };

/** The shortest run of bands that holds `weight`. */
function shortestRun(bands: readonly Band[], weight: number): Range {
  let best: Range = [bands[0].low, bands[bands.length - 1].high];
  let [first, held] = [0, 0];
  for (const [last, band] of bands.entries()) {
    held += band.weight;
    while (first < last && held - bands[first].weight >= weight) held -= bands[first++].weight;
    if (held >= weight && band.high - bands[first].low < best[1] - best[0]) best = [bands[first].low, band.high];
  }
  return best;
}

function widened(bands: readonly Band[], [low, high]: Range, reach: number): Range {
  const near = bands.filter((band) => band.high >= low - reach && band.low <= high + reach);
  return [near[0].low, near[near.length - 1].high];
}

const turned = (bands: readonly Band[], by: number): Band[] =>
  bands.map(({ low, high, weight }) => ({ low: low + by, high: high + by, weight }));

const length = ([low, high]: Range): number => high - low;
const middle = ([low, high]: Range): number => (low + high) / 2;

/** The same longitudes, with their middle between -180 and 180. */
function wrapLongitudes([low, high]: Range): Range {
  const by = 360 * Math.round(middle([low, high]) / 360);
  return [low - by, high - by];
}

/** The bounds around `most` of the positions, and any others near them. */
function boundsHolding(most: number, longitudes: readonly Band[], latitudes: readonly Band[]): MapBounds {
  const around = [-360, 0, 360].flatMap((by) => turned(longitudes, by));
  const core = { across: wrapLongitudes(shortestRun(around, most)), up: shortestRun(latitudes, most) };
  // The length of a degree of longitude, relative to one of latitude. It has a floor, so polar maps are distorted.
  const longitudeScale = (range: Range) => Math.max(0.1, Math.cos((middle(range) * Math.PI) / 180));
  const reach = Math.max(MIN_REACH, length(core.up) / 2, (length(core.across) * longitudeScale(core.up)) / 2);
  const across = widened(around, core.across, reach / longitudeScale(core.up));
  const up = widened(latitudes, core.up, reach);

  const shape = MAP.width / MAP.height / longitudeScale(up);
  const height = Math.min(180, Math.max(MIN_HEIGHT, MARGIN * length(up), (MARGIN * length(across)) / shape));
  const width = Math.min(360, Math.max(height * shape, MARGIN * length(across)));
  const centre = width === 360 ? 0 : middle(wrapLongitudes(across));
  const south = Math.min(90 - height, Math.max(-90, middle(up) - height / 2));
  return { west: centre - width / 2, east: centre + width / 2, south, north: south + height };
}

/** The bounds around most of the positions. Both lists must be sorted in ascending order, and not empty. */
export function boundsAround(longitudes: readonly Band[], latitudes: readonly Band[]): MapBounds {
  const total = latitudes.reduce((sum, { weight }) => sum + weight, 0);
  const [wide, close] = [total - maxOutliers(total), total * BULK.share].map((most) =>
    boundsHolding(most, longitudes, latitudes),
  );
  return wide.east - wide.west > BULK.zoom * (close.east - close.west) ? close : wide;
}
