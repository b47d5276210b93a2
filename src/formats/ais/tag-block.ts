import { bytesEqual, hashWords, xorOfBytes } from '../../tables/words.ts';
import { type DateTimeReader, isDigit, readDigits, readEpoch, readEpochSeconds, skipDigits } from '../time-text.ts';
import { BACKSLASH, BANG, COLON, COMMA, DOLLAR, find, STAR, startsSentence, statedChecksum } from './characters.ts';
import { type AisRecord, NONE, RANK } from './record.ts';

const [KEY_TIME, KEY_SOURCE, KEY_GROUP, KEY_TIME_TEXT, IEC_GROUP, DASH] = [...'csgTG-'].map((key) => key.charCodeAt(0));

/** Reads `\key:value,key:value*hh\`. Keys that we do not know are skipped. */
export class TagBlockReader {
  private readonly dates: DateTimeReader;

  constructor(dates: DateTimeReader) {
    this.dates = dates;
  }

  /**
   * Reads the block whose backslash is at `start` into `record`. Returns the index after it, or `NONE` if it is cut.
   */
  read(record: AisRecord, start: number, limit: number): number {
    const { bytes, view } = record;
    let sum = 0;
    let close = start + 1;
    for (; close + 4 <= limit; close += 4) {
      const word = view.getInt32(close, true);
      if ((bytesEqual(word, BANG) | bytesEqual(word, BACKSLASH)) !== 0) break;
      sum ^= word;
    }
    sum = xorOfBytes(sum);
    for (; close < limit; close++) {
      const byte = bytes[close];
      if (byte === BACKSLASH) break;
      if (startsSentence(bytes, close, limit)) return NONE;
      sum ^= byte;
    }
    if (close === limit) return NONE;

    let end = close - 3;
    if (end > start && bytes[end] === STAR) {
      if ((sum ^ STAR ^ bytes[end + 1] ^ bytes[end + 2]) !== statedChecksum(bytes, end, close))
        record.badTagChecksums++;
    } else {
      // With no checksum, that backslash may instead open the block that follows a cut one.
      const next = close + 1 < limit ? bytes[close + 1] : BANG;
      if (next !== BANG && next !== DOLLAR && next !== BACKSLASH) return NONE;
      record.badTagChecksums++;
      end = close;
    }
    for (let at = start + 1; at < end; ) at = this.readField(record, at, end) + 1;
    return close + 1;
  }

  /** Returns the index after the field. */
  private readField(record: AisRecord, start: number, limit: number): number {
    const { bytes } = record;
    const key = bytes[start];
    const afterSeconds = start + 'c:1569884202'.length;
    if (key === KEY_TIME && afterSeconds <= limit && bytes[start + 1] === COLON) {
      const time = readEpochSeconds(record.view, start + 2);
      if (time > 0 && (afterSeconds === limit || bytes[afterSeconds] === COMMA)) {
        record.offerTime(time, RANK.tag);
        return afterSeconds;
      }
    }
    const end = find(bytes, COMMA, start, limit);
    if (isDigit(key)) readGroup(record, start, end, IEC_GROUP, COLON);
    else if (bytes[start + 1] !== COLON) return end;
    else if (key === KEY_TIME) record.offerTime(readEpoch(bytes, start + 2, end), RANK.tag);
    else if (key === KEY_SOURCE) record.offerSource(start + 2, end, RANK.tag);
    else if (key === KEY_GROUP) readGroup(record, start + 2, end, DASH, DASH);
    else if (key === KEY_TIME_TEXT) record.offerTime(this.dates.read(bytes, start + 2, end), RANK.tagText);
    return end;
  }
}

/** The line's number, the group's size and the group's id, as in `1-2-0125` or `1G2:0125`. */
function readGroup(record: AisRecord, start: number, end: number, first: number, second: number): void {
  const { bytes } = record;
  const numberEnd = skipDigits(bytes, start, end);
  const sizeEnd = skipDigits(bytes, numberEnd + 1, end);
  if (sizeEnd >= end || bytes[numberEnd] !== first || bytes[sizeEnd] !== second) return;
  record.groupGoesOn = readDigits(bytes, start, numberEnd) < readDigits(bytes, numberEnd + 1, sizeEnd);
  // An id need not be a number.
  record.groupId = hashWords(record.view, sizeEnd + 1, end) & 0x3fffffff;
}
