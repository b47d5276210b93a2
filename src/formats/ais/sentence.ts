import { xorOfBytes } from '../../tables/words.ts';
import type { Reason } from '../rejects.ts';
import { isDigit } from '../time-text.ts';
import { BACKSLASH, COMMA, find, findSentence, STAR, statedChecksum, xorOf } from './characters.ts';
import { MAX_PAYLOAD_CHARACTERS, type Payload } from './payload.ts';
import { type AisRecord, NONE } from './record.ts';

const ZERO = 48;
/** The standard stops at 5, but one make of receiver sends 6. */
const MAX_FILL = 6;

/** Reads `!AIVDM,count,number,id,channel,payload,fill*hh`. */
export class SentenceReader {
  /** The index after the sentence that was last read, or after what there was of it. */
  end = 0;
  private readonly payload: Payload;
  private readonly ignoreChecksums: boolean;

  constructor(payload: Payload, ignoreChecksums: boolean) {
    this.payload = payload;
    this.ignoreChecksums = ignoreChecksums;
  }

  /** Reads the sentence at `start` into `record`, and its bits into the payload. Returns its fault, if it has one. */
  read(record: AisRecord, start: number, limit: number): Reason | undefined {
    const symptom = this.readValid(record, start, limit);
    return symptom === undefined || symptom === 'bad_checksum'
      ? symptom
      : this.diagnose(record.bytes, start, limit, symptom);
  }

  /** As `read`, but it stops at the first sign of a fault. */
  private readValid(record: AisRecord, start: number, limit: number): Reason | undefined {
    const { bytes, view } = record;
    const payloadStart = readHeader(record, start, limit);
    if (payloadStart === NONE) return 'malformed';
    const payloadEnd = this.payload.dearmour(view, payloadStart, limit);
    if (payloadEnd < limit && bytes[payloadEnd] !== COMMA) {
      return payloadEnd - payloadStart === MAX_PAYLOAD_CHARACTERS ? 'wrong_length' : 'bad_payload';
    }
    const fillEnd = payloadEnd + 2;
    const fill = fillEnd <= limit ? bytes[fillEnd - 1] - ZERO : NONE;
    if (fill < 0 || fill > MAX_FILL) return 'malformed';
    record.payloadStart = payloadStart;
    record.payloadEnd = payloadEnd;
    record.fill = fill;

    if (fillEnd === limit && this.ignoreChecksums) {
      this.end = limit;
      return undefined;
    }
    const star = afterExtraField(bytes, fillEnd, limit);
    const stated = star < limit && bytes[star] === STAR ? statedChecksum(bytes, star, limit) : NONE;
    if (stated < 0) return 'malformed';
    this.end = star + 3;
    const head = xorOfBytes(view.getInt32(start + 1) ^ view.getInt32(start + 5) ^ view.getInt32(start + 9));
    const sum = head ^ xorOf(bytes, start + 13, payloadStart) ^ this.payload.checksum ^ xorOf(bytes, payloadEnd, star);
    return sum === stated || this.ignoreChecksums ? undefined : 'bad_checksum';
  }

  /**
   * Finds where a faulty sentence ends, and returns its fault. Truncation or a wrong checksum is the likelier cause, so
   * those take precedence over `symptom`.
   */
  private diagnose(bytes: Uint8Array, start: number, limit: number, symptom: Reason): Reason {
    const next = findSentence(bytes, start + 1, limit);
    const star = find(bytes, STAR, start, next);
    const stated = statedChecksum(bytes, star, next);
    // A cut sentence may run into the tag block of the next, whose checksum is followed by a backslash.
    const isCut = stated < 0 || (next < limit && star + 4 === next && find(bytes, BACKSLASH, start, star) < star);
    this.end = isCut ? (next < limit ? find(bytes, BACKSLASH, start, next) : limit) : star + 3;
    if (isCut) return 'truncated';
    return xorOf(bytes, start + 1, star) === stated || this.ignoreChecksums ? symptom : 'bad_checksum';
  }
}

/** Navico's GoFree puts a number of its own between the fill and the checksum. Returns the index after it. */
function afterExtraField(bytes: Uint8Array, start: number, limit: number): number {
  if (start === limit || bytes[start] !== COMMA) return start;
  let at = start + 1;
  while (at < limit && isDigit(bytes[at])) at++;
  return at;
}

/** Returns the index of the payload, or `NONE`. */
function readHeader(record: AisRecord, start: number, limit: number): number {
  const { bytes } = record;
  if (start + 13 > limit || bytes[start + 6] !== COMMA || bytes[start + 8] !== COMMA || bytes[start + 10] !== COMMA) {
    return NONE;
  }
  const count = bytes[start + 7] - ZERO;
  const number = bytes[start + 9] - ZERO;
  if (count > 9 || number < 1 || number > count) return NONE;

  let at = start + 11;
  let id = NONE;
  for (; at < limit && isDigit(bytes[at]); at++) id = (Math.max(id, 0) * 10 + (bytes[at] - ZERO)) & 0xffffff;
  if (at + 1 >= limit || bytes[at++] !== COMMA) return NONE;
  const channel = bytes[at] === COMMA ? NONE : bytes[at++];
  if (at >= limit || bytes[at] !== COMMA) return NONE;

  record.count = count;
  record.number = number;
  record.talker = (bytes[start + 1] << 8) | bytes[start + 2];
  record.ownStation = bytes[start + 5] === 79;
  record.sequenceId = id;
  // Some receivers number the channels A and B as 1 and 2.
  record.channel = channel === 49 || channel === 50 ? channel + 16 : channel;
  return at + 1;
}
