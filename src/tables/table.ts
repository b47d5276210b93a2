import { binary, type Column, type ColumnSpec, int64, label, record, timestamp } from './column.ts';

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
}

const reception = true;

export const HEARD = {
  received_at: timestamp('When the receiver or satellite heard it; null if the input does not say', { reception }),
  source: label('The receiving station: from the record, else from --source', { reception }),
};

export const PLACE = {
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

/** Declares a table: `columns`, between the columns that every table has. `records` is what its format reads. */
export function defineTable<const C extends ColumnSpecs>(
  name: string,
  meaning: string,
  records: 'text' | 'binary' | 'both',
  columns: C,
): Table<C> {
  const raw = records === 'both' ? { ...RAW.text, ...RAW.binary } : RAW[records];
  return { name, meaning, columns: { ...HEARD, ...columns, ...PLACE, ...raw } };
}

/** The columns that decoders fill for this choice of options. */
export function schemaOf(table: Table, choice: ColumnChoice = {}): TableSchema {
  const columns = Object.entries(table.columns)
    .map(([name, spec]) => ({ name, ...spec }))
    .filter((column) => !column.option || (column.option === 'raw' && choice.raw !== false));
  return { name: table.name, columns };
}
