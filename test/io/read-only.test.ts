import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { AtomicFile } from '../../src/io/atomic-file.ts';
import { scratch } from '../support/files.ts';

// What Node does below a read-only mount: the recursive form hides the cause.
vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  const mkdir = async (path, options) => {
    if (!path.includes('mounted')) return fs.mkdir(path, options);
    const isFirstMissing = path.endsWith('mounted') && !options?.recursive;
    const [code, words] = isFirstMissing ? ['EROFS', 'read-only file system'] : ['ENOENT', 'no such file or directory'];
    throw Object.assign(new Error(`${code}: ${words}, mkdir '${path}'`), { code });
  };
  return { ...fs, mkdir };
});

test('a folder that cannot be made on a read-only file system is not called missing', async () => {
  const path = join(scratch(), 'mounted/a/b/out.parquet');
  await expect(AtomicFile.create(path)).rejects.toThrow(`Cannot write ${path}: read-only file system`);
});
