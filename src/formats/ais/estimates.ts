/** `--estimate-times`: what the log's clocks said at each offset, for the messages that have no time of their own. */
import type { DecodeOptions, Framing, FramingState, Span } from '../format.ts';
import { preview } from '../preview.ts';
import { clockReadings } from './clock-readings.ts';
import { AisDecoder } from './decoder.ts';
import { LogClock } from './log-clock.ts';

/**
 * Advances the clock in `state` over a span. Returns the clock, and a function that gives its time at an input offset.
 */
function runClock(framing: Framing, span: Span, state: FramingState, options: DecodeOptions) {
  const clock = new LogClock(typeof state.clock === 'string' ? state.clock : undefined);
  const [offsets, times] = [[Number.NEGATIVE_INFINITY], [clock.time]];
  preview(framing, span, state, options, (bytes, start, end, base) => {
    for (const { at, station, time } of clockReadings(bytes, start, end)) {
      clock.read(station, time);
      offsets.push(base + at);
      times.push(clock.time);
    }
  });

  // Messages come nearly in order, so each search starts where the last one ended.
  let index = 0;
  const timeAt = (offset: number) => {
    while (offsets[index] > offset) index--;
    while (index + 1 < offsets.length && offsets[index + 1] <= offset) index++;
    return times[index];
  };
  return { clock, timeAt };
}

/** Wraps a framing to carry the clock in its state, so that each slice starts with what all earlier input said. */
export const withEstimatedTimes = (framing: Framing): Framing => ({
  ...framing,
  cut(span, state, options) {
    const before = structuredClone(state);
    const end = framing.cut(span, state, options);
    state.clock = runClock(framing, { ...span, end }, before, options).clock.save();
    return end;
  },
  read(span, state, decoder, sink, options) {
    if (decoder instanceof AisDecoder) decoder.estimateWith(runClock(framing, span, state, options).timeAt);
    framing.read(span, state, decoder, sink, options);
  },
});
