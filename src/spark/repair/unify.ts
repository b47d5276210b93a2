/** Finds the one schema that holds the columns of all files of a table. */
import { DataType, Dictionary, Field, List, Map_, Struct } from 'apache-arrow';
import { WakelineError } from '../../errors.ts';
import { withChildren } from '../../parquet/restore-schema.ts';
import { EXTENSION_NAME, spellType } from '../../tables/type-spelling.ts';
import { valueType } from '../arrow-columns.ts';
import { type Column, type ColumnAtPath, withPaths } from '../column.ts';
import type { Versions } from '../versions.ts';
import { commonType, familyOf } from './common-type.ts';
import { repairNames } from './names.ts';

/** One file of a table. */
export interface TableFile {
  readonly name: string;
  /** The columns as they are stored. */
  readonly columns: readonly Column[];
  /** The columns after the fixes for Spark. */
  readonly fields: readonly Field[];
  /** Whether one of `fields`, or a field below them, has anything but nulls. It reads the file. */
  hasValues(field: Field): Promise<boolean>;
}

/** A column as one file has it. */
export interface Member {
  readonly file: TableFile;
  readonly column: ColumnAtPath;
  readonly field: Field;
  /** Its position among its siblings. */
  readonly index: number;
}

/** A column of the table. */
export interface Unified {
  readonly field: Field;
  readonly children: readonly Unified[];
  /** By the file's name. A file that lacks the column has no entry. */
  readonly members: ReadonlyMap<string, Member>;
}

/** Two files of a table have types for a column that no one type can hold. This stops the whole repair. */
export class ConflictError extends WakelineError {
  constructor(one: Member, other: Member, reason: string) {
    const [first, second] = [one, other].map(
      ({ column, file }) => `${column.arrowTypeName ?? column.typeName} in ${file.name}`,
    );
    const remedy = 'Cast the column in one of them, or repair them in separate folders.';
    super('input', `Column "${one.column.path}" is ${first} and ${second}. ${reason}. Nothing was written. ${remedy}`);
  }
}

/** A struct's fields, a list's element, or a map's key and value. */
export const childFields = (type: DataType): Field[] =>
  DataType.isMap(type) ? type.children[0].type.children : (type.children ?? []);

/** A type like `type`, with other `childFields`. */
export const withChildFields = (type: DataType, fields: Field[]): DataType =>
  DataType.isMap(type)
    ? new Map_(new Field('key_value', new Struct<{ key: DataType; value: DataType }>(fields), false))
    : withChildren(type, fields);

/**
 * The name of a field's type, without the types nested in it. Fields with the same such name need no conversion at this
 * level.
 */
export function outerTypeName({ type, metadata }: Field): string {
  const typeName = type.children ? spellType(type).replace(/<.*>/s, '') : spellType(type);
  return metadata.has(EXTENSION_NAME) ? `${metadata.get(EXTENSION_NAME)} (${typeName})` : typeName;
}

const membersOf = (
  file: TableFile,
  fields: readonly Field[],
  columns: readonly Column[],
  parent?: ColumnAtPath,
): Member[] => withPaths(columns, parent).map((column, index) => ({ file, column, field: fields[index], index }));

/**
 * The members of each column, in the order in which they first appear. Spark ignores case, and so does this, unless
 * some file uses case to tell two columns apart.
 */
function matchByName(files: readonly Member[][]): Member[][] {
  const caseSensitiveNames = new Set(files.flat().flatMap(({ column }) => column.sameNameAs?.toLowerCase() ?? []));
  const matched = new Map<string, Member[]>();
  for (const members of files) {
    const seen = new Map<string, number>();
    for (const member of members) {
      const folded = member.column.name.toLowerCase();
      const name = caseSensitiveNames.has(folded) ? member.column.name : folded;
      seen.set(name, (seen.get(name) ?? 0) + 1);
      const key = `${seen.get(name)} ${name}`;
      if (!matched.get(key)?.push(member)) matched.set(key, [member]);
    }
  }
  return [...matched.values()];
}

const familyIn = ({ field }: Member) => familyOf(valueType(field));

/**
 * The members whose types decide the common type. A column that is all null must not, because writers give it an
 * arbitrary type: pandas float64, and DuckDB int32.
 */
async function membersThatDecideType(members: readonly Member[]): Promise<readonly Member[]> {
  const typed = members.filter(({ field }) => !DataType.isNull(valueType(field)));
  if (typed.length === 0) return members.slice(0, 1);
  if (new Set(typed.map(familyIn)).size === 1) return withoutEmptyFloats(typed);
  let first: Member | undefined;
  for (const member of typed) {
    if (first && familyIn(member) === familyIn(first)) continue;
    if (!(await member.file.hasValues(member.field))) continue;
    if (first) throw new ConflictError(first, member, 'No type holds the values of both');
    first = member;
  }
  return withoutEmptyFloats(typed.filter((member) => familyIn(member) === familyIn(first ?? typed[0])));
}

/** A float column of nulls must not make floats of the integers in other files. */
async function withoutEmptyFloats(members: readonly Member[]): Promise<readonly Member[]> {
  const floats = members.filter(({ field }) => DataType.isFloat(valueType(field)));
  if (floats.length === members.length) return members;
  for (const { file, field } of floats) if (await file.hasValues(field)) return members;
  return members.filter((member) => !floats.includes(member));
}

/**
 * Refuses a column that was repaired into text in one file, such as a UUID, and is plain binary in another. The common
 * type would be binary, and the same value would then have different bytes in the two files.
 */
function refuseTextBesideBytes(members: readonly Member[]): void {
  const isText = ({ field }: Member) => DataType.isUtf8(commonType([valueType(field)]));
  const bytes = members.filter((member) => familyIn(member) === 'bytes');
  const asText = bytes.find((member) => isText(member) && !['string', 'json', 'binary'].includes(member.column.kind));
  const bare = bytes.find((member) => !isText(member));
  if (asText && bare) throw new ConflictError(asText, bare, 'The first becomes text, and the second stays bytes');
}

/** Arrow numbers a schema's dictionaries from 0. One that is added to a file must not take the number of another. */
let nextDictionaryId = 2 ** 24;

async function unifyColumn(all: Member[], name: string, isMissing: boolean, versions: Versions): Promise<Unified> {
  const members = await membersThatDecideType(all);
  refuseTextBesideBytes(members);
  const [{ field: first, column }] = members;
  const distinct = [...new Map(members.map(({ field }) => [outerTypeName(field), field])).values()];
  const isAlike = distinct.length === 1;
  let { type } = first;
  const children: Unified[] = [];
  if (type.children) {
    const below = members.map((one) =>
      membersOf(one.file, childFields(one.field.type), one.column.children, one.column),
    );
    if (DataType.isStruct(type)) children.push(...(await unifyStruct(below, versions, column)));
    else {
      for (const [i, child] of childFields(type).entries()) {
        const nested = below.map((own) => own[i]);
        children.push(await unifyColumn(nested, child.name, false, versions));
      }
    }
    const fields = children.map(({ field }) => field);
    type = !isAlike && familyOf(type) === 'list' ? new List(fields[0]) : withChildFields(type, fields);
  } else if (!isAlike) type = commonType(distinct.map(valueType));
  else if (DataType.isDictionary(type)) {
    type = new Dictionary(type.dictionary, type.indices, nextDictionaryId++, type.isOrdered);
  }
  const nullable = isMissing || members.length < all.length || all.some(({ field }) => field.nullable);
  const field = new Field(name, type, nullable, isAlike ? first.metadata : undefined);
  return { field, children, members: new Map(all.map((member) => [member.file.name, member])) };
}

async function unifyStruct(files: readonly Member[][], versions: Versions, parent?: ColumnAtPath): Promise<Unified[]> {
  const matched = matchByName(files);
  const firsts = matched.map(([{ column }]) => column);
  const names = repairNames(withPaths(firsts, parent), versions);
  const columns: Unified[] = [];
  for (const [i, members] of matched.entries()) {
    columns.push(await unifyColumn(members, names[i], members.length < files.length, versions));
  }
  return columns;
}

/** The top-level columns of a table. Throws if two files have values that no one type holds. */
export const unify = (files: readonly TableFile[], versions: Versions): Promise<Unified[]> =>
  unifyStruct(
    files.map((file) => membersOf(file, file.fields, file.columns)),
    versions,
  );
