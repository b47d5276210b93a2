import { DataType, type Field, type Schema } from 'apache-arrow';
import { declaredLabels } from '../parquet/labels.ts';
import { LABELS_KEY } from '../tables/footer-keys.ts';
import { EXTENSION_NAME, spellType } from '../tables/type-spelling.ts';
import { type Difference, pairByName, WHOLE_TABLE } from './difference.ts';

export interface SchemaLeniency {
  /**
   * Set this when `expected` only describes the file, as a published schema does, and is not the very schema that was
   * written. The file may then have extra metadata, and an older label list that lacks the last labels.
   */
  readonly described?: boolean;
}

/** A type without its members, which are compared one by one. */
function outline(type: DataType): string {
  if (DataType.isMap(type)) return type.keysSorted ? 'sorted map' : 'map';
  return type.children?.length ? spellType(type).replace(/<.*>/s, '') : spellType(type);
}

function compareLabels(path: string, expected: Field, found: Field, { described }: SchemaLeniency): Difference[] {
  const [wanted, labels] = [declaredLabels(expected), declaredLabels(found)];
  if (!wanted || !labels) {
    const words = (list?: string[]) => (list ? `a list of ${list.length} labels` : 'no list of labels');
    return wanted === labels ? [] : [{ path, expected: words(wanted), found: words(labels) }];
  }
  const count = described ? labels.length : Math.max(wanted.length, labels.length);
  const at = Array.from({ length: count }).findIndex((_, i) => wanted[i] !== labels[i]);
  const words = (list: string[]) => (at < list.length ? `label ${at} to be "${list[at]}"` : `no label ${at}`);
  return at < 0 ? [] : [{ path, expected: words(wanted), found: at < labels.length ? `"${labels[at]}"` : 'none' }];
}

function compareMetadata(path: string, expected: Field, found: Field, leniency: SchemaLeniency): Difference[] {
  const keys = new Set([...expected.metadata.keys(), ...(leniency.described ? [] : found.metadata.keys())]);
  return [...keys].flatMap((key) => {
    if (expected.metadata.get(key) === found.metadata.get(key)) return [];
    if (key === LABELS_KEY) return compareLabels(path, expected, found, leniency);
    const what = key === EXTENSION_NAME ? 'extension' : `metadata ${key}`;
    const words = ({ metadata }: Field) => (metadata.has(key) ? `${what} "${metadata.get(key)}"` : `no ${what}`);
    return [{ path, expected: words(expected), found: words(found) }];
  });
}

function compareField(path: string, expected: Field, found: Field, leniency: SchemaLeniency): Difference[] {
  const differences: Difference[] = [];
  if (expected.nullable !== found.nullable) {
    const words = ({ nullable }: Field) => (nullable ? 'nullable' : 'not null');
    differences.push({ path, expected: words(expected), found: words(found) });
  }
  differences.push(...compareMetadata(path, expected, found, leniency));
  if (outline(expected.type) !== outline(found.type)) {
    return [{ path, expected: spellType(expected.type), found: spellType(found.type) }, ...differences];
  }
  if (DataType.isStruct(expected.type)) {
    return [...differences, ...compareFields(path, expected.type.children, found.type.children, leniency)];
  }
  // Writers name the members of lists and maps as they please, so those pair up by position.
  const members = ({ type }: Field): Field[] => (DataType.isMap(type) ? type.children[0].type : type).children ?? [];
  const names = DataType.isMap(expected.type) ? ['key', 'value'] : ['element'];
  const below = members(expected).map((one, i) =>
    compareField(`${path}.${names[i]}`, one, members(found)[i], leniency),
  );
  return [...differences, ...below.flat()];
}

function compareFields(parent: string, expected: Field[], found: Field[], leniency: SchemaLeniency): Difference[] {
  const pathOf = ({ name }: Field) => (parent ? `${parent}.${name}` : name);
  const pairs = pairByName(expected, found);
  const differences = expected.flatMap((field, i) =>
    pairs[i] < 0
      ? [{ path: pathOf(field), expected: spellType(field.type), found: 'no such column' }]
      : compareField(pathOf(field), field, found[pairs[i]], leniency),
  );
  for (const field of found.filter((_, i) => !pairs.includes(i))) {
    differences.push({ path: pathOf(field), expected: 'no such column', found: spellType(field.type) });
  }
  const order = pairs.filter((i) => i >= 0);
  const at = order.findIndex((i, place) => i > (order[place + 1] ?? i));
  if (at >= 0) {
    const [first, second] = [found[order[at]].name, found[order[at + 1]].name];
    const path = parent || WHOLE_TABLE;
    differences.push({ path, expected: `"${first}" before "${second}"`, found: `"${second}" before "${first}"` });
  }
  return differences;
}

/**
 * Every difference in names, order, types, nullability and field metadata, through the whole tree.
 * The metadata of the schemas themselves is not compared, because writers add to it.
 */
export function compareSchemas(expected: Schema, found: Schema, leniency: SchemaLeniency = {}): Difference[] {
  return compareFields('', expected.fields, found.fields, leniency);
}
