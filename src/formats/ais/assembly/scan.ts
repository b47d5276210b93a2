/**
 * The fast path for AIS. It adds the messages of lines in the usual forms to the list, exactly as the TypeScript
 * decoder would, and stops at the first line in any other form.
 */

import { copy, isNone, same, skipLineEnds } from '../../assembly/bytes';
import {
  ARRIVALS,
  BAD_TAG_COUNT,
  CAPACITY,
  JOINED,
  MESSAGE_COUNT,
  MIN_BITS,
  RELAY_TIMES,
  SIGNALS,
  SLOTS,
  SOURCE_COUNT,
} from '../memory-map';
import * as container from './container';
import * as envelope from './envelope';
import * as line from './line';
import { add, origin, setReception, sourceOf } from './list';
import * as record from './record';

/** `1,1,`, `2,1,` and `2,2,`: a sentence's count and number. Then the same in a group's tag, with dashes. */
const ONLY_PART = 0x2c312c31;
const FIRST_PART = 0x2c312c32;
const SECOND_PART = 0x2c322c32;
const FIRST_OF_GROUP = 0x2d322d31;
const SECOND_OF_GROUP = 0x2d322d32;

const LETTER_O = 79;

/** These limits are well inside the TypeScript decoder's, so only that decoder handles borderline cases. */
const MAX_TEXT_BYTES = 1024;
const MAX_SPAN_BYTES = 32768;
const MAX_PART_DELAY = 10e6;

/** Of the message that is being read: where its text and its station's name lie, and how many lines it has. */
let textEnd = 0;
let sourceStart = 0;
let lines = 0;
/** Details of the reception, each from the first fragment that has it. NaN for none. */
let relayTime: f64 = 0;
let signal: f64 = 0;
let slot: f64 = 0;
let arrival: f64 = 0;

/**
 * `base` is the input offset of address 0. `time` and `source` are the defaults for lines that carry none. `mayJoin`
 * says that the decoder holds no fragments, so two-part messages may be joined here. `times` is one of the choices in
 * `kernel-times.ts`. `container.ts` explains `listIndex`. Returns the address at which it stopped.
 */
export function scan(start: i32, base: f64, time: f64, source: i32, mayJoin: bool, times: i32, listIndex: i32): i32 {
  container.open(base, time, listIndex);
  let at = start;
  while (load<i32>(MESSAGE_COUNT) < CAPACITY && load<i32>(SOURCE_COUNT) < CAPACITY) {
    at = skipLineEnds(at);
    const end = listMessage(at, source, mayJoin, times);
    if (end === 0) break;
    at = end;
  }
  return at;
}

/** Returns the index after the message's last line, or 0. */
function listMessage(start: i32, defaultSource: i32, mayJoin: bool, times: i32): i32 {
  container.moveTo(start);
  const offset = container.base + start;
  record.reset(container.time);
  const firstEnd = line.readLine(start, times);
  if (firstEnd === 0) return 0;
  const time = record.time;
  const timeRank = record.timeRank;
  const sourceLength = record.sourceLength();
  const pghpEnd = line.pghpEnd;
  sourceStart = record.sourceStart;
  relayTime = signal = slot = arrival = f64.NaN;
  takeReception(timeRank);
  let badTagChecksums = line.badTagChecksums;
  let characters = line.payloadEnd - line.payloadStart;
  let end = firstEnd;
  const part = load<i32>(line.sentence, 7);
  const ownStation = i32(load<u8>(line.sentence, 5) === LETTER_O);
  if (part !== ONLY_PART || line.groupEnd !== 0) {
    if (part !== FIRST_PART || !mayJoin || end - start > MAX_TEXT_BYTES) return 0;
    end = joinSecondPart(skipLineEnds(firstEnd), start + MAX_TEXT_BYTES, times);
    takeReception(timeRank);
    characters += line.payloadEnd - line.payloadStart;
    badTagChecksums += line.badTagChecksums;
  }
  const length = 6 * characters - line.fill;
  if (end === 0 || end - start > MAX_TEXT_BYTES || length < leastBits()) return 0;
  container.moveTo(end);
  if (container.base + end - offset > MAX_SPAN_BYTES) return 0;

  textEnd = end;
  lines = 1;
  if (end > firstEnd) {
    if (line.pghpEnd !== 0) joinLinesAt(line.pghpEnd);
    joinLinesAt(firstEnd);
  }
  if (pghpEnd !== 0) joinLinesAt(pghpEnd);
  const source = sourceLength === 0 ? defaultSource : sourceOf(sourceStart, sourceStart + sourceLength);
  addReception(add(length, start, textEnd, lines, source, line.channel, ownStation, time, offset));
  store<i32>(BAD_TAG_COUNT, load<i32>(BAD_TAG_COUNT) + badTagChecksums);
  return end;
}

/**
 * Replaces the line endings at `lineEnd` with one newline, as the `raw` column has. The text after them moves up, so a
 * message's gaps must be closed from last to first.
 */
function joinLinesAt(lineEnd: i32): void {
  const surplus = skipLineEnds(lineEnd) - lineEnd - 1;
  store<u8>(lineEnd, 10);
  lines++;
  if (surplus === 0) return;
  textEnd -= surplus;
  memory.copy(lineEnd + 1, lineEnd + 1 + surplus, textEnd - lineEnd - 1);
  if (sourceStart > lineEnd) sourceStart -= surplus;
}

function takeReception(timeRank: i32): void {
  if (isNone(relayTime)) relayTime = record.relayTime(timeRank);
  if (!line.hasSuffix) return;
  if (isNone(signal)) signal = envelope.signal;
  if (isNone(slot)) slot = envelope.slot;
  if (isNone(arrival)) arrival = envelope.arrival;
}

function addReception(message: i32): void {
  if (!isNone(relayTime)) setReception(RELAY_TIMES, message, relayTime);
  if (!isNone(signal)) setReception(SIGNALS, message, signal);
  if (!isNone(slot)) setReception(SLOTS, message, slot);
  if (!isNone(arrival)) setReception(ARRIVALS, message, arrival);
}

/** The least valid length of the message, looked up by its type and the two bits after its header. */
function leastBits(): i32 {
  return load<i32>((((load<u8>(origin - 1) as i32) & 0xfc) | (load<u8>(origin - 5) & 3)) << 2, MIN_BITS);
}

/**
 * Reads the line after a first fragment. If it is clearly the second fragment, and has no time of a higher rank, it
 * joins the two payloads and returns the line's end. Otherwise it returns 0.
 */
function joinSecondPart(start: i32, limit: i32, times: i32): i32 {
  const time = record.time;
  const timeRank = record.timeRank;
  const sourceLength = record.sourceLength();
  const group = line.groupStart;
  const groupLength = line.groupEnd - group;
  const sender = senderOfLine();
  const payload = line.payloadStart;
  const characters = line.payloadEnd - payload;

  container.moveTo(start);
  record.reset(container.time);
  const end = line.readLine(start, times);
  if (end === 0 || end > limit || load<i32>(line.sentence, 7) !== SECOND_PART || senderOfLine() !== sender) return 0;
  if (record.sourceLength() !== 0 && !sameRange(sourceStart, sourceLength, record.sourceStart, record.sourceEnd))
    return 0;
  if (groupLength !== 0 || line.groupEnd !== 0) {
    const isPair = load<i32>(group) === FIRST_OF_GROUP && load<i32>(line.groupStart) === SECOND_OF_GROUP;
    if (!isPair || !sameRange(group + 4, groupLength - 4, line.groupStart + 4, line.groupEnd)) return 0;
  }
  if (record.timeRank > timeRank || (record.timeRank === timeRank && abs(record.time - time) > MAX_PART_DELAY))
    return 0;

  const more = line.payloadEnd - line.payloadStart;
  copy(JOINED, payload, characters);
  copy(JOINED + characters, line.payloadStart, more + 1);
  line.dearmour(JOINED);
  return end;
}

/** The talker, `VDM` or `VDO`, the sequence id and the channel, as one number. */
function senderOfLine(): u64 {
  return (load<u64>(line.sentence, 1) << 24) | (((line.sequenceId << 8) | (line.channel & 0xff)) as u64);
}

function sameRange(start: i32, length: i32, otherStart: i32, otherEnd: i32): bool {
  return otherEnd - otherStart === length && same(start, otherStart, length);
}
