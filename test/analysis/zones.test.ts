import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { readZones } from '../../src/analysis/zone-file.ts';
import { createZones, JOIN_ZONES } from '../../src/analysis/zones.ts';
import { scratch } from '../support/files.ts';

const feature = (coordinates, properties = { name: "it's" }, type = 'Polygon') =>
  JSON.stringify({ type: 'Feature', properties, geometry: { type, coordinates } });
const box = (west, south, east, north) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];

function read(text) {
  const path = join(scratch(), 'zones.geojson');
  writeFileSync(path, text);
  return readZones(path);
}

/** Those of the `[longitude, latitude]` that are in the zone. */
async function inside(text, points) {
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`CREATE SCHEMA helpers; ${createZones(await read(text))}`);
  const values = points.map((point, i) => `(${i}, ${point})`);
  const sql = `SELECT i FROM (VALUES ${values}) AS points(i, longitude, latitude) ${JOIN_ZONES} ORDER BY i`;
  return (await connection.runAndReadAll(sql)).getRows().map(([i]) => points[i]);
}

test.each([
  ['jumps', [box(170, -10, -170, 10), box(-178, -1, -176, 1)]],
  ['runs past 180', [box(170, -10, 190, 10), box(182, -1, 184, 1)]],
  ['starts in the west', [box(-170, -10, 170, 10), box(-178, -1, -176, 1)]],
])('a zone with a hole works where its longitude %s', async (_, rings) => {
  const within = [
    [175, 0],
    [180, 0],
    [-180, 0],
    [-179, 0],
    [-177, 5],
  ];
  expect(await inside(feature(rings), [...within, [-177, 0], [0, 0], [169, 0], [-169, 0]])).toEqual(within);
});

test('a zone may go from one side of the map to the other', async () => {
  expect(
    await inside(feature([box(-180, 66, 180, 90)]), [
      [0, 70],
      [-179, 70],
      [0, 60],
    ]),
  ).toEqual([
    [0, 70],
    [-179, 70],
  ]);
});

test('a circle of many corners holds what is within its radius, after a BOM', async () => {
  const corners = Array.from({ length: 720 }, (_, i) => [Math.cos, Math.sin].map((f) => 10 * f((i * Math.PI) / 360)));
  const grid = Array.from({ length: 23 * 23 }, (_, i) => [(i % 23) - 10.5, Math.floor(i / 23) - 11]);
  expect(await inside(`\uFEFF${feature([corners])}`, grid)).toEqual(grid.filter(([x, y]) => Math.hypot(x, y) < 10));
});

test.each([
  ['name,wkt', /not JSON/],
  ['{"type":"FeatureCollection","features":[]}', /no feature/],
  [feature([box(0, 0, 1, 1)], { id: 1 }), /feature 1 .* no "name"/],
  [feature([4, 52], { name: 'buoy' }, 'Point'), /a Point/],
  [feature([box(445_000, 6_800_000, 446_000, 6_801_000)]), /EPSG:4326/],
  [feature([box(-100, 0, 100, 1)]), /-100 to 100 could go either way/],
  [feature(box(0, 0, 1, 1)), /not nested/],
  [
    feature([
      [
        [0, 80],
        [170, 80],
        [-170, 80],
      ],
    ]),
    /round the Earth/,
  ],
])('%s is refused with its cause', (text, cause) => expect(read(text)).rejects.toThrow(cause));

test('a name in Windows-1252 is refused, and not misspelled', async () => {
  const text = feature([box(0, 0, 1, 1)], { name: 'Malmö' });
  expect(await read(text)).toMatchObject([{ zone: 'Malmö' }]);
  await expect(read(Buffer.from(text, 'latin1'))).rejects.toThrow(/not JSON in UTF-8/);
});
