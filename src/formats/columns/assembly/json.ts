/**
 * Finds the values in a line that is one JSON object, and checks all of it against RFC 8259's grammar. It gives up on
 * a line that fails, that nests deeply, or that has an escape in a key. Each `read` or `skip` gives the index after
 * what it passed, or 0 if it gives up.
 */
import { firstSet, hexByte, isDigit, isLineEnd, same } from '../../assembly/bytes';
import * as cells from './cells';

const TAB = 9;
const SPACE = 32;
const QUOTE = 34;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const DOT = 46;
const SLASH = 47;
const ZERO = 48;
const COLON = 58;
const OPEN_ARRAY = 91;
const BACKSLASH = 92;
const CLOSE_ARRAY = 93;
const LETTER_E = 101;
const LETTER_U = 117;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;
/** `true`, `null` and the `fals` of `false`, as little-endian numbers. */
const TRUE = 0x65757274;
const NULL = 0x6c6c756e;
const FALS = 0x736c6166;

const MAX_DEPTH = 32;

/** The cell of the line's own object. */
export const ROOT = 0;

/** Whether the string that was last read has a backslash. */
let isEscaped = false;

/** Lists the values of the line at `start`, each before those inside it. Returns the index of its ending, or 0. */
export function splitJsonRow(start: i32): i32 {
  cells.clear();
  const first = skipSpaces(start);
  const after = load<u8>(first) === OPEN_OBJECT ? readValue(first, cells.NO_CELL, 0, 0, 0) : 0;
  const end = after === 0 ? 0 : skipSpaces(after);
  return end !== 0 && isLineEnd(load<u8>(end)) ? end : 0;
}

/** The cell of a key, or of a path such as `message.nmea`. `NO_CELL` unless it is there in just this spelling. */
export function findMember(object: i32, nameStart: i32, nameEnd: i32): i32 {
  const length = nameEnd - nameStart;
  // Of two equal keys, the later counts.
  for (let cell = cells.count - 1; cell > object; cell--) {
    const key = cells.keyStartOf(cell);
    const isNamed = cells.keyEndOf(cell) - key === length && same(key, nameStart, length);
    if (isNamed && cells.parentOf(cell) === object) return cell;
  }
  const dot = findDot(nameStart, nameEnd);
  if (dot === nameEnd || hasDottedKey(object)) return cells.NO_CELL;
  const inner = findMember(object, nameStart, dot);
  return inner !== cells.NO_CELL && opensWith(inner, OPEN_OBJECT) ? findMember(inner, dot + 1, nameEnd) : cells.NO_CELL;
}

export function isArray(cell: i32): bool {
  return opensWith(cell, OPEN_ARRAY);
}

export function isNull(cell: i32): bool {
  return !cells.has(cell, cells.QUOTED) && load<i32>(cells.startOf(cell)) === NULL;
}

/** The UTF-16 code unit that the escape at this backslash stands for, or -1 if it is no escape. */
export function escapedCode(at: i32): i32 {
  const letter: i32 = load<u8>(at, 1);
  if (letter === QUOTE || letter === BACKSLASH || letter === SLASH) return letter;
  if (letter === LETTER_U)
    return (hexByte(at + 2) | hexByte(at + 4)) < 256 ? (hexByte(at + 2) << 8) | hexByte(at + 4) : -1;
  // `n`, `r`, `t`, `b` and `f`.
  return letter === 110 ? 10 : letter === 114 ? 13 : letter === 116 ? 9 : letter === 98 ? 8 : letter === 102 ? 12 : -1;
}

export function escapeLength(at: i32): i32 {
  return load<u8>(at, 1) === LETTER_U ? 6 : 2;
}

function opensWith(cell: i32, bracket: i32): bool {
  return !cells.has(cell, cells.QUOTED) && load<u8>(cells.startOf(cell)) === bracket;
}

/** Such a key might spell a whole path in another letter case, and would then count instead. */
function hasDottedKey(object: i32): bool {
  for (let cell = object + 1; cell < cells.count; cell++) {
    const end = cells.keyEndOf(cell);
    if (cells.parentOf(cell) === object && findDot(cells.keyStartOf(cell), end) < end) return true;
  }
  return false;
}

function findDot(start: i32, end: i32): i32 {
  let at = start;
  while (at < end && load<u8>(at) !== DOT) at++;
  return at;
}

function readValue(start: i32, parent: i32, keyStart: i32, keyEnd: i32, depth: i32): i32 {
  const cell = cells.add();
  if (cell === cells.NO_CELL || depth > MAX_DEPTH) return 0;
  cells.setPlace(cell, parent, keyStart, keyEnd);
  const first = load<u8>(start);
  if (first === QUOTE) {
    const after = skipString(start);
    cells.setText(cell, start + 1, after - 1, isEscaped ? cells.QUOTED | cells.ESCAPED : cells.QUOTED);
    return after;
  }
  const end = first === OPEN_OBJECT || first === OPEN_ARRAY ? readMembers(start, cell, depth + 1) : skipScalar(start);
  cells.setText(cell, start, end, 0);
  return end;
}

/** Reads an object or an array, whose members have no keys. */
function readMembers(start: i32, parent: i32, depth: i32): i32 {
  const isObject = load<u8>(start) === OPEN_OBJECT;
  const close = isObject ? CLOSE_OBJECT : CLOSE_ARRAY;
  let at = skipSpaces(start + 1);
  if (load<u8>(at) === close) return at + 1;
  while (true) {
    const keyStart = at + 1;
    let keyEnd = keyStart;
    if (isObject) {
      const after = load<u8>(at) === QUOTE ? skipString(at) : 0;
      if (after === 0 || isEscaped) return 0;
      keyEnd = after - 1;
      at = skipSpaces(after);
      if (load<u8>(at) !== COLON) return 0;
      at = skipSpaces(at + 1);
    }
    at = readValue(at, parent, keyStart, keyEnd, depth);
    if (at === 0) return 0;
    at = skipSpaces(at);
    if (load<u8>(at) !== COMMA) return load<u8>(at) === close ? at + 1 : 0;
    at = skipSpaces(at + 1);
  }
}

function skipString(open: i32): i32 {
  isEscaped = false;
  let at = open + 1;
  while (true) {
    for (let count = 16; count === 16; at += count) {
      const bytes = v128.load(at);
      const marks = v128.or(i8x16.eq(bytes, i8x16.splat(QUOTE as i8)), i8x16.eq(bytes, i8x16.splat(BACKSLASH as i8)));
      count = firstSet(v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(SPACE as i8))));
    }
    if (load<u8>(at) === QUOTE) return at + 1;
    if (load<u8>(at) !== BACKSLASH || escapedCode(at) < 0) return 0;
    isEscaped = true;
    at += escapeLength(at);
  }
}

/** `true`, `false`, `null` or a number. */
function skipScalar(start: i32): i32 {
  const word = load<i32>(start);
  if (word === TRUE || word === NULL) return start + 4;
  if (word === FALS) return load<u8>(start, 4) === LETTER_E ? start + 5 : 0;
  let at = start + i32(load<u8>(start) === MINUS);
  at = load<u8>(at) === ZERO ? at + 1 : skipDigits(at);
  if (at !== 0 && load<u8>(at) === DOT) at = skipDigits(at + 1);
  if (at === 0 || (load<u8>(at) | 32) !== LETTER_E) return at;
  const sign = load<u8>(at, 1);
  return skipDigits(sign === PLUS || sign === MINUS ? at + 2 : at + 1);
}

function skipDigits(start: i32): i32 {
  let at = start;
  while (isDigit(load<u8>(at))) at++;
  return at > start ? at : 0;
}

function skipSpaces(start: i32): i32 {
  let at = start;
  while (load<u8>(at) === SPACE || load<u8>(at) === TAB) at++;
  return at;
}
