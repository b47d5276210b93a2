/**
 * Estimates the current time in a log from the clocks that appear in it. GPS decides for as long as its sentences keep
 * coming. Otherwise the time follows the base stations that agree with each other, because some stations are wrong by
 * minutes or years, or are stuck at one time.
 */
import { DAY, SECOND } from '../clock.ts';
import { GPS } from './clock-readings.ts';

/** Base stations report every ten seconds, so two readings this close together agree. */
const TOLERANCE = 25 * SECOND;
/** How many of the most recently heard stations are remembered. */
const MAX_STATIONS = 9;
/** After this many reports from one station with no GPS sentence between them, GPS is taken to have stopped. */
const GPS_SILENCE = 6;
/**
 * A station that disagrees with the current time takes over after this many reports, if no other clock has set the time
 * meanwhile. The number depends on whether the station that last set the time was stuck, heard only once, or running.
 */
const SILENCE = { stuck: 2, unproven: 6, running: 18 };
/** A station is taken to be wrong once it has disagreed with a running clock this many times in a row. */
const STRIKES = 2;
/** GPS counts weeks up to 1024. An old receiver that missed the rollover is late by so much. */
const WEEK_ROLLOVER = 1024 * 7 * DAY;
/** GPS sentences come about once a second. After this many without a fix, the last GPS time is too old to use. */
const MAX_WITHOUT_FIX = 25;

interface Station {
  readonly mmsi: number;
  /** The time that it last reported. */
  time: number;
  /** How often it has reported since another clock last set the time. */
  unheeded: number;
  strikes: number;
  clock: keyof typeof SILENCE;
}

interface State {
  /** Null until a clock has been read. */
  time: number | null;
  /** The station that last set the time. */
  leader: number | null;
  /** A GPS time that is far from `time`, and not yet confirmed. */
  jump: number | null;
  withoutFix: number;
  /** The most recently heard comes first. */
  stations: Station[];
}

const agree = (a: number, b: number): boolean => Math.abs(a - b) <= TOLERANCE;

export class LogClock {
  private readonly state: State;

  /** `saved` is from `save`. */
  constructor(saved?: string) {
    this.state =
      saved === undefined ? { time: null, leader: null, jump: null, withoutFix: 0, stations: [] } : JSON.parse(saved);
  }

  /**
   * The estimated time. NaN until a clock has been read, and while the evidence against the time is as strong as for
   * it.
   */
  get time(): number {
    const { time, leader, jump, stations } = this.state;
    if (time === null) return Number.NaN;
    if (leader === GPS) return jump === null ? time : Number.NaN;
    const agreeing = stations.filter((station) => agree(station.time, time));
    const disagreeing = stations.filter(
      (station) => !agree(station.time, time) && station.unheeded > 0 && station.strikes < STRIKES,
    );
    const isProven = agreeing.length > 1 || agreeing[0]?.clock !== 'unproven';
    return disagreeing.length >= Math.max(agreeing.length, isProven ? 2 : 1) ? Number.NaN : time;
  }

  save(): string {
    return JSON.stringify(this.state);
  }

  read(mmsi: number, time: number): void {
    const { state } = this;
    if (mmsi === GPS) {
      this.readGps(time);
      return;
    }
    const others = state.stations.filter((other) => other.mmsi !== mmsi).slice(0, MAX_STATIONS - 1);
    const known = state.stations.find((other) => other.mmsi === mmsi);
    const station: Station = known ?? { mmsi, time, unheeded: 0, strikes: 0, clock: 'unproven' };
    if (known) station.clock = time === known.time ? 'stuck' : 'running';
    state.stations = [station, ...others];
    station.time = time;
    if (agree(time, state.time ?? Number.NaN)) station.strikes = 0;
    else if (known && station.unheeded === 0 && state.leader !== mmsi) station.strikes++;
    station.unheeded++;
    if (this.isTrusted(station, others)) this.set(mmsi, time);
  }

  /** `time` is NaN from a receiver that has no fix. */
  private readGps(time: number): void {
    const { state } = this;
    const now = state.time ?? Number.NaN;
    if (Number.isNaN(time)) {
      if (state.leader === GPS && ++state.withoutFix > MAX_WITHOUT_FIX) state.time = state.leader = null;
      return;
    }
    if (agree(time + WEEK_ROLLOVER, now)) return;
    // One wrong date looks like a long gap in the log, until the next sentence shows which it was.
    const isJump = state.leader === GPS && Math.abs(time - now) > DAY && Math.abs(time - (state.jump ?? 0)) > DAY;
    state.jump = isJump ? time : null;
    state.withoutFix = 0;
    if (!isJump) this.set(GPS, time);
  }

  private isTrusted({ mmsi, time, unheeded, strikes, clock }: Station, others: Station[]): boolean {
    const { leader, time: now } = this.state;
    if (now === null) return true;
    if (leader === GPS && unheeded < GPS_SILENCE) return false;
    const votesFor = (some: number) => others.filter((other) => agree(other.time, some)).length;
    const [votes, against] = [votesFor(time), votesFor(now)];
    // Stations that agree may still be a few seconds apart. The time must not creep after a series of fast ones.
    if (agree(time, now)) return mmsi === leader || votes >= Math.max(1, against);
    if (votes > 0) return votes + 1 > against;
    // No other station agrees with this one, as after a gap in the log. The leader continues if none contradicts it.
    if (mmsi === leader && against === 0) return true;
    const rival = others.find((other) => other.mmsi === leader)?.clock ?? 'unproven';
    return clock === 'running' && unheeded >= SILENCE[rival] && strikes < STRIKES;
  }

  private set(leader: number, time: number): void {
    const { state } = this;
    // Reset the counts only if the time moved, so that a stuck clock cannot keep other stations from taking over.
    if (time !== state.time) for (const station of state.stations) station.unheeded = 0;
    state.leader = leader;
    state.time = time;
  }
}
