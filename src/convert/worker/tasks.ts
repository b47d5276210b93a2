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

/** One slice of an input. Indices are into `bytes`, and `base + i` is the input offset of `bytes[i]`. */
export interface SliceWork {
  readonly input: string;
  readonly framing: string;
  readonly bytes: Uint8Array;
  readonly base: number;
  /** From `replay` to `start` is the lookback, and from there to `whole` are whole records. */
  readonly replay: number;
  readonly start: number;
  readonly whole: number;
  /** The bytes that no earlier slice covers start here. */
  readonly fresh: number;
  /** Beyond `whole` only in an input's last slice, if that stops inside a record or lacks a line ending. */
  readonly end: number;
  readonly last: boolean;
  /** The framing's state at `start`, and at `whole`. */
  readonly state: FramingState;
  readonly wholeState: FramingState;
  /** As in the resume point at `start`. */
  readonly flushed: boolean;
}

/** What the end of an input did to the records before it. */
export interface InputEnd {
  /** The bytes after the last whole record gave rows, so they are settled. */
  readonly tailDecoded: boolean;
  readonly flushed: boolean;
  readonly unsettled: NonNullable<InputRange['unsettled']>;
}

export interface EncodedGroup extends RowGroup {
  /** Its folders within the table's, such as `date=2022-01-31/hour=9`; empty if there are none. */
  readonly partition: string;
  /** Its first rows, packed, to compare with what a finished file gives back. */
  readonly first: Uint8Array;
  readonly contents: GroupContents;
}

/** Rows of one table: encoded, or packed if they are too few for row groups of their own, or as Arrow for a stream. */
export type TableChunk = {
  readonly table: string;
  readonly rows: number;
  readonly partitions: readonly string[];
  /** For a summary. Rows that are only written again have none. */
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
  /** For each slice, its fresh bytes. */
  readonly checksums: readonly Checksum[];
  /** For each slice that is its input's last. */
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
  /** Ends a file and reads it back. Gives its final size and checksum. The main thread does this one itself. */
  finish(draft: Draft): Promise<Pick<Draft, 'bytes' | 'crc32'>>;
}
