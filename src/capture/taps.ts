import { FrameReader } from '../journal/frames.ts';
import type { Written } from '../journal/writer.ts';
import type { CaptureOptions } from './options.ts';
import type { Frame, Tap, TapContext } from './tap.ts';

/** Gives a tap if the options ask for it. */
type Opener = (options: CaptureOptions, context: TapContext) => Promise<Tap | undefined>;

// One line a kind of tap.
const OPENERS: readonly Opener[] = [];

export async function openTaps(options: CaptureOptions, context: TapContext): Promise<Tap[]> {
  const taps = await Promise.all(OPENERS.map((open) => open(options, context)));
  return taps.filter((tap) => tap !== undefined);
}

export function feedTaps(taps: readonly Tap[], writes: readonly Written[], isFormatSeen: boolean): void {
  if (taps.length === 0) return;
  for (const { shape, frames: bytes } of writes) {
    const frames: Frame[] = [];
    for (const reader = new FrameReader(bytes); reader.next(); ) {
      const { time, source, position, payload, offset } = reader;
      frames.push({ time, source, position, bytes: payload, offset });
    }
    for (const tap of taps) tap.follow(frames, isFormatSeen ? shape.format : undefined);
  }
}
