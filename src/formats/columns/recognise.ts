import { WakelineError } from '../../errors.ts';
import { textOf, utf8 } from '../../tables/strings.ts';
import type { DecodeOptions, Framing } from '../format.ts';
import { isUtf16 } from '../other-lines.ts';
import { Sink } from '../sink.ts';
import { CellTime } from './cell-time.ts';
import { CSV } from './csv.ts';
import { JSON_LINES } from './json-lines.ts';
import { noSuchColumn, quoted } from './rows.ts';

/** The framings that any text format can lie in. */
export const COLUMN_FRAMINGS: readonly Framing[] = [CSV, JSON_LINES];

/** An object that starts one of the first lines. The very first may be a title, or cut. */
const JSON_START = /^(.*[\r\n]+){0,2}\s*\{\s*"/;

const JSON_LIST = /^\s*\[\s*\{\s*"/;

export const ONE_OBJECT_A_LINE = "Write one object a line, as jq -c '.[]' does.";

/** With `rawColumn`: the framing, and the records of the first bytes as lines. Throws if the columns do not fit. */
export function recogniseColumns(
  head: Uint8Array,
  options: DecodeOptions,
): { framing: Framing; records: Uint8Array } | undefined {
  if (options.rawColumn === undefined) {
    if (options.timeColumn === undefined) return undefined;
    throw new WakelineError('usage', '--time-column needs --raw-column, which names the column with the record.');
  }
  const text = textOf(head);
  if (isUtf16(text)) throw new WakelineError('input', 'The input is UTF-16 text. Save it as UTF-8.');
  if (JSON_LIST.test(text)) throw new WakelineError('input', `The input is one JSON list. ${ONE_OBJECT_A_LINE}`);
  const framing = JSON_START.test(text) ? JSON_LINES : CSV;
  const { columns, missing, times } = framing.sample(head, options);
  if (missing !== undefined && columns.length > 0) throw noSuchColumn(missing, columns);
  checkTimes(times, options);

  const records: string[] = [];
  const collector = {
    decode: (bytes: Uint8Array, start: number, end: number) => records.push(textOf(bytes, start, end)),
    finish: () => {},
  };
  framing.read({ bytes: head, start: 0, end: head.length, base: 0 }, {}, collector, new Sink(framing.name), options);
  return { framing, records: utf8(`${records.join('\n')}\n`) };
}

/** One bad time is a reject. A column of them is a wrong call, which only a message can explain. */
function checkTimes(texts: readonly string[], { timeColumn = '', timezone }: DecodeOptions): void {
  const reader = new CellTime(timezone);
  const times = texts.map((text) => reader.readText(text));
  const unread = texts[times.indexOf(undefined)];
  if (unread === undefined || times.some(Number.isFinite)) return;
  const isYearLast = /^\s*\d\d?[/.-]\d\d?[/.-]\d/.test(unread);
  const why = isYearLast
    ? 'does not start with its year, and in that form either its day or its month may come first'
    : 'is not a time that is certain';
  throw new WakelineError(
    'input',
    `${quoted(unread)} in the column ${quoted(timeColumn)} ${why}. Write times as 2024-01-31T12:00:00Z or as Unix time, or leave out --time-column.`,
  );
}
