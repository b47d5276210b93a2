import { SECOND } from '../clock.ts';
import { type AisRecord, bestSource, bestTime, NONE, RANK } from './record.ts';

/** A message must be complete within this much input, which bounds the table of unfinished ones too. */
export const MAX_MESSAGE_SPAN_BYTES = 64 * 2 ** 10;

/**
 * A message's fragments are sent in adjacent radio slots. This allows for imprecise clocks. A longer delay means that
 * the fragment belongs to another message with the same sequence id.
 */
const MAX_PART_DELAY = 30 * SECOND;

/** A message's records so far, in input order. The last is its latest fragment. */
type Parts = AisRecord[];

const latest = (parts: Parts): AisRecord => parts[parts.length - 1];

/** Joins the fragments of multi-sentence messages. In doubt, it rejects a message rather than mix two. */
export class FragmentTable {
  /** In the order of their first records. */
  private pending: Parts[] = [];
  private readonly abandon: (records: readonly AisRecord[]) => void;

  constructor(abandon: (records: readonly AisRecord[]) => void) {
    this.abandon = abandon;
  }

  get isEmpty(): boolean {
    return this.pending.length === 0;
  }

  /** The input offset of the oldest record held, or Infinity. */
  get oldest(): number {
    return this.pending.length > 0 ? this.pending[0][0].offset : Number.POSITIVE_INFINITY;
  }

  /**
   * Adds a fragment, preceded by its metadata lines. If that completes a message, returns all of the message's records.
   */
  add(records: Parts): Parts | undefined {
    const fragment = latest(records);
    const candidates = this.candidatesFor(records);
    if (fragment.number === 1) {
      this.drop(candidates);
      this.pending.push(records);
      return undefined;
    }
    const [parts] = candidates;
    if (candidates.length !== 1 || latest(parts).number + 1 !== fragment.number || tooLate(parts, records)) {
      this.drop(candidates);
      this.abandon(records);
      return undefined;
    }
    parts.push(...records);
    if (fragment.number < fragment.count) return undefined;
    this.pending.splice(this.pending.indexOf(parts), 1);
    return parts;
  }

  /**
   * Drops the pending messages that a damaged fragment may belong to, so that no fragments are joined across the gap.
   */
  dropMessagesOf(records: Parts): void {
    this.drop(this.candidatesFor(records));
  }

  /** Rejects the unfinished messages that began before `offset`. */
  expire(offset: number): void {
    while (this.oldest < offset) this.abandon(this.pending.shift() ?? []);
  }

  /** Every record held. */
  records(): AisRecord[] {
    return this.pending.flat();
  }

  /** The messages that a first fragment replaces, or that a later one can belong to. */
  private candidatesFor(records: Parts): Parts[] {
    const fragment = latest(records);
    const related = this.pending.filter((parts) => sameKey(latest(parts), fragment));
    if (fragment.number > 1) return narrow(related, records);
    return related.filter((parts) => latestGroup(parts) === fragment.groupId && sameStation(parts, records));
  }

  private drop(messages: readonly Parts[]): void {
    for (const parts of messages) {
      this.pending.splice(this.pending.indexOf(parts), 1);
      this.abandon(parts);
    }
  }
}

const latestGroup = (parts: Parts): number => latest(parts).groupId;

function sameKey(a: AisRecord, b: AisRecord): boolean {
  const sameSender = a.talker === b.talker && a.ownStation === b.ownStation && a.channel === b.channel;
  return sameSender && a.sequenceId === b.sequenceId && a.count === b.count;
}

const hasStation = (parts: Parts): boolean => bestSource(parts).sourceRank !== RANK.none;

function sameStation(these: Parts, those: Parts): boolean {
  const a = bestSource(these);
  const b = bestSource(those);
  const length = a.sourceEnd - a.sourceStart;
  if (length !== b.sourceEnd - b.sourceStart) return false;
  for (let i = 0; i < length; i++) if (a.bytes[a.sourceStart + i] !== b.bytes[b.sourceStart + i]) return false;
  return true;
}

/**
 * The messages that a later fragment can belong to. Station and group are compared only where both sides state them.
 */
function narrow(related: Parts[], records: Parts): Parts[] {
  const group = latestGroup(records);
  const stationKnown = hasStation(records);
  let fitting = related.filter(
    (parts) =>
      (group === NONE || latestGroup(parts) === NONE || latestGroup(parts) === group) &&
      (!stationKnown || !hasStation(parts) || sameStation(parts, records)),
  );
  if (fitting.length > 1) fitting = prefer(fitting, (parts) => latestGroup(parts) === group);
  // A fragment with no station says nothing, since many feeds name it on the first part only.
  if (fitting.length > 1 && stationKnown) fitting = prefer(fitting, hasStation);
  return fitting;
}

function prefer(all: Parts[], better: (parts: Parts) => boolean): Parts[] {
  return all.some(better) ? all.filter(better) : all;
}

/** Only times from the same place in the line are compared: a logger's clock and a receiver's can be hours apart. */
function tooLate(parts: Parts, records: Parts): boolean {
  const first = bestTime(parts);
  const next = bestTime(records);
  return first.timeRank === next.timeRank && Math.abs(next.time - first.time) > MAX_PART_DELAY;
}
