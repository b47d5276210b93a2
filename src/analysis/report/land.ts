/** Natural Earth's land, cut down to what a map can show. */
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Polygon, Position } from 'geojson';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { MAP, type MapBounds } from './bounds.ts';

/** Degrees of latitude. Below this height, the 1:50 million coast looks angular. */
const DETAILED_BELOW = 20;
/** The most points of coastline. Each takes about 8 bytes of the page. */
const MAX_POINTS = 25_000;

async function ringsOf(scale: '10m' | '50m'): Promise<Position[][]> {
  const path = createRequire(import.meta.url).resolve(`world-atlas/land-${scale}.json`);
  const world: Topology<{ land: GeometryCollection }> = JSON.parse(await readFile(path, 'utf8'));
  return feature(world, world.objects.land).features.flatMap(({ geometry }) =>
    geometry.type === 'MultiPolygon' ? geometry.coordinates.flat() : [],
  );
}

/** The ring without its jumps at the antimeridian. One that circles the Earth is closed over the South Pole. */
function unrolled(ring: readonly Position[]): Position[] {
  let previous = ring[0][0];
  const points = ring.map(([longitude, latitude]) => {
    previous = longitude + 360 * Math.round((previous - longitude) / 360);
    return [previous, latitude];
  });
  return Math.abs(previous - ring[0][0]) < 180 ? points : [...points, [previous, -90], [ring[0][0], -90], ring[0]];
}

/**
 * Shifts a ring `east` degrees and simplifies it. It drops points that do not affect the visible part of the map, and
 * points within `pixels` of the one before.
 */
function thinned(ring: readonly Position[], east: number, bounds: MapBounds, pixels: number): Position[] {
  const [left, right, { south, north }] = [bounds.west - east, bounds.east - east, bounds];
  const [across, up] = [(pixels * (right - left)) / MAP.width, (pixels * (north - south)) / MAP.height];
  const beyond = ([x, y]: Position) => +(x < left) | (+(x > right) << 1) | (+(y < south) << 2) | (+(y > north) << 3);
  const kept = [ring[0]];
  for (let i = 1; i < ring.length - 1; i++) {
    const [last, point] = [kept[kept.length - 1], ring[i]];
    const isHidden = (beyond(last) & beyond(point) & beyond(ring[i + 1])) !== 0;
    const isNear = Math.abs(point[0] - last[0]) < across && Math.abs(point[1] - last[1]) < up;
    if (!isHidden && !isNear) kept.push(point);
  }
  return kept.length < 3 ? [] : [...kept, ring[0]].map(([x, y]) => [x + east, y]);
}

/** All rings as one flat polygon, to be filled by the even-odd rule. */
export async function landIn(bounds: MapBounds): Promise<Polygon> {
  const rings = (await ringsOf(bounds.north - bounds.south < DETAILED_BELOW ? '10m' : '50m')).map(unrolled);
  for (let pixels = 1; ; pixels *= 1.5) {
    const coordinates = [-360, 0, 360]
      .flatMap((east) => rings.map((ring) => thinned(ring, east, bounds, pixels)))
      .filter((ring) => ring.length > 0);
    if (coordinates.flat().length <= MAX_POINTS) return { type: 'Polygon', coordinates };
  }
}
