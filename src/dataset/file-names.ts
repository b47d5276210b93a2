/**
 * Names data files so that, within a folder, they sort in the order of their rows.
 *
 *   part-00000002-5ab1e2da00000017-00000.parquet
 *        order    unit    commit   count
 *
 * A file that replaces others takes the name of the first, and adds its commit's sequence and a count:
 *
 *   part-00000002-5ab1e2da00000017-00000-00000040-00000.parquet
 *
 * Every name includes a number of its commit, so no name is used twice, and a delayed delete cannot hit a new file.
 */
import { posix } from 'node:path';
import type { Commit, DataFile } from './commit.ts';

/** Where a new file belongs among the others of its folder. */
export type FilePlace =
  /** A file of new rows. `unit` is hex digits that identify its unit of work, and depend only on the input. */
  | { readonly order: number; readonly unit: string }
  /** A rewritten file, which sorts where the file with this path did. */
  | { readonly replaces: string };

const pad = (number: number, digits: number) => String(number).padStart(digits, '0');

export const orderOf = ({ path }: DataFile): number => Number(posix.basename(path).split('-')[1]);

/**
 * The prefix for files that replace `replaced`. It is the shortest prefix of that path with which they still sort
 * before the next file that stays, so that names do not grow with every rewrite.
 */
function stemOf(replaced: string, staying: readonly string[]): string {
  const { dir, name } = posix.parse(replaced);
  const fields = name.split('-');
  for (let count = 4; ; count += 2) {
    const stem = `${dir}/${fields.slice(0, count).join('-')}`;
    if (count >= fields.length || !staying.some((path) => path > replaced && path.startsWith(stem))) return stem;
  }
}

/** Chooses the paths of one commit's files. `staying` lists the live files that the commit does not remove. */
export function pathsFor(
  files: readonly { readonly folder: string; readonly place: FilePlace }[],
  { version, sequence }: Pick<Commit, 'version' | 'sequence'>,
  staying: () => Iterable<string>,
): string[] {
  const neighbours = new Map(
    files.flatMap(({ folder, place }) => ('replaces' in place ? [[folder, [] as string[]]] : [])),
  );
  if (neighbours.size > 0) for (const path of staying()) neighbours.get(posix.dirname(path))?.push(path);
  const counts = new Map<string, number>();
  return files.map(({ folder, place }) => {
    const stem =
      'replaces' in place
        ? `${stemOf(place.replaces, neighbours.get(folder) ?? [])}-${pad(sequence, 8)}`
        : `${folder}/part-${pad(place.order, 8)}-${place.unit.slice(0, 8)}${pad(version, 8)}`;
    const count = counts.get(stem) ?? 0;
    counts.set(stem, count + 1);
    return `${stem}-${pad(count, 5)}.parquet`;
  });
}
