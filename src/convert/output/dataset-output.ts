import { type FileActions, type Options, ownerOf } from '../../dataset/commit.ts';
import type { Dataset } from '../../dataset/dataset.ts';
import { shortHash } from '../../dataset/hash.ts';
import type { InputIndex } from '../../dataset/input-index.ts';
import { readRecent, stageRecent } from '../../dataset/recent.ts';
import { joinTimes, NO_TIMES, type TimeRange } from '../../dataset/times.ts';
import { CommitConflict, type Transaction } from '../../dataset/transaction.ts';
import { addCounts, emptyCounts } from '../../formats/counts.ts';
import { inputOptions } from '../fixed-options.ts';
import type { Settings } from '../settings.ts';
import type { UnitWork } from '../unit-work.ts';
import type { Workers } from '../workers.ts';
import type { Output, Unit } from './output.ts';
import { StagedDrafts, schemasOf } from './staged-drafts.ts';

/** A dataset that is open for writing, with what the writing needs. */
export interface DatasetTarget {
  readonly dataset: Dataset;
  /** The dataset's options, as its log has them or will have them after the first commit. */
  readonly options: Options;
  readonly settings: Settings;
  readonly workers: Workers;
}

/** Appends to a dataset, with a commit for each unit of work. */
export class DatasetOutput implements Output {
  readonly name: string;
  protected readonly target: DatasetTarget;
  private highestOrder = 0;

  constructor(target: DatasetTarget) {
    this.name = target.dataset.store.location;
    this.target = target;
  }

  get index(): InputIndex {
    return this.target.dataset.snapshot.index;
  }

  admit(): void {}

  refresh(): Promise<void> {
    return this.target.dataset.recover();
  }

  loadHistory(): Promise<void> {
    return this.target.dataset.loadHistory();
  }

  async loadDedupeState(id: string): Promise<Uint8Array | undefined> {
    const { dataset } = this.target;
    const place = this.index.owner(id)?.recent;
    try {
      return place && (await readRecent(dataset.store, place, this.pendingMoves()));
    } catch (error) {
      await dataset.refresh();
      if (this.index.owner(id)?.recent?.[0] === place?.[0]) throw error;
      throw new CommitConflict(this.name, 'it has converted more of the same input');
    }
  }

  begin(): Unit {
    const { dataset, settings, workers } = this.target;
    const files = new StagedDrafts(dataset.store, settings, workers);
    return {
      add: (chunk) => files.drafts.add(chunk),
      written: () => files.drafts.written(),
      publish: async (work) => {
        const transaction = await this.stage(files, work);
        files.passToCommit();
        await this.commit(transaction);
        return (transaction.files ?? []).reduce((sum, { bytes }) => sum + bytes, 0);
      },
      discard: () => files.discard(),
    };
  }

  protected pendingMoves(): FileActions['staged'] {
    return this.target.dataset.pendingActions.flatMap(({ staged }) => staged);
  }

  protected async commit(transaction: Transaction): Promise<void> {
    await this.target.dataset.commit(transaction);
  }

  private async stage(drafts: StagedDrafts, work: UnitWork): Promise<Transaction> {
    const { dataset, options, settings } = this.target;
    const [first] = work.ranges;
    const order = this.orderOf(work);
    const place = { order, unit: shortHash(first?.id, first?.start) };
    const idsOf = (name: string) => [...(work.owners.get(name) ?? [])];
    const timesByName = new Map<string, TimeRange>();
    const files = await drafts.stage((all) =>
      all.map(({ contents }) => {
        for (const [name, times] of contents.byName)
          timesByName.set(name, joinTimes(timesByName.get(name) ?? NO_TIMES, times));
        return { place, ...contents.provenance(idsOf) };
      }),
    );

    const reading = inputOptions(settings);
    const groupName = first && this.index.namesOf(first.id)[0];
    const group = first?.start === 0 ? first.name : groupName;
    const ranges = work.ranges.map((range) => {
      const name = range.feed ?? range.name;
      const times = timesByName.get(name) ?? NO_TIMES;
      // All segments of a feed have the feed's name in their rows. Give its times to the first only, to count them
      // once.
      if (work.owners.get(name)?.size === 1 && ownerOf(range) === name) timesByName.delete(name);
      return { ...range, reading, order, times, group: group === range.name || range.feed ? undefined : group };
    });
    const counts = emptyCounts();
    addCounts(counts, work.summary);
    return {
      kind: 'append',
      options,
      schemas: schemasOf(files, settings),
      files,
      ...(await stageRecent(dataset.store, ranges, work.recent)),
      finished: work.finished.map((file) => ({ ...file, reading })),
      counts,
    };
  }

  /**
   * The number that this unit's file names start with, which decides where they sort. It is higher than that of any
   * earlier range of the same inputs. Unless the unit appends, it does not depend on which other units commit first.
   */
  private orderOf({ ranges, appends }: UnitWork): number {
    const continued = ranges.reduce((most, { id }) => Math.max(most, this.index.inputs.get(id)?.order ?? 0), 0);
    const order = 1 + (appends ? Math.max(this.highestOrder, this.target.dataset.snapshot.sequence) : continued);
    this.highestOrder = Math.max(this.highestOrder, order);
    return order;
  }
}
