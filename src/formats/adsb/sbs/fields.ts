/** Reads the fields of an SBS-1 line one after another, straight from its bytes. */
import { viewOf } from '../../../tables/strings.ts';
import { dateMicros, SECOND, timeMicros } from '../../clock.ts';
import type { Reason } from '../../rejects.ts';
import { readDigits, readFraction, skipDigits } from '../../time-text.ts';
import { COLON, COMMA, DOT, MINUS, ZERO } from '../characters.ts';

const SUFFIX_H = 72;

/**
 * An integer of up to 15 digits and these powers of ten are all exact as float64. So dividing rounds only once, and
 * gives the float64 nearest to the text.
 */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const DATE_BYTES = 'YYYY/MM/DD'.length;
const TIME_BYTES = 'HH:MM:SS.mmm'.length;
const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d\d?)?$/i;
const DATE = /^(\d{1,4})([/.-])(\d\d?)\2(\d{1,4})$/;
/** No number or date is longer, and a longer field is not worth making a string of. */
const LONGEST_VALUE = 32;

/** Every reader gives NaN for an empty field, and for any field after the line's last. */
export class SbsFieldReader {
  bytes: Uint8Array = new Uint8Array(0);
  /** Where the next field starts: `end + 1` once the last has been read. */
  at = 0;
  end = 0;
  /** Why some field could not be read. */
  fault: Reason | undefined;
  /** Whether the last `height` ended in H. */
  gnss = false;
  /** The last date, and its bytes as words. Lines in a row nearly always share it. */
  day = Number.NaN;
  readonly dayWords = new Int32Array(3);
  private separator = COMMA;
  private view = viewOf(this.bytes);

  reset(bytes: Uint8Array, start: number, end: number, separator: number): void {
    if (bytes !== this.bytes) this.view = viewOf(bytes);
    this.bytes = bytes;
    this.at = start;
    this.end = end;
    this.separator = separator;
    this.fault = undefined;
  }

  /** Skips a field, and returns where it ends. */
  skip(): number {
    const { bytes, end, separator } = this;
    let at = this.at;
    while (at < end && bytes[at] !== separator) at++;
    this.at = at + 1;
    return at;
  }

  /** Skips the next field if it is empty, and returns whether it was. */
  empty(): boolean {
    if (!this.endsAt(this.at)) return false;
    this.at++;
    return true;
  }

  /** A whole number that fits 32 bits. */
  integer(): number {
    return this.empty() ? Number.NaN : this.whole(false);
  }

  /** As `integer`, with or without the suffix that marks a GNSS value. */
  height(): number {
    this.gnss = false;
    return this.empty() ? Number.NaN : this.whole(true);
  }

  decimal(): number {
    return this.empty() ? Number.NaN : this.fractional();
  }

  /** A date field and a time field, as microseconds on the producer's wall clock. */
  dateTime(): number {
    return this.date() + this.time();
  }

  fail(reason: Reason = 'malformed'): number {
    this.fault ??= reason;
    return Number.NaN;
  }

  private endsAt(at: number): boolean {
    return at >= this.end || this.bytes[at] === this.separator;
  }

  private whole(mayBeGnss: boolean): number {
    const { bytes, end } = this;
    const negative = bytes[this.at] === MINUS;
    const first = negative ? this.at + 1 : this.at;
    let at = first;
    let value = 0;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >>> 0 > 9) break;
      value = value * 10 + digit;
    }
    const fits = at > first && value <= 0x7fffffff;
    if (!this.endsAt(at)) at = this.suffix(at, mayBeGnss);
    else this.at = at + 1;
    return fits && at >= 0 ? (negative ? 0 - value : value) : this.fail();
  }

  /** Skips what follows an integer's digits, such as `H` or `.0`. Returns a negative number if that is not allowed. */
  private suffix(start: number, mayBeGnss: boolean): number {
    const { bytes } = this;
    const end = this.skip();
    this.gnss = mayBeGnss && end === start + 1 && (bytes[start] & ~32) === SUFFIX_H;
    // pandas writes 35000.0. Three zeros are refused, because that point could be a thousands separator.
    const isZeroFraction = bytes[start] === DOT && end - start <= 3 && readDigits(bytes, start + 1, end) === 0;
    return this.gnss || isZeroFraction ? end : -1;
  }

  private fractional(): number {
    const { bytes, end } = this;
    const negative = bytes[this.at] === MINUS;
    const first = negative ? this.at + 1 : this.at;
    let at = first;
    let point = -1;
    let value = 0;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >>> 0 <= 9) value = value * 10 + digit;
      else if (digit === DOT - ZERO && point < 0) point = at;
      else break;
    }
    const digits = point < 0 ? at - first : at - first - 1;
    if (digits === 0 || digits > EXACT_DIGITS || !this.endsAt(at)) return this.unusualDecimal();
    this.at = at + 1;
    if (point >= 0) value /= POWERS_OF_TEN[at - point - 1];
    return negative ? 0 - value : value;
  }

  private unusualDecimal(): number {
    const text = this.text();
    return DECIMAL.test(text) ? Number(text) : this.fail();
  }

  private text(): string {
    const start = this.at;
    const end = this.skip();
    return end - start > LONGEST_VALUE ? '' : String.fromCharCode(...this.bytes.subarray(start, end));
  }

  private date(): number {
    const { view, at, dayWords } = this;
    if (at + DATE_BYTES < this.end && view.getInt32(at) === dayWords[0] && view.getInt32(at + 4) === dayWords[1]) {
      if (view.getInt32(at + 7) === dayWords[2] && !Number.isNaN(this.day) && this.endsAt(at + DATE_BYTES)) {
        this.at = at + DATE_BYTES + 1;
        return this.day;
      }
    }
    return this.empty() ? Number.NaN : this.newDate();
  }

  private newDate(): number {
    const { view, at } = this;
    const day = this.dateOf(this.text());
    if (this.at === at + DATE_BYTES + 1 && this.at <= this.end) {
      this.day = day;
      this.dayWords.set([view.getInt32(at), view.getInt32(at + 4), view.getInt32(at + 7)]);
    }
    return day;
  }

  /** Producers put the year first. A spreadsheet may put it last, after the day and month in either order. */
  private dateOf(text: string): number {
    const [, first, mark, second, last] = DATE.exec(text) ?? [];
    const [a, b, c] = [first, second, last].map(Number);
    const isDayFirst = mark === '.' || a > 12 || a === b;
    if (c > 31 && !isDayFirst && b <= 12) return this.fail('ambiguous_date');
    const day = c <= 31 ? dateMicros(a, b, c) : isDayFirst ? dateMicros(c, b, a) : dateMicros(c, a, b);
    return Number.isNaN(day) ? this.fail() : day;
  }

  private time(): number {
    const { view, at } = this;
    if (at + TIME_BYTES <= this.end && this.endsAt(at + TIME_BYTES)) {
      // XOR with "00:00:00.000" leaves each digit's value, and zero for each mark.
      const a = view.getInt32(at) ^ 0x30303a30;
      const b = view.getInt32(at + 4) ^ 0x303a3030;
      const c = view.getInt32(at + 8) ^ 0x2e303030;
      const overNine = (a | b | c | (a + 0x06060f06) | (b + 0x060f0606) | (c + 0x0f060606)) & 0xf0f0f0f0;
      const hour = (a >> 24) * 10 + ((a >> 16) & 15);
      const minute = (a & 15) * 10 + (b >> 24);
      const second = ((b >> 8) & 15) * 10 + (b & 15);
      if (overNine === 0 && hour < 24 && minute < 60 && second < 60) {
        this.at = at + TIME_BYTES + 1;
        const millisecond = (c >> 16) * 100 + ((c >> 8) & 15) * 10 + (c & 15);
        return (((hour * 60 + minute) * 60 + second) * 1000 + millisecond) * 1000;
      }
    }
    return this.empty() ? Number.NaN : this.unusualTime();
  }

  /** `H:MM:SS` or `HH:MM:SS`, with a fraction of any length or none. */
  private unusualTime(): number {
    const { bytes, at: start } = this;
    const end = this.skip();
    const colon = skipDigits(bytes, start, end);
    const point = colon + ':MM:SS'.length;
    if (point > end || bytes[colon] !== COLON || bytes[colon + 3] !== COLON) return this.fail();
    const minute = readDigits(bytes, colon + 1, colon + 3);
    const time = timeMicros(readDigits(bytes, start, colon), minute, readDigits(bytes, colon + 4, point));
    if (Number.isNaN(time)) return this.fail();
    if (point === end) return time;
    const digits = readDigits(bytes, point + 1, end);
    if (bytes[point] !== DOT || Number.isNaN(digits)) return this.fail();
    // mlat-client rounds 999.5 ms up to ".1000", and does not carry.
    return time + (digits === 1000 && end - point === 5 ? SECOND : readFraction(bytes, point + 1, end));
  }
}
