/** Arrow arrays from exact values. Arrow's own builders take timestamps as doubles, and text only as UTF-8. */
import { Data, DataType, makeData, Vector } from 'apache-arrow';
import { requireWithinLimit } from '../../parquet/unpacked-size.ts';
import type { Cell } from '../../verify/cells.ts';

/** Calls `store` once for each non-null value, in row order. */
type Each = (store: (cell: Cell, row: number) => void) => void;

function bytes(length: number, each: Each): [Int32Array, Uint8Array] {
  const cells = new Array<string>(length).fill('');
  each((cell, row) => {
    cells[row] = `${cell}`;
  });
  const size = cells.reduce((sum, cell) => sum + cell.length, 0);
  requireWithinLimit(size + 4 * length);
  const values = Buffer.alloc(size);
  const offsets = new Int32Array(length + 1);
  for (let row = 0; row < length; row++)
    offsets[row + 1] = offsets[row] + values.write(cells[row], offsets[row], 'latin1');
  return [offsets, values];
}

function numbers(type: DataType, length: number, each: Each) {
  if (DataType.isDecimal(type)) {
    // Only decimals of 128 bits are built.
    const halves = new BigUint64Array(2 * length);
    each((cell, row) => {
      halves[2 * row] = cell as bigint;
      halves[2 * row + 1] = (cell as bigint) >> 64n;
    });
    return new Uint32Array(halves.buffer);
  }
  if (DataType.isBool(type)) {
    const bits = new Uint8Array(Math.ceil(length / 8));
    each((cell, row) => {
      bits[row >> 3] |= Number(cell) << (row & 7);
    });
    return bits;
  }
  const values: Record<number, bigint | number> = Reflect.construct(type.ArrayType, [length]);
  const stored = values instanceof BigInt64Array ? BigInt : Number;
  each((cell, row) => {
    values[row] = stored(cell as bigint | number);
  });
  return values;
}

/** An array of text, bytes or numbers. */
export function build(type: DataType, length: number, cellAt: (row: number) => Cell): Data {
  const valid = new Uint8Array(Math.ceil(length / 64) * 8);
  let nulls = length;
  const each: Each = (store) => {
    for (let row = 0; row < length; row++) {
      const cell = cellAt(row);
      if (cell === null) continue;
      valid[row >> 3] |= 1 << (row & 7);
      nulls--;
      store(cell, row);
    }
  };
  const isBytes = DataType.isUtf8(type) || DataType.isBinary(type);
  const [offsets, values] = isBytes ? bytes(length, each) : [undefined, numbers(type, length, each)];
  return new Data(type, 0, length, nulls, [offsets, values, valid]);
}

/** An array of any type, in which every value is null. */
export function nulls(type: DataType, length: number): Data {
  if (DataType.isNull(type)) return makeData({ type, length });
  const valid = new Uint8Array(Math.ceil(length / 64) * 8);
  const zeros = (ArrayType: new (length: number) => ArrayBufferView & { BYTES_PER_ELEMENT: number }, count: number) => {
    requireWithinLimit(count * new ArrayType(0).BYTES_PER_ELEMENT);
    return new ArrayType(count) as Uint8Array;
  };
  const { stride } = new Data(type, 0, 0);
  const isLarge = DataType.isLargeUtf8(type) || DataType.isLargeBinary(type) || DataType.isLargeList(type);
  const hasOffsets =
    isLarge || [DataType.isUtf8, DataType.isBinary, DataType.isList, DataType.isMap].some((is) => is(type));
  const offsets = hasOffsets ? zeros(isLarge ? BigInt64Array : Int32Array, length + 1) : undefined;
  const slots = hasOffsets ? 0 : length * stride;
  const values = type.children ? undefined : zeros(type.ArrayType, slots);
  const children = type.children?.map((child) => nulls(child.type, slots));
  const dictionary = DataType.isDictionary(type) ? new Vector([nulls(type.dictionary, 1)]) : undefined;
  return new Data(type, 0, length, length, [offsets as Int32Array | undefined, values, valid], children, dictionary);
}
