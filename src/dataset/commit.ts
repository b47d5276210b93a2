/**
 * The types of what the commit log stores. Their field names are its JSON keys, so they must not change.
 * `docs/file-formats.md` describes each field for people who read the log from another program.
 */
import type { TimeRange } from './times.ts';

/** The log's format version. A release opens every version up to its own. */
export const LOG_VERSION = 2;

/** Options by their names in the library. Unset ones are left out. */
export type Options = Readonly<Record<string, unknown>>;

export interface StoredColumn {
  readonly name: string;
  /** Spelt as in `schemas/`. */
  readonly type: string;
  readonly nullable: boolean;
}

/** The columns of each table's files. */
export type Schemas = Readonly<Record<string, readonly StoredColumn[]>>;

/**
 * Which inputs and feeds a file's rows came from. The rows cannot say: they hold only a name, which rotated logs share.
 */
export interface Provenance {
  /** The ids of those inputs and feeds. */
  readonly inputs: readonly string[];
  /**
   * The first `runs[0]` rows are from `inputs[0]`, and so on. Absent if the rows are mixed, as they are after a sort.
   */
  readonly runs?: readonly number[];
  /** For mixed rows, if it is known: the name that the rows of `inputs[i]` have in this file's column `input`. */
  readonly names?: readonly string[];
}

export const SORT_ORDERS = ['identity', 'time', 'place'] as const;

/**
 * How rows are sorted. `identity` is by `mmsi`, `icao` or `car_index` and then by time, `time` is by time alone, and
 * `place` is by position along a Hilbert curve.
 */
export type SortOrder = (typeof SORT_ORDERS)[number];

/** One Parquet file. */
export interface DataFile extends Provenance {
  /** Relative to the dataset. A path is never used a second time. */
  readonly path: string;
  readonly table: string;
  readonly rows: number;
  readonly bytes: number;
  /** The CRC-32 of the whole file, as zlib computes it. */
  readonly crc32: number;
  /**
   * The range of its `received_at`. Absent for a file of format version 1 whose footer has not been read, or cannot be.
   */
  readonly times?: TimeRange;
  /** Set if the file is sorted. All files that were sorted together have the same number. */
  readonly sorted?: number;
  /** The order of a sorted file. Default: `identity`. */
  readonly sortedBy?: SortOrder;
}

/**
 * The checksum of a stretch of an input's bytes: the offset at which it ends, and its CRC-32. It starts where the one
 * before ends. Landmarks are hashes of a few of its records, by which the input is still recognised after an edit.
 */
export type Checksum = readonly [end: number, crc32: number, landmarks?: readonly number[]];

/** Where a later run continues reading an input, and the state that it needs to do so. */
export interface ResumePoint {
  /** The first byte that has not been converted for good. An incomplete last record starts here, and is read again. */
  readonly offset: number;
  /**
   * Where the lookback starts. The bytes from here to `offset` are decoded again, only to restore the decoder's state.
   */
  readonly replayFrom: number;
  /** The framing's state at `offset`. */
  readonly state: Record<string, number | string | boolean | number[] | string[] | undefined>;
  /**
   * True if the end of the input made the decoder write out rows that it was holding back. After replaying the lookback
   * the decoder must be flushed again, or it would write those rows a second time.
   */
  readonly flushed?: boolean;
}

/** The length and the SHA-256 of an input's first bytes. */
export type Head = readonly [length: number, sha256: string];

/** Where an input's `--dedupe` state is stored: a range of bytes in a file of `RECENT_FOLDER`. */
export type RecentPlace = readonly [name: string, start: number, end: number, crc32: number];

export interface InputIdentity {
  /** Identifies the input, and stays the same if its file is renamed. */
  readonly id: string;
  readonly name: string;
  readonly format: string;
  readonly framing: string;
  readonly head: Head;
  /** The file's `InputFile.stamp` when it was read. A different stamp means that the file may have changed. */
  readonly stamp?: string;
  /**
   * Only for a journal's segment: its feed's name, which is also the feed's id. `created` is when the segment began.
   */
  readonly feed?: string;
  readonly created?: number;
  /** What format version 1 stored instead of landmarks: the CRC-32 of a few bytes some way into the input. */
  readonly mark?: readonly [start: number, end: number, crc32: number];
}

/** A converted range of one input. Offsets count decompressed bytes. */
export interface InputRange extends InputIdentity {
  /** The options that were given for this input alone, such as `receiver`. */
  readonly reading: Options;
  /** The first number in the names of its files. It is higher than that of the input's earlier ranges. */
  readonly order: number;
  /** For inputs that were converted together: the name of the first. It keeps them together in `wakeline raw`. */
  readonly group?: string;
  /**
   * The id that the input had before `--replace` first replaced it. A dataset made from this one still uses that id.
   */
  readonly firstId?: string;
  readonly start: number;
  readonly checksums: readonly Checksum[];
  readonly resume: ResumePoint;
  /** The records that were rejected only because the input ended there. If it grows, they are read again. */
  readonly unsettled?: readonly (readonly [offset: number, crc32: number])[];
  readonly recent?: RecentPlace;
  readonly times?: TimeRange;
}

/** All converted ranges of one input, joined. */
export interface Input extends Omit<InputRange, 'start'> {
  /** Each name that the input has had, with the offset from which it was read under that name. */
  readonly names: readonly (readonly [name: string, start: number])[];
  /**
   * Its earlier heads, from when it was shorter than a full head. A file that is exactly one of them is an old copy.
   */
  readonly formerHeads?: readonly Head[];
  /** Ranges that were converted twice. Only concurrent writers of format version 1 could cause that. */
  readonly overlaps?: readonly (readonly [start: number, end: number])[];
}

/** The totals of all segments of one live feed. */
export interface Feed {
  readonly name: string;
  readonly format: string;
  readonly bytes: number;
  readonly times?: TimeRange;
  readonly recent?: RecentPlace;
  /** Like `Input.overlaps`. The offsets are within its segments. */
  readonly overlaps?: Input['overlaps'];
  /** Segments that began up to this time may be missing from checkpoints. To find them, all commits must be read. */
  readonly archivedUntil?: number;
}

/** A file that was read to its end. Later runs skip it without reading it, as long as its stamp is the same. */
export interface FinishedFile {
  readonly name: string;
  readonly stamp: string;
  readonly reading: Options;
  /** The ids of the inputs that it held. Format version 1 did not record them. */
  readonly inputs?: readonly string[];
}

/**
 * A reject that still has to be removed: its record was cut off by the end of the input, and has since been read again.
 */
export interface StaleReject {
  readonly key: string;
  /** The id of the input or feed. */
  readonly input: string;
  readonly order: number;
  readonly offset: number;
  readonly crc32: number;
}

export interface InputsState {
  readonly inputs: readonly Input[];
  readonly feeds: readonly Feed[];
  readonly finished: readonly FinishedFile[];
  readonly stale: readonly StaleReject[];
}

/** How many records were read, and what became of them. A commit that removes stale rejects has negative counts. */
export type RecordCounts = Readonly<Record<'records' | 'decoded' | 'rejected' | 'duplicates' | 'filtered', number>>;

export const NO_RECORDS: RecordCounts = { records: 0, decoded: 0, rejected: 0, duplicates: 0, filtered: 0 };

export const addRecords = (a: RecordCounts, b: RecordCounts = NO_RECORDS): RecordCounts => ({
  records: a.records + b.records,
  decoded: a.decoded + b.decoded,
  rejected: a.rejected + b.rejected,
  duplicates: a.duplicates + b.duplicates,
  filtered: a.filtered + b.filtered,
});

/** The whole state of a dataset at one version. */
export interface State extends InputsState {
  readonly options: Options;
  readonly schemas: Schemas;
  readonly files: readonly DataFile[];
  /** Absent once rows have been removed or replaced, because rows do not say how many records they came from. */
  readonly counts?: RecordCounts;
}

/** What a commit changes. The fields are applied in this order. */
export interface Change {
  /** Replaces the whole state. */
  readonly state?: State;
  readonly options?: Options;
  /** The schemas of the tables that get their first file in this commit. */
  readonly schemas?: Schemas;
  readonly removed?: readonly string[];
  readonly added?: readonly DataFile[];
  /**
   * The ids of the inputs and feeds to forget, so that they can be converted again. `remove` and `--replace` always set
   * it, even to an empty list, and its presence marks the dataset's counts as unknown.
   */
  readonly forgotten?: readonly string[];
  readonly ranges?: readonly InputRange[];
  readonly finished?: readonly FinishedFile[];
  /** The keys of the stale rejects that this commit removes. */
  readonly retracted?: readonly string[];
  /** Added to the dataset's counts. Those by reason stay in the commit, and are not summed. */
  readonly counts?: RecordCounts & Partial<Record<'rejects' | 'warnings', Readonly<Record<string, number>>>>;
  /** The ids of the version 1 commits that have been migrated into the log, but whose files may not be deleted yet. */
  readonly imported?: readonly string[];
}

export type CommitKind = 'create' | 'append' | 'compact' | 'remove' | 'replace' | 'overwrite' | 'migrate' | 'undo';

/**
 * The deletes and moves to make once a commit exists. They are unfinished as long as any of its staged files remains.
 */
export interface FileActions {
  readonly removed?: readonly string[];
  /** Files of `RECENT_FOLDER` that are no longer needed. */
  readonly obsolete?: readonly string[];
  /**
   * The files to move into place. One with no `to` is an empty marker, which only shows that the commit is unfinished.
   */
  readonly staged: readonly { readonly from: string; readonly to?: string }[];
}

export interface Commit extends Change, FileActions {
  readonly format_version: number;
  /** The commit's number. They start at 1 and have no gaps. */
  readonly version: number;
  /**
   * A random id. If the store's reply to the write is lost, the writer finds out by this id whether its commit was
   * made.
   */
  readonly id: string;
  readonly kind: CommitKind;
  /** When it was made, in ISO 8601. */
  readonly time: string;
  /** Higher than that of every earlier commit, and at least the highest number that any file's name has used. */
  readonly sequence: number;
}

/** The state after one commit. */
export type Checkpoint = Pick<Commit, 'format_version' | 'version' | 'id' | 'sequence' | 'imported'> & {
  readonly state: State;
};

/** The id that an input's rows are listed under: its feed's for a journal segment, and otherwise its own. */
export const ownerOf = ({ id, feed }: Pick<InputIdentity, 'id' | 'feed'>): string => feed ?? id;

/** The offset up to which an input has been converted. */
export const endOf = ({ checksums }: Pick<Input, 'checksums'>): number => checksums[checksums.length - 1][0];
