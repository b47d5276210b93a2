/** What `query -o` writes, as geopandas reads it. Its GeoJSON reader is GDAL's, as in QGIS. */
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { queryToFile } from '../../src/analysis/query.ts';
import { convert } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import { SHIPS, writeJourneys } from '../support/journeys.ts';
import { python } from '../support/tools.ts';

const QUERIES = {
  points: `select mmsi, received_at, latitude, longitude from ais_tracks where mmsi = ${SHIPS.dark.mmsi} order by 2`,
  lines: 'from ais_track_lines order by mmsi, started_at',
  stops: 'from ais_stops',
  nothing: 'from ais_track_lines where false',
};
const ENDINGS = ['geojson', 'parquet'];

const READ = `
import geopandas, pathlib, shapely
def facts(path):
    frame = geopandas.read_parquet(path) if path.suffix == ".parquet" else geopandas.read_file(path, engine="pyogrio")
    return {
        "isWgs84": frame.crs.equals("OGC:CRS84", ignore_axis_order=True),
        "types": [shape and shape.geom_type for shape in frame.geometry],
        "degrees": [shape and shape.length for shape in frame.geometry],
        "first": shapely.get_coordinates(frame.geometry)[:1].tolist(),
        "times": [frame[name][0].isoformat() for name in frame.select_dtypes("datetimetz") if len(frame)],
    }
print(json.dumps({path.name: facts(path) for path in pathlib.Path(sys.argv[1]).iterdir()}))
`;

let read;
beforeAll(async () => {
  const [inputs, outputs] = [scratch(), scratch()];
  writeJourneys(inputs);
  await convert([join(inputs, 'ais.nmea'), '-o', join(inputs, 'ships')]);
  for (const [name, select] of Object.entries(QUERIES)) {
    for (const ending of ENDINGS) {
      await queryToFile(join(inputs, 'ships'), select, join(outputs, `${name}.${ending}`), { geometry: true });
    }
  }
  read = await python(READ, [outputs]);
});

test.each(ENDINGS)('a .%s file has points on WGS 84, with times in UTC', (ending) => {
  expect(read[`points.${ending}`]).toMatchObject({
    isWgs84: true,
    types: SHIPS.dark.fixes.map(() => 'Point'),
    first: [[3, 52]],
    times: ['2024-05-17T22:00:00+00:00'],
  });
  expect(read[`stops.${ending}`].types).toEqual(['Point', 'Point']);
});

test.each(ENDINGS)('a .%s file without rows opens', (ending) => {
  expect(read[`nothing.${ending}`].types).toEqual([]);
});

test('lines are cut at the antimeridian in GeoJSON, and whole in Parquet', () => {
  const [whole, cut] = ['LineString', 'MultiLineString'];
  expect(read['lines.parquet'].types).toEqual([null, whole, whole, whole, whole, whole, whole]);
  expect(read['lines.geojson'].types).toEqual([null, whole, whole, cut, cut, whole, whole]);
  expect(read['lines.geojson'].degrees[4]).toBeCloseTo(39 * 0.005, 6);
});
