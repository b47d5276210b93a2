import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { succeed } from './command.ts';
import { ROOT, scratch } from './files.ts';

/** A git repository of the project's files as they are now, with nothing installed or built. */
export async function freshCheckout() {
  const cwd = scratch();
  const listed = await succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const file of listed.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(cwd, file));
  }
  await succeed('git', ['init'], { cwd });
  await succeed('git', ['add', '--all'], { cwd });
  await succeed('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test'], { cwd });
  return cwd;
}
