/**
 * `node:fs/promises` with the refusals of Windows, after libuv's `src/win/fs.c` and Microsoft's pages on
 * FlushFileBuffers, LockFileEx, CreateFile, DeleteFile and FILE_RENAME_INFORMATION.
 */
import { basename } from 'node:path';

/** As in the C runtime's `fcntl.h` and libuv's `uv/win.h`. */
export const FLAGS = { O_RDWR: 0x2, O_TEMPORARY: 0x40, O_CREAT: 0x100, O_EXCL: 0x400, O_EXLOCK: 0x10000000 };

const handles = new Set();
const deletePending = new Set();

/** The names of the files that reached the disk. */
export const flushed = [];

const refusal = (code, path) => Object.assign(new Error(`${code}: refused by Windows, '${path}'`), { code });
const handlesOf = (path) => [...handles].filter((handle) => handle.path === path);

/** Opens a file as a virus scanner does, which lets nobody rename or delete it. Gives what closes it. */
export function scan(path) {
  const handle = { path, isForeign: true };
  handles.add(handle);
  return () => handles.delete(handle);
}

export function windowsFs(fs) {
  async function open(path, flags = 'r') {
    const has = (flag) => typeof flags === 'number' && (flags & flag) !== 0;
    const isExclusive = has(FLAGS.O_EXLOCK);
    if (handlesOf(path).some((other) => isExclusive || other.isExclusive)) throw refusal('EBUSY', path);
    const file = await fs.open(path, has(FLAGS.O_CREAT) ? (has(FLAGS.O_EXCL) ? 'wx+' : 'a+') : flags);
    const handle = { path, isExclusive };
    handles.add(handle);
    const { close } = file;
    file.close = async () => {
      await close();
      handles.delete(handle);
      if (handlesOf(path).length > 0) return;
      if (deletePending.delete(path) || has(FLAGS.O_TEMPORARY)) await fs.rm(path);
    };
    file.sync = async () => {
      if (flags === 'r') throw refusal('EPERM', path);
      flushed.push(basename(path));
    };
    return file;
  }

  async function rename(from, to) {
    if (handlesOf(from).length > 0) throw refusal('EBUSY', from);
    if (handlesOf(to).length > 0) throw refusal('EPERM', to);
    await fs.rename(from, to);
  }

  async function rm(path, options) {
    if (handlesOf(path).some(({ isForeign }) => isForeign)) throw refusal('EBUSY', path);
    if (handlesOf(path).length > 0) deletePending.add(path);
    else await fs.rm(path, options);
  }

  const stat = (path) => (deletePending.has(path) ? Promise.reject(refusal('EPERM', path)) : fs.stat(path));
  const rmdir = (path) => (handlesOf(path).length > 0 ? Promise.reject(refusal('EBUSY', path)) : fs.rmdir(path));
  return { ...fs, open, rename, rm, unlink: rm, rmdir, stat };
}
