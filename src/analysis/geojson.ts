/** A query's result as a GeoJSON FeatureCollection (RFC 7946). */
import { DuckDBGeometryValue, type DuckDBResult, type DuckDBType, type DuckDBValue } from '@duckdb/node-api';
import { fromWkb, type Geometry, locationOf, type Position, pointAt } from './geometry.ts';
import { asJson, asText } from './values.ts';

/** A step of over 180° of longitude goes the short way. Left whole, a map would draw it around the world. */
function cutAtAntimeridian(line: Position[]): Position[][] {
  const parts = [[line[0]]];
  for (let i = 1; i < line.length; i++) {
    const [from, to] = [line[i - 1], line[i]];
    const step = Math.abs(to[0] - from[0]);
    if (step > 180) {
      const edge = Math.sign(from[0]) * 180;
      const share = from[0] === edge ? 0 : Math.abs(edge - from[0]) / (360 - step);
      const crossing = from.slice(1, to.length).map((value, axis) => value + share * (to[axis + 1] - value));
      if (from[0] !== edge) parts[parts.length - 1].push([edge, ...crossing]);
      parts.push(from[0] === edge || to[0] !== -edge ? [[-edge, ...crossing]] : []);
    }
    parts[parts.length - 1].push(to);
  }
  return parts.filter((part) => part.length > 1);
}

/** The outer ring runs anticlockwise, and holes run clockwise. */
const byRightHandRule = (rings: Position[][]): Position[][] =>
  rings.map((ring, index) => {
    const twiceArea = ring.slice(1).reduce((sum, [x, y], i) => sum + ring[i][0] * y - x * ring[i][1], 0);
    return twiceArea > 0 === (index === 0) ? ring : ring.toReversed();
  });

function conforming(geometry: Geometry): Geometry {
  switch (geometry.type) {
    case 'LineString': {
      const parts = cutAtAntimeridian(geometry.coordinates);
      if (parts.length === 1) return { type: 'LineString', coordinates: parts[0] };
      return { type: 'MultiLineString', coordinates: parts };
    }
    case 'MultiLineString':
      return { ...geometry, coordinates: geometry.coordinates.flatMap(cutAtAntimeridian) };
    case 'Polygon':
      return { ...geometry, coordinates: byRightHandRule(geometry.coordinates) };
    case 'MultiPolygon':
      return { ...geometry, coordinates: geometry.coordinates.map(byRightHandRule) };
    case 'GeometryCollection':
      return { ...geometry, geometries: geometry.geometries.map(conforming) };
    default:
      return geometry;
  }
}

function cellJson(value: DuckDBValue, type: DuckDBType): string {
  if (!(value instanceof DuckDBGeometryValue)) return asJson(value, type);
  const geometry = fromWkb(value.bytes);
  return JSON.stringify(geometry && conforming(geometry));
}

/** The text, some thousand rows at a time, with a feature on each line. A row without a place has a null geometry. */
export async function* geoJsonOf(result: DuckDBResult): AsyncGenerator<string> {
  const location = locationOf(result);
  const types = result.columnTypes();
  const keys = result.deduplicatedColumnNames().map((name) => `${JSON.stringify(name)}:`);
  const properties = [...keys.keys()].filter((i) => !('geometry' in location) || i !== location.geometry);

  function geometryJson(row: DuckDBValue[]): string {
    if ('geometry' in location) return cellJson(row[location.geometry], types[location.geometry]);
    const position = [location.longitude, location.latitude].map((i) => Number.parseFloat(asText(row[i], types[i])));
    return JSON.stringify(pointAt(position));
  }
  const feature = (row: DuckDBValue[]): string =>
    `{"type":"Feature","geometry":${geometryJson(row)},` +
    `"properties":{${properties.map((i) => keys[i] + cellJson(row[i], types[i]))}}}`;

  yield '{"type":"FeatureCollection","features":[';
  let separator = '\n';
  for await (const rows of result.yieldRows()) {
    yield separator + rows.map(feature).join(',\n');
    separator = ',\n';
  }
  yield '\n]}\n';
}
