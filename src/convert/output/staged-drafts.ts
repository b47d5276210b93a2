import { join, posix } from 'node:path';
import { forEachConcurrently } from '../../concurrency.ts';
import type { Provenance, Schemas } from '../../dataset/commit.ts';
import { newStagingFolder } from '../../dataset/staging.ts';
import type { StagedFile } from '../../dataset/transaction.ts';
import { removeFolder } from '../../io/busy-files.ts';
import { makeFolder } from '../../io/folders.ts';
import type { Store } from '../../io/store.ts';
import { layoutOf, storedColumns } from '../layout.ts';
import type { Settings } from '../settings.ts';
import type { Workers } from '../workers.ts';
import type { DraftFile } from './draft-file.ts';
import { DraftSet, type GroupSizes } from './draft-set.ts';

/** How many files are synced or uploaded at once. */
const PUT_WIDTH = 8;

/** New files for a dataset. They are written locally, and then wait in a staging folder for their commit. */
export class StagedDrafts {
  readonly drafts: DraftSet;
  private readonly store: Store;
  private readonly staging = newStagingFolder();
  private readonly folder: string;
  private readonly staged: string[] = [];
  private belongsToCommit = false;

  constructor(store: Store, settings: Settings, workers: Workers, sizes?: GroupSizes) {
    this.store = store;
    this.folder = store.workFolder(this.staging);
    let count = 0;
    let made: Promise<unknown> | undefined;
    const newPath = async () => {
      const path = join(this.folder, `draft-${count++}.tmp`);
      made ??= makeFolder(this.folder);
      await made;
      return path;
    };
    this.drafts = new DraftSet(settings, workers, newPath, this.folder, sizes);
  }

  /**
   * Finishes the files and puts them in the staging folder. `describe` gets all the files, with those of each folder in
   * row order, and returns what the commit should record about each.
   */
  async stage(
    describe: (
      files: readonly DraftFile[],
    ) => readonly (Provenance & Pick<StagedFile, 'place' | 'sorted' | 'sortedBy'>)[],
  ): Promise<StagedFile[]> {
    await this.drafts.finish();
    const files = this.drafts.files.toSorted((a, b) => Number(a.table > b.table) - Number(a.table < b.table));
    this.staged.push(...files.map((_, index) => `${this.staging}/${index}.tmp`));
    await forEachConcurrently(files, PUT_WIDTH, (file, index) => this.store.put(file.path, this.staged[index]));
    const described = describe(files);
    return files.map(({ table, partition, rows, bytes, crc32, contents }, index) => {
      const [staged, folder] = [this.staged[index], posix.join(table, partition)];
      return { staged, folder, table, rows, bytes, crc32, times: contents.times, ...described[index] };
    });
  }

  /** Call this just before committing. From then on the commit owns the staged files, and `discard` leaves them. */
  passToCommit(): void {
    this.belongsToCommit = true;
  }

  async discard(): Promise<void> {
    await this.drafts.abandon();
    if (this.belongsToCommit) return;
    await removeFolder(this.folder);
    // Removing a path also removes its empty folders, so name one even if no file was staged.
    await this.store.remove(this.staged.length > 0 ? this.staged : [`${this.staging}/0.tmp`]);
  }
}

/** The schemas of these files' tables. */
export const schemasOf = (files: readonly StagedFile[], settings: Settings): Schemas =>
  Object.fromEntries(
    [...new Set(files.map(({ table }) => table))].map((table) => [table, storedColumns(layoutOf(table, settings))]),
  );
