/**
 * Compact position reporting. A frame gives a place within a zone, but not the zone. That comes from a second
 * frame on the other of two grids (global decoding), or from a known place nearby (local decoding).
 */

export interface Position {
  readonly latitude: number;
  readonly longitude: number;
}

/** A place within its zone, as fractions of the zone. */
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

/** A decoded place. Decoding writes into it, and is false where there is no answer. */
export class DecodedPosition implements Position {
  latitude = Number.NaN;
  longitude = Number.NaN;

  /** The place of `own`. A surface pair fits one place in each quadrant, and `near` picks among them. */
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

  /** The place of `own`, given one that is less than half a zone from it. */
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

  /** Whether `other` is within so many nautical miles, on a map that is flat around this place. */
  isWithin(miles: number, other: Position): boolean {
    const north = other.latitude - this.latitude;
    const east = towards(other.longitude - this.longitude, 0, 360) * Math.cos(this.latitude * RADIANS);
    return 60 * Math.sqrt(north * north + east * east) <= miles;
  }
}
