/**
 * Cuts an input into slices at record boundaries. The cuts depend only on the input's bytes, so every run makes the
 * same ones. The exception is a live pipe, where they also depend on when the bytes arrive.
 */
import type { ResumePoint } from '../../dataset/commit.ts';
import { adapted, type DecodeOptions } from '../../formats/format.ts';
import { isLineEnd } from '../../formats/lines.ts';
import { copyOf } from '../../memory.ts';
import type { SliceWork } from '../worker/tasks.ts';
import { landmarksOf } from './fingerprint.ts';
import type { OpenInput } from './identify.ts';
import type { Window } from './window.ts';

/**
 * The most lines in a slice. A worker's memory grows with its rows, and every line gives at least a reject, so a slice
 * of very short lines must end early. Slices of real records stay below this.
 */
export const MAX_LINES = 2 ** 18;

const SAMPLE_BYTES = 128;
/** The distance between samples. It is a prime, so that samples do not fall in step with records of one length. */
const STRIDE_BYTES = 16_381;

/**
 * Estimates the number of lines from small samples at fixed places, because the main thread has no time to look at
 * every byte. If the count reaches `MAX_LINES`, it stops there, and `fullAt` is that index.
 */
function estimateLines(bytes: Uint8Array): { lines: number; fullAt?: number } {
  let lines = 0;
  for (let start = 0; start < bytes.length; start += STRIDE_BYTES) {
    if (lines >= MAX_LINES) return { lines, fullAt: start };
    const rest = bytes.length - start;
    const end = start + Math.min(SAMPLE_BYTES, rest);
    let found = 0;
    for (let at = start + 1; at < end; at++) if (isLineEnd(bytes[at]) && !isLineEnd(bytes[at - 1])) found++;
    lines += (found * Math.min(STRIDE_BYTES, rest)) / (end - start);
  }
  return { lines };
}

export interface Slice {
  readonly input: OpenInput;
  /** The landmarks of this slice's bytes, without its lookback. See `fingerprint.ts`. */
  readonly landmarks?: readonly number[];
  readonly work: SliceWork;
  /** About how many lines it has. */
  readonly lines: number;
  /** Where the next slice starts. For an input's last slice, where its last whole record ends. */
  readonly next: ResumePoint;
  /**
   * The pooled buffer that holds `work.bytes`. The worker writes the encoded row groups into it too, so it goes back to
   * the pool only once those are on disk.
   */
  readonly buffer?: Uint8Array;
}

/** A last slice smaller than this is copied out, so that many small inputs do not each tie up a large buffer. */
const COPY_BELOW_BYTES = 2 * 2 ** 20;

/** A slice may grow to this many times its usual size, to fit one very long record with its framing. */
const MAX_STRETCH = 4;

/** How many landmarks are taken from an input's first and last slices, and from each slice between them. */
const LANDMARKS = { atEnds: 12, between: 4 };

export async function* slicesOf(input: OpenInput, window: Window, options: DecodeOptions): AsyncGenerator<Slice> {
  const { format, identity, isRecord } = input;
  const framing = adapted(format, input.framing, options);
  let { resume, consumed } = input;
  for (let last = false, stretch = 1; !last; ) {
    const furthest = resume.offset + stretch * format.sliceBytes;
    // One byte more tells whether this slice is the last.
    await window.fill(furthest + 1);
    const { lines, fullAt } = estimateLines(window.view(resume.offset, furthest));
    const limit = stretch === 1 && fullAt !== undefined ? resume.offset + fullAt : furthest;
    last = window.ended && window.end <= limit;
    window.pipe?.linger();
    const { bytes, base } = window;
    const start = resume.offset - base;
    const replay = resume.replayFrom - base;
    const state = structuredClone(resume.state);
    const whole = framing.cut({ bytes, start, end: Math.min(limit, window.end) - base, base }, state, options);
    // A live pipe has not yet given a whole record.
    if (!last && whole === start && window.end <= limit) continue;
    stretch = !last && whole === start ? stretch + 1 : 1;
    if (stretch > MAX_STRETCH) throw new RangeError(`The ${framing.name} framing found no place to cut`);
    if (stretch > 1) continue;
    const end = last ? window.length : whole;

    const distance = format.lookbackBytes;
    const rewound =
      distance > 0 ? framing.rewind?.({ bytes, start: replay, end: whole, base }, distance, state) : undefined;
    const next = { offset: base + whole, replayFrom: base + (rewound ?? Math.max(replay, whole - distance)), state };
    const isSmall = last && end < COPY_BELOW_BYTES;
    const work: SliceWork = {
      input: identity.name,
      framing: framing.name,
      bytes: isSmall ? copyOf(bytes.subarray(0, end)) : bytes,
      base,
      replay,
      start,
      fresh: consumed - base,
      whole,
      end,
      last,
      state: resume.state,
      wholeState: state,
      flushed: resume.flushed === true,
    };
    const count = last || consumed === 0 ? LANDMARKS.atEnds : LANDMARKS.between;
    const landmarks = isRecord && landmarksOf(bytes.subarray(Math.min(start, end), end), count, isRecord);
    const buffer = isSmall ? undefined : window.renew(next.replayFrom, distance + format.sliceBytes + 1);
    yield { input, landmarks, work, lines, next, buffer };
    resume = next;
    consumed = base + end;
  }
}
