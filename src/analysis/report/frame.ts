/** Which part of the Earth a map shows. Longitude and latitude both run evenly across it. */
import { mostStrays } from './strays.ts';

/** In pixels. */
export const MAP = { width: 780, height: 540 };

/** In degrees. Across the antimeridian, `east` is above 180 or `west` below -180. */
export interface Frame {
  readonly west: number;
  readonly east: number;
  readonly south: number;
  readonly north: number;
}

export interface Place {
  readonly latitude: number;
  readonly longitude: number;
}

/** From the map's north-west corner. */
export const pixelOf = ({ west, east, south, north }: Frame, longitude: number, latitude: number): [number, number] => [
  (MAP.width * (longitude - west)) / (east - west),
  (MAP.height * (north - latitude)) / (north - south),
];

/** SQL for `x` and `y`, which run from 0 to 1 across the map and down it. */
export function sharesOf(frame: Frame): string {
  const [west, east, south, north] = [frame.west, frame.east, frame.south, frame.north].map((at) => `(${at})::DOUBLE`);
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
/** Degrees of latitude: about a kilometre, around a ship that never moved. */
const LEAST_HEIGHT = 0.01;
/** Degrees: no position this near to the others is a stray. */
const LEAST_REACH = 0.1;
/** The map closes in on this share of the positions, if that shows them so many times larger. */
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
function onTheGlobe([low, high]: Range): Range {
  const by = 360 * Math.round(middle([low, high]) / 360);
  return [low - by, high - by];
}

/** The frame around `most` of the positions, and those near them. */
function frameHolding(most: number, longitudes: readonly Band[], latitudes: readonly Band[]): Frame {
  const around = [-360, 0, 360].flatMap((by) => turned(longitudes, by));
  const core = { across: onTheGlobe(shortestRun(around, most)), up: shortestRun(latitudes, most) };
  // A degree of longitude, in degrees of latitude. Near a pole the map gives up its true shape.
  const narrowing = (range: Range) => Math.max(0.1, Math.cos((middle(range) * Math.PI) / 180));
  const reach = Math.max(LEAST_REACH, length(core.up) / 2, (length(core.across) * narrowing(core.up)) / 2);
  const across = widened(around, core.across, reach / narrowing(core.up));
  const up = widened(latitudes, core.up, reach);

  const shape = MAP.width / MAP.height / narrowing(up);
  const height = Math.min(180, Math.max(LEAST_HEIGHT, MARGIN * length(up), (MARGIN * length(across)) / shape));
  const width = Math.min(360, Math.max(height * shape, MARGIN * length(across)));
  const centre = width === 360 ? 0 : middle(onTheGlobe(across));
  const south = Math.min(90 - height, Math.max(-90, middle(up) - height / 2));
  return { west: centre - width / 2, east: centre + width / 2, south, north: south + height };
}

/** The frame around most of the positions. Both lists rise, and neither is empty. */
export function frameAround(longitudes: readonly Band[], latitudes: readonly Band[]): Frame {
  const total = latitudes.reduce((sum, { weight }) => sum + weight, 0);
  const [wide, close] = [total - mostStrays(total), total * BULK.share].map((most) =>
    frameHolding(most, longitudes, latitudes),
  );
  return wide.east - wide.west > BULK.zoom * (close.east - close.west) ? close : wide;
}
