/** Casts, rewraps and re-indexes decoded arrays, so that they have the restored schema. */
import {
  Data,
  DataType,
  type Dictionary,
  type Field,
  makeData,
  RecordBatch,
  type Schema,
  Struct,
  type Time,
  type Timestamp,
  type Vector,
  vectorFromArray,
} from 'apache-arrow';
import { declaredLabels } from './labels.ts';

const validity = ({ length, nullCount, nullBitmap }: Data) => ({ length, nullCount, nullBitmap });

/** One dictionary for all row groups of a field, so that its batches can be joined and written as they are. */
const fullLists = new WeakMap<Field, { labels: readonly string[]; dictionary: Vector } | undefined>();

function fullList(field: Field<Dictionary>) {
  if (!fullLists.has(field)) {
    const { dictionary: type } = field.type;
    const labels = DataType.isUtf8(type) || DataType.isLargeUtf8(type) ? declaredLabels(field) : undefined;
    fullLists.set(field, labels && { labels, dictionary: vectorFromArray(labels, type) });
  }
  return fullLists.get(field);
}

/**
 * Renumbers a row group's dictionary indices as positions in the field's declared label list. A label that is not
 * declared is added at the end of the list.
 */
function relabel(data: Data, field: Field<Dictionary>): { indices: Int32Array; dictionary: Vector | undefined } {
  const full = fullList(field);
  if (!full) return { indices: data.values, dictionary: data.dictionary };
  const labels = [...full.labels];
  const stored: string[] = [...(data.dictionary ?? [])];
  const positions = new Int32Array(stored.length).fill(-1);
  const indices = new Int32Array(data.length);
  for (let row = 0; row < data.length; row++) {
    if (!data.getValid(row)) continue;
    const index = data.values[row];
    if (positions[index] < 0) {
      const known = labels.indexOf(stored[index]);
      positions[index] = known < 0 ? labels.push(stored[index]) - 1 : known;
    }
    indices[row] = positions[index];
  }
  const grew = labels.length > full.labels.length;
  return { indices, dictionary: grew ? vectorFromArray(labels, field.type.dictionary) : full.dictionary };
}

function reindex(data: Data, field: Field<Dictionary>): Data {
  const { type } = field;
  const { indices, dictionary } = relabel(data, field);
  const { bitWidth, isSigned, ArrayType } = type.indices;
  if (dictionary && dictionary.length > 2 ** (bitWidth - Number(isSigned))) {
    throw new Error(`"${field.name}" has ${dictionary.length} labels, too many for its ${bitWidth}-bit index`);
  }
  const narrow = (bitWidth as number) === 64 ? Array.from(indices, BigInt) : indices;
  return makeData({ type, ...validity(data), data: Reflect.construct(ArrayType, [narrow]), dictionary });
}

function toSeconds(data: Data, { name, type }: Field<Time | Timestamp>): Data {
  const values = data.values.slice(0, data.length);
  for (let row = 0; row < data.length; row++) {
    const milliseconds = data.getValid(row) ? BigInt(values[row]) : 0n;
    if (milliseconds % 1000n) throw new Error(`"${name}" is declared in seconds, but holds ${milliseconds} ms`);
    values[row] = DataType.isTime(type) ? Number(milliseconds / 1000n) : milliseconds / 1000n;
  }
  return new Data(type, 0, data.length, data.nullCount, [undefined, values, data.nullBitmap]);
}

/** Arrow's layout of a view: a length, then the bytes if they fit, or else a prefix, a buffer's index and an offset. */
const VIEW = { bytes: 16, inline: 12, prefix: 4 };

/** parquet-wasm decodes view types as plain text and bytes. */
function toViews(data: Data, type: DataType): Data {
  const { length, values, valueOffsets } = data;
  const views = new Uint8Array(length * VIEW.bytes);
  const words = new Int32Array(views.buffer);
  for (let row = 0; row < length; row++) {
    const [start, size] = [valueOffsets[row], valueOffsets[row + 1] - valueOffsets[row]];
    words[row * 4] = size;
    if (size > VIEW.inline) words[row * 4 + 3] = start;
    views.set(values.subarray(start, start + (size > VIEW.inline ? VIEW.prefix : size)), row * VIEW.bytes + 4);
  }
  return new Data(type, 0, length, data.nullCount, [undefined, views, data.nullBitmap], [], undefined, [values]);
}

/** Converts a decoded array to the type of `field`. The array must start at offset 0. */
export function restoreData(data: Data, field: Field): Data {
  const { type } = field;
  if (DataType.isDictionary(type)) return reindex(data, field);
  if (type.typeId !== data.typeId) {
    if (DataType.isUtf8View(type) || DataType.isBinaryView(type)) return toViews(data, type);
    throw new Error(`"${field.name}" is declared as ${type}, but was decoded as ${data.type}`);
  }
  if ((DataType.isTime(type) || DataType.isTimestamp(type)) && type.unit !== (data.type as Time).unit) {
    return toSeconds(data, field);
  }
  const children = data.children.map((child, i) => restoreData(child, type.children[i]));
  return new Data(type, data.offset, data.length, data.nullCount, data, children);
}

/** A record batch of these columns. */
export function batchOf(schema: Schema, length: number, children: Data[]): RecordBatch {
  const data = makeData({ type: new Struct(schema.fields), length, children });
  // The constructor merges fields by name, which spoils a schema that has a name twice.
  return Object.assign(new RecordBatch(schema, data), { schema });
}

/** A decoded batch under `schema`, which `restoreField` made. */
export function restoreBatch({ data }: RecordBatch, schema: Schema): RecordBatch {
  const children = data.children.map((child, i) => restoreData(child, schema.fields[i]));
  return batchOf(schema, data.length, children);
}
