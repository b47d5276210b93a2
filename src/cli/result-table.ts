import {
  DuckDBGeometryValue,
  type DuckDBResult,
  type DuckDBType,
  type DuckDBValue,
  StatementType,
} from '@duckdb/node-api';
import { summaryOfWkb } from '../analysis/geometry.ts';
import { asText, isNumeric } from '../analysis/values.ts';
import { count } from '../number-text.ts';
import { columnsThatFit, grid } from './grid.ts';
import { paint, printable } from './terminal.ts';

function cellOf(value: DuckDBValue, type: DuckDBType): string {
  if (value === null) return 'NULL';
  return value instanceof DuckDBGeometryValue ? summaryOfWkb(value.bytes) : asText(value, type);
}

/** A query's first rows, for people. On a terminal, columns that do not fit are named below the table. */
export async function resultTable(result: DuckDBResult, maxRows: number): Promise<string> {
  const values: DuckDBValue[][] = [];
  for await (const rows of result.yieldRows()) if (values.push(...rows) > maxRows) break;
  if (result.statementType === StatementType.EXPLAIN) return values.map((row) => `${row.at(-1)}\n`).join('');

  const [names, types] = [result.columnNames(), result.columnTypes()];
  const rows = values.slice(0, maxRows).map((row) => row.map((value, i) => cellOf(value, types[i])));
  const shown = process.stdout.isTTY ? columnsThatFit(names, rows, process.stdout.columns || Infinity) : names.length;
  const notes = [
    values.length === 0 && 'No rows.',
    values.length > maxRows && `Only the first ${count(maxRows)} rows are shown. Add --max-rows, --csv or --json.`,
    shown < names.length && `No room for: ${printable(names.slice(shown).join(', '))}`,
  ];
  const cells = rows.map((row) => row.slice(0, shown));
  const below = notes.flatMap((note) => (note ? `${paint('dim', note, process.stdout)}\n` : []));
  return grid(names.slice(0, shown), cells, types.map(isNumeric)) + below.join('');
}
