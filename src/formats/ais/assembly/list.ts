/** The list of parsed messages whose rows are not yet written. `../message-list.ts` is its TypeScript side. */

import { firstBytes, same } from '../../assembly/bytes';
import {
  ARRIVALS,
  CHANNELS,
  ENTRY_BYTES,
  FIRST_ORIGIN,
  IS_USED,
  LENGTHS,
  MESSAGE_COUNT,
  OFFSETS,
  OWN_STATIONS,
  QUEUE_BYTES,
  QUEUE_COUNTS,
  QUEUE_OF_TYPE,
  QUEUES,
  RECORD_COUNT,
  RECORD_COUNTS,
  RELAY_TIMES,
  SIGNALS,
  SLOTS,
  SOURCE_COUNT,
  SOURCE_NAMES,
  SOURCE_TABLE,
  SOURCES,
  TEXT_ENDS,
  TEXT_STARTS,
  TIMES,
  TYPES,
} from '../memory-map';

const SOURCE_SLOT_BITS = 14;

/** Where the next message's bits go. */
export let origin = FIRST_ORIGIN;

export function clearList(): void {
  if (load<i32>(SOURCE_COUNT) > 0) memory.fill(SOURCE_TABLE, 0, 2 << SOURCE_SLOT_BITS);
  store<i32>(MESSAGE_COUNT, 0);
  store<i32>(RECORD_COUNT, 0);
  store<i32>(SOURCE_COUNT, 0);
  memory.fill(QUEUE_COUNTS, 0, 4 * TYPES);
  store<i32>(RELAY_TIMES + IS_USED, 0);
  store<i32>(SIGNALS + IS_USED, 0);
  store<i32>(SLOTS + IS_USED, 0);
  store<i32>(ARRIVALS + IS_USED, 0);
  origin = FIRST_ORIGIN;
}

/** Returns the number of the station with this name, adding it if it is new. The name's bytes must stay in place. */
export function sourceOf(start: i32, end: i32): i32 {
  const length = end - start;
  const tail = v128.and(v128.load(max(start, end - 16)), firstBytes(min(length, 16)));
  const head: u64 = length > 16 ? load<u64>(start) : 0;
  const mixed = (i64x2.extract_lane(tail, 0) as u64) ^ rotl<u64>(i64x2.extract_lane(tail, 1), 29) ^ rotl(head, 13);
  let slot = ((mixed * 0x9e3779b97f4a7c15) >> (64 - SOURCE_SLOT_BITS)) as i32;
  // Open addressing: a station's number plus one, or 0 for a free slot.
  for (; load<u16>(slot << 1, SOURCE_TABLE) !== 0; slot = (slot + 1) & ((1 << SOURCE_SLOT_BITS) - 1)) {
    const known = (load<u16>(slot << 1, SOURCE_TABLE) as i32) - 1;
    const name = load<i32>(known << 3, SOURCE_NAMES);
    if (load<i32>(known << 3, SOURCE_NAMES + 4) - name === length && same(name, start, length)) return known;
  }
  const source = load<i32>(SOURCE_COUNT);
  store<i32>(SOURCE_COUNT, source + 1);
  store<u16>(slot << 1, source + 1, SOURCE_TABLE);
  store<i32>(source << 3, start, SOURCE_NAMES);
  store<i32>(source << 3, end, SOURCE_NAMES + 4);
  return source;
}

export function nextOrigin(): i32 {
  return origin;
}

/** Adds the message whose bits are at `origin` to the list and to its type's queue. Returns its number. */
export function add(
  length: i32,
  textStart: i32,
  textEnd: i32,
  records: i32,
  source: i32,
  channel: i32,
  ownStation: i32,
  time: f64,
  offset: f64,
): i32 {
  const message = load<i32>(MESSAGE_COUNT);
  const word = message << 2;
  const double = message << 3;
  store<i32>(word, textStart, TEXT_STARTS);
  store<i32>(word, textEnd, TEXT_ENDS);
  store<i32>(word, records, RECORD_COUNTS);
  store<i32>(word, source, SOURCES);
  store<i32>(word, channel, CHANNELS);
  store<f64>(double, length, LENGTHS);
  store<f64>(double, time, TIMES);
  store<f64>(double, offset, OFFSETS);
  store<f64>(double, ownStation, OWN_STATIONS);
  store<i32>(MESSAGE_COUNT, message + 1);
  store<i32>(RECORD_COUNT, load<i32>(RECORD_COUNT) + records);

  const queue = load<i32>(load<u8>(origin - 1) & 0xfc, QUEUE_OF_TYPE);
  const count = load<i32>(queue << 2, QUEUE_COUNTS);
  const entry = QUEUES + queue * QUEUE_BYTES + count * ENTRY_BYTES;
  store<i32>(queue << 2, count + 1, QUEUE_COUNTS);
  store<i32>(entry, origin);
  store<i32>(entry, length, 4);
  store<i32>(entry, message, 12);
  origin -= (length + 7) >> 3;
  return message;
}

/** Sets a message's value in `RELAY_TIMES`, `SIGNALS`, `SLOTS` or `ARRIVALS`. NaN changes nothing. */
export function setReception(list: i32, message: i32, value: f64): void {
  if (Number.isNaN(value)) return;
  if (load<i32>(list, IS_USED) === 0) memory.fill(list, 0xff, IS_USED + 4);
  store<f64>(list + (message << 3), value);
}
