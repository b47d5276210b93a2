import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { lstat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { explain, systemCode, WakelineError } from '../errors.ts';
import { removeFile, renameFile } from './busy-files.ts';
import { inFolder } from './folders.ts';
import { linkFile } from './hard-link.ts';
import { ignoring, sync, syncFolder } from './local-store.ts';

const exists = (path: string) => new WakelineError('conflict', `${path} exists. Add --overwrite to replace it.`);

/** The drafts to remove if the process exits in the middle of its work. */
const drafts = new Set<string>();

function removeDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

/** A local file that is written under a hidden name, and appears whole or not at all. */
export class AtomicFile {
  readonly path: string;
  /**
   * The temporary path to write to. Readers of the folder ignore it, as it starts with a dot and does not end in
   * `.parquet`.
   */
  readonly draft: string;
  private readonly overwrite: boolean;

  private constructor(path: string, overwrite: boolean) {
    this.path = path;
    this.draft = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.tmp`);
    this.overwrite = overwrite;
  }

  /** Makes an empty draft, so that an existing or unwritable output is found before any work is done. */
  static async create(path: string, overwrite = false): Promise<AtomicFile> {
    const file = new AtomicFile(path, overwrite);
    try {
      if (!overwrite && (await lstat(path).catch(ignoring('ENOENT')))) throw exists(path);
      await inFolder(dirname(path), () => writeFile(file.draft, ''));
    } catch (error) {
      throw explain('output', `Cannot write ${path}`, error);
    }
    if (drafts.size === 0) process.once('exit', removeDrafts);
    drafts.add(file.draft);
    return file;
  }

  async publish(): Promise<void> {
    try {
      await sync(this.draft);
      // Unlike a rename, a link refuses to replace a file that appeared in the meantime.
      await (this.overwrite ? renameFile : linkFile)(this.draft, this.path);
      await syncFolder(dirname(this.path));
    } catch (error) {
      throw systemCode(error) === 'EEXIST' ? exists(this.path) : explain('output', `Cannot write ${this.path}`, error);
    } finally {
      await this.discard();
    }
  }

  /** Removes the draft. Harmless after `publish`. */
  async discard(): Promise<void> {
    await removeFile(this.draft);
    drafts.delete(this.draft);
    if (drafts.size === 0) process.off('exit', removeDrafts);
  }
}
