/**
 * apache-arrow writes bad IPC for a slice of a null array, whose null count it leaves unknown, and for a slice of a
 * view array, whose offset it applies twice. Its writer also slices the child of every list.
 */
import { Data, DataType, Table, util } from 'apache-arrow';
import { batchOf } from './restore-data.ts';

const isView = (type: DataType) => DataType.isUtf8View(type) || DataType.isBinaryView(type);

const isAffected = (type: DataType): boolean =>
  DataType.isNull(type) || isView(type) || (type.children ?? []).some((child) => isAffected(child.type));

function rebuilt(data: Data): Data {
  const { type, offset, length, values, nullBitmap, variadicBuffers } = data;
  if (DataType.isNull(type)) return new Data(type, 0, length, length);
  if (!isView(type)) return new Data(type, offset, length, data.nullCount, data, data.children.map(safeToSlice));
  const valid = data.nullCount > 0 ? util.truncateBitmap(offset, length, nullBitmap) : undefined;
  return new Data(type, 0, length, data.nullCount, [undefined, values, valid], [], undefined, variadicBuffers);
}

function safeToSlice(data: Data): Data {
  if (!isAffected(data.type)) return data;
  return Object.assign(rebuilt(data), {
    slice: (offset: number, length: number) => safeToSlice(data.slice(offset, length)),
  });
}

/** The same table, in a form that apache-arrow writes rightly. */
export function writableAsIpc(table: Table): Table {
  const { schema, batches } = table;
  if (!schema.fields.some(({ type }) => isAffected(type))) return table;
  return new Table(
    schema,
    batches.map(({ data }) => batchOf(schema, data.length, data.children.map(safeToSlice))),
  );
}
