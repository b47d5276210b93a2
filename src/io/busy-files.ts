/**
 * Windows refuses to rename, replace or delete a file while another program has it open. Virus scanners and indexers
 * open every new file for a moment, so these calls wait their turn there.
 */
import { rename, rm } from 'node:fs/promises';
import { systemCode } from '../errors.ts';
import { Backoff } from '../retry.ts';

/** libuv's names for a sharing violation and for "access denied". */
const BUSY_CODES = ['EBUSY', 'EPERM'];
/** With `MAX_ATTEMPTS`, the pauses add up to about ten seconds. */
const PAUSES = { firstMs: 10, longestMs: 1000 };
const MAX_ATTEMPTS = 17;

export const isBusy = (error: unknown): boolean =>
  process.platform === 'win32' && BUSY_CODES.includes(String(systemCode(error)));

export async function retryWhileBusy<T>(call: () => Promise<T>): Promise<T> {
  const backoff = new Backoff(PAUSES);
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (!isBusy(error) || attempt === MAX_ATTEMPTS) throw error;
      await backoff.wait();
    }
  }
}

export const renameFile = (from: string, to: string): Promise<void> => retryWhileBusy(() => rename(from, to));

/** Removes a file. It is no error if the file does not exist. */
export const removeFile = (path: string): Promise<void> => retryWhileBusy(() => rm(path, { force: true }));

/** Removes a folder with all that it holds. */
export const removeFolder = (path: string): Promise<void> =>
  retryWhileBusy(() => rm(path, { recursive: true, force: true }));
