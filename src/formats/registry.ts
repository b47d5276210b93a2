/** Every format and table by name, and the recognition of an input's format from its first bytes. */
import { WakelineError } from '../errors.ts';
import { textOf } from '../tables/strings.ts';
import type { Table } from '../tables/table.ts';
import { MODES } from './adsb/modes/format.ts';
import { SBS } from './adsb/sbs/format.ts';
import { AIS } from './ais/format.ts';
import { ARCHIVE_FORMATS } from './archives/formats.ts';
import { findColumns, HOLDS_RECORD } from './columns/find.ts';
import { COLUMN_FRAMINGS, recogniseColumns } from './columns/recognise.ts';
import { F1 } from './f1/format.ts';
import type { DecodeOptions, Format, Framing, Recognition } from './format.ts';
import { KEPT, keptFormat } from './kept.ts';
import { recogniseCapture } from './pcap/recognise.ts';
import { REJECTS } from './rejects.ts';

// To add a format, add it to this list.
export const FORMATS: readonly Format[] = [AIS, SBS, MODES, F1, ...ARCHIVE_FORMATS];

const QUICK_CHECK_BYTES = 4096;

const tablesOf = ({ tables, singleTable }: Format): Table[] => [...new Set([...tables, singleTable ?? tables[0]])];

/** Every table that any output can hold. */
export const TABLES: readonly Table[] = [...new Set(FORMATS.flatMap(tablesOf)), REJECTS];

function named<T extends { readonly name: string }>(what: string, choices: readonly T[], name: string): T {
  const found = choices.find((choice) => choice.name === name);
  if (found) return found;
  const names = choices.map((choice) => choice.name).join(', ');
  throw new WakelineError('usage', `There is no ${what} "${name}". Choose from: ${names}.`);
}

/** The formats that give a table its rows. None for `rejects`. */
export const formatsOfTable = (name: string): Format[] =>
  FORMATS.filter((format) => tablesOf(format).some((table) => table.name === name));

/**
 * The first format that fills a table. Formats that share a table have the same tables, `idColumn` and `kindColumn`.
 */
export const formatOfTable = (name: string): Format | undefined => formatsOfTable(name).at(0);

export const formatNamed = (name: string): Format => named('format', FORMATS, name);

/** A table of any format, or of `format`. */
export const tableNamed = (name: string, format?: Format): Table =>
  format ? named(`${format.name} table`, tablesOf(format), name) : named('table', TABLES, name);

/** Looks a framing up among the format's own, those for CSV and JSON lines, and that for a dataset's kept records. */
export const framingNamed = (format: Format, name: string): Framing =>
  named(`${format.name} framing`, [...format.framings, ...COLUMN_FRAMINGS, KEPT], name);

/**
 * Recognises the format and framing of an input from its first bytes. With `name`, it picks that format's likeliest
 * framing. A live feed passes no `options`. It is then never read as CSV or JSON columns, because each of its lines
 * must be decodable without a header.
 */
export function recognise(
  head: Uint8Array,
  name?: string,
  options?: DecodeOptions,
): (Recognition & { format: Format }) | undefined {
  const kept = keptFormat(head);
  if (kept) return { format: formatNamed(kept), framing: KEPT, score: Number.POSITIVE_INFINITY };
  const allowed = name ? [formatNamed(name)] : FORMATS;
  const formats = allowed.filter((format) => !ARCHIVE_FORMATS.includes(format));
  const capture = formats.length > 0 ? recogniseCapture(head, formats, options ?? {}) : undefined;
  if (capture) return capture;
  const likeliest = (records: Uint8Array) =>
    formats.map((format) => ({ format, ...format.recognise(records) })).reduce((a, b) => (b.score > a.score ? b : a));
  // A log can have the column names of a decoded archive and also a column of raw records. The raw records say more, so
  // they are decoded instead.
  const holdsRecords = () => {
    // Do a cheap check first, because a day of traces is thousands of inputs.
    if (!HOLDS_RECORD.test(textOf(head.subarray(0, QUICK_CHECK_BYTES)))) return false;
    const found = options && findColumns(head, options) && recogniseColumns(head, options);
    return found !== undefined && likeliest(found.records).score > 0;
  };
  const mayBeDecoded = options?.rawColumn === undefined || formats.length === 0;
  for (const format of allowed.filter((one) => mayBeDecoded && !formats.includes(one))) {
    const found = format.recognise(head);
    if (name || (found.score > 0 && !holdsRecords())) return { format, ...found };
  }
  const columns = options && recogniseColumns(head, options);
  const inColumns = columns && likeliest(columns.records);
  const isNamed = (options?.rawColumn ?? options?.timeColumn) !== undefined;
  const best =
    inColumns && (isNamed || inColumns.score > 0)
      ? { ...inColumns, framing: columns.framing ?? inColumns.framing, state: columns.state }
      : likeliest(head);
  return name || best.score > 0 ? best : undefined;
}
