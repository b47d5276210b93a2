/** Checks a row group's statistics, on which readers skip data, against its values. */
import { type Data, DataType, DateUnit, type Field, type RecordBatch, TimeUnit } from 'apache-arrow';
import type { ColumnMetaData, SchemaElement } from 'hyparquet';
import { declaredLabels } from '../parquet/labels.ts';
import { bytesCell, type Cell, cellsOf, childRange, showCell } from './cells.ts';
import type { Difference } from './difference.ts';
import { differing, type Finding } from './fault.ts';

type Ordered = Exclude<Cell, null | Cell[]>;

/** The array that one column chunk fills. */
interface Leaf {
  readonly field: Field;
  readonly data: Data;
  /** The rows of `data` that are not inside a null list or struct. Undefined means all of them. */
  readonly rows: readonly number[] | undefined;
  readonly repeated: boolean;
}

function leavesBelow(leaf: Leaf): Leaf[] {
  const { field, data } = leaf;
  if (data.children.length === 0) return [leaf];
  const isStruct = DataType.isStruct(field.type);
  const rows: number[] = [];
  for (const row of leaf.rows ?? new Uint8Array(data.length).keys()) {
    if (!data.getValid(row)) continue;
    const [start, end] = isStruct ? [row, row + 1] : childRange(data, row);
    for (let i = start; i < end; i++) rows.push(i);
  }
  const repeated = leaf.repeated || !isStruct;
  return data.children.flatMap((child, i) =>
    leavesBelow({ field: field.type.children[i], data: child, rows, repeated }),
  );
}

function measure({ data, rows }: Leaf): { present: number; min?: Ordered; max?: Ordered } {
  const cells = cellsOf(data);
  let present = 0;
  let min: Ordered | undefined;
  let max: Ordered | undefined;
  for (let i = 0, count = (rows ?? data).length; i < count; i++) {
    const cell = cells(rows ? rows[i] : i);
    if (cell === null) continue;
    present++;
    // Intervals and NaN have no place in the order.
    if (typeof cell === 'object' || Number.isNaN(cell)) continue;
    if (min === undefined || cell < min) min = cell;
    if (max === undefined || cell > max) max = cell;
  }
  return { present, min, max };
}

const MILLISECONDS_A_DAY = 86_400_000n;

/**
 * Converts a decoded value to the form in which the footer reader gives statistics: a time in its stored unit, and a
 * decimal as a double.
 */
function asStored(value: Ordered, type: DataType, { converted_type, logical_type, scale }: SchemaElement): Ordered {
  if (converted_type === 'DECIMAL') return Number(value) / 10 ** (scale ?? 0);
  const annotated = converted_type ?? logical_type;
  const inSeconds = (DataType.isTime(type) || DataType.isTimestamp(type)) && type.unit === TimeUnit.SECOND;
  if (annotated && inSeconds) return BigInt(value) * 1000n;
  if (annotated && DataType.isDate(type) && type.unit === DateUnit.MILLISECOND)
    return BigInt(value) / MILLISECONDS_A_DAY;
  return value;
}

function compareBounds(
  path: string,
  leaf: Leaf,
  element: SchemaElement,
  stated: ColumnMetaData['statistics'],
  min: Ordered,
  max: Ordered,
) {
  const type = DataType.isDictionary(leaf.field.type) ? leaf.field.type.dictionary : leaf.field.type;
  const isBytes = element.type === 'BYTE_ARRAY' || element.type === 'FIXED_LEN_BYTE_ARRAY';
  // The deprecated `min` and `max` are in signed order whatever the type, so readers trust them only for signed
  // numbers.
  const isSigned = !isBytes && !(DataType.isInt(type) && !type.isSigned);
  const bounds = [
    ['minimum', min, stated?.min_value, stated?.is_min_value_exact],
    ['maximum', max, stated?.max_value, stated?.is_max_value_exact],
    ['minimum', min, isSigned ? stated?.min : undefined, stated?.is_min_value_exact],
    ['maximum', max, isSigned ? stated?.max : undefined, stated?.is_max_value_exact],
  ] as const;
  const differences = bounds.flatMap(([what, value, claim, exact]): Difference[] => {
    const bound = (claim instanceof Uint8Array ? bytesCell(claim) : claim) as Ordered | undefined;
    const actual = asStored(value, type, element);
    if (bound === undefined || (typeof bound === 'string') !== (typeof actual === 'string')) return [];
    const [excludes, isLoose] =
      what === 'minimum' ? [bound > actual, bound < actual] : [bound < actual, bound > actual];
    // Writers shorten long text in statistics without saying so, and Arrow C++ counts labels that no row uses.
    const mayBeLoose = !(exact ?? !isBytes) || DataType.isDictionary(leaf.field.type);
    if (!excludes && (mayBeLoose || !isLoose)) return [];
    return [{ path, expected: `${what} ${showCell(bound, type)}`, found: showCell(actual, type) }];
  });
  return [...new Map(differences.map((one) => [one.expected, one])).values()];
}

function undeclaredLabel(path: string, { field, data }: Leaf): Difference[] {
  const declared = data.dictionary && declaredLabels(field);
  if (!declared || !data.dictionary || data.dictionary.length <= declared.length) return [];
  const found = JSON.stringify(data.dictionary.get(declared.length));
  return [{ path, expected: `one of the ${declared.length} declared labels`, found }];
}

/** `chunks` and `elements` describe the leaves of `batch`, which is the whole of a row group. */
export function checkValues(
  batch: RecordBatch,
  chunks: readonly ColumnMetaData[],
  elements: readonly SchemaElement[],
  rowGroup: number,
): Finding[] {
  const leaves = batch.schema.fields.flatMap((field, i) =>
    leavesBelow({ field, data: batch.data.children[i], rows: undefined, repeated: false }),
  );
  return leaves.flatMap((leaf, i) => {
    const { statistics, path_in_schema } = chunks[i];
    const path = path_in_schema.join('.');
    const differences: Difference[] = [];
    if (statistics) {
      const { present, min, max } = measure(leaf);
      const nulls = batch.numRows - present;
      // Writers disagree on whether an empty list counts as a null.
      if (!leaf.repeated && statistics.null_count !== undefined && Number(statistics.null_count) !== nulls) {
        differences.push({ path, expected: `${statistics.null_count} nulls`, found: String(nulls) });
      }
      // Parquet gives INT96 no order.
      if (min !== undefined && max !== undefined && elements[i].type !== 'INT96') {
        differences.push(...compareBounds(path, leaf, elements[i], statistics, min, max));
      }
    }
    return [
      ...differences.map((one) => differing('statistics', one, `by the statistics of row group ${rowGroup}`)),
      ...undeclaredLabel(path, leaf).map((one) => differing('value', one, `row group ${rowGroup}`)),
    ];
  });
}
