import { mkdir, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Commit, Part } from '../../dataset/commit.ts';
import type { Dataset } from '../../dataset/dataset.ts';
import { Ledger } from '../../dataset/ledger.ts';
import { RecentFiles } from '../../dataset/recent-files.ts';
import { newStagingFolder, stagedPath } from '../../dataset/staging.ts';
import { explain, WakelineError } from '../../errors.ts';
import { FORMAT_VERSION } from '../../tables/footer-keys.ts';
import { inTurns } from '../concurrency.ts';
import { datasetOptions, readingOptions, type Settings } from '../settings.ts';
import type { Workers } from '../workers.ts';
import type { DraftFile } from './draft-file.ts';
import { DraftSet } from './draft-set.ts';
import type { Account, Output, Unit } from './output.ts';

/** How many files are synced or uploaded at once. */
const PUT_WIDTH = 8;

export class DatasetOutput implements Output {
  readonly name: string;
  readonly ledger: Ledger;
  private readonly dataset: Dataset;
  private readonly settings: Settings;
  private readonly workers: Workers;
  private readonly overwrite: boolean;
  private readonly recent: RecentFiles;
  private cleared: Promise<void> | undefined;

  /** With `overwrite`, the old files go only when the first new ones are ready. */
  constructor(dataset: Dataset, settings: Settings, workers: Workers, overwrite = false) {
    this.name = dataset.store.location;
    this.ledger = new Ledger(overwrite ? [] : dataset.commits);
    this.recent = new RecentFiles(dataset.store, overwrite ? [] : dataset.commits);
    this.dataset = dataset;
    this.settings = settings;
    this.workers = workers;
    this.overwrite = overwrite;
  }

  admit(): void {}

  recall(input: string): Promise<Uint8Array | undefined> {
    return this.recent.recall(input);
  }

  begin(): Unit {
    const { store } = this.dataset;
    const staging = newStagingFolder();
    const folder = store.workFolder(staging);
    let count = 0;
    const newPath = async () => {
      const path = join(folder, `draft-${count++}.tmp`);
      await mkdir(folder, { recursive: true });
      return path;
    };
    const drafts = new DraftSet(this.settings, this.workers, newPath, folder);
    // Once a commit may exist, its staged files are the dataset's, whatever fails afterwards.
    let mayBeCommitted = false;
    return {
      add: (delivery) => drafts.add(delivery),
      written: () => drafts.settle(),
      publish: async (account) => {
        await drafts.finish();
        const files = drafts.files.toSorted((a, b) => a.table.localeCompare(b.table, 'en'));
        await inTurns(files, PUT_WIDTH, (file, index) => store.put(file.path, stagedPath(staging, index)));
        if (this.overwrite) this.cleared ??= this.dataset.clear();
        await this.cleared;
        const pieces = await this.recent.save(account.pieces, account.recent ?? new Map());
        mayBeCommitted = true;
        const commit = this.commitOf({ ...account, pieces }, staging, partsOf(account, files));
        const standing = await this.dataset.publish(commit);
        mayBeCommitted = false;
        if (standing.staging !== staging && (commit.sorted || !isDeepStrictEqual(extent(standing), extent(commit)))) {
          const cause = `Another process has written some of the same input to ${this.name}`;
          throw new WakelineError('conflict', `${cause}. Run this again to convert the rest.`);
        }
        await this.recent.settle(standing);
      },
      discard: async () => {
        await drafts.settle();
        if (mayBeCommitted) return;
        await rm(folder, { recursive: true, force: true });
        await store.remove(Array.from({ length: count }, (_, index) => stagedPath(staging, index)));
      },
    };
  }

  async finish(): Promise<void> {
    if (this.ledger.stale.size === 0) return;
    const { takeBackStaleRejects } = await import('./stale-rejects.ts');
    await takeBackStaleRejects(this, this.dataset.store).catch((error) => {
      throw explain('output', `Cannot write ${this.name}`, error);
    });
    this.ledger.stale.clear();
  }

  private commitOf(
    {
      id,
      sequence,
      pieces,
      finished,
      counts,
      removes = [],
      sorted,
      retracts,
      options = datasetOptions(this.settings),
    }: Account,
    staging: string,
    parts: Part[],
  ): Commit {
    return {
      format_version: FORMAT_VERSION,
      id,
      sequence,
      options,
      reading: readingOptions(this.settings),
      pieces,
      finished,
      counts,
      staging,
      parts,
      removes,
      sorted,
      retracts,
    };
  }
}

/** Within a folder, names sort in the order of the input. So what `compact` writes is named after what it replaces. */
function partsOf({ id, sequence, removes = [], sorted }: Account, files: readonly DraftFile[]): Part[] {
  const counts = new Map<string, number>();
  const pad = (number: number, digits: number) => String(number).padStart(digits, '0');
  const replaced = new Map(sorted && removes.toReversed().map((path) => [posix.dirname(path), posix.parse(path).name]));
  return files.map(({ table, partition, rows, bytes, crc32 }) => {
    const folder = posix.join(table, partition);
    const number = counts.get(folder) ?? 0;
    counts.set(folder, number + 1);
    const first = replaced.get(folder)?.split('-', 4).join('-');
    const stem = first ? `${first}-${pad(sequence, 8)}` : `part-${pad(sequence, 8)}-${id}`;
    return { path: `${folder}/${stem}-${pad(number, 5)}.parquet`, table, rows, bytes, crc32 };
  });
}

/** What a commit takes in. Two writers with the same extent did the same work. */
const extent = ({ pieces, removes }: Commit) => [removes, pieces.map(({ id, start, blocks }) => [id, start, blocks])];
