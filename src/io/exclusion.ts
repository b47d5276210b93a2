/** Decides which files, folders and archive members `--exclude` leaves out. */
import { createHash } from 'node:crypto';
import { isAbsolute, posix, resolve } from 'node:path';
import { WakelineError } from '../errors.ts';
import { isPathGlob, nameMatcher, normalizeName } from './glob.ts';

export interface Exclusion {
  /** Whether this file, folder or archive member is excluded. */
  has(name: string): boolean;
  /** The exclusion for the contents of a folder or archive. There a glob also matches paths relative to `root`. */
  within(root: string): Exclusion;
  /** A fingerprint. Two exclusions with the same key exclude the same names. */
  key(): string;
}

export const NO_EXCLUSION: Exclusion = { has: () => false, within: () => NO_EXCLUSION, key: () => '' };

/** Takes the place of an excluded file in a listing, so that its folder is not reported as empty. */
export const EXCLUDED = Symbol('excluded');

export async function exclusionOf(globs: readonly string[]): Promise<Exclusion> {
  if (globs.length === 0) return NO_EXCLUSION;
  const paths = globs.filter(isPathGlob);
  const [matches, matchesPath, matchesAbsolute] = await Promise.all(
    [globs, paths, paths.filter(isAbsolute)].map(nameMatcher),
  );
  // The names of folders above a root are left out, so that excluding `tmp` does not exclude all of `/tmp/logs`.
  const below = (roots: readonly string[]): Exclusion => ({
    has: (name) =>
      matches(posix.basename(normalizeName(name))) ||
      matchesPath(name) ||
      matchesAbsolute(resolve(name)) ||
      roots.some((root) => matches(posix.relative(root, normalizeName(name)))),
    within: (root) => below([...roots, normalizeName(root)]),
    key: () =>
      createHash('sha256')
        .update(JSON.stringify([[...new Set(globs)].sort(), paths.length > 0 ? roots : []]))
        .digest('hex')
        .slice(0, 16),
  });
  return below([]);
}

export const allExcluded = (globs: readonly string[]): WakelineError =>
  new WakelineError(
    'input',
    `No file is left to read after ${globs.map((glob) => `--exclude '${glob}'`).join(' ')}. Exclude less.`,
  );
