import { randomUUID } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from 'node:fs';
import { type FileHandle, open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { overwritten } from './damage.ts';
import { OverwriteGuard } from './overwrite-guard.ts';
import { chunksOf, type Source, StoredSource } from './source.ts';

/** For a file of up to this size, the trips through the thread pool would cost more than the reading. */
const SMALL_BYTES = 2 ** 19;

interface Handle extends Pick<FileHandle, 'fd' | 'close'> {
  read(target: Uint8Array, offset: number, length: number, position: number | null): Promise<{ bytesRead: number }>;
}

async function openSmall(path: string): Promise<Handle> {
  // Timers and messages get their turn between files.
  await setImmediate();
  const fd = openSync(path, 'r');
  let isOpen = true;
  const ifOpen = () => (isOpen ? fd : -1);
  return {
    fd,
    read: async (...place) => ({ bytesRead: readSync(ifOpen(), ...place) }),
    async close() {
      if (isOpen) closeSync(fd);
      isOpen = false;
    },
  };
}

/**
 * Opens a file or a pipe. `listed` is what `stat` gave when it was found. A file may grow while it is read, but reading
 * fails if it is overwritten in place.
 */
export async function openFile(path: string, listed: Pick<Stats, 'ino' | 'size'>): Promise<StoredSource> {
  // A pipe has no size.
  const handle = await (listed.size > 0 && listed.size <= SMALL_BYTES ? openSmall(path) : open(path, 'r'));
  try {
    const stats = fstatSync(handle.fd);
    if (!stats.isFile()) return sourceOf(handle, undefined);
    if (stats.ino === listed.ino && stats.size < listed.size) throw overwritten();
    return sourceOf(handle, stats.size, new OverwriteGuard(handle.fd, stats.size));
  } catch (error) {
    await handle.close();
    throw error;
  }
}

/** libuv's flag to have Windows delete a file when it is closed. Node passes it on, but has no name for it. */
const UV_FS_O_TEMPORARY = 0x40;

/** An empty temporary file. It vanishes with the process, however that ends. */
export async function scratchFile(folder = tmpdir()): Promise<FileHandle> {
  const path = join(folder, `wakeline-${randomUUID()}`);
  // On Windows, an open file that is deleted can keep its name, and fail whoever lists its folder.
  if (process.platform === 'win32') {
    return open(path, constants.O_RDWR | constants.O_CREAT | constants.O_EXCL | UV_FS_O_TEMPORARY);
  }
  return open(path, 'wx+', 0o600).finally(() => rm(path, { force: true }));
}

/** Copies a source to a temporary file, which can be read in any order. */
export async function spool(source: Source): Promise<StoredSource> {
  const handle = await scratchFile();
  try {
    await writeFile(handle, chunksOf(source));
    return sourceOf(handle, (await handle.stat()).size);
  } catch (error) {
    await handle.close();
    throw error;
  }
}

function sourceOf(handle: Handle, size: number | undefined, guard?: OverwriteGuard): StoredSource {
  return new StoredSource({
    size,
    async read(target, position) {
      const { bytesRead } = await handle.read(target, 0, target.length, size === undefined ? null : position);
      if (target.length > 0) guard?.check(target.subarray(0, bytesRead), position);
      return bytesRead;
    },
    close: () => handle.close(),
  });
}
