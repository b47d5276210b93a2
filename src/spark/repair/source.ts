import type { RecordBatch, Schema } from 'apache-arrow';
import type { Column } from '../column.ts';

/** An input file. */
export interface Source {
  /** As messages name it. */
  readonly name: string;
  /** As they are stored. */
  readonly columns: readonly Column[];
  /** As they are decoded. Its metadata are the file's keys. */
  readonly schema: Schema;
  /** The batches of each row group to write, and the share of the file that has been read with them. */
  groups(): AsyncIterable<{ readonly batches: readonly RecordBatch[]; readonly done: number }>;
  close(): Promise<void>;
}
