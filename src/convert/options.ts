import type { Writable } from 'node:stream';
import type { PlaceOptions, SelectOptions } from '../filters/options.ts';
import type { DecodeOptions } from '../formats/format.ts';
import type { S3Options } from '../io/s3-options.ts';
import type { Compression, WriterName } from '../parquet/choices.ts';

export type PartitionKey = 'day' | 'hour' | 'kind';

/** How Parquet files are written. */
export interface WriteOptions {
  /** Default: `snappy`. */
  readonly compression?: Compression;
  /** The most rows in a row group. Default: 2^20. A value above 2^21 counts as 2^21. */
  readonly rowGroupSize?: number;
  /** About how many bytes a dataset's file may reach. Default: 512 MB. */
  readonly maxFileSize?: number;
  /** Which encoder writes the pages. Default: `direct`. */
  readonly writer?: WriterName;
  /**
   * How much of a file is read back and checked before it is published: its `first` rows (the default), or with `deep`
   * every value.
   */
  readonly verify?: 'first' | 'deep';
  /** Worker threads. Default: one a core, within a container's CPU quota and memory limit. */
  readonly threads?: number;
}

/** How an input's records are decoded, filtered and laid out in tables. */
export interface ShapeOptions extends DecodeOptions, SelectOptions, PlaceOptions {
  /** `ais`, `sbs`, `modes` or `f1`. Default: recognised from each input's content. */
  readonly format?: string;
  /** The `source` of records that name no station. */
  readonly source?: string;
  /** Keep the original records and their offsets. Default: true. */
  readonly raw?: boolean;
  /** Hive folders within each table of a dataset, in UTC. `hour` implies `day`. */
  readonly partition?: readonly PartitionKey[];
  /** Write only this table, and count the records of the others as filtered. */
  readonly table?: string;
}

/** How far `convert`, `publish` or `compact` has come. */
export interface Progress {
  /** Stored bytes of input read so far, and in all if that is known. */
  readonly bytes: number;
  readonly totalBytes: number | undefined;
  readonly records: number;
}

/** What `convert` reads, and what it writes. */
export interface ConvertOptions extends S3Options, ShapeOptions, WriteOptions {
  /** Files, folders, globs, archives, `s3://` URLs, or `-` for stdin. */
  readonly inputs: readonly string[];
  /** A dataset's folder or URL, a name that ends in `.parquet`, or a stream that takes Arrow IPC and is left open. */
  readonly output: string | Writable;
  /** With a stream as output, the Parquet file that takes the rejects. */
  readonly rejects?: string;
  /** Replace an existing file, or the files of an existing dataset. */
  readonly overwrite?: boolean;
  /** In a dataset, convert again each input that has changed since it was converted, and replace its old rows. */
  readonly replace?: boolean;
  /** Globs of files and archive members to ignore, such as `README*`. */
  readonly exclude?: readonly string[];
  /** Fail at the first damaged record. */
  readonly strict?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}
