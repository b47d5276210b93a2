/** Steps through the blocks of a binary file, such as a packet capture, and finds the next valid block after damage. */

import { viewOf } from '../tables/strings.ts';
import { type FramingState, MAX_RECORD_BYTES, type Span } from './format.ts';
import type { Sink } from './sink.ts';

export interface Container<State extends FramingState> {
  /** How many bytes `size` may look at without checking `end`. */
  readonly headerBytes: number;
  /**
   * How many bytes `resumes` reads. At least `headerBytes`, and at most the size of the smallest block that it accepts.
   */
  readonly peekBytes: number;
  /** The size that the header of the block at `at` states, or 0 if these bytes are not a block's header. */
  size(view: DataView, at: number, state: State, end: number): number;
  /** Checks the block's trailer, if the format has one. */
  closes?(view: DataView, at: number, size: number): boolean;
  /**
   * Whether a block certainly starts at `at`. After damage it is tried at every byte, so it is stricter than `size`.
   */
  resumes(view: DataView, at: number, state: State): boolean;
  /** Updates the state with what this block says about later ones, such as their byte order. */
  enter?(view: DataView, at: number, size: number, state: State): void;
}

/** Called for each whole block, after `enter` has updated the state. */
type Visit = (view: DataView, at: number, size: number) => void;

/** No block is longer, and damage is rejected in pieces of this size. */
export const MAX_BLOCK_BYTES = MAX_RECORD_BYTES / 2;

/**
 * Returns where the damage that starts at `at` ends, or a number beyond `end` if more bytes are needed to tell. More
 * bytes never change an answer once given, so `cutBlocks` and `readBlocks` agree wherever the input is cut.
 */
function damageEnd<S extends FramingState>(container: Container<S>, view: DataView, at: number, end: number, state: S) {
  const { peekBytes } = container;
  for (let next = at + 1; next < at + MAX_BLOCK_BYTES; next++) {
    if (next + peekBytes > end) return Number.POSITIVE_INFINITY;
    if (container.resumes(view, next, state)) return next;
  }
  return at + MAX_BLOCK_BYTES;
}

const isWhole = <S extends FramingState>(container: Container<S>, view: DataView, at: number, size: number): boolean =>
  size > 0 && (container.closes?.(view, at, size) ?? true);

/** Returns the index after the last whole block or stretch of damage, and advances `state` to there. */
export function cutBlocks<S extends FramingState>(
  container: Container<S>,
  span: Span,
  state: S,
  visit?: Visit,
): number {
  const { bytes, start, end } = span;
  const view = viewOf(bytes);
  let cut = start;
  for (let at = start; at + container.headerBytes <= end; ) {
    const size = container.size(view, at, state, end);
    if (at + size > end) break;
    if (isWhole(container, view, at, size)) {
      container.enter?.(view, at, size, state);
      visit?.(view, at, size);
      cut = at += size;
    } else {
      const next = damageEnd(container, view, at, end, state);
      if (next > end) break;
      // Do not cut just after a few stray bytes. At the end of a span, they would be mistaken for a truncated block.
      if (next - cut >= container.peekBytes) cut = next;
      at = next;
    }
  }
  return cut;
}

/** Visits each whole block, and rejects what lies between them. `visit` may set the sink's time for its block. */
export function readBlocks<S extends FramingState>(
  container: Container<S>,
  span: Span,
  state: S,
  sink: Sink,
  visit: Visit,
): void {
  const { bytes, start, end, base } = span;
  const { headerBytes } = container;
  const { defaultTime } = sink;
  const view = viewOf(bytes);
  for (let at = start; at < end; ) {
    const size = at + headerBytes <= end ? container.size(view, at, state, end) : headerBytes;
    if (at + size <= end && isWhole(container, view, at, size)) {
      container.enter?.(view, at, size, state);
      visit(view, at, size);
      sink.defaultTime = defaultTime;
      at += size;
    } else {
      const next = Math.min(end, at + MAX_BLOCK_BYTES, damageEnd(container, view, at, end, state));
      sink.begin(base + at, Number.NaN);
      sink.reject(size > 0 ? 'truncated' : 'malformed', bytes, at, next, false);
      at = next;
    }
  }
}
