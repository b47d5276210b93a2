/** What a receiver's clock and notices say. It rests on the whole input, so framings carry it from cut to cut. */
import { utf8 } from '../../../tables/strings.ts';
import { DAY, dateMicros, HOUR, SECOND } from '../../clock.ts';
import type { DecodeOptions, FramingState } from '../../format.ts';
import { startTimeOf } from '../../time-text.ts';

/** Time values that are no time. The first two mark frames made from multilateration and from UAT. */
export const MLAT_TICKS = 0xff004d4c4154;
export const UAT_TICKS = 0xff004d4c4155;
const OTHER_MARK = 0xff004d4c4160;
const COUNTER_STEPS = 2 ** 48;

export const isTime = (ticks: number): boolean =>
  ticks !== 0 && ticks !== MLAT_TICKS && ticks !== UAT_TICKS && ticks !== OTHER_MARK && ticks !== COUNTER_STEPS - 1;

const TICKS_PER_MICROSECOND = 12;
/** A GPS time is seconds since midnight above 30 bits of nanoseconds. */
const NANOSECOND_STEPS = 2 ** 30;

/** A frame may come this much out of order, or after a silence this long. Beyond, it is from another clock. */
const MAX_STEP_BACK = 10 * SECOND;
const LONGEST_SILENCE = 7 * DAY;
/** After so many frames in a row from another clock, the receiver has restarted. */
const RESTART_FRAMES = 16;

/** `value` within half a period of zero. */
const centred = (value: number, period: number): number => value - period * Math.round(value / period);

/** The numbers that are carried between cuts. JSON has no NaN, so one that is NaN is left out. */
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
  /** The input offset at which time values last changed their meaning. */
  modeOffset = 0;
  /** The user has said when the first frame was heard. */
  readonly hasStartTime: boolean;

  private readonly start: number;
  /** 1 if time values are GPS times, and how far those run ahead of UTC. */
  private gps = 0;
  private gpsLead = 0;
  /** The clock's reading at the start time, and the last two frames' distances from that, in its own steps. */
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
    // A GPS time needs only the start time's date. A counter would need a start time of its own.
    this.origin = Number.NaN;
    this.strays = gps ? 0 : RESTART_FRAMES;
  }

  setWall(milliseconds: number, offset: number): void {
    const time = milliseconds * 1000;
    this.wall = time > 0 && time < dateMicros(2254, 1, 1) ? time : Number.NaN;
    this.wallOffset = offset;
  }

  /** A time value in microseconds, from an origin that is not known. */
  micros(ticks: number): number {
    if (!this.gps) return ticks / TICKS_PER_MICROSECOND;
    const seconds = Math.floor(ticks / NANOSECOND_STEPS);
    return seconds * SECOND + Math.floor((ticks - seconds * NANOSECOND_STEPS) / 1000) - this.gpsLead;
  }

  /** When the next frame was heard, counted from the start time. NaN if its time value is from another clock. */
  date(ticks: number): number {
    if (this.strays >= RESTART_FRAMES) return Number.NaN;
    const reading = this.gps ? this.micros(ticks) : ticks;
    const rate = this.gps ? 1 : TICKS_PER_MICROSECOND;
    if (Number.isNaN(this.origin)) this.begin(reading);
    const elapsed = this.last + centred(reading - this.origin - this.last, this.gps ? DAY : COUNTER_STEPS);
    // Against the earlier of two frames, so that one damaged value does not disown all that follow.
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
