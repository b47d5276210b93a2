/** Copies some rows of an Arrow column, which apache-arrow has no function for. */
import { Data, DataType, Vector, vectorFromArray } from 'apache-arrow';

function bitmapOf(rows: Int32Array, isSet: (row: number) => boolean): Uint8Array {
  const bits = new Uint8Array(Math.ceil(rows.length / 8));
  for (let i = 0; i < rows.length; i++) if (isSet(rows[i])) bits[i >> 3] |= 1 << (i & 7);
  return bits;
}

function takeStrings({ values, valueOffsets: starts }: Data, rows: Int32Array): [Int32Array, Uint8Array] {
  const offsets = new Int32Array(rows.length + 1);
  for (let i = 0; i < rows.length; i++) offsets[i + 1] = offsets[i] + starts[rows[i] + 1] - starts[rows[i]];
  const bytes = new Uint8Array(offsets[rows.length]);
  for (let i = 0; i < rows.length; i++) bytes.set(values.subarray(starts[rows[i]], starts[rows[i] + 1]), offsets[i]);
  return [offsets, bytes];
}

/** These rows, with the column's type and its whole dictionary. */
export function take(data: Data, rows: Int32Array): Data {
  const { type, values, offset, dictionary } = data;
  const withValues = (offsets: Int32Array | undefined, taken: Data['values']) => {
    const nulls = rows.reduce((count, row) => count + Number(!data.getValid(row)), 0);
    const validity = nulls > 0 ? bitmapOf(rows, (row) => data.getValid(row)) : new Uint8Array(0);
    return new Data(type, 0, rows.length, nulls, [offsets, taken, validity], [], dictionary);
  };
  if (DataType.isUtf8(type) || DataType.isBinary(type)) return withValues(...takeStrings(data, rows));
  if (DataType.isBool(type)) {
    const isTrue = (row: number) => ((values[(offset + row) >> 3] >> ((offset + row) & 7)) & 1) === 1;
    return withValues(undefined, bitmapOf(rows, isTrue));
  }
  if ([DataType.isInt, DataType.isFloat, DataType.isTimestamp, DataType.isDictionary].some((is) => is(type))) {
    const taken = values.slice(0, rows.length);
    for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
    return withValues(undefined, taken);
  }
  // No table has another type, but a program may have added a column to a file.
  const vector = new Vector([data]);
  const cells = Array.from(rows, (row) => vector.get(row));
  return vectorFromArray(cells, type).data[0];
}
