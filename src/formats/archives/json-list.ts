/**
 * The fast path for a document's long list of rows. It reads the bytes directly, and allocates no object or string for
 * a value. It accepts only items that are arrays of numbers, strings without escapes, null and one flat object. The
 * decoder gives any other document to `JSON.parse`, and a test checks that both paths give the same rows.
 */
import { LENGTH_BYTES, StringSet, textOf } from '../../tables/strings.ts';
import { sameWords } from '../../tables/words.ts';
import { type JsonObject, parse } from '../columns/json-object.ts';
import type { BoundField, FieldParser } from './field-parser.ts';
import type { JsonList } from './source.ts';

const SPACE = 32;
const QUOTE = 34;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const OPEN_ARRAY = 91;
const BACKSLASH = 92;
const CLOSE_ARRAY = 93;
const LETTER_N = 110;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;

/** Returned in place of an index when the fast path cannot read the text. */
const UNUSUAL = -1;
/** In place of a field's index. */
const NO_FIELD = -1;
/** A key such as "0" names a value that the item has given already, and must not override it. */
const EARLIER_FIELD = -2;
const NO_KEY = -1;
/** The list starts within this many bytes. */
const HEAD_BYTES = 1024;
/** This many digits fit in 32 bits, and one division then gives the nearest double. A longitude has no more. */
const MAX_DIGITS = 9;
const POWERS = Float64Array.from({ length: MAX_DIGITS + 1 }, (_, power) => 10 ** power);
/** Between documents, all strings are forgotten if there are more. */
const MAX_STRINGS = 20_000;

/** Special entries of `kinds`. A number's entry is its field's index, and a string's is `TEXT` plus that index. */
export const END_OF_ITEM = 255;
export const TEXT = 128;

function skipSpace(bytes: Uint8Array, start: number): number {
  let at = start;
  for (let byte = bytes[at]; byte <= SPACE && (byte === SPACE || byte === 10 || byte === 13 || byte === 9); ) {
    byte = bytes[++at];
  }
  return at;
}

/** The index of the quote that closes a string with no escapes. */
function stringEnd(bytes: Uint8Array, start: number): number {
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) return at;
    if (byte < SPACE || byte === BACKSLASH) break;
  }
  return UNUSUAL;
}

/** Scans one document at a time into `kinds` and `values`, which the decoder then turns into rows. */
export class ListScanner {
  /** For each value that has a field, in order: the field's index, and the number or the index in `strings`. */
  kinds = new Uint8Array(2 ** 16);
  values = new Float64Array(2 ** 16);
  count = 0;
  readonly strings: string[] = [];
  private readonly known = new StringSet();
  /** For each of `strings` as a key: its field. */
  private readonly fields: number[] = [];
  /**
   * Predicts the next key, since objects mostly have their keys in the same order. Entry 0 is the last object's first
   * key, and entry `k + 1` is the key that last followed key `k`.
   */
  private readonly nextKeys = [NO_KEY];
  private view: DataView = new DataView(new ArrayBuffer(0));
  private readonly byIndex: Int32Array;
  private readonly opening: RegExp;
  private readonly list: JsonList;
  private readonly reader: FieldParser;

  constructor(list: JsonList, reader: FieldParser, byIndex: readonly (BoundField | undefined)[]) {
    this.list = list;
    this.reader = reader;
    this.byIndex = Int32Array.from(byIndex, (field) => this.indexOf(field));
    this.opening = new RegExp(`[{,]\\s*"${list.key}"\\s*:\\s*\\[`);
  }

  /**
   * Reads the list's values, and returns the document's other members. Returns undefined unless the list is the last
   * member and the fast path can read all of it.
   */
  scan(document: Uint8Array): JsonObject | undefined {
    const bytes = new Uint8Array(document.buffer, document.byteOffset, document.length);
    const start = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEAD_BYTES)).toString('latin1');
    const found = this.opening.exec(start);
    if (!found) return undefined;
    let at = found.index + found[0].length;
    const head = parse(`${textOf(bytes, 0, at)}]}`);
    if (!head) return undefined;
    if (this.strings.length > MAX_STRINGS) {
      this.known.clear();
      this.strings.length = this.fields.length = 0;
      this.nextKeys.splice(0, this.nextKeys.length, NO_KEY);
    }
    this.count = 0;
    this.view = this.known.list.viewFor(bytes);
    do {
      at = this.item(bytes, skipSpace(bytes, at));
      if (at === UNUSUAL) return undefined;
      at = skipSpace(bytes, at);
    } while (bytes[at++] === COMMA);
    if (bytes[at - 1] !== CLOSE_ARRAY) return undefined;
    at = skipSpace(bytes, at);
    return bytes[at] === CLOSE_OBJECT && textOf(bytes, at + 1, bytes.length).replace(/[ \t\r\n]/g, '') === ''
      ? head
      : undefined;
  }

  // Each of these reads one value, and returns the index after it.

  private item(bytes: Uint8Array, start: number): number {
    if (bytes[start] !== OPEN_ARRAY) return UNUSUAL;
    const { byIndex, list } = this;
    let at = start + 1;
    let index = 0;
    do {
      if (bytes[at] <= SPACE) at = skipSpace(bytes, at);
      if (index === byIndex.length || (index === 0 && bytes[at] === LETTER_N)) return UNUSUAL;
      const isDetails = index === list.details && bytes[at] === OPEN_OBJECT;
      at = isDetails ? this.object(bytes, at) : this.value(bytes, at, byIndex[index]);
      if (at === UNUSUAL) return UNUSUAL;
      if (bytes[at] <= SPACE) at = skipSpace(bytes, at);
      index++;
    } while (bytes[at++] === COMMA);
    this.push(END_OF_ITEM, 0);
    return bytes[at - 1] === CLOSE_ARRAY && index >= list.leastValues ? at : UNUSUAL;
  }

  private object(bytes: Uint8Array, start: number): number {
    let key = NO_KEY;
    let at = start + 1;
    do {
      at = skipSpace(bytes, at);
      if (bytes[at] !== QUOTE) return UNUSUAL;
      const before = key;
      key = this.nextKeys[before + 1];
      let end = this.endIfIs(key, bytes, at + 1);
      if (end === UNUSUAL) {
        end = stringEnd(bytes, at + 1);
        if (end === UNUSUAL) return UNUSUAL;
        key = this.nextKeys[before + 1] = this.intern(bytes, at + 1, end);
      }
      at = skipSpace(bytes, end + 1);
      if (bytes[at] !== COLON) return UNUSUAL;
      at = skipSpace(bytes, at + 1);
      const field = this.fields[key];
      if (field === EARLIER_FIELD) return UNUSUAL;
      at = field === NO_FIELD && bytes[at] === OPEN_ARRAY ? this.unread(bytes, at) : this.value(bytes, at, field);
      if (at === UNUSUAL) return UNUSUAL;
      at = skipSpace(bytes, at);
    } while (bytes[at++] === COMMA);
    return bytes[at - 1] === CLOSE_OBJECT ? at : UNUSUAL;
  }

  /** Skips a flat array that no field uses. */
  private unread(bytes: Uint8Array, start: number): number {
    let at = skipSpace(bytes, start + 1);
    if (bytes[at] === CLOSE_ARRAY) return at + 1;
    do {
      at = this.value(bytes, skipSpace(bytes, at), NO_FIELD);
      if (at === UNUSUAL) return UNUSUAL;
      at = skipSpace(bytes, at);
    } while (bytes[at++] === COMMA);
    return bytes[at - 1] === CLOSE_ARRAY ? at : UNUSUAL;
  }

  private value(bytes: Uint8Array, at: number, field: number): number {
    const first = bytes[at];
    // "ull"
    if (first === LETTER_N)
      return bytes[at + 1] === 117 && bytes[at + 2] === 108 && bytes[at + 3] === 108 ? at + 4 : UNUSUAL;
    if (first !== QUOTE) return this.number(bytes, at, field);
    const end = stringEnd(bytes, at + 1);
    if (end === UNUSUAL) return UNUSUAL;
    if (field !== NO_FIELD) this.push(TEXT + field, this.intern(bytes, at + 1, end));
    return end + 1;
  }

  private number(bytes: Uint8Array, start: number, field: number): number {
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    let whole = 0;
    let decimals = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO)
      whole = (Math.imul(whole, 10) + digit) | 0;
    const digits = at - first;
    if (digits === 0 || (digits > 1 && bytes[first] === ZERO)) return UNUSUAL;
    if (bytes[at] === POINT) {
      for (let digit = bytes[++at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) {
        whole = (Math.imul(whole, 10) + digit) | 0;
        decimals++;
      }
      if (decimals === 0) return UNUSUAL;
    }
    if (digits + decimals > MAX_DIGITS) return UNUSUAL;
    if (field === NO_FIELD) return at;
    // Store the value directly: V8 may allocate a fractional number on the heap if it is passed to a function.
    this.push(field, 0);
    this.values[this.count - 1] = whole / (first > start ? -POWERS[decimals] : POWERS[decimals]);
    return at;
  }

  /** As `stringEnd`, if the string at `start` is this one of `strings`. */
  private endIfIs(string: number, bytes: Uint8Array, start: number): number {
    if (string === NO_KEY) return UNUSUAL;
    const { offsets, view } = this.known.list;
    const from = offsets[string] + LENGTH_BYTES;
    const end = start + offsets[string + 1] - from;
    return bytes[end] === QUOTE && sameWords(this.view, start, end, view, from) ? end : UNUSUAL;
  }

  private intern(bytes: Uint8Array, start: number, end: number): number {
    const index = this.known.intern(bytes, start, end);
    if (index === this.strings.length) {
      this.strings.push(textOf(bytes, start, end));
      this.nextKeys.push(NO_KEY);
      const field = this.indexOf(this.reader.named(this.strings[index]));
      const isEarlier = field !== NO_FIELD && this.byIndex.subarray(0, this.list.details).includes(field);
      this.fields.push(isEarlier ? EARLIER_FIELD : field);
    }
    return index;
  }

  private indexOf(field: BoundField | undefined): number {
    return field ? this.reader.fields.indexOf(field) : NO_FIELD;
  }

  private push(kind: number, value: number): void {
    if (this.count === this.kinds.length) this.grow();
    this.kinds[this.count] = kind;
    this.values[this.count++] = value;
  }

  private grow(): void {
    const { kinds, values } = this;
    this.kinds = new Uint8Array(2 * kinds.length);
    this.values = new Float64Array(2 * kinds.length);
    this.kinds.set(kinds);
    this.values.set(values);
  }
}
