/** Applies a selection to one file: to its row groups by their statistics, and then to their rows. */
import { type Data, DataType, TimeUnit, Vector } from 'apache-arrow';
import { WakelineError } from '../errors.ts';
import { boxTest } from '../filters/message-filter.ts';
import { type Selection, storedIds } from '../filters/selection.ts';
import { formatOfTable } from '../formats/registry.ts';
import type { ParquetReader } from '../parquet/reader.ts';
import { TABLE_KEY } from '../tables/footer-keys.ts';
import { textOf } from '../tables/strings.ts';

/** What the statistics say of a column in one row group. What they leave unsaid is undefined. */
interface Bounds {
  readonly least?: number | string;
  readonly most?: number | string;
  readonly nulls?: number;
  readonly rows: number;
}

/** One of the filters. Both functions get its `columns`, in their order. */
export interface RowFilter {
  readonly columns: readonly string[];
  mayPass(bounds: readonly Bounds[]): boolean;
  testOf(columns: readonly Data[]): (row: number) => boolean;
}

/** Whether the statistics allow a non-null value from `low` to `high`, both included. */
const reaches = ({ least, most, nulls, rows }: Bounds, low: number | string, high = low): boolean =>
  nulls !== rows && !(least !== undefined && least > high) && !(most !== undefined && most < low);

function periodFilter(from = -Infinity, until = Infinity): RowFilter {
  return {
    columns: ['received_at'],
    mayPass: ([times]) => reaches(times, from, until - 1),
    testOf: ([times]) => {
      const micros: BigInt64Array = times.values;
      return (row) => times.getValid(row) && micros[row] >= from && micros[row] < until;
    },
  };
}

function boxFilter(box: NonNullable<Selection['bbox']>): RowFilter {
  const [west, south, east, north] = box;
  const isInside = boxTest(box);
  // The range of longitudes is also tried 360 degrees to either side. That finds the part of a box beyond the
  // antimeridian, and -180 for a box that ends at 180.
  const spans = [-360, 0, 360].map((turn) => [west + turn, (west <= east ? east : east + 360) + turn]);
  return {
    columns: ['longitude', 'latitude'],
    mayPass: ([x, y]) =>
      x.nulls !== 0 ||
      y.nulls !== 0 ||
      (reaches(y, south, north) && spans.some(([low, high]) => reaches(x, low, high))),
    testOf:
      ([x, y]) =>
      (row) =>
        !x.getValid(row) || !y.getValid(row) || isInside(x.values[row], y.values[row]),
  };
}

function idFilter(column: string, isAddress: boolean, ids: readonly string[]): RowFilter {
  const stored = storedIds(ids, isAddress);
  const listed = new Set<unknown>(stored);
  return {
    columns: [column],
    mayPass: ([bounds]) => stored.some((id) => reaches(bounds, id)),
    testOf: ([data]) => {
      const values = new Vector([data]);
      return (row) => listed.has(values.get(row));
    },
  };
}

/** The filters that apply to a file. A table with no position passes `bbox`, and `rejects` passes `ids` too. */
export function filtersOf({ name, schema }: ParquetReader, { from, until, bbox, ids }: Selection): RowFilter[] {
  if ([from, until, bbox, ids].every((filter) => filter === undefined)) return [];
  const typeOf = (column: string) => schema.fields.find((field) => field.name === column)?.type;
  const table = schema.metadata.get(TABLE_KEY);
  const time = typeOf('received_at');
  if (table === undefined || !DataType.isTimestamp(time) || time.unit !== TimeUnit.MICROSECOND) {
    throw new WakelineError('usage', `${name} is no table as Wakeline writes it, so it cannot be read with filters.`);
  }
  const idColumn = formatOfTable(table)?.idColumn;
  const filters: RowFilter[] = [];
  if (from !== undefined || until !== undefined) filters.push(periodFilter(from, until));
  if (bbox && typeOf('latitude') && typeOf('longitude')) filters.push(boxFilter(bbox));
  if (ids && idColumn) filters.push(idFilter(idColumn, !DataType.isInt(typeOf(idColumn)), ids));
  return filters;
}

function boundOf(stored: unknown): number | string | undefined {
  if (stored instanceof Uint8Array) return textOf(stored);
  if (typeof stored === 'bigint') return Number(stored);
  return typeof stored === 'number' || typeof stored === 'string' ? stored : undefined;
}

/** False if the statistics show that no row of this row group passes. */
export function groupMayPass(reader: ParquetReader, group: number, filters: readonly RowFilter[]): boolean {
  const rows = Number(reader.footer.metadata.row_groups[group].num_rows);
  const boundsOf = (column: string): Bounds => {
    const { min_value, max_value, null_count } = reader.chunkOf(group, column)?.statistics ?? {};
    const nulls = null_count === undefined ? undefined : Number(null_count);
    return { least: boundOf(min_value), most: boundOf(max_value), nulls, rows };
  };
  return filters.every((filter) => filter.mayPass(filter.columns.map(boundsOf)));
}

/** The numbers of the rows that pass every filter. */
export function passingRows(filters: readonly RowFilter[], rows: number, column: (name: string) => Data): Int32Array {
  const all = new Int32Array(rows).map((_, row) => row);
  return filters.reduce((left, filter) => left.filter(filter.testOf(filter.columns.map(column))), all);
}
