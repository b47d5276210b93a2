/** The `received_at` of some rows, in microseconds since 1970. */
export interface TimeRange {
  /** The earliest and the latest. Null if no row has a time. */
  readonly first: number | null;
  readonly last: number | null;
  /** How many rows have no time. */
  readonly undated: number;
}

export const NO_TIMES: TimeRange = { first: null, last: null, undated: 0 };

export function joinTimes(a: TimeRange, b: TimeRange): TimeRange {
  const either = (x: number | null, y: number | null, choose: typeof Math.min) =>
    x === null || y === null ? (x ?? y) : choose(x, y);
  return {
    first: either(a.first, b.first, Math.min),
    last: either(a.last, b.last, Math.max),
    undated: a.undated + b.undated,
  };
}

/** Whether a range can include a row with this time, where null means no time. An unknown range can include any row. */
export function mayHold(range: TimeRange | undefined, time: number | null): boolean {
  if (!range) return true;
  if (time === null) return range.undated > 0;
  return range.first !== null && range.last !== null && range.first <= time && time <= range.last;
}

/** ISO 8601 in UTC, with only as many digits after the second as the time needs. */
export function spellTime(micros: number | null): string | null {
  if (micros === null) return null;
  const millis = Math.floor(micros / 1000);
  const rest = String(micros - millis * 1000).padStart(3, '0');
  return `${new Date(millis).toISOString().slice(0, -1)}${rest}Z`.replace(/(\.000)?000Z$/, 'Z');
}
