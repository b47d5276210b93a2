import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { AtomicFile } from '../../src/io/atomic-file.ts';
import { scratchFile } from '../../src/io/local-file.ts';
import { LocalStore } from '../../src/io/local-store.ts';
import { JournalFolder } from '../../src/journal/folder.ts';
import { recover } from '../../src/journal/recover.ts';
import { Segment } from '../../src/journal/segment.ts';
import { scratch } from '../support/files.ts';
import { flushed, scan } from './windows-fs.ts';

vi.mock('node:fs/promises', async (original) => (await import('./windows-fs.ts')).windowsFs(await original()));
vi.mock('node:fs', async (original) => ({ ...(await original()), constants: (await import('./windows-fs.ts')).FLAGS }));
// LockFileEx needs GENERIC_READ or GENERIC_WRITE, and libuv gives neither to a file that is opened with 'a'.
vi.mock('fs-native-extensions', () => ({ tryLock: () => expect.unreachable('Windows refuses this lock') }));

const { platform } = process;
beforeAll(() => void Object.defineProperty(process, 'platform', { value: 'win32' }));
afterAll(() => void Object.defineProperty(process, 'platform', { value: platform }));

const scanBriefly = (path) => setTimeout(scan(path), 50);

function folderWith(name) {
  const folder = scratch();
  writeFileSync(join(folder, name), 'old');
  return [folder, join(folder, name)];
}

test('a journal is locked until it is closed', async () => {
  const path = scratch();
  const first = await JournalFolder.open(path);
  await expect(JournalFolder.open(path)).rejects.toThrow('Another capture is running');
  await first.close();
  await (await JournalFolder.open(path)).close();
});

test('a segment that was left open is recovered, and retired while a scanner reads it', async () => {
  const folder = await JournalFolder.open(scratch());
  const segment = await Segment.create(folder, { format: 'sbs' }, { input: 'tcp://127.0.0.1:1' }, 0);
  await segment.close();
  await recover(folder, () => {});
  const closed = await folder.list('wlj');
  expect(closed).toEqual([segment.path.replace(/open$/, 'wlj')]);
  scanBriefly(closed[0]);
  await folder.retire(closed[0], false);
  expect(await folder.list('wlj')).toEqual([]);
  await folder.close();
});

test("a dataset's file reaches the disk, and is published, moved and removed while a scanner reads it", async () => {
  const [folder, draft] = folderWith('draft');
  const store = new LocalStore(folder);
  scanBriefly(draft);
  await store.put(draft, 'a/file');
  expect(flushed).toContain('draft');
  scanBriefly(join(folder, 'a/file'));
  await store.move([{ from: 'a/file', to: 'b/file' }]);
  expect(readFileSync(join(folder, 'b/file'), 'utf8')).toBe('old');
  scanBriefly(join(folder, 'b/file'));
  await store.remove(['b/file']);
  expect(existsSync(join(folder, 'b'))).toBe(false);
});

test('a single output reaches the disk, and replaces a file that a scanner reads', async () => {
  const [, path] = folderWith('out.parquet');
  const file = await AtomicFile.create(path, true);
  writeFileSync(file.draft, 'new');
  scanBriefly(path);
  await file.publish();
  expect(flushed).toContain(basename(file.draft));
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test('an emptied folder that another program has open stays', async () => {
  const folder = scratch();
  mkdirSync(join(folder, 'day'));
  writeFileSync(join(folder, 'day/file'), '');
  scan(join(folder, 'day'));
  await new LocalStore(folder).remove(['day/file']);
  expect(readdirSync(join(folder, 'day'))).toEqual([]);
});

test('a folder can be listed while it holds a temporary file, which goes when it is closed', async () => {
  const [folder] = folderWith('kept');
  const file = await scratchFile(folder);
  expect(await new LocalStore(folder).list('')).toContainEqual(expect.objectContaining({ path: 'kept' }));
  await file.close();
  expect(readdirSync(folder)).toEqual(['kept']);
});
