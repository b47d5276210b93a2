/** Which files of a folder Spark reads, and the columns that it takes from the names of the folders. */
import { posix } from 'node:path';
import type { StoredFile } from '../io/store.ts';
import { error, type Observation } from './finding.ts';

const isHiddenName = (name: string) =>
  name.startsWith('.') || (name.startsWith('_') && !name.includes('=')) || name.endsWith('._COPYING_');

export const isHidden = (path: string): boolean => path.split('/').some(isHiddenName);

/** A folder that holds files. */
interface Leaf {
  readonly path: string;
  /** Where its run of `key=value` folders starts. */
  readonly base: string;
  readonly pairs: readonly (readonly [key: string, value: string])[];
}

export interface Layout {
  /** The files whose rows Spark reads. */
  readonly read: readonly StoredFile[];
  /** Files that are not hidden, but that Spark ignores without a warning. */
  readonly passed: readonly StoredFile[];
  /** The values of each partition column, as the folders spell them. */
  readonly partitions: ReadonlyMap<string, ReadonlySet<string>>;
  readonly faults: readonly Observation[];
}

/**
 * Parses a folder's path as Spark does. It goes up to the nearest series of `key=value` folders, and takes the folder
 * above those as the table's base.
 */
function leafOf(path: string): Leaf {
  const names = path.split('/');
  const end = names.findLastIndex((name) => name.includes('=')) + 1;
  if (end === 0) return { path, base: path, pairs: [] };
  const start = names.slice(0, end).findLastIndex((name) => !name.includes('=')) + 1;
  const pairs = names.slice(start, end).map((name) => {
    const at = name.indexOf('=');
    return [name.slice(0, at), name.slice(at + 1)] as const;
  });
  return { path, base: names.slice(0, start).join('/') || '.', pairs };
}

/** The folder that Spark must be given to read this file with its partition columns. */
export const tableFolderOf = (file: string): string => leafOf(posix.dirname(file)).base;

const keysOf = ({ pairs }: Leaf) => pairs.map(([key]) => key.toLowerCase());

function faultOf(leaves: readonly Leaf[], partitioned: readonly Leaf[]): string | undefined {
  const [first] = partitioned;
  const empty = partitioned.find(({ pairs }) => pairs.some(([key, value]) => !key || !value));
  if (empty) return `refuses the folder ${empty.path}, in which a partition key or value is empty`;
  const elsewhere = leaves.find(({ base }) => base !== first.base);
  if (elsewhere) return `refuses ${first.path} beside ${elsewhere.path}: they are not partitions of one table`;
  const other = partitioned.find((leaf) => keysOf(leaf).join('/') !== keysOf(first).join('/'));
  if (other) return `refuses ${first.path} beside ${other.path}: their partition keys differ`;
  if (new Set(keysOf(first)).size < first.pairs.length) return `refuses ${first.path}, which has a key twice`;
  return undefined;
}

/** `files` are the visible ones at or below `root`, which is empty or ends in a slash. */
export function layoutOf(files: readonly StoredFile[], root: string): Layout {
  const folderOf = ({ path }: StoredFile) => posix.dirname(path.slice(root.length));
  const leaves = [...new Set(files.map(folderOf))].map(leafOf);
  const partitioned = leaves.filter(({ pairs }) => pairs.length > 0);
  const fault = partitioned.length > 0 ? faultOf(leaves, partitioned) : undefined;
  if (fault) {
    const remedy = 'Give every file the same key=value folders, or read each folder by itself.';
    return { read: files, passed: [], partitions: new Map(), faults: [{ ...error(fault), rule: 'layout', remedy }] };
  }
  const folders = new Set(partitioned.length > 0 ? partitioned.map(({ path }) => path) : ['.']);
  const valuesAt = (i: number) => new Set(partitioned.map(({ pairs }) => pairs[i][1]));
  return {
    read: files.filter((file) => folders.has(folderOf(file))),
    passed: files.filter((file) => !folders.has(folderOf(file))),
    partitions: new Map(partitioned[0]?.pairs.map(([key], i) => [key, valuesAt(i)])),
    faults: [],
  };
}
