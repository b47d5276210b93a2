import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { AtomicFile } from '../../src/io/atomic-file.ts';
import { LocalStore } from '../../src/io/local-store.ts';
import { scratch } from '../support/files.ts';

const refusal = vi.hoisted(() => ({ code: '' }));

vi.mock('node:fs/promises', async (original) => ({
  ...(await original()),
  link: () => Promise.reject(Object.assign(new Error(`${refusal.code}: refused, link`), refusal)),
}));

const NAMED = { code: 'output', message: expect.stringMatching(/hard link.*FAT and exFAT/) };

// What Linux, macOS and Windows say on FAT.
test.each(['EPERM', 'ENOTSUP', 'EISDIR'])('%s for a hard link names the cause, and leaves no draft', async (code) => {
  refusal.code = code;
  const folder = scratch();
  await expect((await AtomicFile.create(join(folder, 'out.parquet'))).publish()).rejects.toMatchObject(NAMED);
  await expect(new LocalStore(folder).create('1.json', Buffer.from('{}'), 'drafts')).rejects.toMatchObject(NAMED);
  expect(readdirSync(folder)).toEqual([]);
});

test('a full disk is not blamed on hard links', async () => {
  refusal.code = 'ENOSPC';
  const path = join(scratch(), 'out.parquet');
  await expect((await AtomicFile.create(path)).publish()).rejects.toThrow(`Cannot write ${path}: refused`);
});
