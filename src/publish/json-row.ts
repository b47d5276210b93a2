/** Rows as JSON text. */
import { shortFloat32 } from '../number-text.ts';
import type { ColumnData } from '../tables/batch.ts';
import type { Column } from '../tables/column.ts';
import { stringAt, textOf } from '../tables/strings.ts';

type Cell = (value: number) => string;

/** ISO 8601, to the microsecond. */
function timeText(microseconds: number): string {
  const milliseconds = Math.floor(microseconds / 1000);
  const rest = String(microseconds - milliseconds * 1000).padStart(3, '0');
  return `"${new Date(milliseconds).toISOString().slice(0, -1)}${rest}Z"`;
}

function cellOf({ type, labels }: Column, { strings }: ColumnData): Cell {
  if (labels) return (index) => `"${labels[index]}"`;
  if (strings) {
    if (type === 'binary') return (index) => `"${Buffer.from(stringAt(strings, index)).toString('base64')}"`;
    const texts: string[] = new Array(strings.offsets.length);
    return (index) => (texts[index] ??= JSON.stringify(textOf(stringAt(strings, index))));
  }
  if (type === 'bool') return (value) => (value ? 'true' : 'false');
  if (type === 'timestamp') return timeText;
  if (type === 'float32') return (value) => JSON.stringify(shortFloat32(value));
  return (value) => (Number.isFinite(value) ? `${value}` : 'null');
}

/** Gives a function that writes one row as an object: `table`, and then every one of `columns`. */
export function jsonRows(table: string, columns: readonly (readonly [Column, ColumnData])[]): (row: number) => string {
  const fields = columns.map(([column, data]) => ({
    key: `,"${column.name}":`,
    missing: `,"${column.name}":null`,
    cell: cellOf(column, data),
    ...data,
  }));
  return (row) => {
    let text = `{"table":"${table}"`;
    for (const { key, missing, cell, valid, values } of fields) text += valid[row] ? key + cell(values[row]) : missing;
    return `${text}}`;
  };
}
