/** Seeded air traffic around one receiver, as the transmissions that it would hear. */
import { Random } from '../random.ts';

export const RECEIVER = { latitude: 52.3, longitude: 4.76 };

export interface Flight {
  address: number;
  callsign: string;
  squawk: string;
  onGround: boolean;
  latitude: number;
  longitude: number;
  feet: number;
  /** Feet a minute. */
  rate: number;
  knots: number;
  track: number;
  /** The CPR format of its last position. */
  odd: number;
}

/** How often each is heard, roughly as at a real receiver. */
const SHARES = {
  position: 16,
  velocity: 16,
  identification: 2,
  altitude: 14,
  squawk: 3,
  airToAir: 22,
  allCall: 20,
  commB: 7,
};

export type Content = keyof typeof SHARES;

const CONTENTS = Object.entries(SHARES).flatMap(([content, share]) => Array<Content>(share).fill(content as Content));

export interface Transmission {
  /** Unix milliseconds, with a fraction. */
  readonly time: number;
  readonly content: Content;
  readonly flight: Readonly<Flight>;
  /** Beast's signal byte. */
  readonly signal: number;
}

export interface TrafficOptions {
  readonly seed?: number;
  /** How many are in range at a time. */
  readonly aircraft?: number;
  readonly start?: number;
}

/** Transmissions an aircraft makes each second, and in all before another takes its place. */
const PER_SECOND = 10;
const PER_FLIGHT = 12_000;
const RADIANS = Math.PI / 180;

function newFlight(random: Random): Flight {
  const onGround = random.chance(0.08);
  const spread = onGround ? 0.02 : 2;
  return {
    address: random.int(0x004000, 0xe94fff),
    callsign: random.pick(['KLM', 'BAW', 'DLH', 'RYR', 'EZY', 'AFR', 'SAS']) + random.int(1, 9999),
    squawk: random.int(1, 0o7377).toString(8).padStart(4, '0'),
    onGround,
    latitude: RECEIVER.latitude + random.between(-spread, spread),
    longitude: RECEIVER.longitude + random.between(-spread, spread),
    feet: onGround ? 0 : random.between(3000, 41_000),
    rate: onGround || random.chance(0.6) ? 0 : 64 * random.int(-40, 40),
    knots: onGround ? random.int(15, 30) : random.between(220, 520),
    track: random.between(0, 360),
    odd: 0,
  };
}

function fly(flight: Flight, seconds: number, random: Random): void {
  const degrees = (flight.knots * seconds) / 3600 / 60;
  flight.latitude += degrees * Math.cos(flight.track * RADIANS);
  flight.longitude += (degrees * Math.sin(flight.track * RADIANS)) / Math.cos(flight.latitude * RADIANS);
  flight.feet += (flight.rate * seconds) / 60;
  // Taxiing in circles keeps an aircraft on its airfield.
  flight.track = (flight.track + 360 + seconds * (flight.onGround ? 2 : random.between(-1, 1))) % 360;
  if (flight.feet < 3000 || flight.feet > 41_000) flight.rate = 0;
}

export function* traffic(count: number, options: TrafficOptions = {}): Generator<Transmission> {
  const { seed = 1, aircraft = 120, start = Date.UTC(2024, 4, 17, 9, 30) } = options;
  const random = new Random(seed);
  const flights = Array.from({ length: aircraft }, () => newFlight(random));
  const heard = flights.map(() => start);
  let time = start;
  for (let i = 0; i < count; i++) {
    const slot = random.int(0, aircraft - 1);
    if (random.chance(1 / PER_FLIGHT)) flights[slot] = newFlight(random);
    const flight = flights[slot];
    fly(flight, (time - heard[slot]) / 1000, random);
    heard[slot] = time;
    const content = random.pick(CONTENTS);
    // Formats alternate, but now and then a frame is missed.
    if (content === 'position' && random.chance(0.85)) flight.odd ^= 1;
    yield { time, content, flight: { ...flight }, signal: random.int(8, 200) };
    time += random.between(0, 2000 / (aircraft * PER_SECOND));
  }
}
