/** What logs kept as CSV and as JSON lines have in common. */
import { WakelineError } from '../../errors.ts';
import type { DecodeOptions, Framing, FramingState, Span } from '../format.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';

/** A look at the first rows of an input. */
export interface Sample {
  /** The names of the columns. */
  readonly columns: readonly string[];
  /** The column that was asked for but is not there. */
  readonly missing?: string;
  /** The text of the time cells. */
  readonly times: readonly string[];
}

export interface ColumnFraming extends Framing {
  sample(head: Uint8Array, options: DecodeOptions): Sample;
}

/** The columns that an input's records and times are taken from. */
export interface FoundColumns {
  readonly record: string;
  /** Null if no column is clearly the time. For a date and a time in two columns, both names with a comma between. */
  readonly time: string | null;
}

/** What recognition put in a framing's state, so that every slice and every later run takes the same columns. */
export const foundIn = ({ recordColumn: record, timeColumn: time }: FramingState): FoundColumns | undefined =>
  typeof record === 'string' ? { record, time: typeof time === 'string' ? time : null } : undefined;

/** The index of a column's name, preferably in the same letter case, or -1. */
export function indexOfName(names: readonly string[], name: string): number {
  const exact = names.indexOf(name);
  return exact >= 0 ? exact : names.findIndex((other) => other.trim().toLowerCase() === name.trim().toLowerCase());
}

export function rejectRow(sink: Sink, reason: Reason, { bytes, base }: Span, start: number, end: number): void {
  sink.begin(base + start, Number.NaN);
  sink.reject(reason, bytes, start, end, true);
}

const LISTED_COLUMNS = 40;

/** Quotes text from the input for an error message: shortened, and with control characters escaped. */
export const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

export function noSuchColumn(name: string, columns: readonly string[]): WakelineError {
  const list = columns.slice(0, LISTED_COLUMNS).map(quoted).join(', ') + (columns.length > LISTED_COLUMNS ? ', …' : '');
  return new WakelineError(
    'input',
    `There is no column ${quoted(name)}. The columns are: ${list}. A CSV with no header takes a number, counted from 1.`,
  );
}
