/** A table's DDL, with the statement that loads its files. */
import { resolve } from 'node:path';
import type { Column, ColumnType } from '../tables/column.ts';
import { NO_KIND } from '../tables/footer-keys.ts';
import type { Table } from '../tables/table.ts';
import type { StoredTable } from './contents.ts';
import { DIALECTS, type Dialect } from './dialects.ts';
import { canGlob, identifier, literal, unglobbed } from './sql.ts';

/** Where a table's files are, and how they are laid out. */
export type Placement = Pick<StoredTable, 'location' | 'isFile' | 'files' | 'columns' | 'partitions'>;

interface SqlColumn extends Omit<Column, 'type'> {
  readonly type: ColumnType | 'date';
}

/**
 * In the order of `DIALECTS`. Vertica's numbers all have 64 bits, and HeavyDB reads bytes as text. Vertica's lengths are
 * in bytes: a record has up to 4 MiB, and as text each byte that is no UTF-8 can take three.
 */
const TYPES: Record<SqlColumn['type'], readonly [string, string, string, string]> = {
  bool: ['BOOLEAN', 'BOOLEAN', 'BOOLEAN', 'BOOLEAN'],
  int8: ['TINYINT', 'TINYINT', 'INTEGER', 'TINYINT'],
  int16: ['SMALLINT', 'SMALLINT', 'INTEGER', 'SMALLINT'],
  int32: ['INT', 'INTEGER', 'INTEGER', 'INTEGER'],
  int64: ['BIGINT', 'BIGINT', 'INTEGER', 'BIGINT'],
  float32: ['FLOAT', 'FLOAT', 'FLOAT', 'FLOAT'],
  float64: ['DOUBLE', 'DOUBLE', 'FLOAT', 'DOUBLE'],
  date: ['DATE', 'DATE', 'DATE', 'DATE'],
  timestamp: ['TIMESTAMP', 'TIMESTAMPTZ', 'TIMESTAMPTZ', 'TIMESTAMP(6)'],
  enum: ['STRING', 'VARCHAR', 'VARCHAR(128)', 'TEXT ENCODING DICT(16)'],
  label: ['STRING', 'VARCHAR', 'VARCHAR(4096)', 'TEXT ENCODING DICT(32)'],
  text: ['STRING', 'VARCHAR', 'VARCHAR(1024)', 'TEXT ENCODING DICT(32)'],
  record: ['STRING', 'VARCHAR', 'LONG VARCHAR(12582912)', 'TEXT ENCODING NONE'],
  binary: ['BINARY', 'BLOB', 'LONG VARBINARY(4194304)', 'TEXT ENCODING NONE'],
};

/** The folder keys that are no column of any table. */
const TIME_KEYS: Readonly<Record<string, Omit<SqlColumn, 'name'>>> = {
  date: { type: 'date', meaning: 'The UTC day of received_at; 0001-01-01 where that is null' },
  hour: { type: 'int32', meaning: 'The UTC hour of received_at' },
};

/** A column of a table's files or folders. One that we do not know is text. */
export function columnNamed(table: Table | undefined, name: string): SqlColumn {
  return { name, ...(table?.columns[name] ?? TIME_KEYS[name] ?? { type: 'text', meaning: '' }) };
}

export const sqlType = ({ type }: SqlColumn, dialect: Dialect): string => TYPES[type][DIALECTS.indexOf(dialect)];

/** The table's files, as a pattern. */
const patternOf = ({ location, isFile, partitions }: Placement): string =>
  isFile ? location : `${location}/${'*/'.repeat(partitions.length)}*.parquet`;

/**
 * A DuckDB query for the rows of `files`. Partition values are cut from the end of each path, because DuckDB's own
 * reading would also take every `key=value` folder above the dataset for a column.
 */
export function scan(table: Table | undefined, files: string, partitions: readonly string[]): string {
  const values = partitions.map((name, depth) => {
    const folder = `parse_path(filename)[${depth - partitions.length - 1}]`;
    const column = columnNamed(table, name);
    const text = `${folder}[${name.length + 2}:]`;
    const value = table?.columns[name] && !column.required ? `nullif(${text}, '${NO_KIND}')` : text;
    return `,\n  CAST(${value} AS ${sqlType(column, 'duckdb')}) AS ${identifier(name)}`;
  });
  if (values.length === 0) return `SELECT * FROM read_parquet(${files}, hive_partitioning = false)`;
  const source = `read_parquet(${files}, hive_partitioning = false, filename = true)`;
  return `SELECT * EXCLUDE (filename)${values.join('')}\nFROM ${source}`;
}

/** A DuckDB query with these columns of a table, and no rows. */
export function noRows(table: Table, names: readonly string[]): string {
  const nulls = names.map((name) => `NULL::${sqlType(columnNamed(table, name), 'duckdb')} AS ${identifier(name)}`);
  return `SELECT ${nulls.join(', ')} WHERE false`;
}

export const duckdbList = ({ files }: Placement): string => `[${files.map((file) => literal(unglobbed(file)))}]`;

/** A pattern for the table's files, or a list of them where DuckDB cannot have a pattern. */
export const duckdbPattern = (placement: Placement): string =>
  canGlob(placement.location) || placement.files.length === 0
    ? literal(patternOf({ ...placement, location: unglobbed(placement.location) }))
    : duckdbList(placement);

const sparkText = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

function create(table: Table, names: readonly string[], define: (column: SqlColumn) => string): string {
  const lines = names.map((name) => `  ${define(columnNamed(table, name))}`);
  return `CREATE TABLE ${table.name} (\n${lines.join(',\n')}\n)`;
}

/** Names are quoted, as some systems reserve such words as `text`, `data` and `date`. */
const standard = (dialect: Dialect) => (column: SqlColumn) =>
  // HeavyDB wants the constraint before the encoding.
  `${identifier(column.name)} ${sqlType(column, dialect).replace(/ ENCODING|$/, column.required ? ' NOT NULL$&' : '$&')}`;

/**
 * HeavyDB keeps the lowest value of each integer type for null, and drops a row that holds it. These columns do hold
 * it, so they need the next wider type.
 */
const WIDER_IN_HEAVYDB: Readonly<Record<string, ColumnType>> = { turn_code: 'int16' };

const widened = (column: SqlColumn): SqlColumn => ({ ...column, type: WIDER_IN_HEAVYDB[column.name] ?? column.type });

const comment = (text: string): string => `${text.replace(/^/gm, '-- ')}\n`;

/** HeavyDB refuses a column that is wider than the file's, so it loads such a table from a widened copy. */
function heavydbCopy(table: Table, placement: Placement): string {
  const copy = (from: string) => `COPY ${table.name} FROM ${literal(from)} WITH (source_type = 'parquet_file')`;
  const names = placement.columns.filter((name) => name in WIDER_IN_HEAVYDB);
  if (names.length === 0) return copy(placement.location);
  const file = resolve(`${table.name}-heavydb.parquet`);
  const casts = names.map((name) => `${name}::${sqlType(widened(columnNamed(table, name)), 'duckdb')} AS ${name}`);
  const rows = `SELECT * REPLACE (${casts.join(', ')}) FROM (${scan(table, duckdbPattern(placement), [])})`;
  const advice = `HeavyDB would drop rows for their ${names.join(', ')}. First make a wider copy, in DuckDB:`;
  return comment(`${advice}\nCOPY (${rows}) TO ${literal(file)}`) + copy(file);
}

const WRITERS: Record<Dialect, (table: Table, placement: Placement) => string[]> = {
  spark(table, { location, columns, partitions }) {
    const define = (column: SqlColumn) =>
      `${column.name} ${sqlType(column, 'spark')} COMMENT ${sparkText(column.meaning)}`;
    const clauses = [
      create(table, [...columns, ...partitions], define),
      'USING parquet',
      // Spark would take such a location for a pattern.
      ...(/[*?[\]{}\\]/.test(location) ? ["OPTIONS ('__globPaths__' = 'false')"] : []),
      ...(partitions.length > 0 ? [`PARTITIONED BY (${partitions.join(', ')})`] : []),
      `COMMENT ${sparkText(table.meaning)}`,
      `LOCATION ${sparkText(location.replace(/^s3:/i, 's3a:'))}`,
    ];
    return [clauses.join('\n'), ...(partitions.length > 0 ? [`MSCK REPAIR TABLE ${table.name}`] : [])];
  },
  duckdb: (table, placement) => [
    create(table, [...placement.columns, ...placement.partitions], standard('duckdb')),
    `INSERT INTO ${table.name} BY NAME\n${scan(table, duckdbPattern(placement), placement.partitions)}`,
  ],
  vertica(table, placement) {
    const { columns, partitions } = placement;
    const inFolders = partitions.length > 0 ? ` PARTITION COLUMNS ${partitions.map(identifier).join(', ')}` : '';
    return [
      create(table, [...columns, ...partitions], standard('vertica')),
      `COPY ${table.name} FROM ${literal(patternOf(placement))}${inFolders} PARQUET`,
    ];
  },
  heavydb(table, placement) {
    const { columns, partitions } = placement;
    const note = partitions.length > 0 ? `-- Left out, as only the folders name them: ${partitions.join(', ')}\n` : '';
    return [
      note + create(table, columns, (column) => standard('heavydb')(widened(column))),
      heavydbCopy(table, placement),
    ];
  },
};

export const script = (statements: readonly string[]): string => statements.map((one) => `${one};\n`).join('\n');

export const ddl = (table: Table, dialect: Dialect, placement: Placement): string =>
  script(WRITERS[dialect](table, placement));
