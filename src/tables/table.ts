import { binary, type Column, type ColumnSpec, int64, label, record, text, timestamp } from './column.ts';

export type ColumnSpecs = Readonly<Record<string, ColumnSpec>>;

/** The one declaration of a table. Builders, Arrow and Parquet schemas, JSON and DDL all come from it. */
export interface Table<C extends ColumnSpecs = ColumnSpecs> {
  readonly name: string;
  readonly meaning: string;
  readonly columns: C;
}

/** The columns that one file or record batch has, once options have added and removed theirs. */
export interface TableSchema {
  readonly name: string;
  readonly columns: readonly Column[];
}

/** Which optional columns are written. */
export interface ColumnChoice {
  /** Keep the original records. Default: true. */
  readonly raw?: boolean;
  readonly geometry?: boolean;
  readonly h3?: number;
  readonly estimateTimes?: boolean;
}

const reception = true;

export const RECEPTION_COLUMNS = {
  received_at: timestamp('When the receiver or satellite heard it; null if the input does not say', { reception }),
  source: label('The receiving station: from the record, else from --source', { reception }),
};

export const INPUT_COLUMNS = {
  input: label('The file or feed that it came from', { required: true, reception }),
  input_offset: int64("Where the message's first record starts in the decompressed input", {
    unit: 'bytes',
    required: true,
    option: 'raw',
    reception,
  }),
};

const RAW = {
  text: {
    raw: record("The original lines, joined by newlines; null on a message's later rows", { option: 'raw', reception }),
  },
  binary: {
    raw_bytes: binary("The original frame or datagram; null on a message's later rows", { option: 'raw', reception }),
  },
};

/** Options add these to a table with a position, after its rows are decoded. */
const DERIVED = {
  geometry: binary('The position as a GeoParquet point: well-known binary, longitude first', { option: 'geometry' }),
  h3: text("The position's H3 cell, in hex", { option: 'h3' }),
};

/**
 * Declares a table. The columns that every table has are added before and after `columns`. `records` says whether its
 * format reads text, binary or both, which decides between the columns `raw` and `raw_bytes`.
 */
export function defineTable<const C extends ColumnSpecs>(
  name: string,
  meaning: string,
  records: 'text' | 'binary' | 'both',
  columns: C,
): Table<C> {
  const raw = records === 'both' ? { ...RAW.text, ...RAW.binary } : RAW[records];
  const derived = 'latitude' in columns && DERIVED;
  return { name, meaning, columns: { ...RECEPTION_COLUMNS, ...columns, ...INPUT_COLUMNS, ...raw, ...derived } };
}

/** The columns that a table has with this choice of options. */
export function schemaOf(table: Table, choice: ColumnChoice = {}): TableSchema {
  const chosen = {
    raw: choice.raw !== false,
    geometry: choice.geometry,
    h3: choice.h3 !== undefined,
    'estimate-times': choice.estimateTimes,
  };
  const columns = Object.entries(table.columns)
    .map(([name, spec]) => ({ name, ...spec }))
    .filter((column) => !column.option || chosen[column.option]);
  return { name: table.name, columns };
}
