/** A query's result as CSV or JSON lines. */
import type { DuckDBResult, DuckDBType, DuckDBValue } from '@duckdb/node-api';
import { asJson, asText, isNumber } from './values.ts';

export type LineForm = 'csv' | 'json';

export interface LineOptions {
  /** CSV: put an apostrophe before text that a spreadsheet would run as a formula. Default: true. */
  readonly formulaGuard?: boolean;
  readonly onWarning?: (message: string) => void;
}

const isFormula = (text: string): boolean => /^\s*[=+\-@]|^[\t\r]/.test(text) && !/^[+-]?[\d.]+$/.test(text);

/** Empty text is quoted, which tells it from null. Spreadsheets also split at semicolons and tabs. */
const quoted = (text: string): string => (/^$|[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

async function* csv(result: DuckDBResult, { formulaGuard = true, onWarning }: LineOptions): AsyncGenerator<string> {
  const types = result.columnTypes();
  let guarded = 0;
  const cell = (value: DuckDBValue, type?: DuckDBType) => {
    if (value === null) return '';
    const text = asText(value, type);
    if (!formulaGuard || isNumber(value) || !isFormula(text)) return quoted(text);
    guarded++;
    return quoted(`'${text}`);
  };
  yield `${result.columnNames().map((name) => cell(name))}\n`;
  for await (const rows of result.yieldRows()) {
    yield rows.map((row) => `${row.map((value, i) => cell(value, types[i]))}\n`).join('');
  }
  if (guarded === 0) return;
  onWarning?.(
    `Cells that a spreadsheet would run as a formula now start with an apostrophe (${guarded}). ` +
      'Add --no-formula-guard for the exact text.',
  );
}

async function* jsonLines(result: DuckDBResult): AsyncGenerator<string> {
  const types = result.columnTypes();
  const keys = result.deduplicatedColumnNames().map((name) => `${JSON.stringify(name)}:`);
  for await (const rows of result.yieldRows()) {
    yield rows.map((row) => `{${row.map((value, i) => keys[i] + asJson(value, types[i]))}}\n`).join('');
  }
}

/** The text, some thousand rows at a time. */
export const linesOf = (result: DuckDBResult, form: LineForm, options: LineOptions): AsyncGenerator<string> =>
  form === 'csv' ? csv(result, options) : jsonLines(result);
