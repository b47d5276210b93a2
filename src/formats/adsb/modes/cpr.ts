/**
 * Compact position reporting (CPR). A frame gives a position within a zone, but does not say which zone. The zone comes
 * from a second frame on the other of two grids (global decoding), or from a known position nearby (local decoding).
 */

export interface Position {
  readonly latitude: number;
  readonly longitude: number;
}

/** A position as a frame encodes it: fractions of its zone. */
export interface CprPosition {
  readonly y: number;
  readonly x: number;
  /** 0 for the even grid, 1 for the odd. */
  readonly odd: number;
  /** The degrees that the zones divide: 360 in the air, 90 on the surface. */
  readonly span: number;
}

const RADIANS = Math.PI / 180;

/** The latitude beyond which there are fewer than `zones` zones of longitude. */
const lastLatitude = (zones: number): number =>
  Math.acos(Math.sqrt((1 - Math.cos(Math.PI / 30)) / (1 - Math.cos((2 * Math.PI) / zones)))) / RADIANS;

const LAST_LATITUDES = Float64Array.from({ length: 60 }, (_, zones) =>
  zones < 2 ? Number.POSITIVE_INFINITY : zones === 2 ? 87 : lastLatitude(zones),
);

const ZONES_BY_DEGREE = Uint8Array.from({ length: 91 }, (_, degree) =>
  LAST_LATITUDES.findLastIndex((last) => degree <= last),
);

/** The standard's NL: how many zones of longitude the even grid has at a latitude within ±90. */
export function longitudeZones(latitude: number): number {
  const degrees = Math.abs(latitude);
  let zones = ZONES_BY_DEGREE[degrees | 0];
  while (degrees > LAST_LATITUDES[zones]) zones--;
  return zones;
}

const modulo = (value: number, divisor: number): number => value - divisor * Math.floor(value / divisor);

const nearest = (value: number): number => Math.floor(value + 0.5);

/** `value`, moved by whole steps to lie nearest to `target`. */
const towards = (value: number, target: number, step: number): number =>
  value + step * nearest((target - value) / step);

/** A decoded position. The decoding methods overwrite it, and return false if there is no solution. */
export class DecodedPosition implements Position {
  latitude = Number.NaN;
  longitude = Number.NaN;

  /**
   * Global decoding: the position of `own`, from a pair. A surface pair has a solution in each quadrant, and the one
   * nearest to `near` is taken.
   */
  fromPair(own: CprPosition, other: CprPosition, near: Position): boolean {
    const even = own.odd ? other : own;
    const odd = own.odd ? own : other;
    const { span } = own;
    const j = nearest(59 * even.y - 60 * odd.y);
    const north = span === 360 ? 0 : near.latitude;
    const evenLatitude = towards((span / 60) * (modulo(j, 60) + even.y), north, span);
    const oddLatitude = towards((span / 59) * (modulo(j, 59) + odd.y), north, span);
    if (Math.abs(evenLatitude) > 90 || Math.abs(oddLatitude) > 90) return false;
    const zones = longitudeZones(evenLatitude);
    if (zones !== longitudeZones(oddLatitude)) return false;

    const count = Math.max(zones - own.odd, 1);
    const m = nearest(even.x * (zones - 1) - odd.x * zones);
    const longitude = (span / count) * (modulo(m, count) + own.x);
    this.latitude = own.odd ? oddLatitude : evenLatitude;
    this.longitude = towards(span === 360 ? longitude : towards(longitude, near.longitude, span), 0, 360);
    return true;
  }

  /** Local decoding: the position of a frame, given a reference position less than half a zone away. */
  fromNearby({ y, x, odd, span }: CprPosition, near: Position): boolean {
    const height = span / (60 - odd);
    const latitude = height * (nearest(near.latitude / height - y) + y);
    if (Math.abs(latitude) > 90) return false;
    const width = span / Math.max(longitudeZones(latitude) - odd, 1);
    const longitude = width * (nearest(near.longitude / width - x) + x);
    this.latitude = latitude;
    this.longitude = towards(longitude, 0, 360);
    return true;
  }

  /** Whether `other` is within this many nautical miles, treating the earth as flat around this position. */
  isWithin(miles: number, other: Position): boolean {
    const north = other.latitude - this.latitude;
    const east = towards(other.longitude - this.longitude, 0, 360) * Math.cos(this.latitude * RADIANS);
    return 60 * Math.sqrt(north * north + east * east) <= miles;
  }
}
