/**
 * Updates Spark's own schema in the footer to match the repaired columns. What only it records, such as column
 * comments, is kept.
 */
import type { Field } from 'apache-arrow';
import { arrowColumn } from '../arrow-columns.ts';
import type { Column } from '../column.ts';
import {
  declaredColumn,
  describes,
  parseSparkSchema,
  SPARK_SCHEMA_KEY,
  type SparkField,
  type SparkType,
  sparkName,
} from '../spark-schema.ts';
import type { Change } from './change.ts';

/**
 * Spark records a string's length and collation in keys that start with `__`. They are dropped when the type changes.
 */
const withoutTypeNotes = (metadata: object) =>
  Object.fromEntries(Object.entries(metadata).filter(([key]) => !key.startsWith('__')));

/** The type of `column`, built on `old`, or undefined if there is none that every Spark knows. */
function corrected(
  column: Column,
  old: SparkType | undefined,
  prefix: string,
  changes: readonly Change[],
): SparkType | undefined {
  if (old && describes(declaredColumn(old, column.name), column)) return old;
  const nested = typeof old === 'object' ? old : undefined;
  const member = (i: number, was?: SparkType, name = column.children[i].name) =>
    corrected(column.children[i], was, `${prefix}${name}.`, changes);
  if (column.kind === 'list') {
    const elementType = member(0, nested?.type === 'array' ? nested.elementType : undefined);
    return elementType && { type: 'array', elementType, containsNull: true };
  }
  if (column.kind === 'map') {
    const map = nested?.type === 'map' ? nested : undefined;
    const [keyType, valueType] = [member(0, map?.keyType), member(1, map?.valueType)];
    return keyType && valueType && { type: 'map', keyType, valueType, valueContainsNull: true };
  }
  if (column.kind !== 'struct') return column.local ? undefined : sparkName(column);

  const before = nested?.type === 'struct' ? nested.fields : [];
  const fields: SparkField[] = [];
  for (const [i, { name }] of column.children.entries()) {
    const renaming = changes.find((one) => one.kind === 'name' && one.to === name && one.column === prefix + one.from);
    const was = renaming?.from ?? name;
    const field =
      before.find((one) => one.name === was) ?? before.find((one) => one.name.toLowerCase() === was.toLowerCase());
    const type = member(i, field?.type, was);
    if (!type) return undefined;
    const metadata = field?.metadata ?? {};
    fields.push({ name, type, nullable: true, metadata: type === field?.type ? metadata : withoutTypeNotes(metadata) });
  }
  return { type: 'struct', fields };
}

/** `fields` are those of the output, and `changes` led to them. Gives the change to the key, if there is one. */
export function repairSparkSchema(
  keys: Map<string, string>,
  fields: readonly Field[],
  changes: readonly Change[],
): Change[] {
  if (!keys.has(SPARK_SCHEMA_KEY)) return [];
  const old = parseSparkSchema(keys.get(SPARK_SCHEMA_KEY));
  const root: Column = {
    name: '',
    kind: 'struct',
    typeName: 'struct',
    children: fields.map((one) => arrowColumn(one)),
  };
  const schema = old && corrected(root, old, '', changes);
  if (old && schema === old) return [];
  if (schema) keys.set(SPARK_SCHEMA_KEY, JSON.stringify(schema));
  else keys.delete(SPARK_SCHEMA_KEY);
  return [{ kind: 'footer', from: "Spark's own schema", to: schema ? 'one that fits the columns' : 'none' }];
}
