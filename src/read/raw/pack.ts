/**
 * Turns the rows of a row group into kept records (see `formats/kept.ts`), each with the keys that sort it back into
 * input order.
 */
import type { Data, RecordBatch } from 'apache-arrow';
import { isArchive } from '../../formats/archives/formats.ts';
import { COLUMN_FRAMINGS } from '../../formats/columns/recognise.ts';
import { F1 } from '../../formats/f1/format.ts';
import { AT, BY_TIME, IS_LINE, IS_STAMPED, IS_WRAPPING, KEPT, KEPT_HEADER_BYTES } from '../../formats/kept.ts';
import { isCapture } from '../../formats/pcap/framing.ts';
import { REASON_LABELS, type Reason } from '../../formats/rejects.ts';
import type { Batch } from '../../tables/batch.ts';
import { binary, float64 } from '../../tables/column.ts';
import { utf8, viewOf } from '../../tables/strings.ts';
import type { TableSchema } from '../../tables/table.ts';
import { copyWords } from '../../tables/words.ts';
import type { Origin } from './origins.ts';

/** The columns that `pack` needs, as far as a table has them. */
export const PACKED_COLUMNS =
  'received_at source input input_offset raw raw_bytes format reason is_line time_estimated generated_at'.split(' ');

/**
 * The reasons for which the reader of a packet capture or a CSV file rejects a frame or a row itself, before any
 * decoder sees it.
 */
const WRAPPING_REASONS: readonly string[] = [
  'unrecognised',
  'truncated',
  'malformed',
  'unknown_link',
  'other_traffic',
  'comment',
  'header',
] satisfies Reason[];

/** Whether a reject is part of the container around the records, such as a captured frame, and not a record itself. */
function isWrapping(reason: string, isLine: boolean, { format, framing }: Origin): boolean {
  if (isArchive(format)) return reason === 'line_too_long';
  // What is unrecognised in a capture is junk in a Beast stream, which the decoder did see.
  if (isCapture(framing) && format !== F1.name)
    return !isLine && reason !== 'unrecognised' && WRAPPING_REASONS.includes(reason);
  const isWrapped = format === F1.name || [KEPT, ...COLUMN_FRAMINGS].some(({ name }) => name === framing);
  return reason === 'line_too_long' || (isWrapped && WRAPPING_REASONS.includes(reason));
}

/** A dictionary column's value by row, with each label converted once. */
function labelsOf<T>(data: Data | undefined, convert: (label: string) => T): (row: number) => T | undefined {
  const converted: T[] = [];
  return (row) => {
    if (!data?.getValid(row)) return undefined;
    const index = data.values[row];
    converted[index] ??= convert(data.dictionary?.get(index));
    return converted[index];
  };
}

export const SORTABLE_RECORDS: TableSchema = {
  name: 'records',
  columns: [
    { name: 'origin', ...float64('The index of its input') },
    { name: 'time', ...float64('0, unless the offset alone does not give its place') },
    { name: 'offset', ...float64('Where it was in its input') },
    // A kept record starts with its size where another string has its length, so the strings can be sent as they are.
    { name: 'record', ...binary('The kept record, with its header') },
  ],
};

/** The keys that give a batch of `SORTABLE_RECORDS` the order of the input. */
export const sortKeysOf = ({ columns }: Batch) => columns.slice(0, 3).map(({ values }) => values as Float64Array);

/** Its kept records, one after another. */
export const recordsOf = ({ columns }: Batch): Uint8Array => columns[3].strings?.bytes ?? new Uint8Array(0);

/** A 64-bit column's value by row, with no BigInt in between. It is NaN for a null. */
function numbersOf(data: Data | undefined): (row: number) => number {
  if (!data) return () => Number.NaN;
  const view = viewOf(data.values);
  return (row) =>
    data.getValid(row) ? view.getUint32(8 * row, true) + view.getInt32(8 * row + 4, true) * 2 ** 32 : Number.NaN;
}

/**
 * Makes a batch of `SORTABLE_RECORDS`. `originOf` returns undefined for a record that is not wanted. Its `format`
 * argument is set only for rows of `rejects`, the one table with such a column.
 */
export function pack(
  batch: RecordBatch,
  originOf: (input: string, format: string | undefined, row: number, offset: number) => Origin | undefined,
): Batch {
  const [times, sources, inputs, offsets, text, bytes, formats, reasons] = PACKED_COLUMNS.map(
    (name): Data | undefined => batch.getChild(name)?.data[0],
  );
  const isLine = batch.getChild('is_line');
  const isEstimated = batch.getChild('time_estimated');
  const ownTimes = batch.getChild('generated_at')?.data[0];
  const inputOf = labelsOf(inputs, String);
  const formatOf = labelsOf(formats, String);
  const reasonOf = labelsOf(reasons, String);
  const sourceOf = labelsOf(sources, utf8);
  const [timeOf, offsetOf] = [times, offsets].map(numbersOf);
  const stored = [text, bytes].flatMap((data) => (data ? { data, view: viewOf(data.values) } : []));

  const { numRows } = batch;
  let most = stored.reduce((sum, { data }) => sum + data.values.length, numRows * KEPT_HEADER_BYTES);
  for (let row = 0; row < numRows; row++) most += sourceOf(row)?.length ?? 0;
  const run = new Uint8Array(most);
  const view = viewOf(run);
  const places = [0, 1, 2].map(() => new Float64Array(numRows));
  const [indices, ends] = [new Int32Array(numRows), new Int32Array(numRows + 1)];
  let rows = 0;
  for (let row = 0; row < numRows; row++) {
    const column = stored[0]?.data.getValid(row) ? stored[0] : stored[1]?.data.getValid(row) ? stored[1] : undefined;
    const offset = offsetOf(row);
    const from = column && originOf(inputOf(row) ?? '', formatOf(row), row, offset);
    if (!column || !from) continue;
    const { valueOffsets } = column.data;
    const time = timeOf(row);
    const source = sourceOf(row);
    const reason = reasonOf(row);
    const at = ends[rows];
    const start = at + KEPT_HEADER_BYTES + (source?.length ?? 0);
    const end = start + valueOffsets[row + 1] - valueOffsets[row];
    view.setUint32(at, end - at, true);
    view.setUint32(at + AT.origin, from.index, true);
    view.setFloat64(at + AT.offset, offset, true);
    // An estimate must not come back as a recorded time.
    view.setFloat64(at + AT.time, isEstimated?.get(row) ? Number.NaN : time, true);
    view.setUint32(at + AT.sourceLength, source?.length ?? 0, true);
    run[at + AT.flags] = (column.data === text || isLine?.get(row) ? IS_LINE : 0) | (from.isMerged ? BY_TIME : 0);
    if (ownTimes?.getValid(row)) run[at + AT.flags] |= IS_STAMPED;
    if (reason !== undefined && isWrapping(reason, isLine?.get(row) === true, from)) {
      run[at + AT.flags] |= IS_WRAPPING;
      run[at + AT.reason] = Math.max(0, REASON_LABELS.indexOf(reason as Reason));
    }
    if (source) run.set(source, at + KEPT_HEADER_BYTES);
    copyWords(column.view, valueOffsets[row], valueOffsets[row + 1], view, start);
    places[0][rows] = from.index;
    places[1][rows] = from.isMerged ? time || 0 : 0;
    places[2][rows] = offset;
    indices[rows] = rows;
    ends[++rows] = end;
  }

  const valid = new Uint8Array(rows).fill(1);
  const strings = { offsets: ends.subarray(0, rows + 1), bytes: run.subarray(0, ends[rows]) };
  const columns = places.map((values) => ({ valid, values: values.subarray(0, rows) }));
  return { rows, columns: [...columns, { valid, values: indices.subarray(0, rows), strings }] };
}
