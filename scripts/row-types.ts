/** The TypeScript type of each table's rows, with the values that apache-arrow gives for its columns. */
import { TABLES } from '../src/formats/registry.ts';
import type { Column, ColumnType } from '../src/tables/column.ts';
import { columnNotes, publishColumn } from '../src/tables/published.ts';

const TYPES: Record<ColumnType, string> = {
  bool: 'boolean',
  int8: 'number',
  int16: 'number',
  int32: 'number',
  int64: 'bigint',
  float32: 'number',
  float64: 'number',
  timestamp: 'number',
  enum: 'string',
  label: 'string',
  text: 'string',
  record: 'string',
  binary: 'Uint8Array',
};

const comment = (notes: readonly string[]) => `/** ${notes.join('. ').replaceAll('*/', '* /')}. */`;

function property(column: Column): string {
  const { name, type, labels, required, option, addedLater } = column;
  const unit = type === 'timestamp' ? 'milliseconds since 1970' : column.unit;
  const notes = [...columnNotes(publishColumn(column)), ...(unit ? [`Unit: ${unit}`] : [])];
  const values = [...(labels?.map((label) => JSON.stringify(label)) ?? [TYPES[type]]), ...(required ? [] : ['null'])];
  return `  ${comment(notes)}\n  ${name}${option || addedLater ? '?' : ''}: ${values.join(' | ')};\n`;
}

const typeName = (table: string) => `${table.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase())}Row`;

export function rowTypes(): string {
  const rows = TABLES.map(({ name, columns }) => {
    const properties = Object.entries(columns).map(([column, spec]) => property({ name: column, ...spec }));
    return `export interface ${typeName(name)} {\n${properties.join('')}}\n`;
  });
  const byName = TABLES.map(({ name }) => `  ${name}: ${typeName(name)};\n`);
  const heading = '// Made by `npm run generate` from the table declarations. Do not edit.\n';
  return [heading, `export interface TableRows {\n${byName.join('')}}\n`, ...rows].join('\n');
}
