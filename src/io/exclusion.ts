/** What `--exclude` passes over. */
import { createHash } from 'node:crypto';
import { isAbsolute, posix, resolve } from 'node:path';
import { WakelineError } from '../errors.ts';
import { isPathGlob, nameMatcher, normalizeName } from './glob.ts';

export interface Exclusion {
  /** Whether this file, folder or member is passed over. */
  has(name: string): boolean;
  /** The same for what lies in a named folder or in an archive, where a glob also matches paths relative to that. */
  within(root: string): Exclusion;
  /** The same for two exclusions only if they pass over the same names. */
  key(): string;
}

export const NO_EXCLUSION: Exclusion = { has: () => false, within: () => NO_EXCLUSION, key: () => '' };

/** Stands in a list of files for one that was excluded, so that its folder is not taken for empty. */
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
