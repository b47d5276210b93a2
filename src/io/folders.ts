/** Writing into local folders that another process may remove at any moment while they are empty. */
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { systemCode } from '../errors.ts';

/**
 * A retry fails only if the folder is removed again within microseconds. The limit is there for a dangling symbolic
 * link, which would fail for ever.
 */
const MAX_ATTEMPTS = 100;

/** Makes a folder, and those above it. */
export async function makeFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
  } catch (error) {
    if (systemCode(error) !== 'ENOENT' || dirname(folder) === folder) throw error;
    // Node's recursive form says ENOENT for a read-only or full disk too. One folder at a time gives the real cause.
    await makeFolder(dirname(folder));
    await mkdir(folder).catch((cause) => (systemCode(cause) === 'EEXIST' ? undefined : Promise.reject(cause)));
  }
}

/** Makes a folder and calls `write`, which puts a file in it. If the folder vanishes in between, does both again. */
export async function inFolder<T>(folder: string, write: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      await makeFolder(folder);
      return await write();
    } catch (error) {
      if (systemCode(error) !== 'ENOENT' || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
