/**
 * Finds a line's time where it is not guessed from its form: under a key of a JSON line, or by the user's `timeFormat`.
 */
import { textOf, utf8 } from '../tables/strings.ts';
import { Zone } from './clock.ts';
import { CellTime } from './columns/cell-time.ts';
import { columnsOf, parse } from './columns/json-object.ts';
import { findRecordColumn, findTimeColumn } from './columns/names.ts';
import type { DecodeOptions } from './format.ts';
import { TimePattern } from './time-pattern.ts';
import { ignoresTimes } from './time-text.ts';

const BRACE = 123;
const SPACE = 32;

export interface StatedTime {
  /** The line without its time. */
  readonly record: Uint8Array;
  /** NaN for none. */
  readonly time: number;
  /** A time was expected, but none could be read. */
  readonly isUnread: boolean;
}

/** Throws a usage error for a pattern that gives no time. */
export const checkTimeFormat = (options: DecodeOptions): void => void patternOf(options);

const patternOf = ({ timeFormat, timezone }: DecodeOptions): TimePattern | undefined =>
  timeFormat === undefined || ignoresTimes({ timeFormat })
    ? undefined
    : new TimePattern(timeFormat, new Zone(timezone));

export class LineTime {
  readonly hasFormat: boolean;
  private readonly pattern: TimePattern | undefined;
  /** Undefined if times are ignored. */
  private readonly cells: CellTime | undefined;

  constructor(options: DecodeOptions) {
    this.hasFormat = options.timeFormat !== undefined;
    this.pattern = patternOf(options);
    this.cells = ignoresTimes(options) ? undefined : new CellTime(options.timezone, options.timeFormat);
  }

  /** Undefined unless the line is JSON, whole or broken. */
  readJson(bytes: Uint8Array, start: number, end: number): StatedTime | undefined {
    let at = start;
    while (at < end && bytes[at] <= SPACE) at++;
    if (at === end || bytes[at] !== BRACE) return undefined;
    const line = textOf(bytes, at, end);
    if (!/^\{\s*"/.test(line)) return undefined;
    const columns = columnsOf(parse(line) ?? {}, line);
    const text = this.cells && findTimeColumn(columns, this.cells)?.values[0];
    const time = text === undefined ? Number.NaN : this.cells?.readText(text);
    const record = findRecordColumn(columns)?.values[0] ?? '';
    // If the JSON holds several records, return none, so that the line is rejected. Otherwise all but one would be
    // lost.
    return {
      record: utf8(record.includes('\n') ? '' : record),
      time: time ?? Number.NaN,
      isUnread: time === undefined,
    };
  }

  /** The first time in these bytes that fits the pattern, or NaN. */
  find(bytes: Uint8Array, start: number, end: number): number {
    return (start < end ? this.pattern?.find(textOf(bytes, start, end))?.time : undefined) ?? Number.NaN;
  }

  /**
   * Splits a line into its record and its time. Returns undefined if the line is not JSON and there is no `timeFormat`:
   * the decoder then recognises the time by its form.
   *
   * `recordStart` matches where the record begins. Give it for records that have times among their own fields, as SBS
   * lines do. A time then counts only if it comes before the record or ends the line.
   */
  split(bytes: Uint8Array, start: number, end: number, recordStart?: RegExp): StatedTime | undefined {
    const json = this.readJson(bytes, start, end);
    if (json || !this.hasFormat) return json;
    const line = textOf(bytes, start, end);
    const first = recordStart ? Math.max(0, line.search(recordStart)) : 0;
    const found = this.pattern?.find(line);
    const isBeside = found && (!recordStart || found.end <= first || /^\W*$/.test(line.slice(found.end)));
    const time = isBeside ? found.time : Number.NaN;
    const rest =
      isBeside && found.end > first ? line.slice(first, found.start) + line.slice(found.end) : line.slice(first);
    // A colon after the time would be taken for the mark of an AVR frame.
    const record = utf8(rest.replace(/^\W{0,2}: +/, ''));
    return { record, time, isUnread: this.pattern !== undefined && Number.isNaN(time) };
  }
}
