/** A query's result as a Parquet file, which is GeoParquet if it has a geometry column. */
import { resolve } from 'node:path';
import { type DuckDBConnection, DuckDBTypeId } from '@duckdb/node-api';
import { WakelineError } from '../errors.ts';
import { locationOf } from './geometry.ts';
import { literal, unglobbed } from './sql.ts';

const copyOf = (select: string, path: string, ...options: string[]): string =>
  `COPY (\n${select}\n) TO ${literal(path)} (${['FORMAT parquet', 'USE_TMP_FILE false', ...options]})`;

/** A result with the columns of `select`, and no rows. */
const headOf = (connection: DuckDBConnection, select: string) => connection.run(`FROM (\n${select}\n) LIMIT 0`);

async function columnsOfType(connection: DuckDBConnection, select: string, type: DuckDBTypeId): Promise<string[]> {
  const head = await headOf(connection, select);
  return head.columnNames().filter((_, i) => head.columnTypeId(i) === type);
}

async function withPoints(connection: DuckDBConnection, select: string): Promise<string> {
  if ('geometry' in locationOf(await headOf(connection, select))) return select;
  const point = `('POINT(' || longitude || ' ' || latitude || ')')::GEOMETRY`;
  return `SELECT *, CASE WHEN isfinite(latitude + longitude) THEN ${point} END AS geometry FROM (\n${select}\n)`;
}

/**
 * DuckDB writes GeoParquet's metadata only once it has seen a shape. A result with no rows, or with only nulls, comes
 * out as plain bytes, which geopandas refuses. Such a file is written again, with the metadata.
 */
async function declareEmptyGeometry(connection: DuckDBConnection, select: string, path: string): Promise<void> {
  const written = `FROM read_parquet(${literal(unglobbed(path))}, hive_partitioning = false)`;
  const blobs = await columnsOfType(connection, written, DuckDBTypeId.BLOB);
  if (blobs.length === 0 || (await columnsOfType(connection, written, DuckDBTypeId.GEOMETRY)).length > 0) return;
  const names = await columnsOfType(connection, select, DuckDBTypeId.GEOMETRY);
  if (names.length === 0) return;
  const columns = Object.fromEntries(names.map((name) => [name, { encoding: 'WKB', geometry_types: [] }]));
  const geo = JSON.stringify({ version: '1.0.0', primary_column: names[0], columns });
  await connection.run(`CREATE TEMP TABLE wakeline_result AS ${written}`);
  await connection.run(copyOf('FROM wakeline_result', path, `KV_METADATA {geo: ${literal(geo)}}`));
}

/** With `addsPoints`, a result that has only `latitude` and `longitude` gets a last column, `geometry`. */
export async function copyToParquet(connection: DuckDBConnection, sql: string, file: string, addsPoints = false) {
  // Wrong SQL is reported as the user wrote it, before it is wrapped.
  await connection.extractStatements(sql);
  const given = sql.replace(/;(\s|;|--[^'\n]*(\n|$))*$/, '');
  const path = resolve(file);
  await connection.extractStatements(copyOf(given, path)).catch(() => {
    throw new WakelineError('usage', 'A Parquet file takes the rows of one SELECT. Give no other statement.');
  });
  const select = addsPoints ? await withPoints(connection, given) : given;
  await connection.run(copyOf(select, path));
  await declareEmptyGeometry(connection, select, path);
}
