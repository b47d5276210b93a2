import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../..');

export const fixture = (...path) => join(ROOT, 'fixtures', ...path);

/** Tests on recorded files go under `describe.skipIf(!CORPUS)`. */
export const CORPUS = process.env.WAKELINE_CORPUS && resolve(process.env.WAKELINE_CORPUS);

/** The paths in one folder of the corpus, or none without a corpus. */
export function corpusFiles(folder, pattern = /^(?!SOURCES\.md$)/) {
  if (!CORPUS) return [];
  return readdirSync(join(CORPUS, folder))
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(CORPUS, folder, name));
}

/** Every file below a folder, as sorted relative paths. */
export function filesBelow(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

const made = [];

export function removeScratch() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
}

// This covers a run without `setup.ts`, in which each test file loads this module again.
afterAll(removeScratch);

/** A new empty folder, removed when the test file is done. */
export function scratch() {
  made.push(mkdtempSync(join(tmpdir(), 'wakeline-')));
  return made.at(-1);
}
