/**
 * Zones as a table that plain SQL can test points against. A point is inside a polygon if a line from it to the
 * east crosses an odd number of edges. Each polygon is cut into bands of latitude, so that a point is compared only
 * with the edges near its own latitude.
 */
import { literal } from './sql.ts';
import type { Point, ZonePolygon } from './zone-file.ts';

/** From its southern end to its northern. */
type Edge = readonly [lon1: number, lat1: number, lon2: number, lat2: number];

const EDGES_PER_BAND = 32;
const MAX_BANDS = 256;

/** An edge along a parallel is left out, since no line to the east crosses it. */
const edgesOf = (ring: readonly Point[]): Edge[] =>
  ring.slice(1).flatMap((to, i): Edge[] => {
    const from = ring[i];
    if (from[1] === to[1]) return [];
    return [from[1] < to[1] ? [...from, ...to] : [...to, ...from]];
  });

const least = (numbers: readonly number[]) => numbers.reduce((a, b) => Math.min(a, b), Infinity);
const most = (numbers: readonly number[]) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);

/** One row of SQL values for each band. A band that crosses the antimeridian gets a second row, shifted by 360°. */
function bandsOf({ zone, rings }: ZonePolygon): string[] {
  const edges = rings.flatMap(edgesOf);
  const [bottom, top] = [least(edges.map((edge) => edge[1])), most(edges.map((edge) => edge[3]))];
  const count = Math.min(MAX_BANDS, Math.ceil(edges.length / EDGES_PER_BAND));
  const border = (band: number) => (band === count ? top : bottom + ((top - bottom) * band) / count);
  return Array.from({ length: count }, (_, band) => [border(band), border(band + 1)]).flatMap(([south, north]) => {
    const near = edges.filter((edge) => edge[3] > south && edge[1] < north);
    const longitudes = near.flatMap((edge) => [edge[0], edge[2]]);
    const [west, east] = [least(longitudes), most(longitudes)];
    return [-360, 0, 360]
      .filter((shift) => west + shift <= 180 && east + shift >= -180)
      .map((shift) => {
        const moved = near.map(([lon1, lat1, lon2, lat2]) => [lon1 + shift, lat1, lon2 + shift, lat2]);
        const numbers = [south, north, west + shift, east + shift, moved].map((value) => JSON.stringify(value));
        return `(${[zone, ...numbers].map(literal).join(', ')})`;
      });
  });
}

export function createZones(polygons: readonly ZonePolygon[]): string {
  const bands = polygons.flatMap(bandsOf);
  const table = `CREATE OR REPLACE TABLE helpers.zone_bands (
  zone VARCHAR, south DOUBLE, north DOUBLE, west DOUBLE, east DOUBLE, edges DOUBLE[][]
)`;
  return bands.length === 0 ? table : `${table};\nINSERT INTO helpers.zone_bands VALUES\n  ${bands.join(',\n  ')}`;
}

/** Joins rows that have a `latitude` and a `longitude` to the `zone` of each polygon that they are in. */
export const JOIN_ZONES = `JOIN helpers.zone_bands
    ON latitude >= south AND latitude < north AND longitude >= west AND longitude <= east
  -- Inside, a line to the east crosses an odd number of edges. An edge is [lon1, lat1, lon2, lat2].
  WHERE len(list_filter(edges, lambda e: e[2] <= latitude AND latitude < e[4]
    AND longitude < e[1] + (e[3] - e[1]) * (latitude - e[2]) / (e[4] - e[2]))) % 2 = 1`;
