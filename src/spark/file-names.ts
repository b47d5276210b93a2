/** Names of files and folders that Hadoop, through which Spark reads, cannot take or passes over. */
import { basename, posix, resolve } from 'node:path';
import { META_FOLDER } from '../dataset/paths.ts';
import { isS3 } from '../io/names.ts';
import type { StoredFile } from '../io/store.ts';
import { error, type Observation, warning } from './finding.ts';
import { isHidden } from './layout.ts';

export const PARQUET_NAME = /\.(parquet|parq|pq)$/i;

/** Where writers keep Parquet that is unfinished, replaced or their own. */
const WORK_FOLDERS = [META_FOLDER, '_temporary', '_delta_log', '.hoodie'];

/** A file of a folder that looks like data, and that Spark leaves out for its name or its folder's. */
export const isHiddenData = ({ path }: StoredFile): boolean =>
  isHidden(path) &&
  PARQUET_NAME.test(path) &&
  // macOS puts a file's attributes in "._<name>" on other systems' disks.
  !path.split('/').some((name) => WORK_FOLDERS.includes(name) || name.startsWith('._'));

export const HIDDEN_DATA: Observation = {
  ...warning('leaves the file out, because its name or a folder\'s starts with "_" or "."'),
  rule: 'hidden-name',
  remedy: 'If it holds data, rename it.',
};

/**
 * Checks for a colon in a file's name. On a disk, Hadoop looks for a checksum in ".<name>.crc", and mistakes the part
 * of that before a colon for a URL scheme.
 */
export function checkFileName(location: string): Observation[] {
  if (!basename(location).includes(':')) return [];
  const outcome = isS3(location)
    ? warning('may refuse a file with a colon in its name, as it does on a disk')
    : error('refuses a file with a colon in its name');
  return [{ ...outcome, rule: 'colon-name', remedy: 'Rename it. In a folder, "wakeline repair" writes "_" instead.' }];
}

/** Checks the path that is given to `spark.read.parquet`, which treats it as a glob. */
export function* checkNamedPath(location: string, isFile: boolean): Generator<Observation> {
  const path = isS3(location) ? location : resolve(location);
  const pattern = { rule: 'pattern-name', remedy: 'Rename it, or give Spark a backslash before each of []{}*?.' };
  if (/[[{]/.test(path)) yield { ...error('takes a path with [ or { for a pattern, and does not find it'), ...pattern };
  else if (/[*?]/.test(path)) yield { ...warning('takes * and ? for a pattern, which may match more'), ...pattern };
  if (isFile && isHidden(basename(path))) {
    yield { ...error('finds no data in a file whose name it hides'), rule: 'hidden-name', remedy: 'Rename it.' };
  }
}

/**
 * Replaces the colons in a file's name, which Hadoop refuses. If the new path is in `taken`, a number is appended. The
 * new path is then added to `taken`.
 */
export function withoutColon(path: string, taken: Set<string>): string {
  const { dir, base } = posix.parse(path);
  if (!base.includes(':')) return path;
  // A name that starts with "_" would be hidden.
  const { name, ext } = posix.parse(base.replace(/^:/, '-').replaceAll(':', '_'));
  let free = posix.join(dir, name + ext);
  for (let n = 2; taken.has(free); n++) free = posix.join(dir, `${name}_${n}${ext}`);
  taken.add(free);
  return free;
}
