/** What the log holds. `docs/file-formats.md` describes each field for people who read it from another program. */
import type { TimeRange } from './times.ts';

/** The version of the log. A release opens every version up to its own. */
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

/** Which inputs and feeds a file's rows came from. A row holds only a name, and rotated logs share theirs. */
export interface Provenance {
  /** Their ids. */
  readonly inputs: readonly string[];
  /** The first `runs[0]` rows are from `inputs[0]`, and so on. Absent if the rows are mixed, as sorting does. */
  readonly runs?: readonly number[];
  /** For mixed rows, if it is known: the name that the rows of `inputs[i]` have here. */
  readonly names?: readonly string[];
}

export const SORT_ORDERS = ['identity', 'time', 'place'] as const;

/** What rows are sorted by: `mmsi`, `icao` or `car_index` and then time, time alone, or position along a Hilbert curve. */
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
  /** Unknown for a file of version 1 whose footer has not been read, or cannot be. */
  readonly times?: TimeRange;
  /** The same number on all files that were sorted together. */
  readonly sorted?: number;
  /** The order of a sorted file. Default: `identity`. */
  readonly sortedBy?: SortOrder;
}

/**
 * A run of an input's bytes: the offset at which it ends, and its CRC-32. It starts where the one before ends.
 * The landmarks are hashes of a few of its records, by which an edited form of the input is recognised.
 */
export type Checksum = readonly [end: number, crc32: number, landmarks?: readonly number[]];

/** Where and how reading goes on. */
export interface ResumePoint {
  /** The first byte that is not settled. */
  readonly offset: number;
  /** The first byte of the lookback before `offset`. */
  readonly replayFrom: number;
  /** What the framing remembers at `offset`. */
  readonly state: Record<string, number | string | boolean | number[] | string[] | undefined>;
  /** The end of the input made the decoder write rows that it was holding, so a replay must not hold them again. */
  readonly flushed?: boolean;
}

/** The length and the SHA-256 of an input's first bytes. */
export type Head = readonly [length: number, sha256: string];

/** A range of bytes in a file of `RECENT_FOLDER`. */
export type RecentPlace = readonly [name: string, start: number, end: number, crc32: number];

export interface InputIdentity {
  /** What the input is known by, whatever it is called. */
  readonly id: string;
  readonly name: string;
  readonly format: string;
  readonly framing: string;
  readonly head: Head;
  /** The stored file's stamp when it was read. */
  readonly stamp?: string;
  /** For a segment of a journal: the name of its feed, which is also the feed's id, and when the segment was begun. */
  readonly feed?: string;
  readonly created?: number;
  /** Version 1 had this in place of landmarks: the CRC-32 of a few bytes some way into the input. */
  readonly mark?: readonly [start: number, end: number, crc32: number];
}

/** A converted range of one input. Offsets count decompressed bytes. */
export interface InputRange extends InputIdentity {
  /** The options that describe this input, such as its receiver. */
  readonly reading: Options;
  /** The first number in the names of its files. It is above that of the input's earlier ranges. */
  readonly order: number;
  /** Inputs that were converted together share the first one's name here, which keeps them together in `raw`. */
  readonly group?: string;
  /** The id that the input had before it was first replaced. A dataset that is made from this one knows it by that. */
  readonly firstId?: string;
  readonly start: number;
  readonly checksums: readonly Checksum[];
  readonly resume: ResumePoint;
  /** Records that were rejected only because the input ended there. If it grows, they are read again. */
  readonly unsettled?: readonly (readonly [offset: number, crc32: number])[];
  readonly recent?: RecentPlace;
  readonly times?: TimeRange;
}

/** All converted ranges of one input, joined. */
export interface Input extends Omit<InputRange, 'start'> {
  /** Each name that it has had, with the offset from which it had it. */
  readonly names: readonly (readonly [name: string, start: number])[];
  /** What its head was while it was still short. A file that is just that is an old copy of it. */
  readonly formerHeads?: readonly Head[];
  /** Ranges that are stored twice, which only racing writers of version 1 could do. */
  readonly overlaps?: readonly (readonly [start: number, end: number])[];
}

/** What all segments of one live feed add up to. */
export interface Feed {
  readonly name: string;
  readonly format: string;
  readonly bytes: number;
  readonly times?: TimeRange;
  readonly recent?: RecentPlace;
  /** As in `Input`, by offsets in its segments. */
  readonly overlaps?: Input['overlaps'];
  /** Segments that were begun up to this time may be known only to the commits, and not to a checkpoint. */
  readonly archivedUntil?: number;
}

/** A stored file that was read to its end. It is skipped unread while its stamp stays. */
export interface FinishedFile {
  readonly name: string;
  readonly stamp: string;
  readonly reading: Options;
  /** The inputs that it held. Version 1 did not say. */
  readonly inputs?: readonly string[];
}

/** A reject of a record that has been read again since, as its input grew. It is yet to be taken out. */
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

/** What became of some records. A commit that takes rejects back has negative counts. */
export type RecordCounts = Readonly<Record<'records' | 'decoded' | 'rejected' | 'duplicates' | 'filtered', number>>;

export const NO_RECORDS: RecordCounts = { records: 0, decoded: 0, rejected: 0, duplicates: 0, filtered: 0 };

export const addRecords = (a: RecordCounts, b: RecordCounts = NO_RECORDS): RecordCounts => ({
  records: a.records + b.records,
  decoded: a.decoded + b.decoded,
  rejected: a.rejected + b.rejected,
  duplicates: a.duplicates + b.duplicates,
  filtered: a.filtered + b.filtered,
});

/** Everything that a dataset is at one version. */
export interface State extends InputsState {
  readonly options: Options;
  readonly schemas: Schemas;
  readonly files: readonly DataFile[];
  /** Unknown once rows have been removed or replaced, since rows do not say how many records they were. */
  readonly counts?: RecordCounts;
}

/** What a commit does, in the order of these fields. */
export interface Change {
  /** Takes the place of all that came before. */
  readonly state?: State;
  readonly options?: Options;
  /** Those of the tables that get their first file. */
  readonly schemas?: Schemas;
  readonly removed?: readonly string[];
  readonly added?: readonly DataFile[];
  /** The ids of inputs and feeds that are no longer known, so that they can be converted anew. Every removal has it. */
  readonly forgotten?: readonly string[];
  readonly ranges?: readonly InputRange[];
  readonly finished?: readonly FinishedFile[];
  /** The keys of the stale rejects that are gone. */
  readonly retracted?: readonly string[];
  /** Added to the dataset's. The counts by reason are kept only in the commit. */
  readonly counts?: RecordCounts & Partial<Record<'rejects' | 'warnings', Readonly<Record<string, number>>>>;
  /** The commits of version 1 that the log has taken in, while their files may still be there. */
  readonly imported?: readonly string[];
}

export type CommitKind = 'create' | 'append' | 'compact' | 'remove' | 'replace' | 'overwrite' | 'migrate' | 'undo';

/** What is done to the files once a commit exists. While any staged file is still there, some of it is left to do. */
export interface FileActions {
  readonly removed?: readonly string[];
  /** Files of `RECENT_FOLDER` that are no longer needed. */
  readonly obsolete?: readonly string[];
  /** One with no `to` is an empty file, which is staged only as that sign. */
  readonly staged: readonly { readonly from: string; readonly to?: string }[];
}

export interface Commit extends Change, FileActions {
  readonly format_version: number;
  /** Its number. The first is 1, and none is left out. */
  readonly version: number;
  /** Random. By it a writer knows its own commit, if the answer to its write was lost. */
  readonly id: string;
  readonly kind: CommitKind;
  /** When it was made, in ISO 8601. */
  readonly time: string;
  /** Above that of every earlier commit, and at least the highest number that any file's name has used. */
  readonly sequence: number;
}

/** The state after one commit. */
export type Checkpoint = Pick<Commit, 'format_version' | 'version' | 'id' | 'sequence' | 'imported'> & {
  readonly state: State;
};

/** The id that the rows of an input are listed under. */
export const ownerOf = ({ id, feed }: Pick<InputIdentity, 'id' | 'feed'>): string => feed ?? id;

/** The offset up to which an input has been converted. */
export const endOf = ({ checksums }: Pick<Input, 'checksums'>): number => checksums[checksums.length - 1][0];
