/**
 * The state of a receiver: its id, its kind of clock, and how its timestamps map to UTC. This depends on all earlier
 * input, so framings save it in their state and carry it from slice to slice.
 */
import { utf8 } from '../../../tables/strings.ts';
import { DAY, dateMicros, HOUR, SECOND } from '../../clock.ts';
import type { DecodeOptions, FramingState } from '../../format.ts';
import { startTimeOf } from '../../time-text.ts';

/** Special timestamps that are markers, not times. The first two mark frames made from multilateration and from UAT. */
export const MLAT_TICKS = 0xff004d4c4154;
export const UAT_TICKS = 0xff004d4c4155;
const OTHER_MARK = 0xff004d4c4160;
const COUNTER_STEPS = 2 ** 48;

export const isTime = (ticks: number): boolean =>
  ticks !== 0 && ticks !== MLAT_TICKS && ticks !== UAT_TICKS && ticks !== OTHER_MARK && ticks !== COUNTER_STEPS - 1;

const TICKS_PER_MICROSECOND = 12;
/** In a GPS timestamp, the low 30 bits are nanoseconds, and the bits above them are seconds since midnight. */
const NANOSECOND_STEPS = 2 ** 30;

/** A timestamp may step back, or forward, by this much. One that jumps further is taken to be from another clock. */
const MAX_STEP_BACK = 10 * SECOND;
const LONGEST_SILENCE = 7 * DAY;
/** After this many frames in a row from another clock, the receiver is taken to have restarted. */
const RESTART_FRAMES = 16;

/** `value` modulo `period`, in the range of half a period either side of zero. */
const centred = (value: number, period: number): number => value - period * Math.round(value / period);

/** The fields that are saved in the framing's state. JSON has no NaN, so a field that is NaN is left out. */
const SAVED_FIELDS = [
  'gps',
  'gpsLead',
  'modeOffset',
  'origin',
  'last',
  'lastButOne',
  'strays',
  'wall',
  'wallOffset',
] as const;

export class Receiver {
  /** The id that readsb gave for the frames that follow, as text. */
  id: Uint8Array = new Uint8Array(0);
  /** The Unix time that readsb gave for the frames that follow, and the input offset where it did. */
  wall = Number.NaN;
  wallOffset = Number.NaN;
  /** The input offset at which timestamps last switched between GPS time and a counter. */
  modeOffset = 0;
  /** The user has said when the first frame was heard. */
  readonly hasStartTime: boolean;

  private readonly start: number;
  /** `gps` is 1 if timestamps are GPS times, and `gpsLead` is how far those run ahead of UTC. */
  private gps = 0;
  private gpsLead = 0;
  /**
   * `origin` is the clock's reading at the start time. `last` and `lastButOne` are how long after it the last two
   * frames came, in the clock's own unit. `strays` counts the frames in a row that were from another clock.
   */
  private origin = Number.NaN;
  private last = 0;
  private lastButOne = 0;
  private strays = 0;

  constructor(options: DecodeOptions, state: FramingState = {}) {
    this.start = startTimeOf(options);
    this.hasStartTime = !Number.isNaN(this.start);
    for (const key of SAVED_FIELDS) if (typeof state[key] === 'number') this[key] = state[key];
    if (typeof state.id === 'string') this.id = utf8(state.id);
  }

  save(state: FramingState): void {
    for (const key of SAVED_FIELDS) state[key] = Number.isNaN(this[key]) ? undefined : this[key];
    state.id = String.fromCharCode(...this.id);
  }

  /** A Radarcape says in its status which kind of time it sends. */
  setMode(gps: number, isUtc: boolean, offset: number): void {
    this.gpsLead = isUtc ? 0 : SECOND;
    if (gps === this.gps) return;
    this.gps = gps;
    this.modeOffset = offset;
    if (Number.isNaN(this.origin)) return;
    // After a switch to GPS time, the start time's date is enough to go on. After a switch to a counter, its origin is
    // unknown, so later frames get no time.
    this.origin = Number.NaN;
    this.strays = gps ? 0 : RESTART_FRAMES;
  }

  setWall(milliseconds: number, offset: number): void {
    const time = milliseconds * 1000;
    this.wall = time > 0 && time < dateMicros(2254, 1, 1) ? time : Number.NaN;
    this.wallOffset = offset;
  }

  /** Converts a timestamp to microseconds. Their origin is unknown, so only differences are meaningful. */
  micros(ticks: number): number {
    if (!this.gps) return ticks / TICKS_PER_MICROSECOND;
    const seconds = Math.floor(ticks / NANOSECOND_STEPS);
    return seconds * SECOND + Math.floor((ticks - seconds * NANOSECOND_STEPS) / 1000) - this.gpsLead;
  }

  /**
   * The UTC time of the next frame: the start time plus the time elapsed. NaN if its timestamp is from another clock.
   */
  date(ticks: number): number {
    if (this.strays >= RESTART_FRAMES) return Number.NaN;
    const reading = this.gps ? this.micros(ticks) : ticks;
    const rate = this.gps ? 1 : TICKS_PER_MICROSECOND;
    if (Number.isNaN(this.origin)) this.begin(reading);
    const elapsed = this.last + centred(reading - this.origin - this.last, this.gps ? DAY : COUNTER_STEPS);
    // Compare with the earlier of the last two frames, so that one damaged timestamp does not invalidate all later
    // ones.
    const step = (elapsed - Math.min(this.last, this.lastButOne)) / rate;
    if (step < -MAX_STEP_BACK || step > LONGEST_SILENCE) {
      this.strays++;
      return Number.NaN;
    }
    this.strays = 0;
    this.lastButOne = this.last;
    this.last = elapsed;
    return this.start + Math.round(elapsed / rate);
  }

  /** A GPS time of day is taken on the start time's date, or the next if that would be over an hour too early. */
  private begin(reading: number): void {
    this.origin = this.gps ? this.start % DAY : reading;
    if (!this.gps) return;
    this.last = centred(reading - this.origin - 11 * HOUR, DAY) + 11 * HOUR;
    this.lastButOne = this.last;
  }
}
