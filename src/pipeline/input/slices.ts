/** Cuts an input into slices. Where the cuts fall depends on the input alone, never on reads or threads. */
import type { Bookmark } from '../../dataset/commit.ts';
import type { DecodeOptions } from '../../formats/format.ts';
import type { SliceWork } from '../worker/tasks.ts';
import type { Reading } from './identify.ts';
import type { Window } from './window.ts';

export interface Slice {
  readonly reading: Reading;
  readonly work: SliceWork;
  /** Where the next slice starts. For the last, where its whole records end. */
  readonly next: Bookmark;
  /** The pooled buffer that holds `work.bytes`, and then their row groups, to give back once those are written. */
  readonly buffer?: Uint8Array;
}

/** Smaller slices are copied, so that many can wait without a large buffer each. */
const COPY_BELOW_BYTES = 2 * 2 ** 20;

/** The longest record, with what a framing puts around it, may take more than one slice. */
const MOST_STRETCH = 4;

export async function* slicesOf(reading: Reading, window: Window, options: DecodeOptions): AsyncGenerator<Slice> {
  const { format, framing, identity } = reading;
  let { bookmark, consumed } = reading;
  for (let last = false, stretch = 1; !last; ) {
    const limit = bookmark.offset + stretch * format.sliceBytes;
    // One byte more tells whether this slice is the last.
    await window.fill(limit + 1);
    last = window.end <= limit;
    const { bytes, base } = window;
    const start = bookmark.offset - base;
    const replay = bookmark.replayFrom - base;
    const state = structuredClone(bookmark.state);
    const whole = framing.cut({ bytes, start, end: Math.min(limit, window.end) - base, base }, state, options);
    stretch = !last && whole === start ? stretch + 1 : 1;
    if (stretch > MOST_STRETCH) throw new RangeError(`The ${framing.name} framing found no place to cut`);
    if (stretch > 1) continue;
    const end = last ? window.length : whole;

    const distance = format.lookbackBytes;
    const rewound = distance > 0 ? framing.rewind?.({ bytes, start: replay, end: whole, base }, distance) : undefined;
    const next = { offset: base + whole, replayFrom: base + (rewound ?? Math.max(replay, whole - distance)), state };
    const isSmall = last && end < COPY_BELOW_BYTES;
    const work: SliceWork = {
      input: identity.name,
      framing: framing.name,
      bytes: isSmall ? bytes.slice(0, end) : bytes,
      base,
      replay,
      start,
      fresh: consumed - base,
      whole,
      end,
      last,
      state: bookmark.state,
      wholeState: state,
      flushed: bookmark.flushed === true,
    };
    const buffer = isSmall ? undefined : window.renew(next.replayFrom, distance + format.sliceBytes + 1);
    yield { reading, work, next, buffer };
    bookmark = next;
    consumed = base + end;
  }
}
