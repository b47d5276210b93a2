import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { readError } from './damage.ts';
import { EXCLUDED, type Exclusion } from './exclusion.ts';
import { openFile } from './local-file.ts';
import {
  type FoundFile,
  inputIsOutputError,
  isGlob,
  isHiddenOrMetadata,
  isOutput,
  type Listing,
  noFilesError,
} from './names.ts';
import { openPipe } from './pipe.ts';

/**
 * A path with its symbolic links resolved. If that fails, as for a shell's pipe or an output that does not exist yet,
 * it is only made absolute.
 */
export const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

/** What a search leaves out. */
interface Filter {
  /** The output's path, with its symbolic links resolved. */
  readonly output: string | undefined;
  readonly exclusion: Exclusion;
  /** Ends a wait for a named pipe. */
  readonly signal?: AbortSignal;
}

/** The files of a path, a folder or a glob. */
export async function findLocal(name: string, filter: Filter): Promise<Listing> {
  const stats = await stat(name).catch((error) => (isGlob(name) ? undefined : Promise.reject(readError(name, error))));
  const found = await (stats ? named(name, stats, filter) : matching(name, filter));
  if (found.length === 0) throw noFilesError(name);
  return found;
}

/** The files beside a split archive that may be its parts. */
export async function findLocalParts(whole: string, exclusion: Exclusion): Promise<FoundFile[]> {
  const names = await readdir(dirname(whole)).catch((error) => Promise.reject(readError(whole, error)));
  const paths = names.filter((name) => name.slice(0, -3) === basename(whole)).map((name) => whole + name.slice(-3));
  const found = paths.map(async (path) => visit(path, await realPathOf(path), [], { output: undefined, exclusion }));
  return (await Promise.all(found)).flat().filter((file) => file !== EXCLUDED);
}

async function named(name: string, stats: Stats, { output, exclusion, signal }: Filter): Promise<Listing> {
  if (exclusion.has(name)) return [EXCLUDED];
  const real = await realPathOf(name);
  if (real === output) throw inputIsOutputError(name);
  if (!stats.isDirectory()) {
    const file = fileAt(name, real, stats, exclusion);
    return [
      stats.isFile() ? file : { ...file, open: async () => (await openPipe(name, stats, signal)) ?? file.open() },
    ];
  }
  return below(name, [real], {
    output: isOutput(real, output, sep) ? undefined : output,
    exclusion: exclusion.within(name),
  });
}

async function matching(pattern: string, { output, exclusion }: Filter): Promise<Listing> {
  const [{ glob }, { default: picomatch }] = await Promise.all([import('tinyglobby'), import('picomatch')]);
  const slashed = pattern.replaceAll(sep, '/');
  const root = picomatch.scan(slashed, { unescape: true }).base;
  const base = await realPathOf(root);
  const filter = {
    output: base !== output && isOutput(base, output, sep) ? undefined : output,
    exclusion: exclusion.within(root),
  };
  const options = { absolute: isAbsolute(pattern), onlyFiles: false, expandDirectories: false };
  const paths = await glob(slashed, { ...options, ignore: '**/_wakeline/**' });
  const found = paths.sort().map(async (path) => visit(path, await realPathOf(path), [], filter));
  return (await Promise.all(found)).flat();
}

/**
 * Lists a folder recursively. `ancestors` holds the real paths of this folder and then of those above it, so that a
 * loop of symbolic links is noticed.
 */
async function below(folder: string, ancestors: readonly string[], filter: Filter): Promise<Listing> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) =>
    Promise.reject(readError(folder, error)),
  );
  const found = entries
    .filter(({ name }) => !isHiddenOrMetadata(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(async (entry) => {
      const path = join(folder, entry.name);
      return visit(
        path,
        entry.isSymbolicLink() ? await realPathOf(path) : join(ancestors[0], entry.name),
        ancestors,
        filter,
      );
    });
  return (await Promise.all(found)).flat();
}

async function visit(path: string, real: string, ancestors: readonly string[], filter: Filter): Promise<Listing> {
  if (isOutput(real, filter.output, sep) || ancestors.includes(real)) return [];
  if (filter.exclusion.has(path)) return [EXCLUDED];
  const stats = await stat(path).catch((error) => Promise.reject(readError(path, error)));
  if (stats.isDirectory()) return below(path, [real, ...ancestors], filter);
  // A pipe that nobody writes to would hold the run up for ever.
  return stats.isFile() ? [fileAt(path, real, stats, filter.exclusion)] : [];
}

function fileAt(name: string, identity: string, stats: Stats, exclusion: Exclusion): FoundFile {
  const size = stats.isFile() ? stats.size : undefined;
  const stamp = stats.isFile() ? `${size}:${stats.mtimeMs}` : undefined;
  const listed = { ino: stats.ino, size: stats.size };
  return { name, identity, size, stamp, exclusion, open: () => openFile(name, listed) };
}
