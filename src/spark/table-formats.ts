/** Delta, Iceberg and Hudi tables. A log says which of their files and rows count, so the files are not the table. */
import { readdir, realpath } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { throwIfShortage, WakelineError } from '../errors.ts';
import { isS3 } from '../io/names.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { locate } from '../parquet/footer-reader.ts';
import { error, type Observation, warning } from './finding.ts';
import { isHidden, layoutOf } from './layout.ts';

/**
 * Each format is recognised by a file that matches `name` in its `log` folder. If `data` is set, the table's rows are
 * only in the folder of that name.
 */
const FORMATS = [
  { format: 'Delta', log: '_delta_log', name: /^(\d{20}\.|_last_checkpoint$)/, data: undefined },
  { format: 'Iceberg', log: 'metadata', name: /\.metadata\.json(\.gz)?$/, data: 'data' },
  { format: 'Hudi', log: '.hoodie', name: /^hoodie\.properties$/, data: undefined },
] as const;

export interface LoggedTable {
  readonly format: string;
  /** The path or URL of its top folder. */
  readonly location: string;
  /** What the paths of its files in the store start with. */
  readonly prefix: string;
}

function tablesBelow(store: Store, files: readonly StoredFile[]): LoggedTable[] {
  const tables = new Map<string, LoggedTable>();
  for (const { path } of files) {
    const names = path.split('/');
    const found = FORMATS.find(({ log, name }) => log === names.at(-2) && name.test(posix.basename(path)));
    const root = names.slice(0, -2).join('/');
    if (!found || isHidden(root)) continue;
    tables.set(root, { format: found.format, location: locate(store, root), prefix: root && `${root}/` });
  }
  return [...tables.values()];
}

/** A folder that is missing, or that the user may not list, has no names. */
async function namesIn(folder: string): Promise<string[]> {
  try {
    if (!isS3(folder)) return await readdir(folder);
    const { bucket, key } = await (await import('../io/s3-bucket.ts')).openBucket(folder);
    return await bucket.firstNames(`${key}/`);
  } catch (failure) {
    throwIfShortage(failure);
    if (failure instanceof WakelineError && failure.code === 'dependency') throw failure;
    return [];
  }
}

async function tableAbove(location: string): Promise<LoggedTable | undefined> {
  const inBucket = isS3(location);
  const names = inBucket ? location.replace(/\/+$/, '').split('/') : (await realpath(location)).split(sep);
  // The first three parts of a URL are "s3:", nothing and the bucket.
  for (let depth = names.length - 1; depth >= (inBucket ? 3 : 1); depth--) {
    const folder = inBucket ? names.slice(0, depth).join('/') : names.slice(0, depth).join(sep) + sep;
    for (const { format, log, name, data } of FORMATS) {
      if (data && names[depth] !== data) continue;
      const found = await namesIn(inBucket ? `${folder}/${log}` : join(folder, log));
      if (found.some((one) => name.test(one)))
        return { format, location: folder.replace(/(.)[\\/]$/, '$1'), prefix: '' };
    }
  }
  return undefined;
}

/** The tables that a store is, holds or lies in. `files` is its whole listing. */
export async function findLoggedTables(store: Store, files: readonly StoredFile[]): Promise<LoggedTable[]> {
  const above = await tableAbove(store.location);
  return above ? [above] : tablesBelow(store, files);
}

const readAs = (format: string) => `Read it with spark.read.format("${format.toLowerCase()}").`;

/**
 * The finding for a Delta, Iceberg or Hudi table. It is only a warning if the user named a single file, since they may
 * mean to read just that file.
 */
export function checkLoggedTable({ format, location }: LoggedTable, files: readonly StoredFile[]): Observation {
  const { read, faults } = layoutOf(
    files.filter(({ path }) => !isHidden(path)),
    '',
  );
  const table = `the ${format} table ${location}`;
  const outcome =
    files[0].path === ''
      ? warning(`reads all rows of the file, even those that ${table} has deleted or replaced`)
      : {
          ...error(`does not get the rows of ${table} from its files, which keep deleted and replaced rows`),
          misreads: read.length > 0 && faults.length === 0,
        };
  return { ...outcome, rule: 'table-format', remedy: readAs(format) };
}

export async function refuseLoggedTables(store: Store, files: readonly StoredFile[]): Promise<void> {
  const [table] = files[0].path === '' ? [] : await findLoggedTables(store, files);
  if (!table) return;
  const cause = `the files of the ${table.format} table ${table.location} keep rows that it has deleted or replaced`;
  throw new WakelineError('input', `Cannot repair ${store.location}: ${cause}. ${readAs(table.format)}`);
}
