/** Checks one file's footer, pages and values. Its schema is checked in `intended-schema.ts`. */
import { explain, messageOf, throwIfShortage, WakelineError } from '../errors.ts';
import { ARROW_SCHEMA_KEY, leavesOf } from '../parquet/excerpt.ts';
import { MAGIC } from '../parquet/magic.ts';
import type { ParquetReader, ParquetSource } from '../parquet/reader.ts';
import { parseFooter } from '../parquet/wasm-reader.ts';
import type { Finding } from './fault.ts';
import { checkPages } from './pages.ts';
import { checkValues } from './statistics.ts';

/** Enough to show that every column decodes. */
const FIRST_ROWS = 16;

/** The footer's length and the closing magic. */
const TRAILER_BYTES = 8;

/** A failure to read a file as a finding, whose message does not repeat the file's name. */
export function unreadable(thrown: unknown, name: string): Finding {
  throwIfShortage(thrown);
  const error = explain('input', `Cannot read ${name}`, thrown);
  if (!(error instanceof WakelineError)) throw error;
  const message = error.message.startsWith(`${name} `)
    ? error.message.slice(name.length + 1)
    : error.message.replace(` of ${name}:`, ':').replace(` ${name}:`, ' it:').replace(/^C/, 'c');
  return { kind: 'unreadable', message };
}

/**
 * Checks that the footer is consistent, and that parquet-wasm can parse it as it is stored. The second check is skipped
 * unless `schemaFits`, because it would only report the schema's fault again.
 */
export async function checkFooter(
  reader: ParquetReader,
  { store, path, size }: ParquetSource,
  schemaFits: boolean,
): Promise<Finding[]> {
  const { row_groups, metadata_length, created_by } = reader.footer.metadata;
  const damaged = (how: string): Finding[] => [{ kind: 'unreadable', message: `has a damaged footer: ${how}` }];
  const rows = row_groups.reduce((sum, { num_rows }) => sum + Number(num_rows), 0);
  if (rows !== reader.rows) {
    return [{ kind: 'rows', message: `its row groups hold ${rows} rows, but its footer says ${reader.rows}` }];
  }
  // Every schema has an Arrow form, so only damage takes the key from a file of ours.
  if (created_by?.startsWith('wakeline ') && !reader.keys.has(ARROW_SCHEMA_KEY)) return damaged('its keys are gone');
  const leaves = reader.footer.tree.children.flatMap(leavesOf);
  for (const { columns } of row_groups) {
    const stray = leaves.find(({ name, type }, i) => {
      const meta = columns[i].meta_data;
      return meta?.type !== type || meta?.path_in_schema.at(-1) !== name;
    });
    if (stray) return damaged(`a row group does not have column "${stray.name}" as the schema declares it`);
  }
  if (Buffer.compare(await store.read(path, { start: 0, end: MAGIC.length }), MAGIC) !== 0) {
    return [{ kind: 'unreadable', message: 'is damaged: it does not start with "PAR1"' }];
  }
  if (!schemaFits) return [];
  const footer = await store.read(path, { start: size - metadata_length - TRAILER_BYTES, end: size });
  try {
    parseFooter(footer);
    return [];
  } catch (error) {
    throwIfShortage(error);
    return damaged(messageOf(error));
  }
}

export interface Contents {
  readonly findings: Finding[];
  /** How many pages have no checksum. */
  readonly withoutChecksum: number;
}

/**
 * Checks every page's checksum, and decodes the first rows. If `deep`, decodes every row and checks the statistics.
 * `step` is called before each row group.
 */
export async function checkContents(
  reader: ParquetReader,
  deep: boolean,
  step: (done: number) => void,
): Promise<Contents> {
  const findings: Finding[] = [];
  const elements = reader.footer.tree.children.flatMap(leavesOf);
  let withoutChecksum = 0;
  for (let index = 0; index < reader.rowGroups; index++) {
    step(index / reader.rowGroups);
    try {
      const chunks = await reader.readChunks(index);
      const rows = Number(reader.footer.metadata.row_groups[index].num_rows);
      const pages = chunks.map((chunk) => checkPages(chunk, index, rows));
      for (const page of pages) withoutChecksum += page.withoutChecksum;
      const damage = pages.flatMap(({ finding }) => finding ?? []);
      findings.push(...damage);
      if (damage.length > 0 || !(deep || index === 0)) continue;
      const batch = reader.decode(index, chunks, deep ? Infinity : FIRST_ROWS);
      const metas = chunks.map(({ meta }) => meta);
      if (deep && batch) findings.push(...checkValues(batch, metas, elements, index));
    } catch (error) {
      findings.push(unreadable(error, reader.name));
    }
  }
  return { findings, withoutChecksum };
}
