/** The manifest is the folder `_wakeline/commits/`: one immutable JSON file for each unit of work. */
import type { Counts } from '../formats/counts.ts';
import type { FramingState } from '../formats/format.ts';

export const META_FOLDER = '_wakeline';
export const COMMITS_FOLDER = `${META_FOLDER}/commits`;
export const STAGING_FOLDER = `${META_FOLDER}/tmp`;
export const RECENT_FOLDER = `${META_FOLDER}/recent`;

/** One Parquet file. */
export interface Part {
  /** Relative to the dataset. */
  readonly path: string;
  readonly table: string;
  readonly rows: number;
  readonly bytes: number;
  /** The CRC-32 of the whole file, as zlib computes it. */
  readonly crc32: number;
}

/** A run of converted bytes: the offset at which it ends, and its CRC-32. It starts where the one before ends. */
export type Block = readonly [end: number, crc32: number];

/** Where and how reading goes on after a piece. */
export interface Bookmark {
  /** The first byte that is not settled. */
  readonly offset: number;
  /** The first byte of the lookback before `offset`. */
  readonly replayFrom: number;
  readonly state: FramingState;
  /** The end of the input made the decoder write rows that it was holding, so a replay must not hold them again. */
  readonly flushed?: boolean;
}

/** A converted range of one input. Offsets count decompressed bytes. */
export interface Piece {
  /** What the input is known by, whatever it is called. */
  readonly id: string;
  readonly name: string;
  readonly format: string;
  readonly framing: string;
  /** The length and the SHA-256 of the input's first bytes. */
  readonly head: readonly [length: number, sha256: string];
  /** The CRC-32 of a few bytes further on. It tells an input whose head was edited from a new one of the same name. */
  readonly mark: readonly [start: number, end: number, crc32: number];
  /** The stored file's stamp when it was read. */
  readonly stamp?: string;
  /** For a segment of a journal, its feed. `--dedupe` takes all segments of a feed as one input. */
  readonly feed?: string;
  readonly start: number;
  readonly blocks: readonly Block[];
  readonly next: Bookmark;
  /** Records that were rejected only because the input ended there. If it grows, they are read again. */
  readonly unsettled?: readonly (readonly [offset: number, crc32: number])[];
  /** Where, in a file of `RECENT_FOLDER`, the messages are that `--dedupe` remembered at the end of this piece. */
  readonly recent?: readonly [name: string, start: number, end: number, crc32: number];
}

/** A stored file that was read to its end, as it was then. It is skipped unread while its stamp stays. */
export interface Finished {
  readonly name: string;
  readonly stamp: string;
}

/** The options that shape a dataset's rows and columns. All commits of one dataset have the same. */
export type DatasetOptions = Readonly<Record<string, unknown>>;

export interface Commit {
  readonly format_version: number;
  readonly id: string;
  /** Above that of every commit which this one continues or replaces. Part names start with it. */
  readonly sequence: number;
  readonly options: DatasetOptions;
  /** The options that describe these inputs, such as their receiver. Other inputs may have others. */
  readonly reading: DatasetOptions;
  readonly pieces: readonly Piece[];
  readonly finished: readonly Finished[];
  readonly counts: Counts;
  /** The folder in which part `i` waits, as `<i>.tmp`, until it is moved to its path. */
  readonly staging: string;
  readonly parts: readonly Part[];
  /** The paths of earlier parts that this commit replaces. */
  readonly removes: readonly string[];
  /** Only a commit that rewrites parts has this: the folders whose rows it put in order. */
  readonly sorted?: readonly string[];
  /** The unsettled rejects that its parts leave out, each as `<input id>:<end of its piece>:<offset>`. */
  readonly retracts?: readonly string[];
}
