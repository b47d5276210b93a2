/** Reads what loggers put before and after a sentence. */
import { SECOND, type Zone } from '../clock.ts';
import { DateTimeReader, isDigit, readEpoch, skipDigits } from '../time-text.ts';
import { BACKSLASH, COLON, COMMA, DOLLAR, find, STAR, startsSentence } from './characters.ts';
import { readNumber, readPghp } from './companions.ts';
import { type AisRecord, NONE, RANK } from './record.ts';
import { TagBlockReader } from './tag-block.ts';

const [RECEIVER, BASE, SIGNAL, SLOT, ARRIVAL, DOT, SEMICOLON, TAB, BAR] = [...'rbdST.;\t|'].map((key) =>
  key.charCodeAt(0),
);

/** What may wrap or pad a time: quotes, brackets, spaces and tabs. */
const PADDING = new Set([...'"\'[]() \t'].map((character) => character.charCodeAt(0)));

const endsField = (byte: number) => byte === COMMA || byte === SEMICOLON || byte === TAB || byte === BAR;

/** Fewer digits than `06:00:00` has are no attempt at a time. */
const LEAST_TIME_DIGITS = 6;

export class EnvelopeReader {
  /** Where the last prefix's tag blocks end. */
  afterTags = 0;
  private readonly tags: TagBlockReader;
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
    if (at > start) this.readLoggerTime(record, start, at);
    this.afterTags = at;
    while (at < limit && !startsSentence(bytes, at, limit)) {
      const after = bytes[at] === BACKSLASH ? this.tags.read(record, at, limit) : NONE;
      if (after !== NONE) this.afterTags = after;
      else if (bytes[at] === DOLLAR) readPghp(record, at, limit);
      at = after === NONE ? at + 1 : after;
      // A block that was cut just before its end seems to be closed by the backslash that opens the next.
      if (after !== NONE && at + 1 < limit && bytes[at + 1] === COLON && bytes[at] !== BACKSLASH) at--;
    }
    return at;
  }

  /** Reads the fields after the checksum: a Unix time, and the US Coast Guard's `d-109,S2105,T56.137,r003669987`. */
  readSuffix(record: AisRecord, start: number): void {
    const { bytes, end } = record;
    for (let at = start; at < end; at++) {
      while (at < end && PADDING.has(bytes[at])) at++;
      let next = at;
      while (next < end && !endsField(bytes[next])) next++;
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
      const epoch = readStamp(bytes, start, end);
      const time = Number.isNaN(epoch) ? this.dates.read(bytes, start, end) : epoch;
      if (!Number.isNaN(time)) stamp(record, time, RANK.suffix);
      else if (end - start >= LEAST_TIME_DIGITS) record.unreadTime = true;
    }
  }

  /** Takes the first time in a prefix, which may also hold a row number, a host or the end of a cut sentence. */
  private readLoggerTime(record: AisRecord, start: number, end: number): void {
    const { bytes } = record;
    let digits = 0;
    for (let at = skipCutSentence(bytes, start, end); at < end; at++) {
      if (!isDigit(bytes[at])) continue;
      const point = skipDigits(bytes, at, end);
      const after = point < end && bytes[point] === DOT ? skipDigits(bytes, point + 1, end) : point;
      const epoch = readStamp(bytes, at, after);
      if (!Number.isNaN(epoch)) stamp(record, epoch, RANK.prefix);
      else if (point - at >= 4) record.offerTime(this.dates.read(bytes, at, end), RANK.prefix);
      if (record.timeRank === RANK.prefix) return;
      digits += after > point ? after - at - 1 : point - at;
      // The fraction of a spreadsheet's day count, 45429.2500115741, is no Unix time.
      at = after;
    }
    record.unreadTime = digits >= LEAST_TIME_DIGITS;
  }
}

/** The index after the checksum of a sentence that lost its start, if there is one. Its payload may be all digits. */
function skipCutSentence(bytes: Uint8Array, start: number, end: number): number {
  const star = find(bytes, STAR, start, end);
  return star < end ? star + 3 : start;
}

/** A number with no label that reads as an earlier time is an MMSI, or a time that lost a digit in a cut. */
const FIRST_STAMP = 1e9 * SECOND;

function readStamp(bytes: Uint8Array, start: number, end: number): number {
  const epoch = readEpoch(bytes, start, end);
  return epoch >= FIRST_STAMP ? epoch : Number.NaN;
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
