import { writeFile } from 'node:fs/promises';
import { explain, WakelineError } from '../../errors.ts';
import { selectionOf } from '../../filters/selection.ts';
import { TABLES } from '../../formats/registry.ts';
import { AtomicFile } from '../../io/atomic-file.ts';
import { tableColumnsOf } from '../catalogue.ts';
import { checkHasRows } from '../contents.ts';
import { type DatabaseOptions, withDatabase } from '../database.ts';
import type { Place } from './bounds.ts';
import { pageOf } from './page.ts';
import { readerOf } from './reader.ts';

export interface ReportOptions extends DatabaseOptions {
  /** Replace an existing page. */
  readonly overwrite?: boolean;
  /** Where the receiver stands. It is marked on the maps, and the range of aircraft is measured from it. */
  readonly receiver?: Place;
}

/** Writes one self-contained HTML page about the dataset or file at `path`. It appears whole or not at all. */
export async function report(path: string, output: string, options: ReportOptions = {}): Promise<void> {
  if (!/\.html?$/i.test(output) || output.includes('://')) {
    throw new WakelineError('usage', `Cannot write ${output}. Name a local .html file.`);
  }
  await withDatabase(path, options, async (connection, contents) => {
    checkHasRows(contents);
    const tables = contents.tables.filter(({ name }) => TABLES.some((table) => table.name === name));
    if (tables.length === 0) {
      throw new WakelineError('input', `${path} holds no table of Wakeline. "wakeline query" reads any Parquet file.`);
    }
    const file = await AtomicFile.create(output, options.overwrite);
    try {
      const reader = readerOf(connection, tableColumnsOf(tables), options.signal);
      const about = { selection: selectionOf(options), receiver: options.receiver };
      const page = await pageOf(reader, { ...contents, tables }, about).catch((error) => {
        throw explain('input', `Cannot read ${path}`, error);
      });
      await writeFile(file.draft, page).catch((error) => {
        throw explain('output', `Cannot write ${output}`, error);
      });
      options.signal?.throwIfAborted();
      await file.publish();
    } finally {
      await file.discard();
    }
  });
}
