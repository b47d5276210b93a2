/**
 * A flat table's Arrow schema as the footer keeps it: an IPC message, in base64. It is written here because
 * apache-arrow takes longer to load than a small file takes to convert. Fields are in the order of Arrow's Schema.fbs.
 */
import { Builder } from 'flatbuffers';
import { type Column, type ColumnType, indexBits } from '../tables/column.ts';
import { fieldKeys } from '../tables/footer-keys.ts';

/**
 * A FlatBuffers table's fields, by name and in order. A pair is a scalar: its width in bits, then its value. A bare
 * number is the offset of something that has already been written.
 */
type Fields = Record<string, number | readonly [bits: 8 | 16 | 32 | 64, value: number] | undefined>;

function table(out: Builder, fields: Fields): number {
  const values = Object.values(fields);
  out.startObject(values.length);
  values.forEach((field, id) => {
    if (typeof field !== 'object') out.addFieldOffset(id, field ?? 0, 0);
    else if (field[0] === 64) out.addFieldInt64(id, BigInt(field[1]), 0n);
    else out[`addFieldInt${field[0]}`](id, field[1], 0);
  });
  return out.endObject();
}

function vector(out: Builder, offsets: readonly number[]): number {
  out.startVector(4, offsets.length, 4);
  for (const offset of offsets.toReversed()) out.addOffset(offset);
  return out.endVector();
}

const string = (out: Builder, text: string): number => out.createString(Buffer.from(text));

const keyValues = (out: Builder, keys: ReadonlyMap<string, string>): number =>
  vector(
    out,
    [...keys].map(([key, value]) => table(out, { key: string(out, key), value: string(out, value) })),
  );

/** Members of the unions `Type` and `MessageHeader`, and values of `Precision`, `TimeUnit` and `MetadataVersion`. */
const [INT, FLOATING_POINT, BINARY, UTF8, BOOL, TIMESTAMP] = [2, 3, 4, 5, 6, 10];
const [SCHEMA, SINGLE, DOUBLE, MICROSECOND, V5] = [1, 1, 2, 2, 4];

const int = (bits: number): Fields => ({ bitWidth: [32, bits], is_signed: [8, 1] });

/** The Arrow type of each column type. For a dictionary column it is the type of the values, not of the indices. */
const TYPES: Record<ColumnType, (out: Builder) => [member: number, Fields]> = {
  bool: () => [BOOL, {}],
  int8: () => [INT, int(8)],
  int16: () => [INT, int(16)],
  int32: () => [INT, int(32)],
  int64: () => [INT, int(64)],
  float32: () => [FLOATING_POINT, { precision: [16, SINGLE] }],
  float64: () => [FLOATING_POINT, { precision: [16, DOUBLE] }],
  timestamp: (out) => [TIMESTAMP, { unit: [16, MICROSECOND], timezone: string(out, 'UTC') }],
  enum: () => [UTF8, {}],
  label: () => [UTF8, {}],
  text: () => [UTF8, {}],
  record: () => [UTF8, {}],
  binary: () => [BINARY, {}],
};

function field(out: Builder, column: Column, id: number): number {
  const [member, type] = TYPES[column.type](out);
  const isDictionary = column.type === 'enum' || column.type === 'label';
  return table(out, {
    name: string(out, column.name),
    nullable: [8, Number(!column.required)],
    type_type: [8, member],
    type: table(out, type),
    dictionary: isDictionary ? table(out, { id: [64, id], indexType: table(out, int(indexBits(column))) }) : undefined,
    children: vector(out, []),
    custom_metadata: keyValues(out, fieldKeys(column)),
  });
}

/** `keys` are the schema's metadata. */
export function encodeArrowSchema(columns: readonly Column[], keys: ReadonlyMap<string, string>): string {
  const out = new Builder(2 ** 14);
  const fields = columns.map((column, id) => field(out, column, id));
  const header = table(out, {
    endianness: [16, 0],
    fields: vector(out, fields),
    custom_metadata: keyValues(out, keys),
  });
  out.finish(table(out, { version: [16, V5], header_type: [8, SCHEMA], header }));
  const message = out.asUint8Array();
  // A message starts with -1 and its length, which is padded to eight bytes.
  const framed = Buffer.alloc(8 + 8 * Math.ceil(message.length / 8));
  framed.writeInt32LE(-1, 0);
  framed.writeInt32LE(framed.length - 8, 4);
  framed.set(message, 8);
  return framed.toString('base64');
}
