/**
 * Reads one field of all the messages in a queue, into the cells of their rows. The loops have no branches for the
 * processor to mispredict: every value is stored, and is marked as null if its distance to either limit is negative.
 */
import { ENTRY_BYTES, LOOKUP } from '../memory-map';

const AT_SIGN = 64;
const SPACE = 32;

/** 32 of the message's bits, from `offset` on. */
function bitsAt(entry: i32, offset: i32): i32 {
  return (load<u64>(load<i32>(entry) - ((offset >> 3) + 5)) >> (8 - (offset & 7))) as i32;
}

/** An arithmetic shift brings the field down from the top of a word, and the mask then removes a false sign. */
function fieldAt(entry: i32, offset: i32, width: i32, mask: i32): i32 {
  return (bitsAt(entry, offset) >> (32 - width)) & mask;
}

function maskOf(width: i32, isSigned: bool): i32 {
  return isSigned ? -1 : (1 << width) - 1;
}

function rowOf(entry: i32): i32 {
  return load<i32>(entry, 8);
}

/** 1 if the message has `bits` bits and `raw` lies from `least` to `most`, else 0. */
function isValid(entry: i32, bits: i32, raw: i32, least: i32, most: i32): i32 {
  return ~((raw - least) | (most - raw) | (load<i32>(entry, 4) - bits)) >>> 31;
}

export function readInts(
  queue: i32,
  count: i32,
  values: i32,
  valid: i32,
  offset: i32,
  width: i32,
  isSigned: bool,
  least: i32,
  most: i32,
  bias: i32,
): void {
  const mask = maskOf(width, isSigned);
  for (let entry = queue, end = queue + count * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
    const raw = fieldAt(entry, offset, width, mask);
    const row = rowOf(entry);
    store<u8>(valid + row, isValid(entry, offset + width, raw, least, most));
    store<i32>(values + (row << 2), raw + bias);
  }
}

export function readDoubles(
  queue: i32,
  count: i32,
  values: i32,
  valid: i32,
  offset: i32,
  width: i32,
  isSigned: bool,
  least: i32,
  most: i32,
  bias: i32,
  divisor: f64,
): void {
  const mask = maskOf(width, isSigned);
  for (let entry = queue, end = queue + count * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
    const raw = fieldAt(entry, offset, width, mask);
    const row = rowOf(entry);
    store<u8>(valid + row, isValid(entry, offset + width, raw, least, most));
    store<f64>(values + (row << 3), ((raw + bias) as f64) / divisor);
  }
}

/** Adds another, unsigned field to the integers that were read. */
export function addNumbers(queue: i32, count: i32, values: i32, offset: i32, width: i32): void {
  for (let entry = queue, end = queue + count * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
    const cell = values + (rowOf(entry) << 2);
    store<i32>(cell, load<i32>(cell) + (bitsAt(entry, offset) >>> (32 - width)));
  }
}

/** Makes a cell null where another field lies outside its range. */
export function dropOutside(
  queue: i32,
  count: i32,
  valid: i32,
  offset: i32,
  width: i32,
  isSigned: bool,
  least: i32,
  most: i32,
): void {
  const mask = maskOf(width, isSigned);
  for (let entry = queue, end = queue + count * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
    const cell = valid + rowOf(entry);
    const raw = fieldAt(entry, offset, width, mask);
    store<u8>(cell, load<u8>(cell) & isValid(entry, offset + width, raw, least, most));
  }
}

/** `LOOKUP` has a float64 for each code, NaN for null. */
export function readLookups(
  queue: i32,
  count: i32,
  values: i32,
  valid: i32,
  offset: i32,
  width: i32,
  isDouble: bool,
): void {
  for (let entry = queue, end = queue + count * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
    const value = load<f64>((bitsAt(entry, offset) >>> (32 - width)) << 3, LOOKUP);
    const row = rowOf(entry);
    store<u8>(valid + row, i32(!Number.isNaN(value)) & i32(load<i32>(entry, 4) >= offset + width));
    storeNumber(values, row, value, isDouble);
  }
}

export function storeNumber(values: i32, row: i32, value: f64, isDouble: bool): void {
  if (isDouble) store<f64>(values + (row << 3), value);
  // Adding this leaves a whole number in the low half of a float64.
  else store<i32>(values + (row << 2), reinterpret<i64>(value + 6755399441055744) as i32);
}

/**
 * Writes the messages' texts at `to`, one after another, and stores at `ends` the address after each. A text is up to
 * two runs of six-bit characters. It stops at its first `@`, and trailing spaces are removed.
 */
export function readTexts(
  queue: i32,
  count: i32,
  to: i32,
  ends: i32,
  offset: i32,
  characters: i32,
  moreOffset: i32,
  moreCharacters: i32,
): void {
  for (let index = 0, start = to; index < count; index++) {
    const entry = queue + index * ENTRY_BYTES;
    const limit = readRun(entry, moreOffset, moreCharacters, readRun(entry, offset, characters, start));
    let end = start;
    while (end < limit && load<u8>(end) !== AT_SIGN) end++;
    while (end > start && load<u8>(end - 1) === SPACE) end--;
    store<i32>(ends + (index << 2), end);
    start = end;
  }
}

/** Writes those of a run's characters that are wholly in the message, and returns the address after them. */
function readRun(entry: i32, offset: i32, characters: i32, to: i32): i32 {
  const end = to + min(characters, max(0, load<i32>(entry, 4) - offset) / 6);
  for (let at = to, bit = offset; at < end; at += 4, bit += 24) {
    const bits = bitsAt(entry, bit);
    const codes = (bits >>> 26) | ((bits >> 12) & 0x3f00) | ((bits << 2) & 0x3f0000) | ((bits << 16) & 0x3f000000);
    // The codes below 32 stand for the characters from 64 on.
    store<i32>(at, codes | ((~codes & 0x20202020) << 1));
  }
  return end;
}
