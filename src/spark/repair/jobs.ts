/** Which files to repair, and where each goes. */
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { listAll } from '../../dataset/survey.ts';
import { explain, WakelineError } from '../../errors.ts';
import { ignoring, LocalStore } from '../../io/local-store.ts';
import { isS3 } from '../../io/names.ts';
import type { StoredFile } from '../../io/store.ts';
import { locate } from '../../parquet/footer-reader.ts';
import { isHiddenData, PARQUET_NAME, withoutColon } from '../file-names.ts';
import { isHidden } from '../layout.ts';
import { refuseLoggedTables } from '../table-formats.ts';
import type { Change } from './change.ts';
import { FEATHER_MAGIC, openFeatherSource } from './feather-source.ts';
import { openParquetSource } from './parquet-source.ts';
import type { Source } from './source.ts';

export interface RepairJob {
  readonly name: string;
  readonly size: number;
  /** Relative to the output, and empty if that is the file itself. */
  readonly target: string;
  /** The change of its file name, if Hadoop would refuse that. */
  readonly changes: readonly Change[];
  /** Undefined for a file in a folder that is hidden, or is not data by its name or its content. */
  open(): Promise<Source | undefined>;
}

const ARROW_NAME = /\.(feather|arrows?|ipc)$/i;

/** Resolves the symbolic links in a path whose last parts may not exist yet. */
async function real(path: string): Promise<string> {
  const found = await realpath(path).catch(ignoring('ENOENT', 'ENOTDIR'));
  return found ?? join(await real(dirname(path)), basename(path));
}

async function checkOutputPath(input: string, output: string, isFolder: boolean, overwrite: boolean): Promise<void> {
  const [from, to] = await Promise.all([input, output].map(async (path) => join(await real(resolve(path)), sep)));
  const existing = await stat(output).catch(ignoring('ENOENT', 'ENOTDIR'));
  if (to.startsWith(from) || (isFolder && from.startsWith(to))) {
    throw new WakelineError(
      'usage',
      `The output ${output} overlaps the input, which is never changed. Choose another.`,
    );
  }
  if (existing && existing.isDirectory() !== isFolder) {
    const [kind, other] = isFolder ? ['folder', 'file'] : ['file', 'folder'];
    throw new WakelineError('usage', `${output} is a ${other}, but a ${kind} is repaired into a ${kind}.`);
  }
  if (existing && isFolder && !overwrite && (await readdir(output)).length > 0) {
    throw new WakelineError('conflict', `${output} is not empty. Add --overwrite to replace files of the same names.`);
  }
}

async function openSource(store: LocalStore, file: StoredFile): Promise<Source | undefined> {
  if (isHidden(file.path)) return undefined;
  const name = locate(store, file.path);
  const head = await store.read(file.path, { start: 0, end: 8 }).catch((error) => {
    throw explain('input', `Cannot read ${name}`, error);
  });
  const start = Buffer.from(head).toString('latin1');
  if (start.startsWith(FEATHER_MAGIC)) return openFeatherSource(name, file.size, 'file');
  if (start.startsWith('\xff\xff\xff\xff')) return openFeatherSource(name, file.size, 'stream');
  if (start.startsWith('FEA1')) {
    throw new WakelineError('input', `${name} is Feather 1. Save it again with pyarrow, which writes Feather 2.`);
  }
  const isMeant = file.path === '' || /^PAR[1E]/.test(start) || PARQUET_NAME.test(name) || ARROW_NAME.test(name);
  return isMeant ? openParquetSource({ store, ...file }) : undefined;
}

export async function findJobs(input: string, output: string, overwrite: boolean): Promise<RepairJob[]> {
  if ([input, output].some((path) => isS3(path) || path === '-')) {
    throw new WakelineError('usage', 'repair reads and writes files on a disk. Copy the data there first.');
  }
  const store = new LocalStore(input);
  const all = await listAll(store);
  await refuseLoggedTables(store, all);
  const files = all.filter((file) => !isHidden(file.path) || isHiddenData(file));
  await checkOutputPath(input, output, files[0]?.path !== '', overwrite).catch((error) => {
    throw explain('output', `Cannot write ${output}`, error);
  });
  const taken = new Set(files.map(({ path }) => path));
  return files.map((file) => {
    let target = file.path;
    if (ARROW_NAME.test(target)) {
      target = target.replace(ARROW_NAME, '.parquet');
      for (let longer = file.path; taken.has(target); target = longer) longer += '.parquet';
      taken.add(target);
    }
    const to = withoutColon(target, taken);
    const changes: Change[] = to === target ? [] : [{ kind: 'file', from: file.path, to }];
    return {
      name: locate(store, file.path),
      size: file.size,
      target: to,
      changes,
      open: () => openSource(store, file),
    };
  });
}
