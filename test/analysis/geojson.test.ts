import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { queryToFile } from '../../src/analysis/query.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';

const source = join(scratch(), 'any.parquet');
beforeAll(() => sql(`copy (select 1) to '${source}'`));

async function written(select, name, options = {}) {
  const file = join(scratch(), name);
  await queryToFile(source, select, file, options);
  return file;
}
const features = async (select) => JSON.parse(readFileSync(await written(select, 'a.geojson'), 'utf8')).features;
/** `[[1, 2], [3, 4]]` from `1 2, 3 4`. */
const line = (text) => text.split(',').map((position) => position.trim().split(' ').map(Number));

describe('GeoJSON', () => {
  test('latitude and longitude give points, longitude first, and a row without them has no geometry', async () => {
    const select = `from (values (59.5, 10.25, 'A "B"'), (null, 3, ''), ('nan'::double, 3, '')) t(Latitude, longitude, name)`;
    expect(await features(select)).toMatchObject([
      { type: 'Feature', geometry: { type: 'Point', coordinates: [10.25, 59.5] }, properties: { name: 'A "B"' } },
      { geometry: null },
      { geometry: null },
    ]);
  });

  test('a geometry column wins, and is no property', async () => {
    expect(await features("select 1 as latitude, 2 as longitude, 'POINT(3 4)'::geometry as place")).toEqual([
      { type: 'Feature', geometry: { type: 'Point', coordinates: [3, 4] }, properties: { latitude: 1, longitude: 2 } },
    ]);
  });

  test.each([
    // The example of RFC 7946, section 3.1.9.
    ['LINESTRING(170 45, -170 45)', 'MultiLineString', ['170 45, 180 45', '-180 45, -170 45'].map(line)],
    [
      'LINESTRING(-179 0, 177 4, -177 6)',
      'MultiLineString',
      ['-179 0, -180 1', '180 1, 177 4, 180 5', '-180 5, -177 6'].map(line),
    ],
    ['LINESTRING(179 0, 180 1, -179 2)', 'MultiLineString', ['179 0, 180 1', '-180 1, -179 2'].map(line)],
    ['LINESTRING(179 0, -180 1)', 'LineString', line('179 0, 180 1')],
    ['LINESTRING(180 0, -180 1)', 'LineString', line('-180 0, -180 1')],
    ['LINESTRING(-1 0, 1 0)', 'LineString', line('-1 0, 1 0')],
    [
      'LINESTRING ZM (179 0 10 7, -179 2 30 7)',
      'MultiLineString',
      ['179 0 10, 180 1 20', '-180 1 20, -179 2 30'].map(line),
    ],
    ['MULTIPOINT(1 2, 3 4)', 'MultiPoint', line('1 2, 3 4')],
    [
      'POLYGON((0 0, 0 9, 9 0, 0 0), (1 1, 2 1, 1 2, 1 1))',
      'Polygon',
      ['0 0, 9 0, 0 9, 0 0', '1 1, 1 2, 2 1, 1 1'].map(line),
    ],
  ])('%s is a %s', async (text, type, coordinates) => {
    expect((await features(`select '${text}'::geometry`))[0].geometry).toEqual({ type, coordinates });
  });

  test('no rows, and rows of several batches, are one collection', async () => {
    const points = (count) => features(`select 1 as latitude, 2 as longitude from range(${count})`);
    expect(await points(0)).toEqual([]);
    expect(await points(5000)).toHaveLength(5000);
  });

  test.each([
    ['select 1 as mmsi, 2 as latitude', /nothing to draw.*mmsi, latitude/],
    ['select 91 as latitude, 181 as longitude', /no place on Earth/],
    ["select if(range = 300000, error('half way'), 1) as latitude, 1 as longitude from range(600000)", /half way/],
  ])('%s is refused, and leaves no file', async (select, words) => {
    const folder = scratch();
    await expect(queryToFile(source, select, join(folder, 'a.geojson'), {})).rejects.toThrow(words);
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe('Parquet', () => {
  const PLACES = 'from (values (59.5, 10.25), (null, 3)) t(latitude, longitude)';

  test('gets a point column only on request', async () => {
    expect(Object.keys((await sql(`from '${await written(PLACES, 'a.parquet')}'`))[0])).toEqual([
      'latitude',
      'longitude',
    ]);
    const file = await written(PLACES, 'a.parquet', { geometry: true });
    expect(await sql(`select st_astext(geometry) as wkt from '${file}'`)).toEqual([
      { wkt: 'POINT (10.25 59.5)' },
      { wkt: null },
    ]);
  });

  test.each([
    "select 'POINT(1 2)'::geometry as place",
    "select 'POINT(1 2)'::geometry as place where false",
    'select null::geometry as place',
  ])('of %s is GeoParquet', async (select) => {
    const file = await written(select, 'a.parquet');
    const [{ geo }] = await sql(`select decode(value) as geo from parquet_kv_metadata('${file}') where key = 'geo'`);
    expect(JSON.parse(geo)).toMatchObject({ primary_column: 'place', columns: { place: { encoding: 'WKB' } } });
  });
});
