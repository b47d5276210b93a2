/** The geometry of a query's result: which columns hold it, and its shapes as GeoJSON has them. */
import { type DuckDBResult, DuckDBTypeId } from '@duckdb/node-api';
import { WakelineError } from '../errors.ts';
import { isNumeric } from './values.ts';

/** Column numbers. */
export type Location = { readonly geometry: number } | { readonly latitude: number; readonly longitude: number };

/** A geometry column wins over `latitude` and `longitude`. Of several, it is the one named `geometry`, or the first. */
export function locationOf(result: DuckDBResult): Location {
  const types = result.columnTypes();
  const names = result.columnNames().map((name) => name.toLowerCase());
  const geometries = [...types.keys()].filter((i) => types[i].typeId === DuckDBTypeId.GEOMETRY);
  if (geometries.length > 0) return { geometry: geometries.find((i) => names[i] === 'geometry') ?? geometries[0] };
  const [latitude, longitude] = ['latitude', 'longitude'].map((wanted) =>
    names.findIndex((name, i) => name === wanted && isNumeric(types[i])),
  );
  if (latitude >= 0 && longitude >= 0) return { latitude, longitude };
  throw new WakelineError(
    'usage',
    'The result has nothing to draw. Select a geometry column, or numbers named latitude and longitude. ' +
      `Its columns are: ${result.columnNames().join(', ')}.`,
  );
}

/** Longitude, latitude and perhaps a height. */
export type Position = number[];

export type Geometry =
  | { type: 'Point'; coordinates: Position }
  | { type: 'LineString' | 'MultiPoint'; coordinates: Position[] }
  | { type: 'Polygon' | 'MultiLineString'; coordinates: Position[][] }
  | { type: 'MultiPolygon'; coordinates: Position[][][] }
  | { type: 'GeometryCollection'; geometries: Geometry[] };

/** Null unless both numbers are known. */
export function pointAt(position: Position): Geometry | null {
  return Number.isNaN(position[0] + position[1]) ? null : { type: 'Point', coordinates: onEarth(position) };
}

function onEarth(position: Position): Position {
  const [longitude, latitude] = position;
  if (Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90) return position;
  throw new WakelineError(
    'input',
    `Longitude ${longitude}, latitude ${latitude} is no place on Earth. GeoJSON takes degrees, up to 180 and 90.`,
  );
}

/**
 * Reads well-known binary (WKB) as DuckDB keeps it, in little-endian order. A shape is a byte for that order, a 32-bit
 * code, and its coordinates, with a 32-bit count before each list. The code is 1 to 7 for the type, plus 1000 if
 * positions have a height, 2000 if they have a measure, or 3000 for both. An empty shape gives null.
 */
export function fromWkb(bytes: Uint8Array): Geometry | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let offset = 0;
  const skip = (length: number): number => {
    offset += length;
    return offset - length;
  };
  const list = <T>(item: () => T): T[] => Array.from({ length: view.getUint32(skip(4), true) }, item);
  const double = () => view.getFloat64(skip(8), true);

  function shape(): Geometry | null {
    const code = view.getUint32(skip(5) + 1, true);
    const numbers = (): Position => {
      const position = [double(), double()];
      const height = Math.floor(code / 1000) % 2 === 1 ? double() : Number.NaN;
      // GeoJSON has no measures.
      if (code >= 2000) skip(8);
      return Number.isFinite(height) ? [...position, height] : position;
    };
    const line = () => list(() => onEarth(numbers()));
    const type = code % 1000;
    if (type === 1) return pointAt(numbers());
    if (type === 2) {
      const coordinates = line();
      return coordinates.length > 1 ? { type: 'LineString', coordinates } : null;
    }
    if (type === 3) {
      const coordinates = list(line);
      return coordinates.length > 0 ? { type: 'Polygon', coordinates } : null;
    }
    const parts = list(shape).filter((part) => part !== null);
    if (parts.length === 0) return null;
    if (type === 7) return { type: 'GeometryCollection', geometries: parts };
    const coordinates = parts.flatMap((part) => ('coordinates' in part ? [part.coordinates] : []));
    return { type: `Multi${parts[0].type}`, coordinates } as Geometry;
  }
  return shape();
}

const SHAPES = [
  'POINT',
  'LINESTRING',
  'POLYGON',
  'MULTIPOINT',
  'MULTILINESTRING',
  'MULTIPOLYGON',
  'GEOMETRYCOLLECTION',
];

/** A few words on a shape in WKB, for a table that has no room for its coordinates. */
export function summaryOfWkb(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const shape = SHAPES[(view.getUint32(1, true) % 1000) - 1];
  if (shape === 'POINT') return `POINT (${view.getFloat64(5, true)} ${view.getFloat64(13, true)})`;
  return shape === 'LINESTRING' ? `LINESTRING of ${view.getUint32(5, true)} points` : shape;
}
