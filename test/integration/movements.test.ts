/** The movement views against pandas, shapely and pyproj. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { queryToFile } from '../../src/analysis/query.ts';
import { rows } from '../analysis/support.ts';
import { convert } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { CORPUS, scratch } from '../support/files.ts';
import { writeJourneys, ZONES } from '../support/journeys.ts';
import { python } from '../support/tools.ts';

const SHIP_VIEWS = ['ais_tracks', 'ais_track_lines', 'ais_stops', 'zone_visits', 'ais_vessels'];
const AIRCRAFT_VIEWS = ['adsb_flights', 'zone_visits'];

const COMPARE = `
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import reference
print(json.dumps(reference.compare(sys.argv[2])))`;

/** Fails where a view differs from the reference. Gives the number of rows compared, by view. */
async function compared(input, zoneCollection) {
  const folder = scratch();
  const [dataset, zones] = [join(folder, 'dataset'), join(folder, 'zones.geojson')];
  writeFileSync(zones, JSON.stringify(zoneCollection));
  await convert([input, '-o', dataset, '--threads', 1]);
  for (const view of input.endsWith('.sbs') ? AIRCRAFT_VIEWS : SHIP_VIEWS) {
    await queryToFile(dataset, `from ${view}`, join(folder, `${view}.parquet`), { zones });
  }
  return python(COMPARE, [join(import.meta.dirname, 'movements'), folder]);
}

/** A star of 100 points with a star-shaped hole, so that tracks cross many slanting edges. */
function starAround(longitude, latitude, degrees) {
  const ring = (size) =>
    Array.from({ length: 201 }, (_, i) => {
      const [angle, radius] = [((i % 200) * Math.PI) / 100, i % 2 ? size : size / 2];
      return [longitude + radius * Math.cos(angle), latitude + radius * Math.sin(angle)];
    });
  const geometry = { type: 'Polygon', coordinates: [ring(degrees), ring(degrees / 4)] };
  return { type: 'FeatureCollection', features: [{ type: 'Feature', properties: { name: 'Star' }, geometry }] };
}

test('the generated journeys', async () => {
  const folder = scratch();
  writeJourneys(folder);
  expect(await compared(join(folder, 'ais.nmea'), ZONES)).toMatchObject({ ais_stops: 2, zone_visits: 5 });
  expect(await compared(join(folder, 'adsb.sbs'), ZONES)).toEqual({ adsb_flights: 4, zone_visits: 1 });
});

describe.skipIf(!CORPUS)('the corpus', () => {
  test.each([
    ['ais/exactearth-augmented-3.nmea', [160, -30, 19]],
    ['ais/amsa-ais.nmea', [140, -25, 30]],
    ['ais/dma-stream.nmea', [11, 56, 3]],
    ['adsb/mlat-client-2016.sbs', [-121.5, 37, 1]],
    ['adsb/readsb-florida-2026.sbs', [-82.7, 27.9, 1]],
  ])('%s', async (file, place) => {
    const counts = await compared(join(CORPUS, file), starAround(...place));
    expect(counts.zone_visits).toBeGreaterThan(0);
  });
});

test('distances and bearings are those of pyproj on a sphere, and within 0.6% of the ellipsoid', async () => {
  const file = join(scratch(), 'pairs.parquet');
  const degrees = (seed, limit) => `(hash(range, ${seed}) % 2000000 / 1e6 - 1) * ${limit}`;
  const places = `${degrees(1, 90)} lat1, ${degrees(2, 180)} lon1, ${degrees(3, 90)} lat2, ${degrees(4, 180)} lon2`;
  await sql(`copy (select ${places} from range(500)) to '${file}'`);
  const actual = await rows(
    file,
    'select distance_metres(lat1, lon1, lat2, lon2) as metres, bearing_degrees(lat1, lon1, lat2, lon2) as bearing from pairs',
  );
  const script = `
import pandas, pyproj
pairs = [pandas.read_parquet(sys.argv[1])[name].tolist() for name in ("lon1", "lat1", "lon2", "lat2")]
bearings, _, metres = pyproj.Geod(a=6371008.8, b=6371008.8).inv(*pairs)
print(json.dumps([bearings, metres, pyproj.Geod(ellps="WGS84").inv(*pairs)[2]]))`;
  const [bearings, metres, onEllipsoid] = await python(script, [file]);
  expect(actual).toEqual(
    metres.map((value, i) => ({
      metres: expect.closeTo(value, 3),
      bearing: expect.closeTo((bearings[i] + 360) % 360, 6),
    })),
  );
  expect(Math.max(...actual.map((row, i) => Math.abs(row.metres / onEllipsoid[i] - 1)))).toBeLessThan(0.006);
});
