/**
 * Finds this capture's commits in the dataset's log, to count its rows. A conversion's own summary is not enough: one
 * that fails returns none, even if it did commit.
 */

import { isRejects } from '../convert/layout.ts';
import { addSummary, addTimes, emptySummary, type Summary } from '../convert/summary.ts';
import { type Commit, endOf } from '../dataset/commit.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { partitionOf, timeInfo, totalOf } from '../dataset/info.ts';
import { commitsAfter } from '../dataset/log.ts';
import { addTallies } from '../formats/counts.ts';
import type { InputFile } from '../io/input.ts';
import type { Store } from '../io/store.ts';

export class OwnCommits {
  private readonly store: Store;
  /**
   * The stamp of each segment being converted, by path. The path alone does not identify a segment, because a capture
   * on another machine may use the same one.
   */
  private readonly stamps = new Map<string, string | undefined>();
  /** The last commit that has been looked at. */
  private version: number;

  constructor({ store, snapshot }: Dataset) {
    this.store = store;
    this.version = snapshot.version;
  }

  /** These segments are about to be converted. */
  expect(segments: readonly InputFile[]): void {
    for (const { name, stamp } of segments) this.stamps.set(name, stamp);
  }

  /** Returns the commits of the expected segments since the last call, and stops expecting the segments in `done`. */
  async take(done: readonly string[]): Promise<Commit[]> {
    const { stamps } = this;
    const own: Commit[] = [];
    let { version } = this;
    for await (const commit of commitsAfter(this.store, version)) {
      const isOwn = commit.ranges?.some(({ name, stamp }) => stamps.has(name) && stamps.get(name) === stamp);
      if (isOwn) own.push(commit);
      // An undo takes back the commit before it, whose segments are then converted again.
      if (commit.kind === 'undo' && own.at(-1)?.version === version) own.pop();
      version = commit.version;
    }
    this.version = version;
    for (const path of done) stamps.delete(path);
    return own;
  }
}

/** What these commits added. The log keeps no samples of rejects. */
export function summaryOf(commits: readonly Commit[]): Summary {
  const total = emptySummary();
  for (const { counts, added = [], ranges = [] } of commits) {
    const files = added.filter(({ table }) => !isRejects(table));
    addSummary(total, {
      ...emptySummary(),
      ...counts,
      bytesIn: ranges.reduce((sum, range) => sum + endOf(range) - range.start, 0),
      bytesOut: totalOf(added, 'bytes'),
      partitions: files.map(partitionOf).filter(Boolean),
    });
    for (const { table, rows, times } of files) {
      addTallies(total.tables, { [table]: rows });
      addTimes(total, timeInfo(times));
    }
  }
  return total;
}
