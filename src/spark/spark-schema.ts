/**
 * Spark keeps its own schema in the footer, as JSON, and believes it over the Parquet schema. pyarrow and others carry
 * that key along unchanged when they add, rename or cast a column.
 */
import { jsonOrNothing } from '../parquet/labels.ts';
import type { Column, Type } from './column.ts';
import { checkDrift } from './drift.ts';
import { error, type Observation, type Outcome, warning } from './finding.ts';

export const SPARK_SCHEMA_KEY = 'org.apache.spark.sql.parquet.row.metadata';

export interface SparkField {
  readonly name: string;
  readonly type: SparkType;
  readonly nullable?: boolean;
  readonly metadata?: object;
}

export type SparkStruct = { readonly type: 'struct'; readonly fields: readonly SparkField[] };

export type SparkType =
  | string
  | SparkStruct
  | { readonly type: 'array'; readonly elementType: SparkType; readonly containsNull?: boolean }
  | {
      readonly type: 'map';
      readonly keyType: SparkType;
      readonly valueType: SparkType;
      readonly valueContainsNull?: boolean;
    }
  | { readonly type: 'udt'; readonly sqlType: SparkType };

const LEAVES: readonly (readonly [RegExp, Omit<Type, 'typeName'>])[] = [
  [/^boolean$/, { kind: 'bool' }],
  [/^byte$/, { kind: 'int', bits: 8 }],
  [/^short$/, { kind: 'int', bits: 16 }],
  [/^(integer|interval (year|month).*)$/, { kind: 'int', bits: 32 }],
  [/^(long|interval (day|hour|minute|second).*)$/, { kind: 'int', bits: 64 }],
  [/^float$/, { kind: 'float', bits: 32 }],
  [/^double$/, { kind: 'float', bits: 64 }],
  [/^(string( collate .*)?|(var)?char\(\d+\))$/, { kind: 'string' }],
  [/^binary$/, { kind: 'binary' }],
  [/^date$/, { kind: 'date' }],
  [/^timestamp$/, { kind: 'timestamp' }],
  [/^timestamp_ntz$/, { kind: 'timestamp', local: true }],
  [/^(void|null)$/, { kind: 'null' }],
  [/^variant$/, { kind: 'variant' }],
];

function leafOf(typeName: string): Type | undefined {
  const [, precision, scale] = /^decimal\(\s*(\d+)\s*,\s*(-?\d+)\s*\)$/.exec(typeName) ?? [];
  if (precision) return { kind: 'decimal', typeName, precision: Number(precision), scale: Number(scale) };
  const [, type] = LEAVES.find(([pattern]) => pattern.test(typeName)) ?? [];
  return type && { ...type, typeName };
}

/** Throws for JSON of another shape. */
export function declaredColumn(type: SparkType, name: string): Column {
  if (typeof name !== 'string') throw new TypeError('a field has no name');
  if (typeof type === 'string') {
    const leaf = leafOf(type);
    if (!leaf) throw new TypeError(`Spark has no type ${type}`);
    return { ...leaf, name, children: [] };
  }
  const nested = (kind: Column['kind'], children: Column[]): Column => ({ name, kind, typeName: type.type, children });
  if (type.type === 'udt') return declaredColumn(type.sqlType, name);
  if (type.type === 'array') return nested('list', [declaredColumn(type.elementType, 'element')]);
  if (type.type === 'map') {
    return nested('map', [declaredColumn(type.keyType, 'key'), declaredColumn(type.valueType, 'value')]);
  }
  const members = type.fields.map((field) => declaredColumn(field.type, field.name));
  return nested('struct', members);
}

/** Undefined if the key cannot be parsed, in which case Spark goes by the Parquet schema. */
export function parseSparkSchema(json: string | undefined): SparkStruct | undefined {
  const schema = jsonOrNothing(json ?? '') as SparkStruct | undefined;
  try {
    return schema?.type === 'struct' && declaredColumn(schema, '') ? schema : undefined;
  } catch {
    return undefined;
  }
}

const INTEGERS: Readonly<Record<number, string>> = { 8: 'byte', 16: 'short', 32: 'integer', 64: 'long' };

const PLAIN_NAMES: Partial<Record<Column['kind'], string>> = {
  bool: 'boolean',
  string: 'string',
  json: 'string',
  binary: 'binary',
  fixed: 'binary',
  date: 'date',
  int96: 'timestamp',
  null: 'integer',
};

/** The type that Spark gives a leaf when it has no key to go by. */
export function sparkName({ kind, bits = 0, precision, scale, local }: Type): string | undefined {
  if (kind === 'int') return INTEGERS[bits];
  if (kind === 'uint') return INTEGERS[2 * bits] ?? 'decimal(20,0)';
  if (kind === 'float') return bits === 64 ? 'double' : 'float';
  if (kind === 'decimal') return `decimal(${precision},${scale})`;
  if (kind === 'timestamp') return local ? 'timestamp_ntz' : 'timestamp';
  return PLAIN_NAMES[kind];
}

/** Whether Spark's own schema matches a stored column and all its members, in the same order. */
export function describes(declared: Column, stored: Column): boolean {
  // In these cases Spark's schema is more precise than the Parquet one, and not wrong. For example, pyarrow writes
  // Spark's INT96 back as a timestamp with no zone.
  if (declared.kind === 'string' && stored.kind === 'binary') return true;
  if (declared.kind === 'timestamp' && stored.local) return true;
  if (declared.kind === 'variant') return stored.kind === 'variant' || stored.kind === 'struct';
  if (stored.children.length === 0) return sparkName(declared) === sparkName(stored);
  return (
    declared.kind === stored.kind &&
    declared.children.length === stored.children.length &&
    declared.children.every((one, i) => one.name === stored.children[i].name && describes(one, stored.children[i]))
  );
}

const SOURCE = 'its own schema in the footer';

function* differences(
  stored: readonly Column[],
  declared: readonly Column[],
  parent = '',
): Generator<Outcome & { column?: string }> {
  const [storedByName, declaredByName] = [stored, declared].map(
    (columns) => new Map(columns.toReversed().map((column) => [column.name.toLowerCase(), column])),
  );
  const exact = new Map(declared.map((column) => [column.name, column]));
  for (const own of stored) {
    const [column, said] = [parent + own.name, exact.get(own.name) ?? declaredByName.get(own.name.toLowerCase())];
    if (!said) {
      yield { ...error(`loses the column in silence, because ${SOURCE} lacks it`), column, misreads: true };
      continue;
    }
    if (said.name !== own.name) yield { ...warning(`names the column "${said.name}", as in ${SOURCE}`), column };
    if (describes(said, own)) continue;
    if (said.kind === own.kind && own.children.length > 0)
      yield* differences(own.children, said.children, `${column}.`);
    else yield* checkDrift([own], [said], SOURCE, parent);
  }
  const shared = declared.filter(({ name }) => storedByName.has(name.toLowerCase()));
  const moved = stored
    .filter(({ name }) => declaredByName.has(name.toLowerCase()))
    .find(({ name }, i) => name.toLowerCase() !== shared[i]?.name.toLowerCase());
  if (moved) yield { ...warning(`moves the column to its place in ${SOURCE}`), column: parent + moved.name };
  for (const { name } of declared.filter(({ name }) => !storedByName.has(name.toLowerCase()))) {
    yield { ...warning(`adds a column of nulls, which only ${SOURCE} has`), column: parent + name };
  }
}

/** `givesSchema` is false for a file that Spark reads under the schema of another. */
export function checkSparkSchema(
  columns: readonly Column[],
  keys: ReadonlyMap<string, string>,
  givesSchema: boolean,
): Observation[] {
  const schema = parseSparkSchema(keys.get(SPARK_SCHEMA_KEY));
  const found = schema ? [...differences(columns, declaredColumn(schema, '').children)] : [];
  const latent = warning(`is misled by ${SOURCE} if it reads this file first, alone or with mergeSchema`);
  return found.map((outcome) => ({
    ...(givesSchema ? outcome : latent),
    column: outcome.column,
    rule: 'stale-schema',
    remedy: '"wakeline repair" corrects that schema, and keeps its column comments.',
  }));
}
