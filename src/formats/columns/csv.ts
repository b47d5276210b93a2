/** Reads a log kept as CSV, with a raw record in one column and perhaps its time in another. */

import { textOf } from '../../tables/strings.ts';
import {
  type DecodeOptions,
  type Decoder,
  type FramingState,
  inBatch,
  MAX_RECORD_BYTES,
  PROBE_BYTES,
  type Span,
} from '../format.ts';
import { hasBom, isBlank, isLineEnd } from '../lines.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';
import { ignoresTimes, kernelTimes } from '../time-text.ts';
import { CellTime } from './cell-time.ts';
import { Cells, COMMA, DELIMITERS, rowEnd, unescaped } from './csv-cells.ts';
import { RowFastPath, type Step } from './fast-path.ts';
import { RecordList } from './record-list.ts';
import { type ColumnFraming, indexOfName, rejectRow } from './rows.ts';

/**
 * Where the record and the time are in each row, as the header or else the first row shows. It is the framing's state.
 */
export type CsvLayout = {
  readonly delimiter: number;
  /** The offset of that row. What comes before it is a title. */
  readonly offset: number;
  readonly raw: number;
  /** -1 for none. */
  readonly time: number;
  /** The column of the date, if `time` has only the time of day. */
  readonly date?: number;
  /** The number of columns in the header, and its name for the raw one. */
  readonly width?: number;
  readonly name?: string;
};

const layoutIn = (state: FramingState): CsvLayout | undefined =>
  'delimiter' in state ? (state as CsvLayout) : undefined;

/**
 * Calls `visit` with each whole row, and returns the index after the last. Before each row, the fast path `takePlain`
 * may consume any number of rows, and returns the index after those.
 */
export function eachRow(
  { bytes, start, end }: Span,
  isLast: boolean,
  visit: (start: number, end: number) => void,
  takePlain = (at: number) => at,
): number {
  for (let at = start; ; ) {
    at = takePlain(at);
    while (at < end && isLineEnd(bytes[at])) at++;
    const stop = at < end ? rowEnd(bytes, at, end, isLast) : -1;
    if (stop < 0) return at;
    const first = hasBom(bytes, at) && stop - at >= 3 && stop - at < MAX_RECORD_BYTES ? at + 3 : at;
    if (!isBlank(bytes, first, stop)) visit(first, stop);
    at = stop;
  }
}

/** How a sentence, a tag block, an AVR frame or a comment starts. */
const PLAIN_STARTS = [...'!#$*\\'].map((mark) => mark.charCodeAt(0));

const skipRows: Step = (kernel, address) => kernel.skipCsvRows(address);

const isNumber = (column: string): boolean => /^[1-9]\d*$/.test(column);

function indexOfColumn(texts: readonly string[], column: string): number {
  if (!isNumber(column)) return indexOfName(texts, column);
  return Number(column) <= texts.length ? Number(column) - 1 : -1;
}

/** The layout's part for a time column, or for two as in `Date,Time`. Undefined if one is missing. */
export function timeCells(texts: readonly string[], column?: string): Pick<CsvLayout, 'time' | 'date'> | undefined {
  const time = column === undefined ? -1 : indexOfColumn(texts, column);
  if (column === undefined || time >= 0) return { time };
  const pair = column.split(',').map((name) => indexOfColumn(texts, name));
  return pair.length === 2 && !pair.includes(-1) ? { date: pair[0], time: pair[1] } : undefined;
}

/** Splits a row with each delimiter that could be the file's. */
export function splitsOf(bytes: Uint8Array, start: number, end: number): { delimiter: number; texts: string[] }[] {
  return DELIMITERS.flatMap((delimiter) => {
    const cells = new Cells().split(bytes, start, end, delimiter);
    const texts = cells.texts(bytes);
    // A quote in a bare cell shows that the row was separated inside a quoted one.
    const fits = cells.count > 1 && !texts.some((text, i) => !cells.quoted[i] && text.includes('"'));
    return cells.isValid && (fits || delimiter === COMMA) ? [{ delimiter, texts }] : [];
  });
}

/** The layout, if this is the first row with the columns that were asked for. */
function layoutOf(span: Span, start: number, end: number, options: DecodeOptions): CsvLayout | undefined {
  const { rawColumn = '', timeColumn } = options;
  for (const { delimiter, texts } of splitsOf(span.bytes, start, end)) {
    const raw = indexOfColumn(texts, rawColumn);
    const time = timeCells(texts, timeColumn);
    if (raw < 0 || texts[raw] === '' || !time) continue;
    // The row is a header if a column was asked for by name, or if its raw cell has no digit, as every record has.
    const isHeader = !isNumber(rawColumn) || !(timeColumn ?? '1').split(',').every(isNumber) || !/\d/.test(texts[raw]);
    const layout = { delimiter, offset: span.base + start, raw, ...time };
    return isHeader ? { ...layout, width: texts.length, name: texts[raw] } : layout;
  }
  return undefined;
}

/** The layout from this row on, if it is the header of another file that was joined on. Its columns may have moved. */
function laterLayout(span: Span, start: number, end: number, state: FramingState): CsvLayout | undefined {
  const { name, offset = 0 } = layoutIn(state) ?? {};
  if (!name || typeof state.timeColumn !== 'string' || span.base + start <= offset) return undefined;
  const text = textOf(span.bytes, start, end);
  // A row with a time in it is data, even if one of its values equals a column's name.
  if (!text.includes(name) || /\d{4}|\d:\d/.test(text)) return undefined;
  const withTime = layoutOf(span, start, end, { rawColumn: name, timeColumn: state.timeColumn });
  const found = withTime ?? layoutOf(span, start, end, { rawColumn: name });
  return found && { date: undefined, ...found };
}

/** Updates `state` to the last header of a joined file in a span. */
function findLaterLayouts(span: Span, state: FramingState): void {
  const name = layoutIn(state)?.name;
  const bytes = Buffer.from(span.bytes.buffer, span.bytes.byteOffset, span.end);
  for (let end = name ? bytes.indexOf(name, span.start) : -1; name && end >= 0; end = bytes.indexOf(name, end)) {
    let start = end;
    while (start > span.start && !isLineEnd(bytes[start - 1])) start--;
    while (end < span.end && !isLineEnd(bytes[end])) end++;
    Object.assign(state, laterLayout(span, start, end, state));
  }
}

/** Finds the two cells of each row. */
class RowReader {
  readonly cells = new Cells();
  rawStart = 0;
  rawEnd = 0;
  timeStart = 0;
  timeEnd = 0;
  private date = '';
  private readonly layout: CsvLayout;

  constructor(layout: CsvLayout) {
    this.layout = layout;
  }

  /** Returns the reason why the row holds no record, if it does not. */
  read(bytes: Uint8Array, start: number, end: number): Reason | undefined {
    const { delimiter, raw, time, date = -1, width, name } = this.layout;
    const { count, isValid, starts, ends, quoted } = this.cells.split(bytes, start, end, delimiter);
    if (!isValid) return 'malformed';
    if (count <= Math.max(raw, time, date)) return 'truncated';
    // Loggers often leave a sentence unquoted. The row then has more cells than the header, and the extra ones are its
    // fields.
    const surplus = width === undefined || quoted[raw] ? 0 : Math.max(0, count - width);
    this.rawStart = starts[raw];
    this.rawEnd = ends[raw + surplus];
    const at = time > raw ? time + surplus : time;
    this.timeStart = time < 0 ? 0 : starts[at];
    this.timeEnd = time < 0 ? 0 : ends[at];
    const dateAt = date > raw ? date + surplus : date;
    this.date = date < 0 ? '' : `${textOf(bytes, starts[dateAt], ends[dateAt])} `;
    if (isBlank(bytes, this.rawStart, this.rawEnd)) return 'unrecognised';
    // Files that were joined repeat their header.
    const isHeader = this.rawEnd - this.rawStart === name?.length && textOf(bytes, this.rawStart, this.rawEnd) === name;
    return isHeader ? 'header' : undefined;
  }

  /** The time of the row that was last read, after its date if that has a cell of its own. */
  timeText(bytes: Uint8Array): string {
    return this.date + textOf(bytes, this.timeStart, this.timeEnd);
  }
}

/** Makes the fast path: a function that has the kernel read rows from an index on, and returns the index after them. */
function plainReader(span: Span, layout: CsvLayout, decoder: Decoder, sink: Sink, options: DecodeOptions) {
  const { delimiter, raw, width = -1, name } = layout;
  const time = ignoresTimes(options) ? -1 : layout.time;
  const rows = new RowFastPath(span, name);
  const records = new RecordList();
  const times = kernelTimes(options);
  const step: Step = (kernel, address, base) => {
    const stop = kernel.listCsvRecords(address, base, times, delimiter, raw, time, width, rows.rawBytes);
    records.handTo(decoder, sink);
    return stop;
  };
  return (at: number) => rows.take(at, step);
}

function read(span: Span, state: FramingState, decoder: Decoder, sink: Sink, options: DecodeOptions): void {
  const { bytes, base } = span;
  const times = new CellTime(options.timezone, options.timeFormat);
  let layout = layoutIn(state);
  let row = layout && new RowReader(layout);
  let readPlain: ((at: number) => number) | undefined;

  const timeOf = (row: RowReader, { time, date }: CsvLayout): number | undefined => {
    if (time < 0 || ignoresTimes(options)) return Number.NaN;
    const read = date === undefined ? times.read(bytes, row.timeStart, row.timeEnd) : undefined;
    if (read !== undefined) return read;
    const text = row.timeText(bytes);
    return options.timeColumn === undefined ? times.readOrWarn(text, sink) : times.readText(text);
  };
  const decode = (start: number, end: number): Reason | undefined => {
    if (end - start === MAX_RECORD_BYTES) return 'line_too_long';
    const later = laterLayout(span, start, end, { ...state, ...layout });
    if (later) [layout, row, readPlain] = [later, undefined, undefined];
    layout ??= layoutOf(span, start, end, options);
    if (!layout || base + start < layout.offset)
      return /[^\s,;|"]/.test(textOf(bytes, start, end)) ? 'comment' : undefined;
    if (base + start === layout.offset && layout.name !== undefined) return 'header';
    row ??= new RowReader(layout);
    const reason = row.read(bytes, start, end);
    // The user did not name the column, so the file may mix CSV rows with plain log lines. Try this line as a record.
    const isPlain = reason === 'truncated' || (layout.raw > 0 && PLAIN_STARTS.includes(bytes[start]));
    if (isPlain && options.rawColumn === undefined) return void decoder.decode(bytes, start, end, base, true);
    if (reason) return row.cells.isValid && row.cells.isBlank ? undefined : reason;

    const time = timeOf(row, layout);
    if (time === undefined) return 'malformed';
    sink.defaultTime = time;
    const copy = row.cells.quoted[layout.raw] ? unescaped(bytes, row.rawStart, row.rawEnd) : undefined;
    if (copy) decoder.decode(copy, 0, copy.length, base + row.rawStart, true);
    else decoder.decode(bytes, row.rawStart, row.rawEnd, base, true);
    sink.defaultTime = Number.NaN;
    return undefined;
  };
  const readRow = (start: number, end: number) => {
    const reason = decode(start, end);
    if (reason) rejectRow(sink, reason, span, start, end);
  };
  const takePlain = (at: number) => {
    if (!layout || base + at <= layout.offset || layout.date !== undefined) return at;
    readPlain ??= plainReader(span, layout, decoder, sink, options);
    return readPlain(at);
  };
  inBatch(decoder, () => eachRow(span, true, readRow, takePlain));
}

export const CSV: ColumnFraming = {
  name: 'csv',
  read,

  cut(span, state, options) {
    let hasLayout = layoutIn(state) !== undefined;
    const findLayout = (start: number, end: number) => {
      hasLayout ||= layoutIn(Object.assign(state, layoutOf(span, start, end, options))) !== undefined;
    };
    const rows = new RowFastPath(span);
    const end = eachRow(span, false, findLayout, (at) => (hasLayout ? rows.take(at, skipRows) : at));
    findLaterLayouts({ ...span, end }, state);
    return end;
  },

  rewind(span, distance) {
    let found = span.start;
    const visit = (start: number) => {
      if (start <= span.end - distance) found = start;
    };
    const rows = new RowFastPath({ ...span, end: span.end - distance });
    eachRow(span, true, visit, (at) => {
      const next = rows.take(at, skipRows);
      if (next > at) found = next;
      return next;
    });
    return found;
  },

  sample(bytes, options) {
    const span = { bytes, start: 0, end: bytes.length, base: 0 };
    const { rawColumn = '', timeColumn } = options;
    const times: string[] = [];
    const rows: string[][] = [];
    let row: RowReader | undefined;
    eachRow(span, bytes.length < PROBE_BYTES, (start, end) => {
      const layout = row ? undefined : layoutOf(span, start, end, options);
      if (layout) row = new RowReader(layout);
      if (!row) rows.push(...splitsOf(bytes, start, end).map(({ texts }) => texts.filter(Boolean)));
      else if (!row.read(bytes, start, end)) times.push(row.timeText(bytes));
    });
    if (row) return { columns: [], times };

    // The header is the row that has the raw column. Failing that, it is the widest row in which no cell starts with a
    // digit.
    const withRaw = rows.find((texts) => indexOfColumn(texts, rawColumn) >= 0);
    const worded = rows.filter((texts) => !texts.some((text) => /^\d/.test(text)));
    const columns = withRaw ?? worded.sort((a, b) => b.length - a.length).find((texts) => texts.length > 1) ?? rows[0];
    return { columns: columns ?? [], missing: (withRaw && timeColumn) ?? rawColumn, times };
  },
};
