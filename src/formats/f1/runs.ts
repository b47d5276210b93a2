import { viewOf } from '../../tables/strings.ts';
import type { Dimension, PlacedField } from './layout.ts';

/** This many packets fit in the processor's L1 cache while one column after another is read from them. */
export const MAX_RUNS = 16;

/**
 * Rows that have been added to a table and wait to be filled. A run is consecutive entries of a packet's inner array,
 * within one entry of its outer array. Run `i` gives the rows from `rows[i]` up to `rows[i + 1]`.
 */
export class Runs {
  bytes: Uint8Array = new Uint8Array(0);
  view = viewOf(this.bytes);
  count = 0;
  /** Where each run's packet starts in `bytes`. */
  readonly starts = new Int32Array(MAX_RUNS);
  readonly outerEntries = new Int32Array(MAX_RUNS);
  readonly firstEntries = new Int32Array(MAX_RUNS);
  readonly rows = new Int32Array(MAX_RUNS + 1);
}

/** Where a field lies in the rows of one table. */
export class FieldOffset {
  readonly at: number;
  readonly outerStride: number;
  readonly stride: number;

  constructor({ at, strides }: PlacedField, outer: Dimension | undefined, inner: Dimension | undefined) {
    this.at = at;
    this.outerStride = (outer && strides.get(outer)) ?? 0;
    this.stride = (inner && strides.get(inner)) ?? 0;
  }

  /** Its index in the bytes, for a packet at `start`. */
  of(start: number, outerEntry: number, entry: number): number {
    return start + this.at + outerEntry * this.outerStride + entry * this.stride;
  }

  /** Its index for the first row of a run. */
  in(runs: Runs, run: number): number {
    return this.of(runs.starts[run], runs.outerEntries[run], runs.firstEntries[run]);
  }
}
