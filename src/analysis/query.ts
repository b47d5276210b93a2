import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type DuckDBConnection, type DuckDBResult, ResultReturnType } from '@duckdb/node-api';
import { explain, messageOf, systemCode, throwIfShortage, WakelineError } from '../errors.ts';
import { AtomicFile } from '../io/atomic-file.ts';
import { emptyTables, VIEWS, viewsOf } from './catalogue.ts';
import type { Contents } from './contents.ts';
import { type DatabaseOptions, withDatabase } from './database.ts';
import { geoJsonOf } from './geojson.ts';
import { type LineForm, type LineOptions, linesOf } from './lines.ts';
import { copyToParquet } from './parquet-result.ts';

export interface QueryOptions extends DatabaseOptions, LineOptions {
  /** Replace an existing output file. */
  readonly overwrite?: boolean;
  /** Parquet: add a `geometry` column of points to a result that has only `latitude` and `longitude`. */
  readonly geometry?: boolean;
}

function failure(error: unknown, contents: Contents): unknown {
  throwIfShortage(error);
  if (error instanceof WakelineError || systemCode(error) !== undefined) return error;
  const message = messageOf(error).replace(/^Failed to extract statements: /, '');
  const tables = contents.tables.length > 0 ? contents.tables : emptyTables(contents);
  const views = viewsOf(contents).map(({ name }) => name);
  const lists = [
    `Tables: ${tables.map(({ name }) => name).join(', ')}`,
    views.length > 0 && `Views: ${views.join(', ')}`,
    /zone_visits does not exist/.test(message) && 'The view zone_visits needs --zones <file.geojson>.',
    /^Out of Memory/.test(message) && 'Select less with --from, --until, --bbox or --ids, or raise --memory-limit.',
  ];
  return new WakelineError('input', `${message.trim()}\n\n${lists.filter(Boolean).join('\n')}`, { cause: error });
}

/**
 * A query that names these views gets a default memory limit, since they would otherwise use all memory before spilling
 * to disk. Other queries get none, because some of DuckDB's operations cannot spill.
 */
const SORTS_ALL_POSITIONS = /\bais_(tracks|stops)\b/i;

const CREATES = /\bcreate\s+(table|view|macro|function)\s+(?:if\s+not\s+exists\s+)?"?(\w+)/gi;

/** Drops our view or macro where the SQL makes its own of that name, so that a new view breaks no older script. */
async function giveWay(connection: DuckDBConnection, sql: string): Promise<void> {
  for (const [, kind, name] of sql.matchAll(CREATES)) {
    const isView = VIEWS.some((view) => view.name === name.toLowerCase());
    if (/macro|function/i.test(kind)) await connection.run(`DROP MACRO IF EXISTS memory.main."${name}"`);
    else if (isView) await connection.run(`DROP VIEW IF EXISTS "${name}"`);
  }
}

function withQuery<T>(path: string, sql: string, options: QueryOptions, work: (db: DuckDBConnection) => Promise<T>) {
  if (sql.replace(/--.*|\/\*[\s\S]*?\*\/|[\s;]/g, '') === '') {
    throw new WakelineError('usage', 'The SQL is empty. Try "show tables".');
  }
  const memoryLimit = options.memoryLimit ?? (SORTS_ALL_POSITIONS.test(sql) ? 2e9 : undefined);
  return withDatabase(path, { ...options, memoryLimit }, (connection, contents) =>
    giveWay(connection, sql)
      .then(() => work(connection))
      .catch((error) => {
        throw failure(error, contents);
      }),
  );
}

/** Runs SQL over the tables at `path`. `take` gets the rows of the last statement as they come, if it has any. */
export async function query(
  path: string,
  sql: string,
  options: QueryOptions,
  take: (result: DuckDBResult) => Promise<void>,
): Promise<void> {
  await withQuery(path, sql, options, async (connection) => {
    const result = await connection.stream(sql);
    if (result.returnType !== ResultReturnType.NOTHING) await take(result);
  });
}

const FILE_FORMS: Readonly<Record<string, LineForm | 'parquet' | 'geojson'>> = {
  parquet: 'parquet',
  geojson: 'geojson',
  csv: 'csv',
  json: 'json',
  jsonl: 'json',
  ndjson: 'json',
};

/** Writes a query's rows to a file, in the form that its name ends in. The file appears whole or not at all. */
export async function queryToFile(path: string, sql: string, output: string, options: QueryOptions): Promise<void> {
  const ending = output.toLowerCase().split('.').at(-1) ?? '';
  if (!Object.hasOwn(FILE_FORMS, ending) || output.includes('://')) {
    throw new WakelineError('usage', `Cannot write ${output}. Name a local .geojson, .parquet, .csv or .jsonl file.`);
  }
  const form = FILE_FORMS[ending];
  await withQuery(path, sql, options, async (connection) => {
    const file = await AtomicFile.create(output, options.overwrite);
    try {
      if (form === 'parquet') await copyToParquet(connection, sql, file.draft, options.geometry);
      else {
        const result = await connection.stream(sql);
        const text = form === 'geojson' ? geoJsonOf(result) : linesOf(result, form, options);
        await pipeline(text, createWriteStream(file.draft));
      }
      options.signal?.throwIfAborted();
      await file.publish();
    } catch (error) {
      throw systemCode(error) === undefined ? error : explain('output', `Cannot write ${output}`, error);
    } finally {
      await file.discard();
    }
  });
}
