/**
 * Finds the rows and cells of a CSV as `../csv-cells.ts` does, where every quote belongs to a valid quoted cell.
 * It gives up on any other row, and at a zero.
 */
import { firstSet, isLineEnd, skipLineEnds } from '../../assembly/bytes';
import * as cells from './cells';

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;
const COMMA = 44;
const SEMICOLON = 59;
const BAR = 124;

/** Whether the quoted cell that was last read has doubled quotes. */
let isEscaped = false;

/** Lists the cells of the row at `start`, without the spaces around them. Returns the index of its ending, or 0. */
export function splitCsvRow(start: i32, delimiter: i32): i32 {
  cells.clear();
  for (let at = start, cell = cells.add(); cell !== cells.NO_CELL; at++, cell = cells.add()) {
    const first = skipSpaces(at);
    if (load<u8>(first) === QUOTE) {
      const close = closingQuote(first);
      if (close === 0) return 0;
      cells.setText(cell, first + 1, close, isEscaped ? cells.QUOTED | cells.ESCAPED : cells.QUOTED);
      at = skipSpaces(close + 1);
    } else {
      at = bareEnd(first, delimiter);
      cells.setText(cell, first, beforeSpaces(first, at), 0);
    }
    if (load<u8>(at) !== delimiter) return isLineEnd(load<u8>(at)) ? at : 0;
  }
  return 0;
}

/** Skips whole rows, whatever their delimiter, and returns the index of the first that it gave up on. */
export function skipCsvRows(start: i32): i32 {
  let at = skipLineEnds(start);
  for (let end = rowEnd(at); end !== 0; end = rowEnd(at)) at = skipLineEnds(end);
  return at;
}

function rowEnd(start: i32): i32 {
  let at = bareEnd(start, QUOTE);
  while (load<u8>(at) === QUOTE) {
    const before = beforeSpaces(start, at);
    const close = before === start || isDelimiter(load<u8>(before - 1)) ? closingQuote(at) : 0;
    if (close === 0) return 0;
    at = skipSpaces(close + 1);
    if (!isDelimiter(load<u8>(at))) break;
    at = bareEnd(at, QUOTE);
  }
  return isLineEnd(load<u8>(at)) ? at : 0;
}

function isDelimiter(character: i32): bool {
  return character === COMMA || character === SEMICOLON || character === TAB || character === BAR;
}

/** The index of the next delimiter, quote, line ending or zero. */
function bareEnd(start: i32, delimiter: i32): i32 {
  let at = start;
  for (let count = 16; count === 16; at += count) {
    const bytes = v128.load(at);
    const endsLine = v128.or(i8x16.eq(bytes, i8x16.splat(LF as i8)), i8x16.eq(bytes, i8x16.splat(CR as i8)));
    count = firstSet(v128.or(v128.or(endsLine, isQuoteOrZero(bytes)), i8x16.eq(bytes, i8x16.splat(delimiter as i8))));
  }
  return at;
}

/** The index of the quote that closes the one at `open`, or 0. Two quotes stand for one. */
function closingQuote(open: i32): i32 {
  isEscaped = false;
  let at = open + 1;
  while (true) {
    for (let count = 16; count === 16; at += count) count = firstSet(isQuoteOrZero(v128.load(at)));
    if (load<u8>(at) === 0) return 0;
    if (load<u8>(at, 1) !== QUOTE) return at;
    isEscaped = true;
    at += 2;
  }
}

function isQuoteOrZero(bytes: v128): v128 {
  return v128.or(i8x16.eq(bytes, i8x16.splat(QUOTE as i8)), i8x16.eq(bytes, i8x16.splat(0)));
}

function skipSpaces(start: i32): i32 {
  let at = start;
  while (load<u8>(at) === SPACE) at++;
  return at;
}

function beforeSpaces(start: i32, end: i32): i32 {
  let at = end;
  while (at > start && load<u8>(at - 1) === SPACE) at--;
  return at;
}
