/** How a CSV's cell or a JSON value becomes the values of a row. */

/** An enumeration's value is its label. Undefined and NaN are null. */
export type Value = number | string | boolean | undefined;

/** A value for each of a field's columns, or the reason why there is none. An unknown label is only a warning. */
export type ParseResult = readonly Value[] | 'malformed' | 'ambiguous_date' | 'unknown_label';

/** Reads a time in an unambiguous form, or in the user's `timeFormat`. Returns undefined if it cannot. */
export interface TimeReader {
  readonly hasPattern: boolean;
  readText(text: string): number | undefined;
}

/** How the fast paths convert a number or a time that they have parsed themselves. */
export interface Plain {
  readonly kind: 'number' | 'time';
  convert(value: number): number;
  /** `convert` leaves the values from 0 to this as they are, so it need not be called for them. */
  readonly usualUpTo?: number;
  /** If `convert` only multiplies and keeps a range, the kernel can do that. */
  readonly range?: { readonly least: number; readonly most: number; readonly factor: number };
}

export interface Field {
  /** The columns that it fills. A name that is not in the table is a temporary column, for the source's `finish`. */
  readonly columns: readonly string[];
  /** Parses a text, which is never empty. The results are cached, so it need not be fast. */
  read(text: string, times: TimeReader): ParseResult;
  /** For a field of one column whose values seldom repeat: how a plain number or time is read without `read`. */
  readonly plain?: Plain;
}

const DECIMAL = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i;
/** How data frames and databases write a number that is missing. */
const NO_NUMBER = /^(?:nan|null|none|na|n\/a|<na>|\\n)$/i;

/** NaN if the text says that there is none, and undefined if it is no number. */
export function numberIn(text: string): number | undefined {
  // Norwegian and Swedish number formats have a true minus sign.
  const plain = text.replace('\u2212', '-');
  if (DECIMAL.test(plain)) return Number(plain.replace(',', '.'));
  return NO_NUMBER.test(text) ? Number.NaN : undefined;
}

/** A number from which several columns follow. It should be one that repeats, such as a code. */
export const coded = (columns: readonly string[], parseCell: (code: number) => ParseResult): Field => ({
  columns,
  read(text) {
    const code = numberIn(text);
    return code === undefined ? 'malformed' : Number.isNaN(code) ? [] : parseCell(code);
  },
});

/** A number that `convert` transforms, returning NaN for "not available". An integer column rounds the result. */
export const converted = (column: string, convert: (value: number) => number, usualUpTo?: number): Field => ({
  ...coded([column], (value) => [convert(value)]),
  plain: { kind: 'number', convert, usualUpTo },
});

/** A number that is null outside its range, once it is multiplied by `factor`. */
export function number(column: string, least = -Number.MAX_VALUE, most = Number.MAX_VALUE, factor = 1): Field {
  const convert = (value: number) => (value * factor >= least && value * factor <= most ? value * factor : Number.NaN);
  return { ...converted(column, convert), plain: { kind: 'number', convert, range: { least, most, factor } } };
}

/**
 * Marks a number that is constant for a vehicle, such as its length. A cache look-up is then faster than parsing it.
 */
export const repeating = (field: Field): Field => ({ ...field, plain: undefined });

export const text = (column: string): Field => ({ columns: [column], read: (text) => [text] });

/** Letters and digits alone, in lower case: the form in which names and labels are compared. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** Words that stand for values. Case, spaces and punctuation do not matter. */
export function labelled(columns: readonly string[], labels: Readonly<Record<string, Value | Value[]>>): Field {
  const meanings = new Map(Object.entries(labels).map(([label, values]) => [plainName(label), [values].flat()]));
  return { columns, read: (text) => meanings.get(plainName(text)) ?? 'unknown_label' };
}

export const flag = (column: string): Field =>
  labelled([column], { true: true, false: false, 1: true, 0: false, '1.0': true, '0.0': false });

const YEAR_LAST = /^\d\d?[/.-]\d\d?[/.-]\d/;

/** A time in UTC. `tidy` rewrites the source's own form with the year first. */
export const time = (column: string, tidy = (text: string) => text): Field => ({
  columns: [column],
  read(text, times) {
    const micros = times.readText(times.hasPattern ? text : tidy(text));
    return micros !== undefined ? [micros] : YEAR_LAST.test(text) ? 'ambiguous_date' : 'malformed';
  },
  plain: { kind: 'time', convert: (micros) => micros, range: { least: 0, most: Number.MAX_VALUE, factor: 1 } },
});

export const PLACE = { latitude: number('latitude', -90, 90), longitude: number('longitude', -180, 180) };
