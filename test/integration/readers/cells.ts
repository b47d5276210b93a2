/** One spelling of values for all readers: times in microseconds, bytes in hex, and NaN and Infinity as words. */
import { expect } from 'vitest';

/** Defines `plain(names, rows)`, which gives dicts that JSON can carry. */
export const PYTHON_CELLS = `
import datetime, math
EPOCH = datetime.datetime(1970, 1, 1)
def cell(value):
    if isinstance(value, datetime.datetime):
        # Spark gives naive times in the zone of the process, which is UTC.
        return (value - EPOCH.replace(tzinfo=value.tzinfo and datetime.timezone.utc)) // datetime.timedelta(microseconds=1)
    if isinstance(value, datetime.date): return value.isoformat()
    if isinstance(value, (bytes, bytearray)): return value.hex()
    if isinstance(value, float) and not math.isfinite(value): return json.dumps(value)
    return value
def plain(names, rows): return [dict(zip(names, map(cell, row))) for row in rows]
`;

export function cell(value) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString('hex');
  if (typeof value === 'bigint') return Number(value);
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

/** Spark reads a table's files in any order, so both sides are sorted. */
export function expectRows(found, expected, label, spell = cell) {
  const lines = (rows) =>
    rows
      .map((row) =>
        JSON.stringify(
          Object.keys(row)
            .sort()
            .map((name) => [name, spell(row[name])]),
        ),
      )
      .sort();
  expect(expected.length, label).toBeGreaterThan(0);
  expect(lines(found), label).toEqual(lines(expected));
}
