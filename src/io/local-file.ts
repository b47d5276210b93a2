import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chunksOf, type Source, StoredSource } from './source.ts';

/** A file of about this size, or with no size a pipe. */
export async function openFile(path: string, size: number | undefined): Promise<StoredSource> {
  return sourceOf(await open(path, 'r'), size);
}

/** An empty temporary file. It has no name, so it vanishes with the process, however that ends. */
export async function scratchFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `wakeline-${randomUUID()}`);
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

function sourceOf(handle: FileHandle, size: number | undefined): StoredSource {
  return new StoredSource({
    size,
    read: async (target, position) =>
      (await handle.read(target, 0, target.length, size === undefined ? null : position)).bytesRead,
    close: () => handle.close(),
  });
}
