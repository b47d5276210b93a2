/** The limits by which the views judge movement. In SQL, each is a macro without arguments. */
import { refuse } from '../errors.ts';

const DEFAULTS = {
  /** How much later another station may have heard a ship's fix. */
  copy_seconds: 5,
  /** A fix that a ship could reach only faster than this is impossible. */
  max_speed_knots: 60,
  /** A jump of up to this much is never impossible. */
  max_error_metres: 500,
  /** A longer silence ends a track. */
  track_gap_minutes: 30,
  /** A ship has stopped if it stays within `stop_radius_metres` for this long. */
  stop_minutes: 10,
  stop_radius_metres: 200,
  /** A longer silence ends a ship's stop, and its visit to a zone. */
  stay_gap_hours: 12,
  /** A longer silence ends a flight, and an aircraft's visit to a zone. */
  flight_gap_minutes: 30,
  /** How far before --from positions are read. */
  lookback_hours: 12,
  /** How far after --until positions and names are read. */
  lookahead_hours: 2,
  /** How far before --from ais_static is read. */
  name_lookback_days: 7,
};

export type Thresholds = Readonly<Record<keyof typeof DEFAULTS, number>>;

/** The defaults, changed by each `name=value`. */
export function thresholdsOf(changes: readonly string[] = []): Thresholds {
  const values: Record<string, number> = { ...DEFAULTS };
  for (const change of changes) {
    const [, name = '', number] = /^\s*(\w+)\s*=\s*(\d{1,6}(?:\.\d{1,6})?)\s*$/.exec(change) ?? [];
    if (!Object.hasOwn(DEFAULTS, name)) {
      const choices = Object.entries(DEFAULTS).map(([known, value]) => `\n  ${known}=${value}`);
      refuse(`--set cannot be "${change}". Give a name and a number below a million, as in:${choices.join('')}`);
    }
    values[name] = Number(number);
  }
  return values as Thresholds;
}
