/** Reads what loggers put before and after a sentence. */
import type { Zone } from '../clock.ts';
import { isBlank } from '../lines.ts';
import { DateTimeReader, isDigit, readEpoch, skipDigits } from '../time-text.ts';
import { BACKSLASH, COMMA, DOLLAR, startsSentence } from './characters.ts';
import { readNumber, readPghp } from './companions.ts';
import { type AisRecord, NONE, RANK } from './record.ts';
import { TagBlockReader } from './tag-block.ts';

const [RECEIVER, BASE, SIGNAL, SLOT, ARRIVAL, DOT, SEMICOLON] = [...'rbdST.;'].map((key) => key.charCodeAt(0));

/** What may wrap or pad a time: quotes, brackets, spaces and tabs. */
const PADDING = new Set([...'"\'[]() \t'].map((character) => character.charCodeAt(0)));

export class EnvelopeReader {
  readonly tags: TagBlockReader;
  /** The last prefix had digits that we could not read as a time. */
  unreadPrefix = false;
  /** Where the last prefix's tag blocks end. */
  afterTags = 0;
  private readonly dates: DateTimeReader;

  constructor(zone: Zone) {
    this.dates = new DateTimeReader(zone);
    this.tags = new TagBlockReader(this.dates);
  }

  /** Reads a logger's time and any tag blocks. Gives the index of the AIS sentence after them, or `limit`. */
  readPrefix(record: AisRecord, limit: number): number {
    const { bytes, start } = record;
    let at = start;
    while (at < limit && bytes[at] !== BACKSLASH && bytes[at] !== DOLLAR && !startsSentence(bytes, at, limit)) at++;
    this.unreadPrefix = at > start && !this.readLoggerTime(record, start, at);
    this.afterTags = at;
    while (at < limit && !startsSentence(bytes, at, limit)) {
      const after = bytes[at] === BACKSLASH ? this.tags.read(record, at, limit) : NONE;
      if (after !== NONE) this.afterTags = after;
      else if (bytes[at] === DOLLAR) readPghp(record, at, limit);
      at = after === NONE ? at + 1 : after;
    }
    return at;
  }

  /** Reads the fields after the checksum: a Unix time, and the US Coast Guard's `d-109,S2105,T56.137,r003669987`. */
  readSuffix(record: AisRecord, start: number): void {
    const { bytes, end } = record;
    for (let at = start; at < end; at++) {
      while (at < end && PADDING.has(bytes[at])) at++;
      let next = at;
      while (next < end && bytes[next] !== COMMA && bytes[next] !== SEMICOLON) next++;
      let last = next;
      while (last > at && PADDING.has(bytes[last - 1])) last--;
      if (last > at) this.readSuffixField(record, at, last);
      at = next;
    }
  }

  private readSuffixField(record: AisRecord, start: number, end: number): void {
    const { bytes } = record;
    const key = bytes[start];
    if (key === RECEIVER || key === BASE) record.offerSource(start, end, RANK.suffix);
    else if (key === SIGNAL) record.signal = readNumber(bytes, start + 1, end);
    else if (key === SLOT) record.slot = readNumber(bytes, start + 1, end);
    else if (key === ARRIVAL) record.arrival = readNumber(bytes, start + 1, end);
    else if (isDigit(key)) {
      const epoch = readEpoch(bytes, start, end);
      const time = Number.isNaN(epoch) ? this.dates.read(bytes, start, end) : epoch;
      if (!Number.isNaN(time)) stamp(record, time, RANK.suffix);
    }
  }

  /** False if there seems to be a time, but it cannot be read. */
  private readLoggerTime(record: AisRecord, start: number, end: number): boolean {
    const { bytes } = record;
    let at = start;
    while (at < end && !isDigit(bytes[at])) at++;
    if (isBlank(bytes, at, end)) return true;
    let last = skipDigits(bytes, at, end);
    if (last < end && bytes[last] === DOT) last = skipDigits(bytes, last + 1, end);
    const epoch = readEpoch(bytes, at, last);
    if (!Number.isNaN(epoch)) stamp(record, epoch, RANK.prefix);
    else record.offerTime(this.dates.read(bytes, at, end), RANK.prefix);
    return record.timeRank === RANK.prefix;
  }
}

/** The first time after the sentence is the reception. Another, or one before it, is when it was passed on. */
function stamp(record: AisRecord, time: number, rank: number): void {
  if (record.stampRank === rank) {
    record.laterStamp = time;
    return;
  }
  record.laterStamp = record.stamp;
  record.stamp = time;
  record.stampRank = rank;
  record.offerTime(time, rank);
}
