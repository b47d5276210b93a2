/** Times as microseconds since 1970 in a double, which is exact until 2255. NaN is no time. */
import { tzOffset } from '@date-fns/tz/tzOffset';
import { WakelineError } from '../errors.ts';

export const SECOND = 1e6;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Spark 3 refuses a whole file for one timestamp before 1900, and pandas' nanoseconds end in 2262. */
const FIRST_YEAR = 1900;
const LAST_YEAR = 2254;

/** The start of a day. NaN if there is no such date, or if a reader would fail on it. */
export function dateMicros(year: number, month: number, day: number): number {
  if (!(year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12 && day >= 1)) return Number.NaN;
  const start = Date.UTC(year, month - 1, day);
  return day <= 28 || start < Date.UTC(year, month, 1) ? start * 1000 : Number.NaN;
}

/** A time of day, where second 60 is a leap second. NaN if there is no such time. */
export function timeMicros(hour: number, minute: number, second: number): number {
  const exists = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second <= 60;
  return exists ? hour * HOUR + minute * MINUTE + second * SECOND : Number.NaN;
}

/** Zones change their offset only on a quarter of an hour. */
const STEP = 15 * MINUTE;

/** Converts local times in one zone to UTC. A local time is given as the microseconds that it would be in UTC. */
export class Zone {
  readonly name: string;
  private step = Number.NaN;
  private earlier = 0;
  private later = 0;

  constructor(name = 'UTC') {
    this.name = name;
    if (name === 'UTC') return;
    try {
      new Intl.DateTimeFormat('en', { timeZone: name });
    } catch {
      throw new WakelineError('usage', `Unknown time zone "${name}". Give an IANA name, such as Europe/Oslo.`);
    }
  }

  /** When summer time ends, one local hour occurs twice. `second` picks the second occurrence. */
  toUtc(local: number, second = false): number {
    if (this.name === 'UTC' || Number.isNaN(local)) return local;
    const step = Math.floor(local / STEP) * STEP;
    if (step !== this.step) this.loadOffsets(step);
    return local - (second ? this.later : this.earlier);
  }

  private loadOffsets(step: number): void {
    const before = this.offsetAt(step - DAY);
    const after = this.offsetAt(step + DAY);
    const fitting = [before, after].filter((offset) => this.offsetAt(step - offset) === offset);
    this.step = step;
    // A local time that does not exist, because the change to summer time skipped it, uses the offset before the
    // change.
    this.earlier = fitting.at(0) ?? before;
    this.later = fitting.at(-1) ?? before;
  }

  private offsetAt(utc: number): number {
    return Math.round(tzOffset(this.name, new Date(utc / 1000)) * MINUTE);
  }
}
