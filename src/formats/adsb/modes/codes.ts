/**
 * Altitudes, squawks and callsigns. The first two are sent as 13 pulses:
 *
 *   C1 A1 C2 A2 C4 A4 M B1 Q B2 D2 B4 D4      (a squawk has D1 in the place of Q)
 */
import type { TextBuilder } from '../../../tables/column-builders.ts';
import { SPACE } from '../characters.ts';
import type { Frame } from './frame.ts';

const [C1, A1, C2, A2, C4, A4, M, B1, Q, B2, D2, B4, D4] = [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
const D1 = Q;
const CODES = 2 ** 13;

/** Stands for an altitude that is not available. It is an integer, so that the hot path keeps to integers. */
export const NO_ALTITUDE = -0x8000;

const gather = (code: number, pulses: number[]): number => pulses.reduce((sum, at) => sum * 2 + ((code >> at) & 1), 0);

const fromGray = (gray: number): number => (gray === 0 ? 0 : gray ^ fromGray(gray >> 1));

function gillhamFeet(code: number): number {
  const fiveHundreds = fromGray(gather(code, [D2, D4, A1, A2, A4, B1, B2, B4]));
  const step = fromGray(gather(code, [C1, C2, C4]));
  if (step === 0 || step === 5 || step === 6) return NO_ALTITUDE;
  const hundreds = step === 7 ? 5 : step;
  return 500 * fiveHundreds + 100 * (fiveHundreds & 1 ? 6 - hundreds : hundreds) - 1300;
}

function feetOf(code: number): number {
  // M marks metres, for which the standard defines no coding.
  if (code & (1 << M)) return NO_ALTITUDE;
  if (!(code & (1 << Q))) return gillhamFeet(code);
  return 25 * (((code >> 7) << 5) | ((code & 0x20) >> 1) | (code & 15)) - 1000;
}

/** Filled on first use of each code, since every command loads this module and few decode Mode S. */
const UNSEEN = -1;
const FEET = new Int32Array(CODES).fill(UNSEEN);
const SQUAWKS = new Int32Array(CODES).fill(UNSEEN);

/** The altitude of a reply's 13-bit code. */
export function replyFeet(code: number): number {
  if (FEET[code] === UNSEEN) FEET[code] = feetOf(code);
  return FEET[code];
}

/** The altitude of an extended squitter's 12-bit code, which has no M. */
export const squitterFeet = (code: number): number => replyFeet(((code >> 6) << 7) | (code & 63));

const SQUAWK_DIGITS = [
  [A4, A2, A1],
  [B4, B2, B1],
  [C4, C2, C1],
  [D4, D2, D1],
];

/** The squawk, as a decimal number with the same four digits as its octal code. */
export function squawkOf(code: number): number {
  if (SQUAWKS[code] === UNSEEN) SQUAWKS[code] = SQUAWK_DIGITS.reduce((sum, digit) => sum * 10 + gather(code, digit), 0);
  return SQUAWKS[code];
}

/** 1 to 26 are A to Z, and a space and the digits are as in ASCII. 0 stands for an illegal character. */
const CHARACTERS = Uint8Array.from({ length: 64 }, (_, code) =>
  code >= 1 && code <= 26 ? 64 + code : code === SPACE || (code >= 48 && code <= 57) ? code : 0,
);

const callsign = new Uint8Array(8);

const characterAt = (frame: Frame, index: number): number => CHARACTERS[frame.field(9 + 6 * index, 14 + 6 * index)];

/** Whether message bits 9 to 56 are eight legal characters. */
export function holdsCallsign(frame: Frame): boolean {
  for (let i = 0; i < callsign.length; i++) if (characterAt(frame, i) === 0) return false;
  return true;
}

/** Leaves the cell null if the callsign is blank or has an illegal character. */
export function writeCallsign(frame: Frame, column: TextBuilder, row: number): void {
  let start = callsign.length;
  let end = 0;
  for (let i = 0; i < callsign.length; i++) {
    callsign[i] = characterAt(frame, i);
    if (callsign[i] === 0) return;
    if (callsign[i] === SPACE) continue;
    start = Math.min(start, i);
    end = i + 1;
  }
  if (end > 0) column.setBytes(row, callsign, start, end);
}
