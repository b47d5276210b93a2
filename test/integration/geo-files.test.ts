/** What `query -o` writes, as geopandas reads it, and as GDAL does, which is the reader in QGIS. */
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { queryToFile } from '../../src/analysis/query.ts';
import { convert, succeed } from '../support/command.ts';
import { scratch } from '../support/files.ts';
import { SHIPS, writeJourneys } from '../support/journeys.ts';
import { tool } from '../support/tools.ts';

const QUERIES = {
  points: `select mmsi, received_at, latitude, longitude from ais_tracks where mmsi = ${SHIPS.dark.mmsi} order by 2`,
  lines: 'from ais_track_lines order by mmsi, started_at',
  stops: 'from ais_stops',
  nothing: 'from ais_track_lines where false',
};
const ENDINGS = ['geojson', 'parquet'];

const READINGS = ['geojson in GDAL', 'parquet in GDAL', 'parquet in geopandas'];

const READ = `
import geopandas, json, pathlib, shapely, sys
def facts(frame):
    return {
        "isWgs84": frame.crs.equals("OGC:CRS84", ignore_axis_order=True),
        "types": [shape and shape.geom_type for shape in frame.geometry],
        "degrees": [shape and shape.length for shape in frame.geometry],
        "first": shapely.get_coordinates(frame.geometry)[:1].tolist(),
        "times": [frame[name][0].isoformat() for name in frame.select_dtypes("datetimetz") if len(frame)],
    }
folder = pathlib.Path(sys.argv[1])
by_gdal = {f"{path.name} in GDAL": geopandas.read_file(path, engine="pyogrio") for path in folder.iterdir()}
by_arrow = {f"{path.name} in geopandas": geopandas.read_parquet(path) for path in folder.glob("*.parquet")}
print(json.dumps({name: facts(frame) for name, frame in (by_gdal | by_arrow).items()}))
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
  const env = { GDAL_DRIVER_PATH: tool('gdal', 'lib/gdalplugins'), PROJ_DATA: tool('gdal', 'share/proj') };
  read = JSON.parse(await succeed(tool('gdal', 'bin/python'), ['-c', READ, outputs], { env }));
});

test.each(READINGS)('%s has points on WGS 84, with times in UTC', (reading) => {
  expect(read[`points.${reading}`]).toMatchObject({
    isWgs84: true,
    types: SHIPS.dark.fixes.map(() => 'Point'),
    first: [[3, 52]],
    times: ['2024-05-17T22:00:00+00:00'],
  });
  expect(read[`stops.${reading}`].types).toEqual(['Point', 'Point']);
});

test.each(READINGS)('%s opens without rows', (reading) => {
  expect(read[`nothing.${reading}`].types).toEqual([]);
});

test('lines are cut at the antimeridian in GeoJSON, and whole in Parquet', () => {
  const [whole, cut] = ['LineString', 'MultiLineString'];
  expect(read['lines.parquet in geopandas'].types).toEqual([null, whole, whole, whole, whole, whole, whole]);
  expect(read['lines.geojson in GDAL'].types).toEqual([null, whole, whole, cut, cut, whole, whole]);
  expect(read['lines.geojson in GDAL'].degrees[4]).toBeCloseTo(39 * 0.005, 6);
});
