import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVERY_TYPE } from '../../scripts/ais/every-type.ts';
import { query } from '../../src/analysis/query.ts';
import { resultTable } from '../../src/cli/result-table.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { aisLog, converted, rows } from './support.ts';

async function fileOf(select) {
  const file = join(scratch(), 'ais_positions.parquet');
  await sql(`copy (${select}) to '${file}'`);
  return file;
}

test("a file with a table's name and some of its columns has the views that those allow", async () => {
  const file = await fileOf('select 244660000 as mmsi, now() as received_at, 1 as message_type');
  expect(await rows(file, 'select mmsi from ais_positions')).toEqual([{ mmsi: 244660000 }]);
  expect(await rows(file, 'select mmsi from ais_vessels')).toEqual([{ mmsi: 244660000 }]);
  await expect(rows(file, 'from ais_tracks')).rejects.toThrow(/ais_tracks does not exist/);
});

test('the table for people sums up a geometry', async () => {
  const shapes = ['POINT (4.5 -52)', 'LINESTRING (0 0, 1 1, 2 0)', 'POLYGON ((0 0, 1 1, 2 0, 0 0))'];
  const select = `select unnest([${shapes.map((shape) => `'${shape}'::geometry`)}]) as shape`;
  let table = '';
  await query(await fileOf('select 1'), select, {}, async (result) => {
    table = await resultTable(result, 10);
  });
  expect(table.trimEnd().split('\n').slice(2)).toEqual(['POINT (4.5 -52)', 'LINESTRING of 3 points', 'POLYGON']);
});

test("SQL may make its own view or macro with the name of one of ours, or of DuckDB's", async () => {
  const dataset = await converted(aisLog([[1_700_000_000, EVERY_TYPE[1]]]));
  const own = `create macro distance_metres(a) as a + 1; create macro abs(a) as a * 2;
    create table ais_tracks as select abs(distance_metres(2)) as n; from ais_tracks`;
  expect(await rows(dataset, own)).toEqual([{ n: 6 }]);
});
