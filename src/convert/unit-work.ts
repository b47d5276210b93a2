import { type Checksum, type FinishedFile, ownerOf, type ResumePoint } from '../dataset/commit.ts';
import { timeInfo } from '../dataset/info.ts';
import type { NewRange } from '../dataset/transaction.ts';
import { addCounts, addTallies } from '../formats/counts.ts';
import type { SliceGroup } from './input/slice-groups.ts';
import type { Slice } from './input/slices.ts';
import { isRejects } from './layout.ts';
import { addTimes, emptySummary } from './summary.ts';
import type { Decoded, InputEnd, TableChunk } from './worker/tasks.ts';

/**
 * A unit also ends after this many times `maxFileSize` of input. Otherwise, with filters that keep little, a stopped
 * run could lose a great deal of work.
 */
const MAX_SHRINKAGE = 8;

/** A unit also ends when the `--dedupe` state of its inputs reaches this size, as that stays in memory until then. */
const MAX_RECENT_BYTES = 48 * 2 ** 20;

/** A waiting batch takes about a third of its size once encoded. */
function encodedBytes(chunk: TableChunk): number {
  if ('batch' in chunk) return chunk.batch.length / 3;
  return 'groups' in chunk ? chunk.groups.reduce((sum, { bytes }) => sum + bytes.length, 0) : 0;
}

/**
 * What one unit of work covers: its ranges of input, and their totals. Where a unit ends depends only on the input and
 * the options, so a rerun makes the same units.
 */
export class UnitWork {
  readonly summary = emptySummary();
  readonly ranges: Omit<NewRange, 'order' | 'reading'>[] = [];
  readonly finished: Omit<FinishedFile, 'reading'>[] = [];
  /** What `--dedupe` remembers of each input or feed. */
  readonly recent = new Map<string, Uint8Array>();
  /** True if its rows must sort after all that the dataset already holds. */
  appends = false;
  /** For each name in the column `input`, the ids of the inputs and feeds whose rows have it. */
  readonly owners = new Map<string, Set<string>>();
  private recentBytes = 0;
  private outputBytes = 0;
  private inputBytes = 0;

  /**
   * Whether this slice group must start a new unit. A unit ends at about `maxFileSize` of output. It also ends before a
   * second input with the same name, whose rows could not be told apart from those of the first.
   */
  isFullFor({ slices }: SliceGroup, { chunks }: Decoded, maxFileSize: number): boolean {
    const bytes = chunks.reduce((sum, chunk) => sum + encodedBytes(chunk), this.outputBytes);
    const isLarge =
      bytes > maxFileSize || this.recentBytes > MAX_RECENT_BYTES || this.inputBytes > MAX_SHRINKAGE * maxFileSize;
    const hasNamesake = slices.some(
      ({ input: { identity } }) => this.owners.get(identity.name)?.has(identity.id) === false,
    );
    return this.ranges.length > 0 && (isLarge || hasNamesake);
  }

  add({ slices, finished, bytes }: SliceGroup, { counts, samples, chunks, checksums, endings, recent }: Decoded): void {
    const { summary } = this;
    for (const [index, list] of recent?.entries() ?? []) this.remember(slices[index], list);
    for (const [index, slice] of slices.entries()) this.addSlice(slice, checksums[index], endings[index]);
    this.finished.push(...finished);
    addCounts(summary, counts);
    summary.samples = { ...samples, ...summary.samples };
    this.inputBytes += bytes;
    const partitions = new Set(summary.partitions);
    for (const chunk of chunks) {
      this.outputBytes += encodedBytes(chunk);
      if (isRejects(chunk.table)) continue;
      addTallies(summary.tables, { [chunk.table]: chunk.rows });
      addTimes(summary, timeInfo(chunk.times));
      for (const partition of chunk.partitions) if (partition) partitions.add(partition);
    }
    summary.partitions = [...partitions];
  }

  private remember({ input: { identity, appends } }: Slice, list: Uint8Array): void {
    if (appends && !identity.feed) return;
    this.recentBytes += list.length - (this.recent.get(ownerOf(identity))?.length ?? 0);
    this.recent.set(ownerOf(identity), list);
  }

  private addSlice(slice: Slice, [end, crc]: Checksum, ending: InputEnd | undefined): void {
    const { input, work, landmarks } = slice;
    const { identity, appends, differsFrom } = input;
    const start = work.base + work.fresh;
    const before = this.ranges.at(-1)?.id === identity.id ? this.ranges.pop() : undefined;
    const name = identity.feed ?? identity.name;
    this.owners.set(name, (this.owners.get(name) ?? new Set()).add(ownerOf(identity)));
    this.appends ||= appends;
    this.summary.bytesIn += end - start;
    this.ranges.push({
      ...identity,
      start: before?.start ?? start,
      after: before ? before.after : input.after,
      differsFrom: (before?.start ?? start) === 0 ? differsFrom : undefined,
      checksums: [...(before?.checksums ?? []), landmarks ? [end, crc, landmarks] : [end, crc]],
      resume: resumePointAfter(slice, ending),
      unsettled: ending?.unsettled.length ? ending.unsettled : undefined,
    });
    // The input's next range, in this unit or another, follows this checksum.
    input.after = [end, crc];
  }
}

/**
 * Where a later run continues after this slice. An incomplete last record is read again if the input grows, unless it
 * has already given rows, which would then be written twice.
 */
function resumePointAfter({ next, work }: Slice, ending: InputEnd | undefined): ResumePoint {
  if (!ending?.tailDecoded && !ending?.flushed) return next;
  return { ...next, offset: work.base + work.end, flushed: ending.flushed || undefined };
}
