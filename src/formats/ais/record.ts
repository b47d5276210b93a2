import { viewOf } from '../../tables/strings.ts';

/** Where a time or a station was found. When a message has several, the highest wins. */
export const RANK = { none: 0, container: 1, prefix: 2, suffix: 3, pghp: 4, tagText: 5, tag: 6 } as const;

export const NONE = -1;

const EMPTY = new Uint8Array(0);
const EMPTY_VIEW = viewOf(EMPTY);

/** One line, or one of the sentences glued on a line, and what was read from it. Indices are into `bytes`. */
export class AisRecord {
  bytes: Uint8Array = EMPTY;
  view = EMPTY_VIEW;
  start = 0;
  end = 0;
  /** Its offset in the input. */
  offset = 0;

  /** The fields from here on come from the text around the sentence. NaN and `NONE` mean that the value was absent. */
  time = Number.NaN;
  timeRank: number = RANK.none;
  /** There was text where a time is expected, but it could not be read. */
  unreadTime = false;
  /**
   * How many of its tag blocks have a wrong or missing checksum. That is common in good data, so it is only a warning.
   */
  badTagChecksums = 0;
  /**
   * A Unix time before or after the sentence. If a time of higher rank gives the reception, this is the time of relay.
   */
  stamp = Number.NaN;
  stampRank: number = RANK.none;
  /** A second Unix time after the sentence. */
  laterStamp = Number.NaN;
  sourceStart = 0;
  sourceEnd = 0;
  sourceRank: number = RANK.none;
  /** For a record that is held: the sink's default station at the time when it was read. */
  defaultSource: string | undefined;
  groupId = NONE;
  /** More lines of its group are to come. */
  groupGoesOn = false;
  signal = Number.NaN;
  slot = Number.NaN;
  arrival = Number.NaN;

  /** The fields from here on come from the sentence. `count`, the number of fragments, is 0 if there is no sentence. */
  count = 0;
  number = 0;
  talker = 0;
  ownStation = false;
  sequenceId = NONE;
  /** A character code. */
  channel = NONE;
  payloadStart = 0;
  payloadEnd = 0;
  fill = 0;

  reset(bytes: Uint8Array, view: DataView, start: number, base: number): void {
    this.bytes = bytes;
    this.view = view;
    this.start = start;
    this.offset = base + start;
    this.time = this.stamp = this.laterStamp = this.signal = this.slot = this.arrival = Number.NaN;
    this.timeRank = this.stampRank = this.sourceRank = RANK.none;
    this.groupId = NONE;
    this.sourceStart = this.sourceEnd = this.count = this.badTagChecksums = 0;
    this.groupGoesOn = this.unreadTime = false;
  }

  /**
   * Takes a time unless one of higher rank is known. On a tie the later wins, because the first of two tag blocks was
   * added by a relay or is left from a truncated line.
   */
  offerTime(time: number, rank: number): void {
    if (rank < this.timeRank) return;
    if (Number.isNaN(time)) {
      if (rank > RANK.container) this.unreadTime = true;
      return;
    }
    this.time = time;
    this.timeRank = rank;
  }

  /** Replaces its time with the default one, which may be NaN. The rank is kept, since it identifies a `$PGHP` line. */
  forgetTime(containerTime: number): void {
    this.time = containerTime;
    this.unreadTime = false;
  }

  offerSource(start: number, end: number, rank: number): void {
    if (rank < this.sourceRank || start >= end) return;
    this.sourceStart = start;
    this.sourceEnd = end;
    this.sourceRank = rank;
  }

  /** Takes a copy of its bytes, so that it can outlive the buffer that it was read from. */
  detach(): void {
    const { start, end } = this;
    this.bytes = new Uint8Array(this.bytes.subarray(start, end));
    this.view = viewOf(this.bytes);
    this.start = 0;
    this.end -= start;
    this.sourceStart -= start;
    this.sourceEnd -= start;
    this.payloadStart -= start;
    this.payloadEnd -= start;
  }
}

/** The record whose time has the highest rank. On a tie, the earliest. */
export function bestTime(records: readonly AisRecord[]): AisRecord {
  let best = records[0];
  for (let i = 1; i < records.length; i++) if (records[i].timeRank > best.timeRank) best = records[i];
  return best;
}

/** The record whose station has the highest rank. On a tie, the earliest. */
export function bestSource(records: readonly AisRecord[]): AisRecord {
  let best = records[0];
  for (let i = 1; i < records.length; i++) if (records[i].sourceRank > best.sourceRank) best = records[i];
  return best;
}
