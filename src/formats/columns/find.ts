/** Finds the record's column and the time's in an input's first rows, where the user has not named both. */
import { textOf } from '../../tables/strings.ts';
import { countRecorded } from '../f1/framings/json-lines.ts';
import { type DecodeOptions, type FramingState, PROBE_BYTES } from '../format.ts';
import { ignoresTimes } from '../time-text.ts';
import { CellTime } from './cell-time.ts';
import { CSV, type CsvLayout, eachRow, splitsOf, timeCells } from './csv.ts';
import { Cells } from './csv-cells.ts';
import { JSON_LINES } from './json-lines.ts';
import { columnsOf, parse } from './json-object.ts';
import { type Column, findRecordColumn, findTimeColumn, isRecordName, isTimeName } from './names.ts';
import { type ColumnFraming, indexOfName, noSuchColumn } from './rows.ts';

export interface DetectedColumns {
  /** Undefined if reading the input as plain lines already takes the record and the time from these columns. */
  readonly framing?: ColumnFraming;
  readonly state: FramingState;
  readonly time?: Column;
}

/** This many rows are looked at. */
const SAMPLE_ROWS = 200;

export function findColumns(bytes: Uint8Array, options: DecodeOptions): DetectedColumns | undefined {
  const { rawColumn, timeColumn, startTime } = options;
  const head = bytes.subarray(0, PROBE_BYTES);
  if ((rawColumn !== undefined && timeColumn !== undefined) || head.subarray(0, 512).includes(0)) return undefined;
  // `startTime` needs Mode S's own framing, because only that carries the receiver's clock from slice to slice.
  if (startTime !== undefined && (rawColumn ?? timeColumn) === undefined) return undefined;
  if (rawColumn === undefined && countRecorded(head) > 0) return undefined;
  return findKeys(head, options) ?? findHeader(head, options);
}

const named = (columns: readonly Column[], name: string): Column | undefined =>
  columns[
    indexOfName(
      columns.map((column) => column.name),
      name,
    )
  ];

const recordColumn = (columns: readonly Column[], { rawColumn }: DecodeOptions): Column | undefined =>
  rawColumn === undefined ? findRecordColumn(columns) : named(columns, rawColumn);

function timeColumn(columns: readonly Column[], options: DecodeOptions): Column | undefined {
  const { timeColumn: name, timezone, timeFormat } = options;
  if (ignoresTimes(options)) return undefined;
  if (name === undefined) return findTimeColumn(columns, new CellTime(timezone, timeFormat));
  const names = named(columns, name) ? [name] : name.split(',', 2);
  const parts = names.flatMap((part) => named(columns, part) ?? columns[Number(part) - 1] ?? []);
  if (parts.length < names.length) {
    throw noSuchColumn(
      name,
      columns.map((column) => column.name),
    );
  }
  return { name, values: parts[0].values.map((_, row) => parts.map(({ values }) => values[row]).join(' ')) };
}

function findKeys(head: Uint8Array, options: DecodeOptions): DetectedColumns | undefined {
  const lines = textOf(head).split(/[\r\n\ufeff]+/);
  const objects = lines.flatMap((line) => (/^\s*\{/.test(line) ? [columnsOf(parse(line) ?? {}, line)] : []));
  // A receiver's status lines have times too, under keys of their own.
  const rows = objects.filter((cells) => recordColumn(cells, options));
  const plain = lines.filter((line) => /^\s*[^\s{#]/.test(line));
  if (rows.length === 0 || (plain.length > 10 * rows.length && options.timeColumn === undefined)) return undefined;
  const byName = new Map<string, string[]>();
  for (const [row, cells] of rows.slice(0, SAMPLE_ROWS).entries()) {
    for (const { name, values } of cells) {
      const column = byName.get(name) ?? new Array<string>(Math.min(rows.length, SAMPLE_ROWS)).fill('');
      column[row] = values[0];
      byName.set(name, column);
    }
  }
  const columns = [...byName].map(([name, values]) => ({ name, values }));
  const time = timeColumn(columns, options);
  const state = { recordColumn: recordColumn(columns, options)?.name, timeColumn: time?.name };
  return { framing: JSON_LINES, state, time };
}

/** A record whose commas are not quoted, and how many cells it then takes. */
const SPLIT_RECORDS = [
  { form: /[!$]..VD[MO]$/, fields: 7 },
  { form: /^(?:MSG|MLAT)$/, fields: 22 },
];
export const HOLDS_RECORD = /[!$]..VD[MO],|\b(?:MSG|MLAT),\d|[\da-f]{14}/i;
const TAG_BLOCK = /^\\/;

/** Whether a cell could be a column's name: at most five words, which do not look like a value. */
const isName = (text: string): boolean => !/^[-+]?\d|\d{3}.*\d{3}/.test(text) && text.split(' ').length <= 5;

/** Rejoins an unquoted record that was split at its commas. Returns the row's cells, and the index of the record's. */
function joinRecord(texts: readonly string[]): { cells: string[]; at: number; fields: number } {
  for (const { form, fields } of SPLIT_RECORDS) {
    const kind = texts.findIndex((text) => form.test(text));
    if (kind < 0) continue;
    const tag = texts.findIndex((text) => TAG_BLOCK.test(text));
    const at = tag >= 0 && tag < kind ? tag : kind;
    return { cells: texts.toSpliced(at, kind + fields - at, texts.slice(at, kind + fields).join(',')), at, fields };
  }
  return { cells: [...texts], at: -1, fields: 1 };
}

function findHeader(bytes: Uint8Array, options: DecodeOptions): DetectedColumns | undefined {
  const rows: [start: number, end: number][] = [];
  const span = { bytes, start: 0, end: bytes.length, base: 0 };
  eachRow(span, bytes.length < PROBE_BYTES, (start, end) => rows.push([start, end]));
  const holdsRecord = ([start, end]: [number, number]) => HOLDS_RECORD.test(textOf(bytes, start, end));
  const first = rows.findIndex(holdsRecord);
  let unnamed: DetectedColumns | undefined;
  // Titles, units and rows of other kinds may stand between the top, the header and the first record.
  for (const [offset, end] of rows.slice(0, Math.max(0, Math.min(first, SAMPLE_ROWS))).reverse()) {
    for (const { delimiter, texts } of splitsOf(bytes, offset, end)) {
      const names = texts.with(0, texts[0].replace(/^#+\s*/, ''));
      if (names.length < 2 || !names.every(isName)) continue;
      const sample = rows.slice(first, first + SAMPLE_ROWS).filter(holdsRecord);
      const cells = sample.map(([from, to]) => new Cells().split(bytes, from, to, delimiter).texts(bytes));
      const found = fitHeader(names, cells, { delimiter, offset }, options);
      // A row of units has no name for the record's column. The header is above it, if there is one.
      if (found && /\p{L}/u.test(String(found.state.recordColumn))) return found;
      unnamed ??= found;
    }
  }
  return unnamed;
}

function fitHeader(
  header: readonly string[],
  sample: readonly string[][],
  place: Pick<CsvLayout, 'delimiter' | 'offset'>,
  options: DecodeOptions,
): DetectedColumns | undefined {
  const joined = sample.map(joinRecord);
  const { at, fields, cells } = joined[0];
  // The header may name each field of the record.
  const names =
    fields > 1 && header.length === cells.length + fields - 1 ? header.toSpliced(at + 1, fields - 1) : header;
  const rows = joined.flatMap((row) => (row.cells.length === names.length ? [row.cells] : []));
  if (2 * rows.length < sample.length) return undefined;
  const columns: Column[] = names.map((name, index) => ({ name, values: rows.map((row) => row[index]) }));
  const record = recordColumn(columns, options);
  // A comment or a title may have as many commas as the rows, by chance.
  const isHeader =
    names.some((name) => !name.includes(' ') || isTimeName(name)) &&
    (names.every((name) => !name.includes(' ')) || isRecordName(record?.name ?? ''));
  if (!record || (!isHeader && names === header)) return undefined;

  const raw = columns.indexOf(record);
  const time = timeColumn(columns, options);
  const found = { recordColumn: record.name, timeColumn: time?.name };
  const timeAt = timeCells(names, time?.name) ?? { time: -1 };
  if (isPlainLog(columns, raw, timeAt.time, options)) return { state: found };
  const layout: CsvLayout = { ...place, raw, ...timeAt, width: names.length, name: record.name };
  return { framing: CSV, state: { ...found, ...layout }, time };
}

/** A Unix time, or a whole time with its year first. */
const USUAL_TIME = /^(?:\d{10}(?:\d{3}){0,3}(?:\.\d+)?|\d{4}\D\d\d\D\d\d[T ]\d\d:\d\d:\d\d.*)$/;

/**
 * Whether the rows are ordinary log lines: a time or a row number, and then the record. Those are better read as lines,
 * which keeps more, such as the time of relay beside a tag block.
 */
function isPlainLog(columns: readonly Column[], raw: number, time: number, options: DecodeOptions): boolean {
  if ((options.rawColumn ?? options.timeColumn ?? options.timeFormat) !== undefined) return false;
  const isSbs = /^(?:MSG|MLAT),/.test(columns[raw].values[0]);
  if (raw > 1 || (!isSbs && (raw === 0 || columns.length > 2))) return false;
  const form = time === 0 ? USUAL_TIME : /^\d{1,5}$/;
  return raw === 0 || (time <= 0 && columns[0].values.every((value) => form.test(value)));
}
