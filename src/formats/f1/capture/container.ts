/** Walks the blocks of a binary container, and finds its way back after damage. */
import { viewOf } from '../../../tables/strings.ts';
import { type DecodeOptions, type Decoder, type Framing, type FramingState, MAX_RECORD_BYTES } from '../../format.ts';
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

export interface Container<State extends FramingState> {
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

export function framingOf<S extends FramingState>(container: Container<S>): Framing {
  const { name, headerBytes } = container;
  const closes = (view: DataView, at: number, size: number) => size > 0 && (container.closes?.(view, at, size) ?? true);
  return {
    name,

    cut({ bytes, start, end }, state) {
      const view = viewOf(bytes);
      let at = start;
      while (at + headerBytes <= end) {
        const size = container.size(view, at, state as S);
        if (at + size > end) break;
        if (closes(view, at, size)) {
          container.enter?.(view, at, size, state as S);
          at += size;
        } else {
          const next = damageEnd(container, view, at, end, state as S);
          if (next > end) break;
          at = next;
        }
      }
      return at;
    },

    read({ bytes, start, end, base }, state, decoder, sink, options) {
      const view = viewOf(bytes);
      const reading = { bytes, view, base, decoder, sink, options };
      const { defaultTime } = sink;
      const walk = () => {
        for (let at = start; at < end; ) {
          const size = at + headerBytes <= end ? container.size(view, at, state as S) : headerBytes;
          if (at + size <= end && closes(view, at, size)) {
            container.enter?.(view, at, size, state as S);
            container.read(reading, at, size, state as S);
            sink.defaultTime = defaultTime;
            at += size;
          } else {
            const next = Math.min(end, at + MAX_BLOCK_BYTES, damageEnd(container, view, at, end, state as S));
            sink.begin(base + at, Number.NaN);
            sink.reject(size > 0 ? 'truncated' : 'malformed', bytes, at, next, false);
            at = next;
          }
        }
      };
      if (decoder.batch) decoder.batch(walk);
      else walk();
    },
  };
}
