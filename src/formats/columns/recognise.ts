import { WakelineError } from '../../errors.ts';
import { textOf, utf8 } from '../../tables/strings.ts';
import type { DecodeOptions, Framing, FramingState } from '../format.ts';
import { isUtf16 } from '../other-lines.ts';
import { Sink } from '../sink.ts';
import { ignoresTimes } from '../time-text.ts';
import { CellTime } from './cell-time.ts';
import { CSV } from './csv.ts';
import { findColumns } from './find.ts';
import { JSON_LINES } from './json-lines.ts';
import { noSuchColumn, quoted } from './rows.ts';

/** The framings that can wrap the records of any text format. */
export const COLUMN_FRAMINGS: readonly Framing[] = [CSV, JSON_LINES];

/** An object that starts one of the first lines. The very first may be a title, or cut. */
const JSON_START = /^(.*[\r\n]+){0,2}\s*\{\s*"/;

const JSON_LIST = /^\s*\[\s*\{\s*"/;

export const ONE_OBJECT_A_LINE = "Write one object a line, as jq -c '.[]' does.";

export interface ColumnRecognition {
  /** Undefined if reading the input as plain lines already takes the record and the time from these columns. */
  readonly framing?: Framing;
  readonly state?: FramingState;
  /** The records of the first bytes, as lines. */
  readonly records: Uint8Array;
}

/** How an input holds its records in a column, if it does. Throws if the columns that were named do not fit. */
export function recogniseColumns(head: Uint8Array, options: DecodeOptions): ColumnRecognition | undefined {
  const isNamed = options.rawColumn !== undefined || options.timeColumn !== undefined;
  const found = findColumns(head, options);
  if (!isNamed && !found) return undefined;
  if (found && !found.framing) return { state: found.state, records: head };
  const text = textOf(head);
  if (isUtf16(text)) throw new WakelineError('input', 'The input is UTF-16 text. Save it as UTF-8.');
  if (JSON_LIST.test(text)) throw new WakelineError('input', `The input is one JSON list. ${ONE_OBJECT_A_LINE}`);
  if (!found && options.rawColumn === undefined) {
    throw new WakelineError(
      'usage',
      '--time-column needs --raw-column here: no header or key shows which column holds the record. Add --raw-column with its name, or its number from 1.',
    );
  }
  const framing = found?.framing ?? (JSON_START.test(text) ? JSON_LINES : CSV);
  if (found) {
    const { time } = found;
    if (time && (options.timeColumn ?? options.timeFormat) !== undefined) checkTimes(time.values, time.name, options);
  } else {
    const { columns, missing, times } = framing.sample(head, options);
    if (missing !== undefined && columns.length > 0) throw noSuchColumn(missing, columns);
    checkTimes(times, options.timeColumn ?? '', options);
  }
  const state =
    found?.state ??
    (options.timeColumn === undefined ? {} : { recordColumn: options.rawColumn, timeColumn: options.timeColumn });

  const records: string[] = [];
  const collector = {
    decode: (bytes: Uint8Array, start: number, end: number) => records.push(textOf(bytes, start, end)),
    finish: () => {},
  };
  framing.read(
    { bytes: head, start: 0, end: head.length, base: 0 },
    { ...state },
    collector,
    new Sink(framing.name),
    options,
  );
  return { framing, state, records: utf8(`${records.join('\n')}\n`) };
}

/**
 * Throws if none of the sampled times can be read. One bad time is a reject, but a column of them needs another option.
 */
function checkTimes(texts: readonly string[], column: string, options: DecodeOptions): void {
  if (ignoresTimes(options)) return;
  const reader = new CellTime(options.timezone, options.timeFormat);
  const times = texts.map((text) => reader.readText(text));
  const unread = texts[times.indexOf(undefined)];
  if (unread === undefined || times.some(Number.isFinite)) return;
  const isYearLast = /^\s*\d\d?[/.-]\d\d?[/.-]\d/.test(unread);
  const why = reader.hasPattern
    ? `does not fit ${quoted(options.timeFormat ?? '')}`
    : isYearLast
      ? 'does not start with its year, and in that form either its day or its month may come first'
      : 'is not a time that is certain';
  throw new WakelineError(
    'input',
    `${quoted(unread)} in the column ${quoted(column)} ${why}. Say how it is written, as in --time-format '%d.%m.%Y %H:%M:%S', or give --time-format none.`,
  );
}
