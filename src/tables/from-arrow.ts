import { type Data, DataType } from 'apache-arrow';
import type { ColumnData } from './batch.ts';
import type { Column } from './column.ts';
import { BytesBuilder, columnBuilder, TextBuilder } from './column-builders.ts';
import { utf8 } from './strings.ts';

const bitAt = (bits: Uint8Array, index: number) => (bits[index >> 3] >> (index & 7)) & 1;

/** The reverse of `toArrow`, for one column that starts at offset 0. An enumeration has its declared labels. */
export function fromArrow(column: Column, data: Data): ColumnData {
  const { length, values: cells, valueOffsets, type } = data;
  const builder = columnBuilder(column.type);
  builder.grow(length);
  const { valid, values } = builder;
  if (data.nullCount === 0) valid.fill(1);
  else if (data.nullCount < length) for (let row = 0; row < length; row++) valid[row] = bitAt(data.nullBitmap, row);

  if (builder instanceof TextBuilder && DataType.isDictionary(type)) {
    const moved: number[] = [];
    for (let row = 0; row < length; row++) {
      if (valid[row] === 0) continue;
      if (moved[cells[row]] === undefined) {
        const bytes = utf8(data.dictionary?.get(cells[row]));
        builder.setBytes(row, bytes, 0, bytes.length);
        moved[cells[row]] = values[row];
      }
      values[row] = moved[cells[row]];
    }
  } else if (builder instanceof TextBuilder || builder instanceof BytesBuilder) {
    for (let row = 0; row < length; row++) {
      if (valid[row] === 1) builder.setBytes(row, cells, valueOffsets[row], valueOffsets[row + 1]);
    }
  } else if (DataType.isBool(type)) {
    for (let row = 0; row < length; row++) values[row] = bitAt(cells, row);
  } else if (cells instanceof BigInt64Array) {
    const words = new Int32Array(cells.buffer, cells.byteOffset, 2 * length);
    for (let row = 0; row < length; row++) values[row] = (words[2 * row] >>> 0) + words[2 * row + 1] * 2 ** 32;
  } else {
    values.set(cells.subarray(0, length));
  }
  return builder.data(length);
}
