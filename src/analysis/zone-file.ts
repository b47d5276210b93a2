/** Reads the polygons of a GeoJSON file (RFC 7946). */
import { readFile } from 'node:fs/promises';
import { explain, WakelineError } from '../errors.ts';

export type Point = readonly [longitude: number, latitude: number];

export interface ZonePolygon {
  readonly zone: string;
  /** The outline and then the holes, each closed. Across the antimeridian, longitudes run on past 180 or -180. */
  readonly rings: readonly (readonly Point[])[];
}

type Json = Readonly<Record<string, unknown>>;

const objectOf = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});

function listOf(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new Error('its coordinates are not nested as GeoJSON nests them');
  return value;
}

function pointOf(value: unknown): Point {
  const [longitude, latitude] = listOf(value);
  if (typeof longitude !== 'number' || typeof latitude !== 'number') {
    throw new Error('a corner is not a pair of numbers. Write it as [4.1, 51.95], without quotes');
  }
  if (Math.abs(longitude) <= 540 && Math.abs(latitude) <= 90) return [longitude, latitude];
  throw new Error(`[${longitude}, ${latitude}] is not a longitude and a latitude. Export the zones in EPSG:4326`);
}

/** Reads a ring. Each edge takes the shorter way round the Earth, except one that spans exactly 360°. */
function ringOf(value: unknown): Point[] {
  const corners = listOf(value).map(pointOf);
  if (corners.length < 3) throw new Error('a ring has fewer than three corners');
  let shift = 0;
  const ring = [...corners, corners[0]].map(([longitude, latitude], i): Point => {
    const step = i === 0 ? 0 : longitude - corners[i - 1][0];
    if (Math.abs(step) > 180 && Math.abs(step) < 270) {
      throw new Error(
        `its edge from ${corners[i - 1][0]} to ${longitude} could go either way round. Add a corner between`,
      );
    }
    if (Math.abs(step) > 180 && Math.abs(step) !== 360) shift -= 360 * Math.round(step / 360);
    return [longitude + shift, latitude];
  });
  if (shift !== 0) throw new Error('a ring goes round the Earth. Give an edge of over 180 degrees more corners');
  return ring;
}

function ringsOf(polygon: unknown): Point[][] {
  const [outline, ...holes] = listOf(polygon).map(ringOf);
  if (!outline) throw new Error('its polygon is empty');
  const west = outline.reduce((least, [longitude]) => Math.min(least, longitude), Infinity);
  // A hole may be written on the other side of the antimeridian from where its outline starts.
  const beside = (hole: Point[]) => {
    const shift = 360 * Math.floor((hole[0][0] - west) / 360);
    return hole.map(([longitude, latitude]): Point => [longitude - shift, latitude]);
  };
  return [outline, ...holes.map(beside)];
}

function polygonsOf(geometry: unknown): unknown[] {
  const { type, coordinates, geometries } = objectOf(geometry);
  if (type === 'Polygon') return [coordinates];
  if (type === 'MultiPolygon') return listOf(coordinates);
  if (type === 'GeometryCollection') return listOf(geometries).flatMap(polygonsOf);
  throw new Error(`it is ${type === undefined ? 'without a geometry' : `a ${type}`}, and a zone must be a polygon`);
}

function zoneOf(feature: unknown): ZonePolygon[] {
  const { properties, geometry } = objectOf(feature);
  const fields = objectOf(properties);
  // A file that has been a shapefile has its property names in capitals.
  const name = fields.name ?? Object.entries(fields).find(([key]) => key.toLowerCase() === 'name')?.[1];
  if (typeof name !== 'string' && typeof name !== 'number')
    throw new Error('it has no "name" property. Add one, such as "properties": {"name": "Harbour"}');
  return polygonsOf(geometry).map((polygon) => ({ zone: String(name), rings: ringsOf(polygon) }));
}

export async function readZones(path: string): Promise<ZonePolygon[]> {
  const bytes = await readFile(path).catch((error) => {
    throw explain('input', `Cannot read the zones in ${path}`, error);
  });
  let part = 'it is not JSON in UTF-8';
  try {
    const document = objectOf(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
    const features = document.type === 'Feature' ? [document] : document.features;
    part = 'it holds no feature';
    if (!Array.isArray(features) || features.length === 0) throw new Error('give a GeoJSON FeatureCollection');
    return features.flatMap((feature, index) => {
      part = `feature ${index + 1} is not a zone`;
      return zoneOf(feature);
    });
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    throw new WakelineError('input', `Cannot read the zones in ${path}, as ${part}: ${cause}.`, { cause: error });
  }
}
