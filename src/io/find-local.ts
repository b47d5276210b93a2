import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { blame } from './damage.ts';
import { openFile } from './local-file.ts';
import { type Found, isGlob, isItsOwnOutput, isOutput, isPassedOver, nothingIn } from './names.ts';

/** A path with its links resolved. A pipe from the shell has no such path, and a new output none yet. */
export const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

/** The files of a path, a folder or a glob. `output` is a real path. */
export async function findLocal(name: string, output: string | undefined): Promise<Found[]> {
  const stats = await stat(name).catch((error) => (isGlob(name) ? undefined : Promise.reject(blame(name, error))));
  const found = await (stats ? named(name, stats, output) : matching(name, output));
  if (found.length === 0) throw nothingIn(name);
  return found;
}

async function named(name: string, stats: Stats, output: string | undefined): Promise<Found[]> {
  const real = await realPathOf(name);
  if (real === output) throw isItsOwnOutput(name);
  if (!stats.isDirectory()) return [fileAt(name, real, stats)];
  return below(name, [real], isOutput(real, output, sep) ? undefined : output);
}

async function matching(pattern: string, output: string | undefined): Promise<Found[]> {
  const [{ glob }, { default: picomatch }] = await Promise.all([import('tinyglobby'), import('picomatch')]);
  const slashed = pattern.replaceAll(sep, '/');
  const base = await realPathOf(picomatch.scan(slashed).base);
  const excluded = base !== output && isOutput(base, output, sep) ? undefined : output;
  const options = { absolute: isAbsolute(pattern), onlyFiles: false, expandDirectories: false };
  const paths = await glob(slashed, { ...options, ignore: '**/_wakeline/**' });
  const found = paths.sort().map(async (path) => visit(path, await realPathOf(path), [], excluded));
  return (await Promise.all(found)).flat();
}

/** `trail` holds the real paths of this folder and, after it, of those that led here. */
async function below(folder: string, trail: readonly string[], output: string | undefined): Promise<Found[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => Promise.reject(blame(folder, error)));
  const found = entries
    .filter(({ name }) => !isPassedOver(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(async (entry) => {
      const path = join(folder, entry.name);
      return visit(path, entry.isSymbolicLink() ? await realPathOf(path) : join(trail[0], entry.name), trail, output);
    });
  return (await Promise.all(found)).flat();
}

async function visit(path: string, real: string, trail: readonly string[], output?: string): Promise<Found[]> {
  if (isOutput(real, output, sep) || trail.includes(real)) return [];
  const stats = await stat(path).catch((error) => Promise.reject(blame(path, error)));
  if (stats.isDirectory()) return below(path, [real, ...trail], output);
  // A pipe that nobody writes to would hold the run up for ever.
  return stats.isFile() ? [fileAt(path, real, stats)] : [];
}

function fileAt(name: string, identity: string, stats: Stats): Found {
  const size = stats.isFile() ? stats.size : undefined;
  const stamp = stats.isFile() ? `${size}:${stats.mtimeMs}` : undefined;
  return { name, identity, size, stamp, open: () => openFile(name, size) };
}
