/** Exact values from Arrow arrays. Arrow's own getters round timestamps to milliseconds in a double. */
import { type Data, DataType, Precision, util, Vector } from 'apache-arrow';

/**
 * One value. A time or a decimal is its stored integer. Text and binary are Latin-1 strings, one character for each
 * byte, so that `<` orders them as Parquet does. Lists and structs are arrays, and a map is a list of key-value
 * structs.
 */
export type Cell = null | boolean | number | bigint | string | Cell[];

type Cells = (row: number) => Cell;

const bufferOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => Buffer.from(buffer, byteOffset, byteLength);

export const bytesCell = (bytes: Uint8Array): string => bufferOf(bytes).toString('latin1');

/** The rows of a list's or a map's child that make up one of its values. */
export function childRange({ valueOffsets, stride }: Data, row: number): [start: number, end: number] {
  return valueOffsets ? [Number(valueOffsets[row]), Number(valueOffsets[row + 1])] : [row * stride, (row + 1) * stride];
}

function nestedCells(data: Data): Cells {
  const children = data.children.map(cellsOf);
  if (DataType.isStruct(data.type)) return (row) => children.map((child) => child(row));
  return (row) => {
    const [start, end] = childRange(data, row);
    return Array.from({ length: end - start }, (_, i) => children[0](start + i));
  };
}

function validCells(data: Data): Cells {
  const { type, values, valueOffsets, stride } = data;
  if (DataType.isDictionary(type)) {
    const labels = (data.dictionary?.data ?? []).flatMap((chunk) => {
      const cells = cellsOf(chunk);
      return Array.from({ length: chunk.length }, (_, i) => cells(i));
    });
    return (row) => labels[values[row]];
  }
  if (data.children.length > 0) return nestedCells(data);
  if (DataType.isNull(type) || !values) return () => null;
  if (DataType.isBool(type)) return (row) => ((values[(data.offset + row) >> 3] >> ((data.offset + row) & 7)) & 1) > 0;
  if (DataType.isFloat(type) && type.precision === Precision.HALF) return (row) => util.uint16ToFloat64(values[row]);
  if (DataType.isUtf8View(type) || DataType.isBinaryView(type)) {
    const vector = new Vector([data]);
    return (row) => bytesCell(Buffer.from(vector.get(row)));
  }
  if (DataType.isDecimal(type)) {
    return (row) => {
      const words: Uint32Array = values.subarray(row * stride, (row + 1) * stride);
      const unsigned = words.reduceRight((sum, word) => (sum << 32n) | BigInt(word), 0n);
      return BigInt.asIntN(type.bitWidth, unsigned);
    };
  }
  if (valueOffsets || DataType.isFixedSizeBinary(type)) {
    const bytes = bufferOf(values);
    return (row) => bytes.toString('latin1', ...childRange(data, row));
  }
  return stride === 1 ? (row) => values[row] : (row) => [...values.subarray(row * stride, (row + 1) * stride)];
}

/** A reader of one array's values. */
export function cellsOf(data: Data): Cells {
  const cells = validCells(data);
  const { nullBitmap, offset } = data;
  if (data.nullCount === 0 || !nullBitmap?.length) return cells;
  return (row) => ((nullBitmap[(offset + row) >> 3] >> ((offset + row) & 7)) & 1 ? cells(row) : null);
}

/** How much of a long value a message shows. */
const SHOWN_CHARACTERS = 200;

/** A value in words. */
export function showCell(cell: Cell, type: DataType): string {
  if (Array.isArray(cell)) return DataType.isStruct(type) ? 'a struct' : `${cell.length} items`;
  if (typeof cell !== 'string') return Object.is(cell, -0) ? '-0' : String(cell);
  const stored = DataType.isDictionary(type) ? type.dictionary : type;
  const bytes = Buffer.from(cell.slice(0, SHOWN_CHARACTERS), 'latin1');
  const isText = DataType.isUtf8(stored) || DataType.isLargeUtf8(stored) || DataType.isUtf8View(stored);
  const shown = isText ? JSON.stringify(bytes.toString()) : `0x${bytes.toString('hex')}`;
  return cell.length > SHOWN_CHARACTERS ? `${shown}… (${cell.length} bytes)` : shown;
}
