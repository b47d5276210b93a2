/** The Skagerrak, roughly: where the generated ships sail, and the stations that hear them. Latitude comes first. */
export type Point = readonly [number, number];

export interface Lane {
  points: Point[];
  /** The destination of a ship that sails to the first point, and to the last. */
  ends: [string, string];
}

const lane = (first: string, last: string, ...points: Point[]): Lane => ({ ends: [first, last], points });

export const FERRY_LANES = [
  lane('KRISTIANSAND', 'HIRTSHALS', [58.03, 8.1], [57.9, 8.5], [57.64, 9.9]),
  lane('LARVIK', 'HIRTSHALS', [58.91, 10.08], [58.3, 10.05], [57.65, 9.95]),
  lane('OSLO', 'FREDERIKSHAVN', [59.0, 10.68], [58.3, 10.75], [57.8, 10.9], [57.55, 10.8]),
];

export const LANES = [
  lane(
    'NOSVG',
    'NOOSL',
    [59, 5.2],
    [58.65, 5.25],
    [58.25, 5.8],
    [57.85, 6.8],
    [57.88, 7.8],
    [58.7, 9.6],
    [58.95, 10.65],
  ),
  lane('NLRTM', 'SEGOT', [57.1, 7.3], [57.45, 8.5], [57.82, 10], [57.86, 10.75], [57.62, 11.4]),
  lane('NOBGO', 'PLGDN', [58.4, 4.9], [57.72, 7], [57.9, 10.6], [57.7, 11], [57.45, 11.35]),
  lane('DEHAM', 'NOOSL', [57, 7.5], [57.8, 8.7], [58.55, 10.1], [58.95, 10.65]),
  lane('GBIMM', 'SELYS', [57.3, 6.2], [57.7, 8.4], [58.25, 11.05]),
];

export const FISHING_LANES = [
  lane('FISHING', 'EGERSUND', [57.75, 5.2], [57.95, 5.5], [58.3, 5.7]),
  lane('FISHING', 'HIRTSHALS', [57.55, 8.2], [57.85, 9.2], [57.68, 9.85]),
];

export const ANCHORAGES: Point[] = [
  [57.67, 10.67],
  [58.02, 8.2],
  [58.9, 9.85],
  [58.22, 11.1],
];

export const SHORE: [string, Point][] = [
  ['JAEREN', [58.66, 5.55]],
  ['EIGEROY', [58.43, 5.87]],
  ['LISTA', [58.11, 6.57]],
  ['LINDESNES', [57.98, 7.05]],
  ['RYVINGEN', [57.97, 7.49]],
  ['OKSOY', [58.07, 8.05]],
  ['HOMBORSUND', [58.25, 8.53]],
  ['TORUNGEN', [58.4, 8.79]],
  ['LYNGOR', [58.64, 9.15]],
  ['JOMFRULAND', [58.87, 9.6]],
  ['SVENNER', [58.97, 10.15]],
  ['FAERDER', [59.03, 10.52]],
];

/** A degree of longitude here, in degrees of latitude. */
export const EASTING = Math.cos((58 * Math.PI) / 180);

/** The index in `SHORE` of the nearest station. */
export function nearestStation(lat: number, lon: number): number {
  let [nearest, least] = [0, Infinity];
  for (let i = 0; i < SHORE.length; i++) {
    const point = SHORE[i][1];
    const distance = (point[0] - lat) ** 2 + ((point[1] - lon) * EASTING) ** 2;
    if (distance < least) [nearest, least] = [i, distance];
  }
  return nearest;
}
