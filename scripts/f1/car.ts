import type { Spot, Track } from './track.ts';

/** A car at one moment. */
export interface Moment {
  readonly car: Car;
  readonly spot: Spot;
  /** From 0. It stays at the last lap after the finish. */
  readonly lap: number;
  readonly lapTime: number;
  /** From 0. */
  readonly sector: number;
  readonly totalDistance: number;
  readonly finished: boolean;
}

/** A car's whole race, which is settled before the start, so that a flashback is only an earlier time. */
export class Car {
  readonly index: number;
  /** To the millisecond. */
  readonly lapTimes: readonly number[];
  /** The session time at which each lap starts, and at which the last one ends. */
  readonly lapStarts: number[] = [0];
  private readonly track: Track;
  /** The parts of a lap's time after which sectors 2 and 3 start. */
  private readonly splits: readonly number[];

  constructor(index: number, track: Track, lapTimes: readonly number[]) {
    this.index = index;
    this.track = track;
    this.lapTimes = lapTimes;
    for (const [lap, time] of lapTimes.entries()) this.lapStarts.push(this.lapStarts[lap] + time);
    this.splits = [1, 2].map((third) => track.at('distance', (track.length * third) / 3).time / track.lapTime);
  }

  get finishTime(): number {
    return this.lapStarts[this.lapTimes.length];
  }

  /** The three add up to the lap's time. */
  sectorTimes(lap: number): number[] {
    const total = this.lapTimes[lap];
    const [first, second] = this.splits.map((part) => Math.round(total * part * 1000) / 1000);
    return [first, second - first, total - second];
  }

  /** `slowing` is the part of its usual speed that the car has. */
  at(time: number, slowing = 1): Moment {
    const { track } = this;
    const lap = Math.min(
      this.lapStarts.findLastIndex((start) => start <= time),
      this.lapTimes.length - 1,
    );
    const lapTime = Math.min(time - this.lapStarts[lap], this.lapTimes[lap]);
    const part = lapTime / this.lapTimes[lap];
    const finished = time >= this.finishTime;
    const spot = track.at('time', part * track.lapTime);
    spot.speed *= finished ? 0 : (slowing * track.lapTime) / this.lapTimes[lap];
    const sector = this.splits.filter((split) => part >= split).length;
    return { car: this, spot, lap, lapTime, sector, totalDistance: lap * track.length + spot.distance, finished };
  }

  /** When the car has come this far. */
  timeAt(totalDistance: number): number {
    const { track } = this;
    const lap = Math.min(Math.floor(totalDistance / track.length), this.lapTimes.length - 1);
    const { time } = track.at('distance', totalDistance - lap * track.length);
    return this.lapStarts[lap] + (time / track.lapTime) * this.lapTimes[lap];
  }
}
