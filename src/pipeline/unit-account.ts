import type { Block, Bookmark, Finished, Piece } from '../dataset/commit.ts';
import { type Ledger, unitId } from '../dataset/ledger.ts';
import { addCounts, emptyCounts } from '../formats/counts.ts';
import type { Load } from './input/loads.ts';
import type { Slice } from './input/slices.ts';
import type { Account } from './output/output.ts';
import type { Decoded, Delivery, Ending } from './worker/tasks.ts';

/** Even if filters keep little, a unit ends after this many times a file's size of input, which bounds a redo. */
const MAX_SHRINKAGE = 8;

/** The lists that `--dedupe` keeps for a unit's inputs stay in memory until it ends. */
const MAX_RECENT_BYTES = 48 * 2 ** 20;

/** A waiting batch takes about a third of its size once encoded. */
function encodedBytes(delivery: Delivery): number {
  if ('batch' in delivery) return delivery.batch.length / 3;
  return delivery.groups.reduce((sum, { bytes }) => sum + bytes.length, 0);
}

/** Keeps track of what one unit of work covers. It depends only on the input and the options, so a rerun agrees. */
export class UnitAccount {
  readonly counts = emptyCounts();
  readonly pieces: Piece[] = [];
  readonly finished: Finished[] = [];
  private readonly recent = new Map<string, Uint8Array>();
  private recentBytes = 0;
  private appends = false;
  private outputBytes = 0;
  private inputBytes = 0;

  /** Whether this load belongs in the next unit: a unit ends at about one file of the largest size. */
  isFullFor({ deliveries }: Decoded, maxFileSize: number): boolean {
    const bytes = deliveries.reduce((sum, delivery) => sum + encodedBytes(delivery), this.outputBytes);
    const isLarge =
      bytes > maxFileSize || this.recentBytes > MAX_RECENT_BYTES || this.inputBytes > MAX_SHRINKAGE * maxFileSize;
    return this.pieces.length > 0 && isLarge;
  }

  add({ slices, finished, bytes }: Load, { counts, deliveries, blocks, endings, recent }: Decoded): void {
    for (const [index, list] of recent?.entries() ?? []) this.remember(slices[index], list);
    for (const [index, slice] of slices.entries()) this.addSlice(slice, blocks[index], endings[index]);
    this.finished.push(...finished);
    addCounts(this.counts, counts);
    this.inputBytes += bytes;
    for (const delivery of deliveries) this.outputBytes += encodedBytes(delivery);
  }

  close(ledger: Ledger): Account {
    const { pieces, finished, counts, recent } = this;
    const continued = pieces.reduce((most, { id }) => Math.max(most, ledger.withId(id)?.sequence ?? 0), 0);
    const id = pieces.length > 0 ? unitId(pieces[0].id, pieces[0].start) : unitId(finished);
    return { id, sequence: 1 + (this.appends ? ledger.sequence : continued), pieces, finished, counts, recent };
  }

  private remember({ reading: { identity, appends } }: Slice, list: Uint8Array): void {
    if (appends && !identity.feed) return;
    const input = identity.feed ?? identity.id;
    this.recentBytes += list.length - (this.recent.get(input)?.length ?? 0);
    this.recent.set(input, list);
  }

  private addSlice(slice: Slice, block: Block, ending: Ending | undefined): void {
    const { identity, appends } = slice.reading;
    const before = this.pieces.at(-1)?.id === identity.id ? this.pieces.pop() : undefined;
    this.appends ||= appends;
    this.pieces.push({
      ...identity,
      start: before?.start ?? slice.work.base + slice.work.fresh,
      blocks: [...(before?.blocks ?? []), block],
      next: bookmarkAfter(slice, ending),
      unsettled: ending?.unsettled.length ? ending.unsettled : undefined,
    });
  }
}

/** A last record that was cut is read again if the input grows. One that gave rows is not. */
function bookmarkAfter({ next, work }: Slice, ending: Ending | undefined): Bookmark {
  if (!ending?.tailDecoded && !ending?.flushed) return next;
  return { ...next, offset: work.base + work.end, flushed: ending.flushed || undefined };
}
