/** What passes between the main thread and the workers. All of it is plain data. */
import type { MessagePort } from 'node:worker_threads';
import type { Checksum, InputRange } from '../../dataset/commit.ts';
import type { TimeRange } from '../../dataset/times.ts';
import type { Counts } from '../../formats/counts.ts';
import type { FramingState } from '../../formats/format.ts';
import type { Reason } from '../../formats/rejects.ts';
import type { PlacedRowGroup, RowGroup } from '../../parquet/row-group.ts';
import type { ArrowBuffers } from '../../tables/arrow-buffers.ts';
import type { GroupContents } from '../output/file-contents.ts';
import type { PartRequest, PartRows } from '../rewrite/read-part.ts';

/**
 * One slice of an input. The indices below are into `bytes`, and `base + i` is the input offset of `bytes[i]`.
 *
 *   replay          start                  whole                  end
 *     |-- lookback --|---- whole records ----|-- incomplete tail --|
 */
export interface SliceWork {
  readonly input: string;
  readonly framing: string;
  readonly bytes: Uint8Array;
  readonly base: number;
  /** The lookback is decoded first and its rows are dropped. That restores the decoder's state at `start`. */
  readonly replay: number;
  readonly start: number;
  readonly whole: number;
  /** The first byte that no earlier slice covered. It is after `start` when an incomplete tail is read again. */
  readonly fresh: number;
  /** Equal to `whole`, except in an input's last slice if that stops inside a record or lacks a line ending. */
  readonly end: number;
  readonly last: boolean;
  /** The framing's state at `start`, and at `whole`. */
  readonly state: FramingState;
  readonly wholeState: FramingState;
  /** The `flushed` flag of the `ResumePoint` at `start`. */
  readonly flushed: boolean;
}

/** What happened to the last records of an input when it ended. A later run needs this if the input grows. */
export interface InputEnd {
  /** True if the bytes after the last whole record gave rows, so that they must not be read again. */
  readonly tailDecoded: boolean;
  readonly flushed: boolean;
  readonly unsettled: NonNullable<InputRange['unsettled']>;
}

export interface EncodedGroup extends RowGroup {
  /** Its partition's path within the table, such as `date=2022-01-31/hour=9`. Empty if there are no partitions. */
  readonly partition: string;
  /** Its first rows, packed, to compare with what a finished file gives back. */
  readonly first: Uint8Array;
  readonly contents: GroupContents;
}

/**
 * Some rows of one table, on their way to an output, in one of three forms: encoded as row `groups`, packed as a
 * `batch` that waits for more rows, or as `arrow` buffers for a stream.
 */
export type TableChunk = {
  readonly table: string;
  readonly rows: number;
  readonly partitions: readonly string[];
  /** The rows' time range, for the summary. A rewrite leaves it out. */
  readonly times?: TimeRange;
} & (
  | { readonly groups: readonly EncodedGroup[] }
  | { readonly batch: Uint8Array }
  | { readonly arrow: readonly ArrowBuffers[] }
);

export interface Decoded {
  readonly chunks: readonly TableChunk[];
  readonly counts: Counts;
  readonly samples: Partial<Record<Reason, Sample>>;
  /** For each slice, the checksum of its bytes from `fresh` to `end`. */
  readonly checksums: readonly Checksum[];
  /** One entry for each slice. It is undefined unless the slice is the last of its input. */
  readonly endings: readonly (InputEnd | undefined)[];
  /** With `--dedupe`, the messages that are remembered after each slice. */
  readonly recent?: readonly Uint8Array[];
}

/** One rejected record. */
export interface Sample {
  readonly input: string;
  readonly offset: number;
  /** Its start, as text if it is a line and else in hex. */
  readonly record: string;
}

/** A file that has all its row groups, and needs its footer. */
export interface Draft {
  readonly path: string;
  readonly table: string;
  readonly rows: number;
  readonly bytes: number;
  readonly crc32: number;
  readonly groups: readonly PlacedRowGroup[];
  readonly first: Uint8Array | undefined;
}

export interface Tasks {
  decode(task: {
    readonly format: string;
    readonly slices: readonly SliceWork[];
    readonly dedupePort?: MessagePort;
  }): Promise<Decoded>;
  /** Joins packed batches of one table, and encodes them. */
  encode(task: { readonly table: string; readonly batches: readonly Uint8Array[] }): Promise<readonly EncodedGroup[]>;
  readPart(request: PartRequest): Promise<PartRows>;
  /** Writes a file's footer and reads the file back. Returns its final size and checksum. Runs on the main thread. */
  finish(draft: Draft): Promise<Pick<Draft, 'bytes' | 'crc32'>>;
}
