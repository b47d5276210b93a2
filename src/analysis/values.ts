/** DuckDB's values as text and as JSON, with no digit lost or added. */

import {
  DuckDBArrayValue,
  DuckDBDecimalValue,
  DuckDBListValue,
  DuckDBMapValue,
  DuckDBStructValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  type DuckDBType,
  DuckDBTypeId,
  type DuckDBValue,
} from '@duckdb/node-api';
import { shortFloat32 } from '../number-text.ts';

export const isNumber = (value: DuckDBValue): boolean =>
  typeof value === 'number' || typeof value === 'bigint' || value instanceof DuckDBDecimalValue;

export const isNumeric = ({ typeId }: DuckDBType): boolean =>
  /INT$|INTEGER|FLOAT|DOUBLE|DECIMAL/.test(DuckDBTypeId[typeId]);

function nestedJson(value: DuckDBValue, type: DuckDBType | undefined): string | undefined {
  const inner = type && 'valueType' in type ? type.valueType : undefined;
  if (value instanceof DuckDBListValue || value instanceof DuckDBArrayValue) {
    return `[${value.items.map((item) => asJson(item, inner))}]`;
  }
  if (value instanceof DuckDBMapValue) {
    return `{${value.entries.map((entry) => `${JSON.stringify(asText(entry.key))}:${asJson(entry.value, inner)}`)}}`;
  }
  if (!(value instanceof DuckDBStructValue)) return undefined;
  const typeOf = (name: string) => (type?.typeId === DuckDBTypeId.STRUCT ? type.typeForEntry(name) : undefined);
  return `{${Object.entries(value.entries).map(([name, item]) => `${JSON.stringify(name)}:${asJson(item, typeOf(name))}`)}}`;
}

/** Times are ISO 8601 in UTC, lists and structs are JSON, and null is empty. */
export function asText(value: DuckDBValue, type?: DuckDBType): string {
  if (value === null) return '';
  if (typeof value === 'number' && type?.typeId === DuckDBTypeId.FLOAT) return String(shortFloat32(value));
  if (typeof value !== 'object') return String(value);
  if (value instanceof DuckDBTimestampTZValue) {
    return String(new DuckDBTimestampValue(value.micros)).replace(/ ([\d:.]+)$/, 'T$1Z');
  }
  return nestedJson(value, type) ?? String(value);
}

/** JSON has no NaN or Infinity, so those are strings. */
export function asJson(value: DuckDBValue, type?: DuckDBType): string {
  if (value === null || typeof value === 'boolean') return String(value);
  if (isNumber(value) && (typeof value !== 'number' || Number.isFinite(value))) return asText(value, type);
  return (typeof value === 'object' && nestedJson(value, type)) || JSON.stringify(asText(value, type));
}
