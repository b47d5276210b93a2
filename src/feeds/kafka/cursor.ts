/**
 * Tracks how far we have read in one partition. An offset alone does not identify a message: a topic that is deleted
 * and created again counts from 0, and Kafka forgets the group's offsets for it. So on resuming, we read the journal's
 * last message again and compare checksums.
 */
import type { Position } from '../feed.ts';

/** librdkafka's offset for the oldest message that a partition still has. */
const BEGINNING = -2;

export class Cursor {
  /** Where to start reading, if not where the group stopped. */
  readonly start: number | undefined;
  /**
   * Set when the offsets have jumped backwards: the offset to seek to. Messages are ignored until `restarted` is
   * called.
   */
  restartAt: number | undefined;
  /** The offset that should come next, if it is known. */
  next: number | undefined;
  private readonly committed: number | undefined;
  /** The journal's last message, until the broker has shown whether it has the same one at that offset. */
  private unconfirmed: Position | undefined;
  /** The journal's last message from before the offsets jumped backwards. Its offset must not be committed. */
  private outdated: Position | undefined;
  /** The first offset that we have read since the start, or since the last restart. */
  private first: number | undefined;
  private offered: number | undefined;
  /** The highest offset that the client may regard as committed. Going below it takes an explicit commit. */
  private highest: number;

  /** After a crash the journal is ahead of the group, and after a rebalance it may be behind. The later one wins. */
  constructor(committed: number | undefined, journalled: Position | undefined) {
    this.committed = committed;
    this.highest = committed ?? 0;
    if (journalled && journalled.offset >= (committed ?? 0)) this.unconfirmed = journalled;
    this.start = this.unconfirmed?.offset;
    this.next = this.start === undefined ? committed : this.start + 1;
  }

  /** Notes a message, and gives whether the journal should take it. */
  advance({ offset, checksum }: Position): boolean {
    if (this.restartAt !== undefined) return false;
    const { unconfirmed, next = 0 } = this;
    this.unconfirmed = undefined;
    // A journal of version 1 has no checksums.
    const isRepeat = offset === unconfirmed?.offset && checksum === (unconfirmed.checksum ?? checksum);
    if (offset < next && !isRepeat) {
      this.restartAt = unconfirmed ? (this.committed ?? BEGINNING) : offset;
      return false;
    }
    this.first ??= offset;
    this.next = offset + 1;
    return !isRepeat;
  }

  restarted(journalled: Position | undefined): void {
    this.outdated = journalled;
    this.restartAt = this.first = this.next = this.offered = undefined;
  }

  /**
   * Given that the journal has this position on disk, returns the offset to commit, if there is a new one. A position
   * that this cursor has not read is ignored: the journal also remembers partitions in which another member has since
   * read further.
   */
  toCommit({ offset, checksum }: Position): { offset: number; isBackwards: boolean } | undefined {
    const { first, next = 0, outdated } = this;
    if (first === undefined || offset < first || offset >= next || offset === this.offered) return undefined;
    if (offset === outdated?.offset && checksum === outdated.checksum) return undefined;
    const isBackwards = offset < this.highest;
    this.offered = offset;
    this.highest = Math.max(this.highest, offset + 1);
    return { offset: offset + 1, isBackwards };
  }
}
