import { createReadStream } from 'node:fs';
import { lstat, open, readdir, readFile, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { Readable } from 'node:stream';
import { systemCode } from '../errors.ts';
import { isBusy, removeFile, renameFile, retryWhileBusy } from './busy-files.ts';
import { inFolder } from './folders.ts';
import { linkFile } from './hard-link.ts';
import type { Store, StoredFile } from './store.ts';

/** For `catch`: gives undefined for these system errors, and throws any other. */
export const ignoring =
  (...codes: string[]) =>
  (error: unknown): undefined => {
    if (!codes.includes(String(systemCode(error)))) throw error;
  };

async function syncOpened(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** Forces a file's bytes to the disk. Windows does that only for a file that is open for writing. */
export const sync = (path: string): Promise<void> => syncOpened(path, 'r+');

/** Forces a folder's names to the disk. Windows refuses, and another process may since have removed the folder. */
export const syncFolder = (folder: string): Promise<void> => syncOpened(folder, 'r').catch(ignoring('EPERM', 'ENOENT'));

/** Renames a file into a folder that need not exist. A file that is gone is passed over. */
function moveFile(from: string, to: string): Promise<void> {
  return inFolder(dirname(to), async () => {
    try {
      await renameFile(from, to);
    } catch (error) {
      // ENOENT does not say whether the file or the new folder is missing.
      if (systemCode(error) === 'ENOENT' && !(await lstat(from).catch(ignoring('ENOENT')))) return;
      throw error;
    }
  });
}

export class LocalStore implements Store {
  readonly location: string;

  constructor(location: string) {
    this.location = location;
  }

  async list(folder: string): Promise<StoredFile[]> {
    // Another process may move a file between the listing and the look at it. On Windows, a deleted file is busy
    // until its last reader closes it.
    const found = await retryWhileBusy(() => stat(this.resolve(folder))).catch(ignoring('ENOENT', 'ENOTDIR'));
    if (!found) return [];
    if (!found.isDirectory()) return [{ path: folder, size: found.size, modified: found.mtimeMs }];
    const names = (await readdir(this.resolve(folder)).catch(ignoring('ENOENT'))) ?? [];
    const below = await Promise.all(names.map((name) => this.list(posix.join(folder, name))));
    return below.flat().sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  async read(path: string, range?: { readonly start: number; readonly end: number }): Promise<Uint8Array> {
    if (!range) return readFile(this.resolve(path));
    if (range.end <= range.start) return new Uint8Array(0);
    const file = await open(this.resolve(path));
    try {
      const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(range.end, (await file.stat()).size) - range.start));
      let length = 0;
      while (length < bytes.length) {
        const { bytesRead } = await file.read(
          bytes,
          length,
          Math.min(bytes.length - length, 2 ** 30),
          range.start + length,
        );
        if (bytesRead === 0) break;
        length += bytesRead;
      }
      return bytes.subarray(0, length);
    } finally {
      await file.close();
    }
  }

  stream(path: string): Readable {
    return createReadStream(this.resolve(path), { highWaterMark: 2 ** 20 });
  }

  async create(path: string, bytes: Uint8Array, draftFolder: string): Promise<boolean> {
    const draftPath = `${draftFolder}/draft.tmp`;
    const [target, draft] = [this.resolve(path), this.resolve(draftPath)];
    // Unlike a rename, a link refuses to replace a file.
    const publish = () => linkFile(draft, target).then(() => true, ignoring('EEXIST'));
    try {
      await inFolder(dirname(draft), () => writeFile(draft, bytes, { flush: true }));
      if (!(await inFolder(dirname(target), publish))) return false;
    } finally {
      await this.remove([draftPath]);
    }
    await syncFolder(dirname(target));
    return true;
  }

  workFolder(folder: string): string {
    return this.resolve(folder);
  }

  async put(localFile: string, path: string): Promise<void> {
    const target = this.resolve(path);
    await sync(localFile);
    await inFolder(dirname(target), () => renameFile(localFile, target));
    await syncFolder(dirname(target));
  }

  async move(moves: readonly { readonly from: string; readonly to: string }[]): Promise<void> {
    for (const { from, to } of moves) await moveFile(this.resolve(from), this.resolve(to));
    for (const folder of new Set(moves.map(({ to }) => dirname(this.resolve(to))))) await syncFolder(folder);
  }

  async remove(paths: readonly string[]): Promise<void> {
    for (const path of paths) await removeFile(this.resolve(path));
    for (let folder of new Set(paths.map((path) => posix.dirname(path)))) {
      for (; folder !== '.'; folder = posix.dirname(folder)) {
        await rmdir(this.resolve(folder)).catch(
          (error) => isBusy(error) || ignoring('ENOTEMPTY', 'EEXIST', 'ENOENT')(error),
        );
      }
    }
  }

  private resolve(path: string): string {
    return join(this.location, path);
  }
}
