/**
 * Thrift's compact protocol, in which Parquet keeps its metadata. A struct is declared once, and that declaration
 * writes it, reads it and gives its TypeScript type. Reading skips the fields that are not declared.
 */
import { ThriftReader, ThriftWriter, WIRE } from './thrift-bytes.ts';

export interface ThriftType<T> {
  /** How the protocol marks a value of this type. */
  readonly wire: number;
  write(out: ThriftWriter, value: T): void;
  read(input: ThriftReader): T;
}

/** The values of a Thrift type. */
export type Value<T> = T extends ThriftType<infer V> ? V : never;

const integer = (wire: number): ThriftType<number> => ({
  wire,
  write: (out, value) => out.zigzag(value),
  read: (input) => input.zigzag(),
});

export const i32 = integer(WIRE.i32);
/** Exact up to 2^52, which is more than any size or count. */
export const i64 = integer(WIRE.i64);

export const i8: ThriftType<number> = {
  wire: WIRE.i8,
  write: (out, value) => out.byte(value),
  read: (input) => (input.byte() << 24) >> 24,
};

/**
 * A boolean field. It has no bytes of its own: the type in the field's header says true or false. So it cannot be the
 * item of a list.
 */
export const bool: ThriftType<boolean> = {
  wire: WIRE.true,
  write: (out, value) => out.setFieldType(value ? WIRE.true : WIRE.false),
  read: (input) => input.fieldType === WIRE.true,
};

/** What is read is a view of the input. */
export const binary: ThriftType<Uint8Array> = {
  wire: WIRE.binary,
  write: (out, value) => out.binary(value),
  read: (input) => input.binary(),
};

const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });

export const string: ThriftType<string> = {
  wire: WIRE.binary,
  write: (out, value) => out.string(value),
  read: (input) => UTF8.decode(input.binary()),
};

/** An enum. Each name's number is its position in `names`. */
export function enumeration<const Name extends string>(names: readonly Name[]): ThriftType<Name> {
  return {
    wire: WIRE.i32,
    write: (out, name) => out.zigzag(names.indexOf(name)),
    read(input) {
      const number = input.zigzag();
      if (names[number] === undefined) throw new RangeError(`${number} is none of ${names.join(', ')}`);
      return names[number];
    },
  };
}

export function list<T>(item: ThriftType<T>): ThriftType<readonly T[]> {
  return {
    wire: WIRE.list,
    write(out, items) {
      out.listHeader(items.length, item.wire);
      for (const value of items) item.write(out, value);
    },
    read(input) {
      const items: T[] = [];
      for (let left = input.listHeader().length; left > 0; left--) items.push(item.read(input));
      return items;
    },
  };
}

interface Field<T = unknown, IsRequired extends boolean = boolean> {
  readonly id: number;
  readonly type: ThriftType<T>;
  readonly isRequired: IsRequired;
}

export const required = <T>(id: number, type: ThriftType<T>): Field<T, true> => ({ id, type, isRequired: true });
export const optional = <T>(id: number, type: ThriftType<T>): Field<T, false> => ({ id, type, isRequired: false });

type Struct<Fields extends Record<string, Field>> = {
  readonly [K in keyof Fields as Fields[K]['isRequired'] extends true ? K : never]: Value<Fields[K]['type']>;
} & {
  readonly [K in keyof Fields as Fields[K]['isRequired'] extends true ? never : K]?: Value<Fields[K]['type']>;
};

/** A struct, or a union: a struct of optional fields, of which one is set. */
export function struct<Fields extends Record<string, Field>>(declared: Fields): ThriftType<Struct<Fields>> {
  const fields = Object.entries(declared).map(([name, field]) => ({ name, ...field }));
  const byId = new Map(fields.map((field) => [field.id, field]));
  return {
    wire: WIRE.struct,
    write(out, values: Record<string, unknown>) {
      let previous = 0;
      for (const { name, id, type } of fields) {
        const value = values[name];
        if (value === undefined) continue;
        out.fieldHeader(id, previous, type.wire);
        type.write(out, value);
        previous = id;
      }
      out.byte(WIRE.stop);
    },
    read(input) {
      const values: Record<string, unknown> = {};
      for (let id = input.fieldHeader(0); id !== undefined; id = input.fieldHeader(id)) {
        const field = byId.get(id);
        const wire = input.fieldType === WIRE.false ? WIRE.true : input.fieldType;
        if (field?.type.wire === wire) values[field.name] = field.type.read(input);
        else input.skip(wire);
      }
      for (const { name, isRequired } of fields) {
        if (isRequired && values[name] === undefined) throw new RangeError(`The required field ${name} is missing`);
      }
      return values as Struct<Fields>;
    },
  };
}

const scratch = new ThriftWriter();

export function serialize<T>(type: ThriftType<T>, value: NoInfer<T>): Uint8Array {
  scratch.length = 0;
  type.write(scratch, value);
  return scratch.copy();
}

export const parse = <T>(type: ThriftType<T>, bytes: Uint8Array): T => type.read(new ThriftReader(bytes));
