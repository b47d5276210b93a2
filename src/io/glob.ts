/** Globs that pick files by name, on a disk, in a bucket and inside an archive alike. */
import { posix, sep } from 'node:path';
import { refuse } from '../errors.ts';

export type NameTest = (name: string) => boolean;

/** With forward slashes, and without `./` or a slash at the end. */
export const normalizeName = (name: string): string =>
  posix.normalize(name.replaceAll(sep, '/').replace(/^s3a?:/i, 's3:')).replace(/(?<=.)\/$/, '');

/** Whether a glob is for a path, not for a base name. A slash at its end does not count. */
export const isPathGlob = (glob: string): boolean => /\/[^/]/.test(glob.replaceAll(sep, '/'));

/**
 * Gives a test of whether any of the globs matches a name. A glob without a slash is tried on the base name and on each
 * folder's name. One with a slash is tried on the whole name and on each folder's path.
 */
export async function nameMatcher(globs: readonly string[]): Promise<(name: string) => boolean> {
  if (globs.includes('')) refuse("A glob cannot be empty. Give a name, or a pattern such as '*.md5'.");
  const isBaseName = await anyOf(globs.filter((glob) => !isPathGlob(glob)));
  const isPath = await anyOf(globs.filter(isPathGlob));
  return (name) =>
    normalizeName(name)
      .split('/')
      .some((part, i, parts) => isBaseName(part) || isPath(parts.slice(0, i + 1).join('/')));
}

async function anyOf(globs: readonly string[]): Promise<NameTest> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const texts = globs.map(normalizeName);
  // Picomatch would read these as in a regular expression, but "log (1).txt" is a common name.
  const patterns = texts.map((text) => text.replace(/\\.|[()|]/g, (found) => (found[1] ? found : `\\${found}`)));
  const matches = picomatch(patterns, { dot: true, nonegate: true });
  return (name) => texts.includes(name) || matches(name);
}
