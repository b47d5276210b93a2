/**
 * One SBS-1 line, after a logger's time if it has one:
 *
 *   1 kind, 2 transmission type, 3 session id, 4 aircraft id, 5 address, 6 flight id, 7-8 generated, 9-10 logged,
 *   11 callsign or status, 12 altitude, 13 speed, 14 track, 15 latitude, 16 longitude, 17 vertical rate, 18 squawk,
 *   19 alert, 20 emergency, 21 SPI, 22 on ground, and on MLAT 23 receivers, 24 nothing, 25 error estimate
 */
import { Zone } from '../../clock.ts';
import type { Reason } from '../../rejects.ts';
import { DateTimeReader, readEpoch, skipDigits } from '../../time-text.ts';
import { COMMA, HEX, SPACE, TAB } from '../characters.ts';
import { AddressType } from '../columns.ts';
import { SbsFieldReader } from './fields.ts';
import { KINDS } from './table.ts';
import { LONGEST_UNTIDY_LINE, TIDY_SEPARATOR, tidy } from './tidy.ts';

const TILDE = 126;
const AT_SIGN = 64;
const MLAT = KINDS.indexOf('mlat');

/** Up to four letters as one number, whatever their case. */
const wordOf = (letters: string): number => [...letters].reduce((word, c) => (word << 8) | c.charCodeAt(0), 0);
const MSG = wordOf('msg');
const OTHER_WORDS = KINDS.slice(MLAT).map(wordOf);

/** The fields of the line that was last read. A number is NaN where its field is empty. */
export class SbsLine {
  readonly fields = new SbsFieldReader();
  /** A logger's time, and whether it is known to be UTC. */
  prefix = Number.NaN;
  prefixIsUtc = false;
  /** An index into `KINDS`. */
  kind = 0;
  sessionId = Number.NaN;
  aircraftId = Number.NaN;
  flightId = Number.NaN;
  /** -1 for none. */
  address = -1;
  addressType: number = AddressType.icao;
  /** Wall-clock times, counted as if they were UTC. */
  generated = Number.NaN;
  logged = Number.NaN;
  /** Where field 11 lies in `fields.bytes`. */
  textStart = 0;
  textEnd = 0;
  altitude = Number.NaN;
  altitudeIsGnss = false;
  speed = Number.NaN;
  track = Number.NaN;
  latitude = Number.NaN;
  longitude = Number.NaN;
  rate = Number.NaN;
  rateIsGnss = false;
  squawk = Number.NaN;
  alert = Number.NaN;
  emergency = Number.NaN;
  spi = Number.NaN;
  onGround = Number.NaN;
  receivers = Number.NaN;
  error = Number.NaN;
  /** Whether the line has more fields than its kind defines. */
  hasMore = false;

  private readonly dates = new DateTimeReader(new Zone());
  private readonly tidied = new Uint8Array(LONGEST_UNTIDY_LINE + 1);

  /** Reads a line. If it is no record, gives the reason. */
  read(bytes: Uint8Array, start: number, end: number): Reason | undefined {
    this.fields.reset(bytes, start, end, COMMA);
    const fault = this.readFields();
    if (fault === undefined || end - start > LONGEST_UNTIDY_LINE) return fault;
    this.fields.reset(this.tidied, 0, tidy(bytes, start, end, this.tidied), TIDY_SEPARATOR);
    return this.readFields();
  }

  private readFields(): Reason | undefined {
    const { fields } = this;
    const start = fields.at;
    this.prefix = Number.NaN;
    this.prefixIsUtc = false;
    if (!this.readKind() && !(this.readPrefix(start) && this.readKind())) return 'unrecognised';
    this.sessionId = fields.integer();
    this.aircraftId = fields.integer();
    this.readAddress();
    this.flightId = fields.integer();
    this.generated = fields.dateTime();
    this.logged = fields.dateTime();
    if (fields.at > fields.end + 1) return 'truncated';
    this.readText();
    this.readFlight();
    if (this.kind <= MLAT && fields.at > fields.end + 1) return 'truncated';
    this.readTail();
    return fields.fault;
  }

  private readKind(): boolean {
    const { fields } = this;
    const { bytes, at: start } = fields;
    const end = fields.skip();
    if (end - start > 4) return false;
    let word = 0;
    for (let at = start; at < end; at++) word = (word << 8) | bytes[at] | 32;
    const other = word === MSG ? 0 : OTHER_WORDS.indexOf(word);
    if (other < 0) return false;
    const type = fields.integer();
    if (word !== MSG) this.kind = MLAT + other;
    else if (type >= 1 && type <= MLAT) this.kind = (type | 0) - 1;
    else fields.fail('unknown_type');
    return true;
  }

  /** Reads what comes before the record: a date and time, a Unix time, or the row number that pandas adds. */
  private readPrefix(start: number): boolean {
    const { fields, dates } = this;
    const { bytes } = fields;
    fields.at = start;
    const fieldEnd = fields.skip();
    let end = start;
    while (end < fieldEnd && bytes[end] > SPACE) end++;
    this.prefix = readEpoch(bytes, start, end);
    this.prefixIsUtc = !Number.isNaN(this.prefix);
    if (!this.prefixIsUtc && skipDigits(bytes, start, fieldEnd) < fieldEnd) {
      this.prefix = dates.read(bytes, start, fields.end);
      if (Number.isNaN(this.prefix)) return false;
      this.prefixIsUtc = dates.zoned;
      end = dates.end;
    }
    fields.at = end + 1;
    while (fields.at < fields.end && (bytes[fields.at] === SPACE || bytes[fields.at] === TAB)) fields.at++;
    return true;
  }

  private readAddress(): void {
    const { fields } = this;
    const { bytes, end } = fields;
    this.address = -1;
    if (fields.empty()) return;
    const mark = bytes[fields.at];
    const type = mark === TILDE ? AddressType.anonymous : mark === AT_SIGN ? AddressType.mode_ac : AddressType.icao;
    const first = type === AddressType.icao ? fields.at : fields.at + 1;
    let at = first;
    let address = 0;
    for (; at < end && HEX[bytes[at]] >= 0; at++) address = (address << 4) | HEX[bytes[at]];
    fields.at = at;
    if (fields.skip() > at || at === first || at - first > 7 || address >> 25 !== 0) fields.fail();
    // In early 2015 dump1090-mutability printed its own mark of a non-ICAO address, bit 24.
    this.addressType = address >> 24 === 0 ? type : AddressType.non_icao;
    this.address = address & 0xffffff;
  }

  private readText(): void {
    const { fields } = this;
    const { bytes, at: start } = fields;
    let end = fields.skip();
    while (end > start && bytes[end - 1] === SPACE) end--;
    // A quote or a space sorts below "#". Either at the start means that the line needs tidying.
    if (end > start && bytes[start] < 35 && bytes !== this.tidied) fields.fail();
    this.textStart = start;
    this.textEnd = end;
  }

  private readFlight(): void {
    const { fields } = this;
    this.altitude = fields.height();
    this.altitudeIsGnss = fields.gnss;
    this.speed = fields.decimal();
    this.track = fields.decimal();
    this.latitude = fields.decimal();
    this.longitude = fields.decimal();
    this.rate = fields.height();
    this.rateIsGnss = fields.gnss;
    this.squawk = fields.integer();
    this.alert = fields.integer();
    this.emergency = fields.integer();
    this.spi = fields.integer();
    this.onGround = fields.integer();
  }

  private readTail(): void {
    const { fields } = this;
    // readsb relays an MLAT result with these two figures in place of the flags.
    this.receivers = this.alert > 1 ? this.alert : Number.NaN;
    this.error = this.emergency > 1 || (this.alert > 1 && this.emergency >= 0) ? this.emergency : Number.NaN;
    if (this.alert > 1) this.alert = Number.NaN;
    if (this.error >= 0) this.emergency = Number.NaN;
    if (this.kind === MLAT && fields.at <= fields.end) {
      this.receivers = fields.integer();
      fields.skip();
      this.error = fields.decimal();
    }
    this.hasMore = false;
    while (fields.at < fields.end && !this.hasMore) this.hasMore = !fields.empty();
  }
}
