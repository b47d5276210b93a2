/** Arrow arrays from exact values. Arrow's own builders take timestamps as doubles, and text only as UTF-8. */
import { Data, DataType } from 'apache-arrow';
import type { Cell } from '../../verify/cells.ts';

/** Calls for each row's value once, in order. */
type Each = (store: (cell: Cell, row: number) => void) => void;

function bytes(length: number, each: Each): [Int32Array, Uint8Array] {
  const cells = new Array<string>(length).fill('');
  each((cell, row) => {
    cells[row] = `${cell}`;
  });
  const values = Buffer.alloc(cells.reduce((sum, cell) => sum + cell.length, 0));
  const offsets = new Int32Array(length + 1);
  for (let row = 0; row < length; row++)
    offsets[row + 1] = offsets[row] + values.write(cells[row], offsets[row], 'latin1');
  return [offsets, values];
}

function numbers(type: DataType, length: number, each: Each) {
  if (DataType.isDecimal(type)) {
    // The only decimals that are built are unsigned 64-bit integers, whose upper half is zero.
    const halves = new BigUint64Array(2 * length);
    each((cell, row) => {
      halves[2 * row] = cell as bigint;
    });
    return new Uint32Array(halves.buffer);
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
