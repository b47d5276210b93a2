import type { DuckDBConnection } from '@duckdb/node-api';
import type { TableColumns } from '../scope.ts';

/** Runs the report's SQL queries. */
export interface Reader {
  /** The tables that have rows. */
  readonly tables: TableColumns;
  /** The rows of the last statement. Counts and epoch times come as plain numbers. */
  rows<Row>(sql: string): Promise<Row[]>;
}

export function readerOf(connection: DuckDBConnection, tables: TableColumns, signal?: AbortSignal): Reader {
  return {
    tables,
    async rows<Row>(sql: string) {
      signal?.throwIfAborted();
      const rows = (await connection.runAndReadAll(sql)).getRowObjectsJS();
      for (const row of rows) {
        for (const name in row) if (typeof row[name] === 'bigint') row[name] = Number(row[name]);
      }
      return rows as Row[];
    },
  };
}

/** A subquery with these columns of every table that is named. A name may have a WHERE after it. */
export const unionOf = (tables: readonly string[], columns: string): string =>
  `(${tables.map((name) => `SELECT ${columns} FROM ${name}`).join(' UNION ALL ')})`;
