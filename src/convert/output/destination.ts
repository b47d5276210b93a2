import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WakelineError } from '../../errors.ts';
import { AtomicFile } from '../../io/atomic-file.ts';
import { removeFile, removeFolder } from '../../io/busy-files.ts';
import { makeFolder } from '../../io/folders.ts';
import { isS3 } from '../../io/names.ts';
import { openStore } from '../../io/open-store.ts';

/** One named file, on a disk or in a bucket, that appears whole or not at all. */
export interface Destination {
  /** The temporary local file to write. `publish` puts it in place. */
  readonly draft: string;
  publish(): Promise<void>;
  /** Removes the draft. Harmless after `publish`. */
  discard(): Promise<void>;
  /** Removes what an earlier run left under this name. */
  removeOld(): Promise<void>;
}

export async function refuseExisting(path: string): Promise<void> {
  if ((await (await openStore(path)).list('')).length === 0) return;
  throw new WakelineError('conflict', `${path} exists. Add --overwrite to replace it.`);
}

/** Refuses an existing file unless `overwrite` is given. */
export async function openDestination(path: string, overwrite: boolean): Promise<Destination> {
  if (!isS3(path)) {
    const file = await AtomicFile.create(path, overwrite);
    const removeOld = () => removeFile(path);
    return { draft: file.draft, publish: () => file.publish(), discard: () => file.discard(), removeOld };
  }
  const slash = path.lastIndexOf('/');
  const [store, name] = [await openStore(path.slice(0, slash)), path.slice(slash + 1)];
  if (!overwrite) await refuseExisting(path);
  const folder = store.workFolder(randomUUID());
  const draft = join(folder, 'draft.tmp');
  await makeFolder(folder);
  await writeFile(draft, '');
  return {
    draft,
    publish: () => store.put(draft, name),
    discard: () => removeFolder(folder),
    removeOld: () => store.remove([name]),
  };
}
