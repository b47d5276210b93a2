import { DuckDBInstance } from '@duckdb/node-api';

let connection;

/** Runs SQL in DuckDB, a reader that we did not write. Rows are objects of plain JS values. */
export async function sql(query) {
  connection ??= await (await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })).connect();
  return (await connection.runAndReadAll(query)).getRowObjectsJS();
}

/** Forgets the settings and tables that queries have made. */
export function closeDuckDb() {
  connection?.closeSync();
  connection = undefined;
}

/** The SQL that names one table of a dataset. */
export const from = (dataset, table) => `read_parquet('${dataset}/${table}/**/*.parquet')`;

/** Every row of one table of a dataset, in file order. */
export const tableRows = (dataset, table) => sql(`select * from ${from(dataset, table)}`);
