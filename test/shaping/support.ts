import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { sentences, tagBlock } from '../../scripts/ais/encoder.ts';
import { convert } from '../../src/index.ts';
import { from, sql } from '../support/duckdb.ts';
import { filesBelow, scratch } from '../support/files.ts';

/** 2024-05-17 06:00 UTC, in seconds. */
export const T0 = Date.UTC(2024, 4, 17, 6) / 1000;

/** The lines of one AIS message, heard `seconds` after T0, or at no known time. */
export function heard(message, seconds, station = 'north') {
  const tag = tagBlock(seconds === undefined ? `s:${station}` : `s:${station},c:${Math.round((T0 + seconds) * 1000)}`);
  return sentences(message, { id: message.type === 5 ? 1 : '' })
    .map((sentence) => `${tag}${sentence}\n`)
    .join('');
}

export const position = (mmsi, lon = 4, lat = 52, more = {}) => ({
  type: 1,
  mmsi,
  lon: Math.round(lon * 600_000),
  lat: Math.round(lat * 600_000),
  ...more,
});

export function fileOf(content, name = 'feed.log') {
  const path = join(scratch(), name);
  writeFileSync(path, Array.isArray(content) ? content.join('') : content);
  return path;
}

/** Converts into a new dataset unless `output` is given, and checks that every record is accounted for. */
export async function converted(inputs, options = {}) {
  const output = options.output ?? scratch();
  const summary = await convert({ inputs: [inputs].flat(), threads: 1, ...options, output });
  expect(summary.records).toBe(summary.decoded + summary.rejected + summary.duplicates + summary.filtered);
  return { ...summary, output };
}

export const tablesIn = (dataset) => readdirSync(dataset).filter((name) => name !== '_wakeline');

export const partsIn = (dataset) => filesBelow(dataset).filter((path) => !path.startsWith('_wakeline'));

/** One SQL expression over a table's rows, in file order. */
export async function column(dataset, table, expression) {
  if (!existsSync(join(dataset, table))) return [];
  return (await sql(`select ${expression} as value from ${from(dataset, table)}`)).map(({ value }) => value);
}

/** A hash of each row by table, in file order. A table with no row that meets `where` is left out. */
export async function contents(dataset, { where = () => 'true', without = [] } = {}) {
  const tables = {};
  for (const table of tablesIn(dataset)) {
    const columns = without.length > 0 ? `* exclude (${without})` : '*';
    const rows = `select ${columns} from ${from(dataset, table)} where ${where(table)}`;
    const hashes = (await sql(`select hash(row)::text as hash from (${rows}) row`)).map(({ hash }) => hash);
    if (hashes.length > 0) tables[table] = hashes;
  }
  return tables;
}

export const unordered = (tables) =>
  Object.fromEntries(Object.entries(tables).map(([table, rows]) => [table, rows.toSorted()]));
