/** Walks the blocks of a binary container, and finds its way back after damage. */
import { viewOf } from '../../../tables/strings.ts';
import {
  type DecodeOptions,
  type Decoder,
  type Framing,
  type FramingState,
  inBatch,
  MAX_RECORD_BYTES,
  type Span,
} from '../../format.ts';
import type { Sink } from '../../sink.ts';

/** Some bytes of a container, and where their records go. `base + i` is the input offset of `bytes[i]`. */
export interface Reading {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly base: number;
  readonly decoder: Decoder;
  readonly sink: Sink;
  readonly options: DecodeOptions;
}

interface Container<State extends FramingState> {
  readonly name: string;
  /** How many bytes `size` looks at. */
  readonly headerBytes: number;
  /** How many bytes `resumes` looks at: no fewer than `headerBytes`, and no more than a block that it accepts has. */
  readonly peekBytes: number;
  /** The size that the block at `at` claims, or 0 if no block starts so. */
  size(view: DataView, at: number, state: State): number;
  /** Whether a block ends as it should. */
  closes?(view: DataView, at: number, size: number): boolean;
  /** Whether a block surely starts at `at`. It is asked at every byte after damage, so it is stricter than `size`. */
  resumes(view: DataView, at: number, state: State): boolean;
  /** Notes what a block says about those that follow. */
  enter?(view: DataView, at: number, size: number, state: State): void;
  /** Hands on the record that a block holds, if it holds one. */
  read(reading: Reading, at: number, size: number, state: State): void;
}

/** No block is longer, and damage is rejected in pieces of this size. */
export const MAX_BLOCK_BYTES = MAX_RECORD_BYTES / 2;

/**
 * Where a stretch of damage ends; beyond `end` if these bytes do not tell. The answer does not depend on how far
 * past it `end` lies, so `cut` and `read` agree wherever the input is cut.
 */
function damageEnd<S extends FramingState>(container: Container<S>, view: DataView, at: number, end: number, state: S) {
  const { peekBytes } = container;
  for (let next = at + peekBytes; next < at + MAX_BLOCK_BYTES; next++) {
    if (next + peekBytes > end) return Number.POSITIVE_INFINITY;
    if (container.resumes(view, next, state)) return next;
  }
  return at + MAX_BLOCK_BYTES;
}

const isWhole = <S extends FramingState>(container: Container<S>, view: DataView, at: number, size: number): boolean =>
  size > 0 && (container.closes?.(view, at, size) ?? true);

function cut<S extends FramingState>(container: Container<S>, { bytes, start, end }: Span, state: S): number {
  const view = viewOf(bytes);
  let at = start;
  while (at + container.headerBytes <= end) {
    const size = container.size(view, at, state);
    if (at + size > end) break;
    if (isWhole(container, view, at, size)) {
      container.enter?.(view, at, size, state);
      at += size;
    } else {
      const next = damageEnd(container, view, at, end, state);
      if (next > end) break;
      at = next;
    }
  }
  return at;
}

/** Reads the block or the stretch of damage at `at`, and gives where the next starts. */
function readNext<S extends FramingState>(
  container: Container<S>,
  reading: Reading,
  at: number,
  end: number,
  state: S,
) {
  const { bytes, view, base, sink } = reading;
  const { headerBytes } = container;
  const size = at + headerBytes <= end ? container.size(view, at, state) : headerBytes;
  if (at + size <= end && isWhole(container, view, at, size)) {
    const { defaultTime } = sink;
    container.enter?.(view, at, size, state);
    container.read(reading, at, size, state);
    sink.defaultTime = defaultTime;
    return at + size;
  }
  const next = Math.min(end, at + MAX_BLOCK_BYTES, damageEnd(container, view, at, end, state));
  sink.begin(base + at, Number.NaN);
  sink.reject(size > 0 ? 'truncated' : 'malformed', bytes, at, next, false);
  return next;
}

function readAll<S extends FramingState>(container: Container<S>, reading: Reading, { start, end }: Span, state: S) {
  for (let at = start; at < end; ) at = readNext(container, reading, at, end, state);
}

export function framingOf<S extends FramingState>(container: Container<S>): Framing {
  return {
    name: container.name,
    cut: (span, state) => cut(container, span, state as S),
    read(span, state, decoder, sink, options) {
      const { bytes, base } = span;
      const reading = { bytes, view: viewOf(bytes), base, decoder, sink, options };
      // The loop is a function of its own, since V8 would compile a new closure's loop again for each slice.
      inBatch(decoder, () => readAll(container, reading, span, state as S));
    },
  };
}
