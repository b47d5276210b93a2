/** Reads a sentence's envelope: the times, stations and tag blocks that loggers put before and after it. */
import { textOf } from '../../tables/strings.ts';
import { SECOND, Zone } from '../clock.ts';
import { isTimeName } from '../columns/names.ts';
import type { DecodeOptions } from '../format.ts';
import { LineTime } from '../line-time.ts';
import { DateTimeReader, isDigit, readEpoch, skipDigits } from '../time-text.ts';
import { BACKSLASH, COLON, COMMA, DOLLAR, find, STAR, startsSentence } from './characters.ts';
import { readNumber, readPghp } from './companions.ts';
import { type AisRecord, NONE, RANK } from './record.ts';
import { TagBlockReader } from './tag-block.ts';

const [RECEIVER, BASE, SIGNAL, SLOT, ARRIVAL, DOT, SEMICOLON, TAB, BAR, EQUALS] = [...'rbdST.;\t|='].map((key) =>
  key.charCodeAt(0),
);

/** What may wrap or pad a time: quotes, brackets, spaces and tabs. */
const PADDING = new Set([...'"\'[]() \t'].map((character) => character.charCodeAt(0)));

const endsField = (byte: number) => byte === COMMA || byte === SEMICOLON || byte === TAB || byte === BAR;

/** As in AIS-catcher's `timestamp: 20240517060000`. */
const LABEL = /^(\w+) ?[:=] ?(?=\d)/;

/** Text with fewer digits than `06:00:00` is not reported as an unreadable time. */
const MIN_TIME_DIGITS = 6;

export class EnvelopeReader {
  /** Where the last prefix's tag blocks end. */
  afterTags = 0;
  private readonly tags: TagBlockReader;
  private readonly dates: DateTimeReader;
  private readonly lineTime: LineTime;
  /** The time that the keys of a JSON line give. Undefined on any other line. */
  private named: number | undefined;

  constructor(options: DecodeOptions) {
    this.dates = new DateTimeReader(new Zone(options.timezone));
    this.tags = new TagBlockReader(this.dates);
    this.lineTime = new LineTime(options);
  }

  /** Call this before reading the records of each line. */
  openLine(bytes: Uint8Array, start: number, end: number): void {
    this.named = this.lineTime.readJson(bytes, start, end)?.time;
  }

  /** Whether times are recognised by their form, rather than by a JSON key or the user's pattern. */
  private get guesses(): boolean {
    return this.named === undefined && !this.lineTime.hasFormat;
  }

  private offerStated(record: AisRecord, start: number, end: number, rank: number): void {
    const time = this.named ?? this.lineTime.find(record.bytes, start, end);
    if (!Number.isNaN(time)) record.offerTime(time, rank);
  }

  /** Reads a logger's time and any tag blocks. Returns the index of the AIS sentence after them, or `limit`. */
  readPrefix(record: AisRecord, limit: number): number {
    const { bytes, start } = record;
    let at = start;
    while (at < limit && bytes[at] !== BACKSLASH && bytes[at] !== DOLLAR && !startsSentence(bytes, at, limit)) at++;
    if (!this.guesses) this.offerStated(record, start, at, RANK.prefix);
    else if (at > start) this.readLoggerTime(record, start, at);
    this.afterTags = at;
    while (at < limit && !startsSentence(bytes, at, limit)) {
      const after = bytes[at] === BACKSLASH ? this.tags.read(record, at, limit) : NONE;
      if (after !== NONE) this.afterTags = after;
      else if (bytes[at] === DOLLAR) readPghp(record, at, limit);
      at = after === NONE ? at + 1 : after;
      // If a block lost its closing backslash, the one that opens the next block was taken for it. Step back to that.
      if (after !== NONE && at + 1 < limit && bytes[at + 1] === COLON && bytes[at] !== BACKSLASH) at--;
    }
    return at;
  }

  /** Reads the fields after the checksum: a Unix time, and the US Coast Guard's `d-109,S2105,T56.137,r003669987`. */
  readSuffix(record: AisRecord, start: number): void {
    const { bytes, end } = record;
    if (!this.guesses) this.offerStated(record, start, end, RANK.suffix);
    if (this.named !== undefined) return;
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
    const label =
      isDigit(key) || find(bytes, COLON, start, end) + find(bytes, EQUALS, start, end) === 2 * end
        ? null
        : LABEL.exec(textOf(bytes, start, end));
    if (label && isTimeName(label[1])) this.readSuffixTime(record, start + label[0].length, end);
    else if (key === RECEIVER || key === BASE) record.offerSource(start, end, RANK.suffix);
    else if (key === SIGNAL) record.signal = readNumber(bytes, start + 1, end);
    else if (key === SLOT) record.slot = readNumber(bytes, start + 1, end);
    else if (key === ARRIVAL) record.arrival = readNumber(bytes, start + 1, end);
    else if (isDigit(key)) this.readSuffixTime(record, start, end);
  }

  private readSuffixTime(record: AisRecord, start: number, end: number): void {
    if (!this.guesses) return;
    const { bytes } = record;
    let time = readStamp(bytes, start, end);
    if (Number.isNaN(time)) time = this.dates.read(bytes, start, end);
    // The time of day may be the next field.
    if (Number.isNaN(time)) time = this.dates.read(bytes, start, record.end);
    if (!Number.isNaN(time)) stamp(record, time, RANK.suffix);
    else if (end - start >= MIN_TIME_DIGITS) record.unreadTime = true;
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
    record.unreadTime = digits >= MIN_TIME_DIGITS;
  }
}

/** The index after the checksum of a sentence that lost its start, if there is one. Its payload may be all digits. */
function skipCutSentence(bytes: Uint8Array, start: number, end: number): number {
  const star = find(bytes, STAR, start, end);
  return star < end ? star + 3 : start;
}

/** September 2001. An unlabelled number that reads as an earlier Unix time is an MMSI, or a time that lost a digit. */
const FIRST_STAMP = 1e9 * SECOND;

function readStamp(bytes: Uint8Array, start: number, end: number): number {
  const epoch = readEpoch(bytes, start, end);
  return epoch >= FIRST_STAMP ? epoch : Number.NaN;
}

/**
 * Offers a Unix time. The first one after the sentence is the time of reception. A second one there, or one before the
 * sentence, is the time at which the message was relayed.
 */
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
