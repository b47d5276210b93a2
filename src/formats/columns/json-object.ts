/** The values in one line of JSON. */
import type { Column } from './names.ts';
import { indexOfName } from './rows.ts';

export type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function parse(line: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The value of a key, or of a path such as `message.nmea`. */
export function valueAt(object: JsonObject, name: string): unknown {
  if (Object.hasOwn(object, name)) return object[name];
  const keys = Object.keys(object);
  const index = indexOfName(keys, name);
  if (index >= 0) return object[keys[index]];
  const dot = name.indexOf('.');
  const inner = dot < 0 ? undefined : valueAt(object, name.slice(0, dot));
  return isObject(inner) ? valueAt(inner, name.slice(dot + 1)) : undefined;
}

/** The keys of a time: one, or those of a date and a time with a comma between. */
export const timeKeys = (object: JsonObject, name: string): string[] =>
  name.includes(',') && valueAt(object, name) === undefined ? name.split(',') : [name];

export const timeText = (object: JsonObject, line: string, name: string): string =>
  timeKeys(object, name)
    .map((key) => valueText(valueAt(object, key) ?? '', line))
    .join(' ');

function valueText(value: unknown, line: string): string {
  if (typeof value === 'object') return JSON.stringify(value).slice(0, 100);
  // Nanoseconds have more digits than a double keeps, so they are taken from the line.
  const isRounded = typeof value === 'number' && value > Number.MAX_SAFE_INTEGER;
  return (isRounded && line.match(/\d{16,}/g)?.find((digits) => Number(digits) === value)) || String(value);
}

export const pathsOf = (object: JsonObject): string[] =>
  Object.entries(object).flatMap(([key, value]) =>
    isObject(value) ? Object.keys(value).map((inner) => `${key}.${inner}`) : key,
  );

/** A string, or a list of strings as lines. Empty for anything else. */
export function recordText(value: unknown): string {
  const records = [value].flat();
  return records.every((record) => typeof record === 'string') ? records.join('\n') : '';
}

const MAX_DEPTH = 4;

/** Flattens an object and those nested in it into columns of one cell each, named by their paths. */
export function columnsOf(object: JsonObject, line: string, path = '', depth = 1): Column[] {
  return Object.entries(object).flatMap(([key, value]) => {
    if (isObject(value)) return depth < MAX_DEPTH ? columnsOf(value, line, `${path}${key}.`, depth + 1) : [];
    // In gpsd's form, which AIS-catcher writes too, this is what a base station says that the time is.
    if (key === 'timestamp' && object.class === 'AIS' && (object.type === 4 || object.type === 11)) return [];
    return { name: path + key, values: [Array.isArray(value) ? recordText(value) : valueText(value ?? '', line)] };
  });
}
