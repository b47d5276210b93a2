/** The aircraft that were heard recently, for confirming addresses and decoding positions. */
import { SECOND } from '../../clock.ts';
import { Track } from './track.ts';

/**
 * Nothing is remembered for more than this much input, which bounds both memory and the lookback. At a busy
 * receiver's 2,000 frames a second it is 13 s of Beast and 7 s of AVR.
 */
export const MEMORY_BYTES = 512 * 2 ** 10;

/** As long as dump1090 trusts an address. */
const ADDRESS_AGE = 60 * SECOND;

export class Aircraft {
  /** The last frame whose CRC proved the address. */
  time = Number.NaN;
  offset = 0;
  private lazyTrack: Track | undefined;

  get track(): Track {
    this.lazyTrack ??= new Track();
    return this.lazyTrack;
  }
}

export class RecentAircraft {
  private readonly aircraft = new Map<number, Aircraft>();
  private prunedAt = 0;

  /** Records a frame whose CRC proves its address. `key` is that address, with the kind of sender above bit 24. */
  update(key: number, time: number, offset: number): Aircraft {
    if (offset - this.prunedAt > MEMORY_BYTES) this.prune(offset);
    let aircraft = this.aircraft.get(key);
    if (aircraft === undefined) {
      aircraft = new Aircraft();
      this.aircraft.set(key, aircraft);
    }
    aircraft.time = time;
    aircraft.offset = offset;
    return aircraft;
  }

  /** Whether a frame proved this ICAO address since `oldestOffset`, and, if both frames have times, within a minute. */
  isConfirmed(address: number, time: number, oldestOffset: number): boolean {
    const aircraft = this.aircraft.get(address);
    return aircraft !== undefined && aircraft.offset >= oldestOffset && !(Math.abs(time - aircraft.time) > ADDRESS_AGE);
  }

  /**
   * Frees memory. It drops only aircraft that are already too old to count, so when it runs does not affect results.
   */
  private prune(offset: number): void {
    for (const [key, aircraft] of this.aircraft) if (aircraft.offset < offset - MEMORY_BYTES) this.aircraft.delete(key);
    this.prunedAt = offset;
  }
}
