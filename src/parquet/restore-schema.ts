/** Gives back the schema that was written, from what the Parquet layer kept and the footer's `ARROW:schema`. */
import {
  DataType,
  Dictionary,
  Field,
  FixedSizeList,
  Int32,
  LargeList,
  List,
  Map_,
  RecordBatchStreamWriter,
  Schema,
  Struct,
  Timestamp,
  TimeUnit,
} from 'apache-arrow';

export function withChildren(type: DataType, children: Field[]): DataType {
  if (DataType.isStruct(type)) return new Struct(children);
  if (DataType.isList(type)) return new List(children[0]);
  if (DataType.isLargeList(type)) return new LargeList(children[0]);
  if (DataType.isFixedSizeList(type)) return new FixedSizeList(type.listSize, children[0]);
  if (DataType.isMap(type)) return new Map_(children[0], type.keysSorted);
  return type;
}

function widened(field: Field): Field {
  const { name, type, nullable } = field;
  if (DataType.isDictionary(type)) return new Field(name, new Dictionary(type.dictionary, new Int32()), nullable);
  return new Field(name, withChildren(type, type.children?.map(widened) ?? []), nullable);
}

/**
 * The `ARROW:schema` value under which parquet-wasm decodes these fields. Its dictionaries have wide indices,
 * because parquet-wasm refuses a dictionary that uses the last value of its index type.
 */
export function decodingHint(fields: readonly Field[]): string {
  const writer = new RecordBatchStreamWriter().reset(undefined, new Schema(fields.map(widened)));
  return Buffer.from(writer.finish().toUint8Array(true)).toString('base64');
}

function restoreType(found: DataType, written: DataType): DataType {
  if (DataType.isDictionary(found) && DataType.isDictionary(written)) {
    return new Dictionary(found.dictionary, written.indices, found.id, written.isOrdered);
  }
  // Parquet has no seconds, so writers store milliseconds. Any other change of unit was the writer's choice.
  const wasSeconds = (from: { unit: TimeUnit }, to: { unit: TimeUnit }) =>
    from.unit === TimeUnit.MILLISECOND && to.unit === TimeUnit.SECOND;
  if (DataType.isTime(found) && DataType.isTime(written) && wasSeconds(found, written)) return written;
  if (DataType.isTimestamp(found) && DataType.isTimestamp(written)) {
    const zone = found.timezone && (written.timezone || found.timezone);
    return new Timestamp(wasSeconds(found, written) ? written.unit : found.unit, zone);
  }
  if (found.typeId !== written.typeId || !found.children || found.children.length !== written.children.length) {
    return found;
  }
  const children = found.children.map((child, i) => restoreField(child, written.children[i]));
  return withChildren(DataType.isMap(written) ? written : found, children);
}

/**
 * Completes the decoded field `found` with what only the `written` one records: dictionary index widths, time zones,
 * the names of list and map members, and the metadata of extension types. If the two disagree about what is stored,
 * `found` wins.
 */
export function restoreField(found: Field, written: Field): Field {
  return new Field(written.name, restoreType(found.type, written.type), found.nullable, written.metadata);
}
