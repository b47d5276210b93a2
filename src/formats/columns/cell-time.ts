import { textOf, utf8 } from '../../tables/strings.ts';
import { dateMicros, Zone } from '../clock.ts';
import type { Sink } from '../sink.ts';
import { TimePattern } from '../time-pattern.ts';
import { DateTimeReader, ignoresTimes, readEpoch, skipDigits } from '../time-text.ts';

/** How databases, data frames and receivers with no clock write that there is no time. */
const NO_TIME = /^(|0|null|none|na|n\/a|nan|nat|\\n)$/i;

/** Twelve digits are a date with minutes more often than milliseconds before September 2001. */
const AMBIGUOUS_DIGITS = 12;
const BILLENNIUM = dateMicros(2001, 9, 10);

/** A month's name leaves no doubt about the order. The first is Qt's, and the second is C's `ctime`. */
const WORDED = [
  '%a %b %d %Y %T',
  '%a %b %d %T %Y',
  '%a %d %b %Y %T',
  '%d %b %Y %T',
  '%d-%b-%Y %T',
  '%b %d %Y %T',
].flatMap((pattern) => [pattern, `${pattern} %z`]);

/** Reads a cell that holds a time and nothing else. */
export class CellTime {
  readonly hasTimezone: boolean;
  private readonly dates: DateTimeReader;
  private readonly zone: Zone;
  private readonly pattern: TimePattern | undefined;
  private worded: TimePattern[] | undefined;

  constructor(timezone: string | undefined, timeFormat?: string) {
    this.hasTimezone = (timezone ?? 'UTC') !== 'UTC';
    this.zone = new Zone(timezone);
    this.dates = new DateTimeReader(this.zone);
    if (timeFormat !== undefined && !ignoresTimes({ timeFormat }))
      this.pattern = new TimePattern(timeFormat, this.zone);
  }

  get hasPattern(): boolean {
    return this.pattern !== undefined;
  }

  /**
   * Reads a time from a column that was detected, not named by the user. A bad time is then a warning, not a reject.
   */
  readOrWarn(text: string, sink: Sink): number {
    const time = this.readText(text);
    // With a pattern, the decoder warns of each record that is left without a time.
    if (time === undefined && !this.pattern) sink.warn('unreadable_time');
    return time ?? Number.NaN;
  }

  /** Microseconds, NaN if the cell says that there is no time, or undefined if it cannot be read with certainty. */
  read(bytes: Uint8Array, start: number, end: number): number | undefined {
    return (this.pattern ? undefined : this.readUsual(bytes, start, end)) ?? this.readText(textOf(bytes, start, end));
  }

  readText(text: string): number | undefined {
    if (NO_TIME.test(text.trim())) return Number.NaN;
    if (this.pattern) return this.pattern.read(text) || undefined;
    const usual = text
      .trim()
      .replace(/^(\d+),(\d+)$/, '$1.$2')
      .replace(/^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d)(?=$|Z|[+-])/, '$1:00');
    const bytes = utf8(usual);
    return this.readUsual(bytes, 0, bytes.length) ?? this.readWorded(text);
  }

  private readWorded(text: string): number | undefined {
    if (!/[a-z]{3}/i.test(text)) return undefined;
    this.worded ??= WORDED.map((pattern) => new TimePattern(pattern, this.zone));
    for (const pattern of this.worded) {
      const time = pattern.read(text);
      if (!Number.isNaN(time)) return time;
    }
    return undefined;
  }

  private readUsual(bytes: Uint8Array, start: number, end: number): number | undefined {
    const epoch = readEpoch(bytes, start, end);
    const isAmbiguous = epoch < BILLENNIUM && end - start === AMBIGUOUS_DIGITS && skipDigits(bytes, start, end) === end;
    if (!Number.isNaN(epoch)) return isAmbiguous ? undefined : epoch;
    const time = this.dates.read(bytes, start, end);
    return Number.isNaN(time) || this.dates.end !== end ? undefined : time;
  }
}
