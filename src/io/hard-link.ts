import { link } from 'node:fs/promises';
import { systemCode, WakelineError } from '../errors.ts';

/** How a file system without hard links refuses one. EISDIR is libuv's name for Windows' "incorrect function". */
const UNSUPPORTED_CODES = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EISDIR'];

/** Gives a file a second name. Unlike a rename, it fails with EEXIST rather than replace a file. */
export async function linkFile(from: string, to: string): Promise<void> {
  try {
    await link(from, to);
  } catch (error) {
    const code = String(systemCode(error));
    if (!UNSUPPORTED_CODES.includes(code)) throw error;
    const cause = `its file system refused a hard link (${code}), as FAT and exFAT do`;
    const remedy = 'Write to one that has hard links, such as ext4, NTFS or APFS, and copy the result.';
    throw new WakelineError('output', `Cannot write ${to}: ${cause}. ${remedy}`, { cause: error });
  }
}
