/** Compares the schema that a file gives back with the one that it was meant to have. */
import { DataType, DateUnit, type Field, type Schema, TimeUnit } from 'apache-arrow';
import type { SchemaElement } from 'hyparquet';
import type { StoredColumn } from '../dataset/commit.ts';
import { TABLES } from '../formats/registry.ts';
import { ARROW_SCHEMA_KEY, leavesOf } from '../parquet/excerpt.ts';
import type { ParquetReader } from '../parquet/reader.ts';
import { partitionColumns } from '../read/path-columns.ts';
import { FORMAT_VERSION, TABLE_KEY, VERSION_KEY } from '../tables/footer-keys.ts';
import { type PublishedSchema, publishSchema } from '../tables/published.ts';
import { publishedArrow } from '../tables/published-arrow.ts';
import { spellType } from '../tables/type-spelling.ts';
import { compareSchemas } from './compare-schemas.ts';
import type { Difference } from './difference.ts';
import { differing, type Finding } from './fault.ts';

/** The table of one of our files. */
export const tableOf = ({ schema }: ParquetReader): string | undefined => schema.metadata.get(TABLE_KEY);

/**
 * The columns of a published schema that this file should have. It leaves out partition columns, which are in the path,
 * and optional columns that the file lacks.
 */
function expectedOf({ columns }: PublishedSchema, { schema }: ParquetReader): Schema {
  const inPath = partitionColumns(schema.metadata);
  const present = new Set(schema.fields.map(({ name }) => name));
  const wanted = columns.filter(
    ({ name, added_by, removed_by }) => !inPath.includes(name) && (present.has(name) || !(added_by || removed_by)),
  );
  return publishedArrow({ columns: wanted });
}

const leafTypes = (path: string, { type }: Field): [string, DataType][] =>
  type.children?.length
    ? type.children.flatMap((child: Field) => leafTypes(`${path}.${child.name}`, child))
    : [[path, DataType.isDictionary(type) ? type.dictionary : type]];

/** What a reader that ignores `ARROW:schema` would see instead of `type`, if that means something else. */
function typeWithoutArrowSchema(type: DataType, { type: physical, converted_type, logical_type }: SchemaElement) {
  const isBare = !converted_type && !logical_type;
  if (DataType.isUtf8(type) || DataType.isLargeUtf8(type) || DataType.isUtf8View(type)) return isBare && 'binary';
  if (DataType.isDate(type) && type.unit === DateUnit.DAY) return isBare && 'int32';
  if (!DataType.isTimestamp(type) || physical === 'INT96') return false;
  if (isBare) return type.unit !== TimeUnit.SECOND && 'int64';
  return type.timezone && logical_type?.type === 'TIMESTAMP' && !logical_type.isAdjustedToUTC && 'a local time';
}

/** parquet-wasm lets `ARROW:schema` fill in these annotations, but Spark and DuckDB go by the Parquet schema alone. */
function missingAnnotations({ schema, footer }: ParquetReader): Difference[] {
  const elements = footer.tree.children.flatMap(leavesOf);
  return schema.fields
    .flatMap((field) => leafTypes(field.name, field))
    .flatMap(([path, type], i) => {
      const found = typeWithoutArrowSchema(type, elements[i]);
      return found ? [{ path, expected: spellType(type), found }] : [];
    });
}

function ownFindings(reader: ParquetReader): Finding[] {
  const { written, keys, schema } = reader;
  if (!written) {
    const message = `its ${ARROW_SCHEMA_KEY} is damaged, or has a type that Wakeline cannot read`;
    return keys.has(ARROW_SCHEMA_KEY) ? [{ kind: 'schema', message }] : [];
  }
  const twice = [...written.metadata].filter(([key, value]) => tableOf(reader) && (keys.get(key) ?? value) !== value);
  return [
    ...compareSchemas(written, schema).map((one) => differing('schema', one, `by its own ${ARROW_SCHEMA_KEY}`)),
    ...missingAnnotations(reader).map((one) => differing('schema', one, `for readers that ignore ${ARROW_SCHEMA_KEY}`)),
    ...twice.map(([key]): Finding => ({ kind: 'schema', message: `its two copies of the key "${key}" differ` })),
  ];
}

function describedFindings(
  reader: ParquetReader,
  given: PublishedSchema | undefined,
  stored?: readonly StoredColumn[],
): Finding[] {
  const against = (described: PublishedSchema, context: string) =>
    compareSchemas(expectedOf(described, reader), reader.schema, { described: true }).map((one) =>
      differing('schema', one, context),
    );
  if (given) return against(given, 'by the given schema');
  const name = tableOf(reader);
  if (name === undefined) return [];
  const table = TABLES.find((one) => one.name === name);
  const version = reader.schema.metadata.get(VERSION_KEY);
  if (table && Number(version) <= FORMAT_VERSION) {
    const published = publishSchema(table);
    // A dataset keeps the columns that it was made with, and no file of it may lack one.
    const columns = stored?.map((column) => ({
      ...published.columns.find((one) => one.name === column.name),
      ...column,
    }));
    const kept = columns?.map(({ added_by, removed_by, ...column }) => column);
    const isExpected = ({ name }: { name: string }) =>
      !table.columns[name].addedLater || reader.schema.fields.some((field) => field.name === name);
    return against({ ...published, columns: kept ?? published.columns.filter(isExpected) }, `by the schema of ${name}`);
  }
  const message = `this release does not know table "${name}" in format version ${version}. Upgrade Wakeline.`;
  return [{ kind: 'schema', message }];
}

/**
 * Checks a file against `given`, or else its table's published schema, and against its own `ARROW:schema`.
 * `stored` are the columns that its dataset's log has for the table.
 */
export const checkSchema = (
  reader: ParquetReader,
  given?: PublishedSchema,
  stored?: readonly StoredColumn[],
): Finding[] => [...describedFindings(reader, given, stored), ...ownFindings(reader)];
