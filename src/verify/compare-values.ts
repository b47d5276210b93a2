import { type Data, DataType, type Table } from 'apache-arrow';
import { type Cell, cellsOf, showCell } from './cells.ts';
import { type Difference, pairByName, WHOLE_TABLE } from './difference.ts';

/** The most differences to report for one column, which may be wrong in every row. */
const MAX_PER_COLUMN = 5;

/**
 * The first difference between two values, or undefined if they are equal. Its path starts inside them, as in
 * `[0].value`.
 */
function firstDifference(a: Cell, b: Cell, aType: DataType, bType: DataType): Difference | undefined {
  if (Object.is(a, b)) return undefined;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) {
    return { path: '', expected: showCell(a, aType), found: showCell(b, bType) };
  }
  for (let i = 0; i < a.length; i++) {
    const member = (type: DataType) => type.children?.[DataType.isStruct(type) ? i : 0];
    const below = firstDifference(a[i], b[i], member(aType)?.type ?? aType, member(bType)?.type ?? bType);
    if (below) return { ...below, path: (DataType.isStruct(aType) ? `.${member(aType).name}` : `[${i}]`) + below.path };
  }
  return undefined;
}

/** Gives a column's values one after another, across its batches. */
function cursor(chunks: readonly Data[]): () => Cell {
  let [chunk, row, length] = [-1, 0, 0];
  let cells: (row: number) => Cell;
  return () => {
    while (row === length) {
      chunk++;
      [row, length, cells] = [0, chunks[chunk].length, cellsOf(chunks[chunk])];
    }
    return cells(row++);
  };
}

/**
 * The first few differing values of each column of `expected`, however the tables are cut into batches.
 * Dictionaries are compared by value, NaN equals NaN, and 64-bit integers, times and decimals are exact.
 */
export function compareValues(expected: Table, found: Table): Difference[] {
  const differences: Difference[] = [];
  if (expected.numRows !== found.numRows) {
    differences.push({ path: WHOLE_TABLE, expected: `${expected.numRows} rows`, found: `${found.numRows} rows` });
  }
  const rows = Math.min(expected.numRows, found.numRows);
  const column = ({ batches }: Table, index: number) => cursor(batches.map(({ data }) => data.children[index]));
  pairByName(expected.schema.fields, found.schema.fields).forEach((other, index) => {
    const { name, type } = expected.schema.fields[index];
    if (other < 0) {
      differences.push({ path: name, expected: 'a column', found: 'no such column' });
      return;
    }
    const [nextExpected, nextFound] = [column(expected, index), column(found, other)];
    const foundType = found.schema.fields[other].type;
    const enough = differences.length + MAX_PER_COLUMN;
    for (let row = 0; row < rows && differences.length < enough; row++) {
      const difference = firstDifference(nextExpected(), nextFound(), type, foundType);
      if (difference) differences.push({ ...difference, path: `${name}[${row}]${difference.path}` });
    }
  });
  return differences;
}
