import {
  Binary,
  Bool,
  type Data,
  DataType,
  Dictionary,
  Field,
  Float32,
  Float64,
  Int8,
  Int16,
  Int32,
  Int64,
  makeData,
  makeVector,
  RecordBatch,
  Schema,
  Struct,
  TimestampMicrosecond,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';
import type { Batch, ColumnData } from './batch.ts';
import { type Column, indexBits } from './column.ts';
import { footerKeys } from './footer-keys.ts';
import { LENGTH_BYTES, type Strings, stringAt } from './strings.ts';
import type { TableSchema } from './table.ts';

const INDEX_TYPES = { 8: new Int8(), 16: new Int16(), 32: new Int32() };

const INT_ARRAYS = { 8: Int8Array, 16: Int16Array, 32: Int32Array };

const PLAIN_TYPES = {
  bool: new Bool(),
  int8: new Int8(),
  int16: new Int16(),
  int32: new Int32(),
  int64: new Int64(),
  float32: new Float32(),
  float64: new Float64(),
  timestamp: new TimestampMicrosecond('UTC'),
  text: new Utf8(),
  record: new Utf8(),
  binary: new Binary(),
};

/** The field metadata that holds an enumeration's full label list, as JSON. Parquet itself keeps only used labels. */
export const LABELS_KEY = 'wakeline.labels';

function arrowField(column: Column, index: number): Field {
  const type =
    column.type === 'enum' || column.type === 'label'
      ? new Dictionary(new Utf8(), INDEX_TYPES[indexBits(column)], index)
      : PLAIN_TYPES[column.type];
  const metadata = new Map<string, string>();
  if (column.unit) metadata.set('unit', column.unit);
  if (column.labels) metadata.set(LABELS_KEY, JSON.stringify(column.labels));
  return new Field(column.name, type, !column.required, metadata);
}

/** A table's Arrow schema. `keys` join its metadata. */
export function arrowSchema(schema: TableSchema, keys: Readonly<Record<string, string>> = {}): Schema {
  return new Schema(schema.columns.map(arrowField), new Map(Object.entries({ ...footerKeys(schema), ...keys })));
}

/** A batch as an Arrow record batch, which shares no memory with it. */
export function toArrow(schema: TableSchema, batch: Batch, arrow: Schema = arrowSchema(schema)): RecordBatch {
  const children = batch.columns.map((data, i) => arrowData(schema.columns[i], arrow.fields[i].type, data));
  return new RecordBatch(arrow, makeData({ type: new Struct(arrow.fields), length: batch.rows, children }));
}

function arrowData(column: Column, type: DataType, { valid, values, strings }: ColumnData): Data {
  const length = valid.length;
  const cells = values.slice();
  let nullCount = 0;
  for (let row = 0; row < length; row++) {
    if (valid[row] === 0) {
      cells[row] = 0;
      nullCount++;
    }
  }
  const common = { length, nullCount, nullBitmap: nullCount > 0 ? bitmap(valid) : undefined };

  if (DataType.isDictionary(type)) {
    const dictionary = strings
      ? makeVector(makeData({ type: new Utf8(), ...gather(strings, strings.offsets.length - 1, (i) => i) }))
      : vectorFromArray(column.labels ?? [], new Utf8());
    return makeData({ type, ...common, data: new type.indices.ArrayType(cells), dictionary });
  }
  if (strings) {
    const buffers = { ...common, ...gather(strings, length, (row) => (valid[row] ? values[row] : -1)) };
    return DataType.isUtf8(type) ? makeData({ type, ...buffers }) : makeData({ type: PLAIN_TYPES.binary, ...buffers });
  }
  if (DataType.isBool(type)) return makeData({ type, ...common, data: bitmap(cells) });
  if (DataType.isFloat(type)) return makeData({ type, ...common, data: cells });
  if (DataType.isTimestamp(type)) return makeData({ type, ...common, data: bigInts(cells) });
  if (!DataType.isInt(type)) throw new TypeError(`No Arrow form for ${column.name}`);
  return makeData({
    type,
    ...common,
    data: type.bitWidth === 64 ? bigInts(cells) : new INT_ARRAYS[type.bitWidth](cells),
  });
}

function bigInts(values: ArrayLike<number>): BigInt64Array {
  return new BigInt64Array(values.length).map((_, i) => BigInt(values[i]));
}

function bitmap(flags: ArrayLike<number>): Uint8Array {
  const bits = new Uint8Array(Math.ceil(flags.length / 64) * 8);
  for (let i = 0; i < flags.length; i++) bits[i >> 3] |= flags[i] << (i & 7);
  return bits;
}

/** Arrow's offsets and bytes for `length` values, each a string's index or -1 for null. */
function gather(strings: Strings, length: number, indexAt: (row: number) => number) {
  const valueOffsets = new Int32Array(length + 1);
  for (let row = 0; row < length; row++) {
    const index = indexAt(row);
    const size = index < 0 ? 0 : strings.offsets[index + 1] - strings.offsets[index] - LENGTH_BYTES;
    valueOffsets[row + 1] = valueOffsets[row] + size;
  }
  const data = new Uint8Array(valueOffsets[length]);
  for (let row = 0; row < length; row++) {
    if (valueOffsets[row + 1] > valueOffsets[row]) data.set(stringAt(strings, indexAt(row)), valueOffsets[row]);
  }
  return { length, valueOffsets, data };
}
