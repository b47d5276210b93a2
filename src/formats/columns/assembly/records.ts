/**
 * Lists the record and the time of each plain row, just as `../csv.ts` and `../json-lines.ts` would find them.
 * Both functions stop at the first row that needs more, such as any reject, and give its address. `base` is the input
 * offset of address 0, and `times` is one of the choices in `kernel-times.ts`.
 */
import { same, skipLineEnds } from '../../assembly/bytes';
import { isUnixTime, readTime, timeEnd } from '../../assembly/time';
import { ANY_TIMES, NO_TIMES } from '../../kernel-times';
import { ANY_KEY, RAW_NAME, TIME_NAME } from '../memory-map';
import * as cells from './cells';
import { splitCsvRow } from './csv';
import { escapedCode, escapeLength, findMember, isArray, isNull, ROOT, splitJsonRow } from './json';
import * as list from './list';

const LF = 10;
const BACKSLASH = 92;
const FIRST_BOM_BYTE = 0xef;
/** A `stop` byte for copying with no stop of its own. It is not ASCII, so it would stop the copy anyway. */
const NO_STOP = 0x80;

/** Returned for a time that the kernel cannot parse. NaN is different: it means that the row has no time. */
const UNREAD: f64 = -1;

/** `raw` and `time` are numbers of columns, and `width` and `nameBytes` are the header's. -1 is for none. */
export function listCsvRecords(
  start: i32,
  base: f64,
  times: i32,
  delimiter: i32,
  raw: i32,
  time: i32,
  width: i32,
  nameBytes: i32,
): i32 {
  list.clear();
  let at = skipLineEnds(start);
  while (!list.isFull() && load<u8>(at) !== FIRST_BOM_BYTE) {
    if (raw > 0 && startsPlainLine(load<u8>(at))) break;
    const end = splitCsvRow(at, delimiter);
    if (end === 0 || cells.count <= max(raw, time) || cells.has(raw, cells.ESCAPED)) break;
    // If the row has more cells than the header, the extra ones are the fields of an unquoted sentence.
    const surplus = width < 0 || cells.has(raw, cells.QUOTED) ? 0 : max(0, cells.count - width);
    const rawStart = cells.startOf(raw);
    const rawEnd = cells.endOf(raw + surplus);
    if (rawEnd - rawStart === nameBytes && same(rawStart, RAW_NAME, nameBytes)) break;
    const micros = time < 0 ? f64.NaN : textTime(time > raw ? time + surplus : time, times);
    if (micros === UNREAD || list.append(rawStart, rawEnd, NO_STOP) < rawEnd) break;
    if (!list.add(base + rawStart, micros)) break;
    at = skipLineEnds(end);
  }
  return at;
}

/** `!`, `#`, `$`, `*` or a backslash. */
function startsPlainLine(first: i32): bool {
  return first === 33 || first === 35 || first === 36 || first === 42 || first === BACKSLASH;
}

/** The two keys have these lengths. The time's is -1 for none. */
export function listJsonRecords(start: i32, base: f64, times: i32, rawBytes: i32, timeBytes: i32): i32 {
  list.clear();
  let at = skipLineEnds(start);
  while (!list.isFull()) {
    const end = splitJsonRow(at);
    if (end === 0) break;
    const raw = findMember(ROOT, RAW_NAME, RAW_NAME + rawBytes);
    const micros = timeBytes < 0 ? f64.NaN : jsonTime(findMember(ROOT, TIME_NAME, TIME_NAME + timeBytes), times);
    if (raw === cells.NO_CELL || micros === UNREAD || (timeBytes === ANY_KEY && mayHaveTime(times))) break;
    if (!(isArray(raw) ? appendLines(raw) : appendString(raw)) || !list.add(base + at, micros)) break;
    at = skipLineEnds(end);
  }
  return at;
}

function mayHaveTime(times: i32): bool {
  for (let cell = ROOT + 1; cell < cells.count; cell++) {
    if (cells.endOf(cell) - cells.startOf(cell) >= 10 && readTime(cells.startOf(cell), ANY_TIMES) > 0) return true;
  }
  return times === NO_TIMES;
}

function textTime(cell: i32, times: i32): f64 {
  if (cells.startOf(cell) === cells.endOf(cell)) return f64.NaN;
  const time = readTime(cells.startOf(cell), times);
  return time > 0 && timeEnd === cells.endOf(cell) ? time : UNREAD;
}

function jsonTime(cell: i32, times: i32): f64 {
  if (cell === cells.NO_CELL) return UNREAD;
  if (isNull(cell)) return f64.NaN;
  const time = textTime(cell, times);
  if (time === UNREAD || cells.has(cell, cells.QUOTED)) return time;
  return isUnixTime && survivesRounding(time, cells.startOf(cell), cells.endOf(cell)) ? time : UNREAD;
}

/** JSON's numbers are doubles, which hold every microsecond. A seventh decimal may round up to the next one. */
function survivesRounding(micros: f64, start: i32, end: i32): bool {
  // The length of `1715925600.1234567`, as Python writes a time.
  if (end - start !== 18) return end - start < 18;
  const seconds = floor(micros / 1e6);
  const decimals = (micros - seconds * 1e6) * 10 + ((load<u8>(end - 1) - 48) as f64);
  return seconds + decimals / 1e7 !== (micros + 1) / 1e6;
}

/** False unless the array holds only strings of ASCII. */
function appendLines(array: i32): bool {
  for (let cell = array + 1; cell < cells.count && cells.parentOf(cell) === array; cell++) {
    if (cell > array + 1) list.appendByte(LF);
    if (!appendString(cell)) return false;
  }
  return true;
}

/** False unless the cell is a string of ASCII. */
function appendString(cell: i32): bool {
  if (!cells.has(cell, cells.QUOTED)) return false;
  const end = cells.endOf(cell);
  let at = list.append(cells.startOf(cell), end, BACKSLASH);
  while (at < end) {
    if (load<u8>(at) !== BACKSLASH || escapedCode(at) > 127) return false;
    list.appendByte(escapedCode(at));
    at = list.append(at + escapeLength(at), end, BACKSLASH);
  }
  return true;
}
