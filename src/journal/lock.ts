/**
 * The lock on a journal. It is an OS lock on an open file, so it is released when the process ends, even by a crash.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { WakelineError } from '../errors.ts';
import { ignoring } from '../io/local-store.ts';

export interface Lock {
  close(): Promise<void>;
}

/** Gives false if another process has the lock, and undefined if this machine cannot take that kind of lock. */
type TryLock = (file: FileHandle) => Promise<boolean | undefined>;

/** libuv's flag to open a file on Windows without sharing it. Node passes it on, but has no name for it. */
const UV_FS_O_EXLOCK = 0x10000000;

/** The add-on has no build for musl or 32-bit ARM. Its lock is the only one that Wakeline 0.1 takes. */
const withAddOn: TryLock = async ({ fd }) => (await import('fs-native-extensions').catch(() => undefined))?.tryLock(fd);

/**
 * Locks with the `flock` program, which BusyBox and util-linux both have. The child locks a file descriptor that it
 * inherits from us, so the lock stays after the child exits.
 */
const withFlock: TryLock = async ({ fd }) => {
  const child = spawn('flock', ['-n', '3'], { stdio: ['ignore', 'ignore', 'pipe', fd] });
  const [ended, complaint] = await Promise.all([
    once(child, 'close').catch(ignoring('ENOENT', 'EACCES')),
    child.stderr ? text(child.stderr) : '',
  ]);
  if (ended?.[0] === 0) return true;
  // Exit code 1 with nothing on stderr means that another process has the lock. Any other failure prints a message.
  return ended?.[0] === 1 && complaint === '' ? false : undefined;
};

/**
 * On Linux these two kinds of lock do not see each other. So a capture takes every kind that it can, and then one in an
 * Alpine container (which has only `flock`) and one on its host still exclude each other. Each kind has its own file,
 * because a network drive may map both to the same kind, and the capture would then block itself.
 */
const LOCKS = { lock: withAddOn, flock: withFlock };

/** Gives undefined if another capture has the folder. */
export async function lockFolder(folder: string): Promise<Lock | undefined> {
  if (process.platform === 'win32') {
    return open(join(folder, 'lock'), constants.O_RDWR | constants.O_CREAT | UV_FS_O_EXLOCK).catch(ignoring('EBUSY'));
  }
  const files: FileHandle[] = [];
  const close = async () => void (await Promise.all(files.map((file) => file.close())));
  let isHeld = false;
  try {
    for (const [name, tryLock] of Object.entries(LOCKS)) {
      const file = await open(join(folder, name), 'a');
      files.push(file);
      const isTaken = await tryLock(file);
      if (isTaken === false) return close().then(() => undefined);
      if (isTaken) isHeld = true;
    }
    if (isHeld) return { close };
    const remedy = 'Install util-linux or BusyBox, which have it, and keep the journal on a disk that allows locks.';
    throw new WakelineError('dependency', `Cannot lock the journal ${folder} with the program "flock". ${remedy}`);
  } catch (error) {
    await close();
    throw error;
  }
}
