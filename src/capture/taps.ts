import { kafkaTap } from './kafka-tap.ts';
import type { CaptureOptions } from './options.ts';
import type { Tap, TapContext } from './tap.ts';

/** Gives a tap if the options ask for it. */
type Opener = (options: CaptureOptions, context: TapContext) => Promise<Tap | undefined>;

// One line a kind of tap.
const OPENERS: readonly Opener[] = [kafkaTap];

export async function openTaps(options: CaptureOptions, context: TapContext): Promise<Tap[]> {
  const taps = await Promise.all(OPENERS.map((open) => open(options, context)));
  return taps.filter((tap) => tap !== undefined);
}
