/** Reads times by a strftime pattern, such as `%d.%m.%Y %H:%M:%S`. */
import { WakelineError } from '../errors.ts';
import { dateMicros, HOUR, MINUTE, SECOND, timeMicros, type Zone } from './clock.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** The part of a time that each directive gives, and how it is written. */
const DIRECTIVES: Readonly<Record<string, readonly [part: string, form: string]>> = {
  Y: ['year', '\\d{4}'],
  y: ['year', '\\d\\d'],
  m: ['month', '\\d\\d?'],
  b: ['month', `(?:${MONTHS.join('|')})[a-z]{0,6}`],
  d: ['day', ' ?\\d\\d?'],
  j: ['dayOfYear', '\\d{1,3}'],
  a: ['weekday', '(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}'],
  H: ['hour', '\\d\\d?'],
  I: ['hour', '\\d\\d?'],
  p: ['half', '[ap]m'],
  M: ['minute', '\\d\\d'],
  S: ['second', '\\d\\d'],
  f: ['fraction', '\\d{1,9}'],
  s: ['epoch', '\\d{1,10}'],
  z: ['offset', 'Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?'],
};

/** Directives that stand for others. */
const ALIASES: Readonly<Record<string, string>> = {
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  R: '%H:%M',
  D: '%m/%d/%y',
  B: '%b',
  h: '%b',
  A: '%a',
  e: '%d',
  Z: '%z',
};

/**
 * A space or a comma in a pattern matches any separator of cells, so one pattern works within a cell and across two.
 */
const GAP = '[\\s,;|"]{1,8}';

function invalid(pattern: string, why: string): WakelineError {
  const remedy = "Give a strftime pattern, such as '%d.%m.%Y %H:%M:%S', or none.";
  return new WakelineError('usage', `--time-format ${JSON.stringify(pattern)} ${why}. ${remedy}`);
}

/** The source of a regular expression with a named group for each part. */
function compile(pattern: string): string {
  const plain = pattern.replace(/%-?(.)/g, (_, letter: string) => ALIASES[letter] ?? `%${letter}`);
  const letters: string[] = [...(plain.match(/%./g) ?? [])];
  // Without separators, `2024517` could be read in several ways.
  const isPacked = /%[YymdjHI]%[YymdjHIM]/.test(plain);
  const parts = new Set<string>();
  const source = plain.replace(/%(.?)|([\s,;|"]+)|[^\w]/g, (text, letter?: string, gap?: string) => {
    if (gap) return GAP;
    if (letter === undefined || letter === '%') return `\\${text[0]}`;
    if (!Object.hasOwn(DIRECTIVES, letter)) throw invalid(pattern, `has the unknown directive "${text}"`);
    const [part, form] = DIRECTIVES[letter];
    if (parts.has(part)) throw invalid(pattern, `gives the ${part} twice`);
    parts.add(part);
    const mayHaveFraction = 'Ss'.includes(letter) && !letters.includes('%f');
    const digits = isPacked ? form.replace('\\d\\d?', '\\d\\d').replace('{1,3}', '{3}') : form;
    return `(?<${part}>${digits})${mayHaveFraction ? '(?:\\.(?<fraction>\\d{1,9}))?' : ''}`;
  });
  const hasDate = parts.has('year') && (parts.has('dayOfYear') || (parts.has('month') && parts.has('day')));
  if (!parts.has('epoch') && !(hasDate && parts.has('hour') && parts.has('minute'))) {
    throw invalid(pattern, 'does not give a year, a month, a day, an hour and a minute');
  }
  if (letters.includes('%I') && !parts.has('half')) throw invalid(pattern, 'has %I without %p');
  return source;
}

type Parts = Partial<Record<string, string>>;

function dateOf({ year = '', month = '', day, dayOfYear }: Parts): number {
  // As in POSIX, 69 is 1969 and 68 is 2068.
  const fullYear = Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900);
  if (dayOfYear === undefined) {
    return dateMicros(fullYear, Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1, Number(day));
  }
  const date = new Date(Date.UTC(fullYear, 0, Number(dayOfYear)));
  return date.getUTCFullYear() === fullYear
    ? dateMicros(fullYear, date.getUTCMonth() + 1, date.getUTCDate())
    : Number.NaN;
}

function hourOf({ hour, half }: Parts): number {
  if (half === undefined) return Number(hour);
  return Number(hour) > 12 ? Number.NaN : (Number(hour) % 12) + (/^p/i.test(half) ? 12 : 0);
}

function offsetOf(text: string): number {
  const digits = text.replace(/\D/g, '');
  return (text[0] === '-' ? -1 : 1) * (Number(digits.slice(0, 2)) * HOUR + Number(digits.slice(2)) * MINUTE);
}

export class TimePattern {
  private readonly whole: RegExp;
  private readonly within: RegExp;
  private readonly zone: Zone;

  /** Throws a usage error for a pattern that gives no whole time. `zone` is that of times that name none. */
  constructor(pattern: string, zone: Zone) {
    const source = compile(pattern);
    this.whole = new RegExp(`^\\s*${source}\\s*$`, 'i');
    // Read without the offset that follows it, a time would be wrong by hours.
    const noOffset = /<(?:offset|epoch)>/.test(source) ? '' : '(?! ?[+-](?:0\\d|1[0-4]):?[0-5]\\d(?!\\d))';
    // A time does not start or end inside a number or a word, nor before an AM or PM that the pattern lacks.
    this.within = new RegExp(`(?<![\\da-z])${source}${noOffset}(?![\\da-z]|[.:]\\d| ?[ap]m\\b)`, 'i');
    this.zone = zone;
  }

  /** Microseconds, or NaN unless all of the text is one time. */
  read(text: string): number {
    const parts = this.whole.exec(text)?.groups;
    return parts ? this.timeOf(parts) : Number.NaN;
  }

  /** The first time in a text, and where it lies. The time is NaN if there is no such date. */
  find(text: string): { time: number; start: number; end: number } | undefined {
    const match = this.within.exec(text);
    if (!match?.groups) return undefined;
    return { time: this.timeOf(match.groups), start: match.index, end: match.index + match[0].length };
  }

  private timeOf(parts: Parts): number {
    const { epoch, minute, second = '0', fraction = '', offset } = parts;
    const micros = Number(fraction.slice(0, 6).padEnd(6, '0'));
    if (epoch !== undefined) {
      const time = Number(epoch) * SECOND + micros;
      return time > 0 && time < dateMicros(2254, 12, 31) ? time : Number.NaN;
    }
    const local = dateOf(parts) + timeMicros(hourOf(parts), Number(minute), Number(second)) + micros;
    return offset === undefined ? this.zone.toUtc(local) : local - offsetOf(offset);
  }
}
