/** The columns of a table that a partitioned dataset keeps in its folder names, as `mmsi=244660000/`. */
import { unescape as percentDecoded } from 'node:querystring';
import { type Data, DataType, type Field, vectorFromArray } from 'apache-arrow';
import { jsonOrNothing } from '../parquet/labels.ts';
import { restoreData } from '../parquet/restore-data.ts';
import { NO_KIND, PARTITION_KEY } from '../tables/footer-keys.ts';

/** Hive's folder name for a null. */
export const NULL_FOLDER = '__HIVE_DEFAULT_PARTITION__';

export function partitionColumns(keys: ReadonlyMap<string, string>): unknown[] {
  const names = jsonOrNothing(keys.get(PARTITION_KEY));
  return Array.isArray(names) ? names : [];
}

function parseValue(text: string, type: DataType): unknown {
  if (DataType.isBool(type)) return text === 'true';
  if (DataType.isInt(type) && type.bitWidth === 64) return BigInt(text);
  return DataType.isInt(type) || DataType.isFloat(type) ? Number(text) : text;
}

const folderOf = (path: string, { name }: Field) => path.split(/[\\/]/).findLast((one) => one.startsWith(`${name}=`));

/** False for a file that was taken out of its folders. */
export const hasColumn = (path: string, field: Field): boolean => folderOf(path, field) !== undefined;

/** A column of `rows` rows, all with the value that the folder names in `path` give this field. */
export function columnFromPath(path: string, field: Field, rows: number): Data {
  const text = folderOf(path, field)?.slice(field.name.length + 1) ?? NULL_FOLDER;
  const isNull = text === NULL_FOLDER || (field.nullable && text === String(NO_KIND));
  const value = isNull ? null : parseValue(percentDecoded(text), field.type);
  return restoreData(vectorFromArray(new Array(rows).fill(value), field.type).data[0], field);
}
