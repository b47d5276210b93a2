/** What a Parquet schema element means, by its newer annotation, its older one, or else its physical type. */
import type { ConvertedType, LogicalType, SchemaElement } from 'hyparquet';
import type { Kind, Type } from './column.ts';

const UNITS = { MILLIS: 'ms', MICROS: 'us', NANOS: 'ns' };

const named = (kind: Kind, typeName: string = kind): Type => ({ kind, typeName });
const sized = (kind: Kind, bits: number): Type => ({ kind, bits, typeName: `${kind}${bits}` });
const time = (unit: string): Type => ({ kind: 'time', unit, typeName: `time${unit === 'ms' ? 32 : 64}[${unit}]` });

function timestamp(unit: string, local = false): Type {
  return { kind: 'timestamp', unit, local, typeName: `timestamp[${unit}${local ? '' : ', tz=UTC'}]` };
}

function decimal({ precision = 0, scale = 0 }): Type {
  return { kind: 'decimal', precision, scale, typeName: `decimal(${precision}, ${scale})` };
}

/** The annotations without parameters. */
const NAMED: Partial<Record<LogicalType['type'] | ConvertedType, Type>> = {
  STRING: named('string'),
  UTF8: named('string'),
  ENUM: named('string'),
  JSON: named('json'),
  BSON: named('binary'),
  UUID: named('uuid'),
  DATE: named('date'),
  NULL: named('null'),
  INTERVAL: named('interval'),
  FLOAT16: sized('float', 16),
  GEOMETRY: named('geometry'),
  GEOGRAPHY: named('geometry', 'geography'),
  VARIANT: named('variant'),
  LIST: named('list'),
  MAP: named('map'),
  MAP_KEY_VALUE: named('map'),
  TIME_MILLIS: time('ms'),
  TIME_MICROS: time('us'),
  TIMESTAMP_MILLIS: timestamp('ms'),
  TIMESTAMP_MICROS: timestamp('us'),
};

const PHYSICAL = {
  BOOLEAN: named('bool'),
  INT32: sized('int', 32),
  INT64: sized('int', 64),
  INT96: named('int96', 'INT96 timestamp'),
  FLOAT: sized('float', 32),
  DOUBLE: sized('float', 64),
  BYTE_ARRAY: named('binary'),
};

function byLogical(logical: LogicalType): Type | undefined {
  if (logical.type === 'INTEGER') return sized(logical.isSigned ? 'int' : 'uint', logical.bitWidth);
  if (logical.type === 'DECIMAL') return decimal(logical);
  if (logical.type === 'TIME') return time(UNITS[logical.unit]);
  if (logical.type === 'TIMESTAMP') return timestamp(UNITS[logical.unit], !logical.isAdjustedToUTC);
  return NAMED[logical.type];
}

function byConverted(converted: ConvertedType, element: SchemaElement): Type | undefined {
  const [, unsigned, bits] = /^(U?)INT_(\d+)$/.exec(converted) ?? [];
  if (bits) return sized(unsigned ? 'uint' : 'int', Number(bits));
  return converted === 'DECIMAL' ? decimal(element) : NAMED[converted];
}

function byPhysical({ type, type_length }: SchemaElement): Type {
  if (type === 'FIXED_LEN_BYTE_ARRAY') return named('fixed', `fixed_size_binary[${type_length}]`);
  return type ? PHYSICAL[type] : named('struct');
}

export const malformed = ({ typeName }: Type): Type => ({
  ...named('unknown', `a malformed ${typeName}`),
  malformed: true,
});

/** Whether the format allows this annotation on the element's physical type. */
function fits({ kind, bits = 0, unit, precision = 0 }: Type, { type, type_length = 0 }: SchemaElement): boolean {
  if (kind === 'string' || kind === 'json') return type === 'BYTE_ARRAY';
  if (kind === 'int' || kind === 'uint') return type === (bits === 64 ? 'INT64' : 'INT32');
  if (kind === 'date' || (kind === 'time' && unit === 'ms')) return type === 'INT32';
  if (kind === 'time' || kind === 'timestamp') return type === 'INT64';
  if (kind !== 'decimal' || type === 'BYTE_ARRAY') return true;
  const bytes = type === 'INT32' ? 4 : type === 'INT64' ? 8 : type_length;
  return precision <= (8 * bytes - 1) * Math.log10(2);
}

export function parquetType(element: SchemaElement): Type {
  const { logical_type: logical, converted_type: converted } = element;
  if (!logical && !converted) return byPhysical(element);
  const type = (logical && byLogical(logical)) ?? (converted && byConverted(converted, element));
  if (type && !fits(type, element)) return malformed(type);
  return { ...(type ?? named('unknown', 'an unknown type')), converted: converted !== undefined };
}
