import { viewOf } from '../../tables/strings.ts';
import type { Dimension, Placed } from './layout.ts';

/** Consecutive rows from consecutive entries of an inner array, within one entry of an outer array. */
export class Run {
  bytes: Uint8Array = new Uint8Array(0);
  view = viewOf(this.bytes);
  /** Where the packet starts in `bytes`. */
  start = 0;
  outerEntry = 0;
  firstEntry = 0;
  firstRow = 0;
  endRow = 0;
}

/** Where a field lies in the rows of one table. */
export class Address {
  readonly at: number;
  readonly outerStride: number;
  readonly stride: number;

  constructor({ at, strides }: Placed, outer: Dimension | undefined, inner: Dimension | undefined) {
    this.at = at;
    this.outerStride = (outer && strides.get(outer)) ?? 0;
    this.stride = (inner && strides.get(inner)) ?? 0;
  }

  /** Its index in `run.bytes`, in one entry of the inner array. */
  in(run: Run, entry: number): number {
    return run.start + this.at + run.outerEntry * this.outerStride + entry * this.stride;
  }
}
