/** Encodes Mode S frames from the standard's formulas. It shares no code with the decoder that it tests. */
import type { Flight, Transmission } from './traffic.ts';

/** A width in bits, and a value. */
export type Field = readonly [number, number];

const modulo = (value: number, divisor: number): number => ((value % divisor) + divisor) % divisor;

/** The fields, then their CRC with `overlay` laid over it. */
export function frameOf(fields: readonly Field[], overlay = 0): Buffer {
  const bits = fields.reduce((sum, [width]) => sum + width, 0);
  const frame = Buffer.alloc(bits / 8 + 3);
  let at = 0;
  let crc = 0;
  for (const [width, value] of fields) {
    for (let shift = width - 1; shift >= 0; shift--, at++) {
      const bit = (value >> shift) & 1;
      frame[at >> 3] |= bit << (7 - (at & 7));
      crc = ((crc << 1) & 0xffffff) ^ ((crc >> 23) ^ bit ? 0xfff409 : 0);
    }
  }
  frame.writeUIntBE(crc ^ overlay, bits / 8, 3);
  return frame;
}

/** Pairs up widths and values that are listed in turn. */
export const fields = (...list: number[]): Field[] =>
  Array.from({ length: list.length / 2 }, (_, i) => [list[2 * i], list[2 * i + 1]]);

export const squitter = (address: number, message: readonly Field[], format = 17, level = 5): Buffer =>
  frameOf([...fields(5, format, 3, level, 24, address), ...message]);

function longitudeZones(latitude: number): number {
  if (Math.abs(latitude) > 87) return 1;
  const cosine = 1 - (1 - Math.cos(Math.PI / 30)) / Math.cos((latitude * Math.PI) / 180) ** 2;
  return Math.min(59, Math.floor((2 * Math.PI) / Math.acos(Math.max(cosine, -1))));
}

type Position = Pick<Flight, 'latitude' | 'longitude' | 'odd' | 'onGround' | 'feet' | 'knots' | 'track'>;

function cpr({ latitude, longitude, odd, onGround }: Position): Field[] {
  const span = onGround ? 90 : 360;
  const height = span / (60 - odd);
  const y = Math.round((2 ** 17 * modulo(latitude, height)) / height);
  const sent = height * (y / 2 ** 17 + Math.round((latitude - modulo(latitude, height)) / height));
  const width = span / Math.max(longitudeZones(sent) - odd, 1);
  return fields(1, 0, 1, odd, 17, y, 17, Math.round((2 ** 17 * modulo(longitude, width)) / width));
}

/** In steps of 25 ft. A reply has an M bit that a squitter lacks. */
function altitude(feet: number, hasM: boolean): Field[] {
  const n = Math.round((feet + 1000) / 25);
  return fields(6, n >> 5, Number(hasM), 0, 1, n >> 4, 1, 1, 4, n);
}

function squawk(digits: string): Field[] {
  const [a, b, c, d] = [...digits].map(Number);
  const pair = (first: number, second: number) => [0, 1, 2].flatMap((bit) => fields(1, first >> bit, 1, second >> bit));
  return [...pair(c, a), [1, 0], ...pair(b, d)];
}

/** Surface speeds are coded for 15 to 69 knots only. */
export function position(flight: Position): Field[] {
  const surface = fields(5, 7, 7, Math.floor(flight.knots) + 24, 1, 1, 7, Math.round((flight.track * 128) / 360));
  return [...(flight.onGround ? surface : [...fields(5, 11, 3, 0), ...altitude(flight.feet, false)]), ...cpr(flight)];
}

const signed = (width: number, value: number): Field[] =>
  fields(1, Number(value < 0), width, Math.round(Math.abs(value)) + 1);

function velocity({ knots, track, rate }: Flight): Field[] {
  const angle = (track * Math.PI) / 180;
  const speed = [...signed(10, knots * Math.sin(angle)), ...signed(10, knots * Math.cos(angle))];
  return [...fields(5, 19, 3, 1, 5, 2), ...speed, [1, 1], ...signed(9, rate / 64), [2, 0], ...signed(7, 12)];
}

const characters = (callsign: string): Field[] => [...callsign.padEnd(8)].map((c) => [6, c.charCodeAt(0)]);

/** Registers 2,0, 4,0, 5,0 and 6,0. */
function register({ callsign, feet, knots, track, rate }: Flight, which: number): Field[] {
  const angle = Math.round((track * 512) / 90);
  if (which === 0) return [[8, 0x20], ...characters(callsign)];
  if (which === 1) return fields(1, 1, 12, (Math.round(feet / 1000) * 1000) / 16, 13, 0, 1, 1, 12, 2132, 17, 0);
  if (which === 2) return fields(1, 1, 10, 3, 1, 1, 11, angle, 1, 1, 10, knots / 2, 1, 1, 10, 1, 1, 1, 10, knots / 2);
  return fields(
    1,
    1,
    11,
    angle,
    1,
    1,
    10,
    knots * 0.6,
    1,
    1,
    10,
    knots / 2.4,
    1,
    1,
    10,
    rate / 32,
    1,
    1,
    10,
    rate / 32,
  );
}

export function modesFrame({ content, flight, signal }: Transmission): Buffer {
  const { address, onGround } = flight;
  const level = onGround ? 4 : 5;
  const reply = (format: number, rest: Field[]) =>
    frameOf([...fields(5, format, 3, Number(onGround) << (format === 0 ? 2 : 0), 11, 0), ...rest], address);
  switch (content) {
    case 'position':
      return squitter(address, position(flight), 17, level);
    case 'velocity':
      return squitter(address, velocity(flight), 17, level);
    case 'identification':
      return squitter(address, [...fields(5, 4, 3, 3), ...characters(flight.callsign)], 17, level);
    case 'altitude':
      return reply(4, altitude(flight.feet, true));
    case 'squawk':
      return reply(5, squawk(flight.squawk));
    case 'airToAir':
      return reply(0, altitude(flight.feet, true));
    case 'allCall':
      return frameOf(fields(5, 11, 3, level, 24, address), signal % 3 ? 0 : signal % 16);
    case 'commB':
      return reply(20, [...altitude(flight.feet, true), ...register(flight, signal % 4)]);
  }
}

/** The 12 MHz counter of a receiver that was last started in 2024. */
const ticksOf = (time: number): number => modulo(Math.round((time - Date.UTC(2024, 0, 1)) * 12_000), 2 ** 48);

export const hex = (frame: Buffer): string => frame.toString('hex').toUpperCase();

export const avrLine = (frame: Buffer, ticks: number): string =>
  `@${ticks.toString(16).toUpperCase().padStart(12, '0')}${hex(frame)};\n`;

export function beastRecord(frame: Buffer, ticks: number, signal: number, type = frame.length === 7 ? 0x32 : 0x33) {
  const head = Buffer.alloc(7, signal);
  head.writeUIntBE(ticks, 0, 6);
  const record = [0x1a, type];
  for (const byte of [...head, ...frame]) {
    record.push(byte);
    if (byte === 0x1a) record.push(byte);
  }
  return Buffer.from(record);
}

/** A transmission in each of the forms that hold raw frames. */
export const MODES_FORMS = {
  beast: (t: Transmission) => beastRecord(modesFrame(t), ticksOf(t.time), t.signal),
  avr: (t: Transmission) => Buffer.from(avrLine(modesFrame(t), ticksOf(t.time))),
  csv: (t: Transmission) => Buffer.from(`${(t.time / 1000).toFixed(6)},${hex(modesFrame(t))}\n`),
};
