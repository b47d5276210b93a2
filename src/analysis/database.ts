import { randomUUID } from 'node:crypto';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { explain, WakelineError } from '../errors.ts';
import { isS3 } from '../io/names.ts';
import { createViews, makesView } from './catalogue.ts';
import { type Contents, contentsOf } from './contents.ts';
import { type SetupOptions, setupOf } from './setup.ts';

export interface DatabaseOptions extends SetupOptions {
  /** In bytes. DuckDB spills to disk what does not fit. Default: most of the machine's memory. */
  readonly memoryLimit?: number;
  readonly signal?: AbortSignal;
  /** Told of files that are left out. */
  readonly onWarning?: (message: string) => void;
}

/**
 * DuckDB's settings for a total of `bytes`. Its own limit is set lower, because that does not count Node or some of
 * DuckDB's buffers. Threads are limited too, because each needs memory to sort.
 */
function settingsWithin(bytes: number): Record<string, string> {
  const limit = Math.round(bytes * 0.6);
  const threads = Math.max(1, Math.min(availableParallelism(), Math.floor(limit / 300e6)));
  return { memory_limit: `${limit}B`, threads: String(threads) };
}

/** Runs `work` on an in-memory DuckDB, in UTC, that has a view for each table at `path`. */
export async function withDatabase<T>(
  path: string,
  options: DatabaseOptions,
  work: (connection: DuckDBConnection, contents: Contents) => Promise<T>,
): Promise<T> {
  const { signal, onWarning, memoryLimit } = options;
  if (isS3(path)) {
    const remedy = 'Copy it to a disk, or give "wakeline schema --as duckdb --dataset" to a DuckDB that reads S3.';
    throw new WakelineError('usage', `${path} is in a bucket, and this command reads local files only. ${remedy}`);
  }
  const setup = await setupOf(options);
  const contents = await contentsOf(path, setup.selection);
  for (const warning of contents.warnings) onWarning?.(warning);
  // By default, DuckDB spills into the working folder, and downloads any extension that a query needs.
  const instance = await DuckDBInstance.create(':memory:', {
    temp_directory: join(tmpdir(), `wakeline-${randomUUID()}`),
    autoinstall_known_extensions: 'false',
    ...(memoryLimit === undefined ? {} : settingsWithin(memoryLimit)),
  });
  const connection = await instance.connect();
  // An interrupt that falls between two statements is forgotten, so it is repeated.
  const watch = setInterval(() => signal?.aborted && connection.interrupt(), 100);
  try {
    // Another program's file may have the name of one of our tables but not its columns. It still opens, without the
    // views that fail.
    const mayLackColumns = contents.tables.some(({ isForeign }) => isForeign);
    for (const statement of ["SET TimeZone = 'UTC'", ...createViews(contents, 'files', setup)]) {
      await connection.run(statement).catch((error) => {
        if (!(mayLackColumns && makesView(statement))) throw explain('input', `Cannot read ${path}`, error);
      });
    }
    signal?.throwIfAborted();
    return await work(connection, contents);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    clearInterval(watch);
    connection.closeSync();
    instance.closeSync();
  }
}
