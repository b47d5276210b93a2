import type { RecordBatch, Schema } from 'apache-arrow';
import type { Column } from '../column.ts';

/** An input file. */
export interface Source {
  /** The file's name in messages. */
  readonly name: string;
  /** The columns as they are stored. */
  readonly columns: readonly Column[];
  /** The columns as they are decoded. The schema's metadata holds the file's footer keys. */
  readonly schema: Schema;
  /** The batches of each row group to write, and the share of the file that has been read with them. */
  groups(): AsyncIterable<{ readonly batches: readonly RecordBatch[]; readonly done: number }>;
  close(): Promise<void>;
}
