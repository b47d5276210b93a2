import { HOUR } from '../../src/formats/clock.ts';
import type { Timed } from './capture.ts';
import { race } from './race.ts';

/** Where the session UID starts in the header of 2023 and later. */
const UID_AT = 7;

/**
 * An hour of twenty cars at 60 Hz, about 1.4 GB: one three-lap race, run again and again as new sessions, since
 * simulating takes far longer than converting. A race spans several row groups, so no encoder sees it repeat.
 */
export function* hourOfRacing(hours = 1): Generator<Timed> {
  const once = [...race({ year: 2025, cars: 20, laps: 3, rate: 60, scale: 2, seed: 60 })];
  const start = once[0].time;
  const duration = once[once.length - 1].time - start + 1;
  for (let session = 0; ; session++) {
    for (const datagram of once) {
      const time = datagram.time + session * duration;
      if (time >= start + hours * HOUR) return;
      const bytes = Buffer.from(datagram.bytes);
      bytes[UID_AT] = session;
      yield { time, bytes };
    }
  }
}
