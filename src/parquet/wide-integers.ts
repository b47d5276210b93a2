/**
 * polars stores a 128-bit integer as 16 little-endian bytes, and says so only in `ARROW:schema`, with a width that Arrow
 * does not allow. Its libraries then refuse the whole schema. Field numbers here are those of Arrow's Schema.fbs.
 */
import type { Field } from 'apache-arrow';
import { ByteBuffer } from 'flatbuffers';

/** The extension types as which such columns are read, over fixed_size_binary[16]. */
export const [INT128, UINT128] = ['int128', 'uint128'];

/** Members of the union `Type`. The first field of each is a width. */
const [INT, FIXED_SIZE_BINARY] = [2, 15];
const [MESSAGE_HEADER, SCHEMA_FIELDS] = [2, 1];
const [FIELD_TYPE_TYPE, FIELD_TYPE, FIELD_CHILDREN] = [2, 3, 5];
const [INT_BIT_WIDTH, INT_IS_SIGNED] = [0, 1];

/**
 * Changes the 128-bit integers of a schema message to fixed-size binaries, in place. Returns an item for every field,
 * parents before children: the extension name if the field was changed, and otherwise undefined.
 */
export function retypeWideIntegers(message: Uint8Array): (string | undefined)[] {
  const [original, changed] = [new ByteBuffer(Uint8Array.from(message)), new ByteBuffer(message)];
  const names: (string | undefined)[] = [];
  /** Where the offset that is stored at `at` points. */
  const follow = (at: number) => at + original.readInt32(at);
  /** Where a table's field is, or 0 if it is absent. A table's vtable has its own size, the table's, and then offsets. */
  const slot = (table: number, field: number) => {
    const [vtable, entry] = [table - original.readInt32(table), 4 + 2 * field];
    const offset = entry < original.readInt16(vtable) ? original.readInt16(vtable + entry) : 0;
    return offset && table + offset;
  };
  /** `vector` points to a count of fields, which is followed by an offset to each. */
  function visit(vector: number): void {
    for (let i = 0; vector && i < original.readInt32(follow(vector)); i++) {
      if (names.length > message.length / 4) throw new Error('the schema is damaged');
      const field = follow(follow(vector) + 4 + 4 * i);
      const [member, type] = [slot(field, FIELD_TYPE_TYPE), follow(slot(field, FIELD_TYPE))];
      const [width, signed] = [slot(type, INT_BIT_WIDTH), slot(type, INT_IS_SIGNED)];
      const isWide = original.readUint8(member) === INT && original.readInt32(width) === 128;
      if (isWide) {
        changed.writeUint8(member, FIXED_SIZE_BINARY);
        changed.writeInt32(width, 16);
      }
      names.push(isWide ? (signed && original.readUint8(signed) ? INT128 : UINT128) : undefined);
      visit(slot(field, FIELD_CHILDREN));
    }
  }
  visit(slot(follow(slot(follow(0), MESSAGE_HEADER)), SCHEMA_FIELDS));
  return names;
}

const everyField = (fields: readonly Field[]): Field[] =>
  fields.flatMap((field) => [field, ...everyField(field.type.children ?? [])]);

/** Marks the fields of the parsed schema with what `retypeWideIntegers` gave. */
export function markWideIntegers(fields: readonly Field[], names: readonly (string | undefined)[]): void {
  for (const [i, field] of everyField(fields).entries()) {
    const name = names[i];
    if (name) field.metadata.set('ARROW:extension:name', name);
  }
}
