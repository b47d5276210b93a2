/**
 * Comm-B replies (DF 20, 21) do not name their register, so it is inferred. By message bit, with each value's
 * status bit just before it:
 *
 *   2,0   1-8 0x20, 9-56 callsign
 *   4,0   2-13 panel altitude, 15-26 FMS altitude, 28-39 pressure, 49-51 modes, 55-56 target; 40-47, 52-53 zero
 *   5,0   2-11 roll, 13-23 track, 25-34 ground speed, 36-45 turn rate, 47-56 true airspeed
 *   6,0   2-12 heading, 14-23 indicated airspeed, 25-34 Mach, 36-45 barometric rate, 47-56 inertial rate
 */
import { RateSource } from '../columns.ts';
import { holdsCallsign, writeCallsign } from './codes.ts';
import type { Frame } from './frame.ts';
import { type ModesColumns, Register } from './table.ts';

/**
 * Limits that ordinary flight stays within. A register is ruled out if decoding the reply as that would exceed them.
 */
const LIMITS = { feet: 60_000, roll: 50, groundKnots: 750, trueKnots: 600, wind: 200, indicatedKnots: 500, rate: 6000 };

/** A value whose status bit is clear must be zero. */
const fitsStatusBit = (frame: Frame, status: number, last: number): boolean =>
  frame.field(status) === 1 || frame.field(status + 1, last) === 0;

const isIdentification = (frame: Frame): boolean => frame.field(1, 8) === 0x20 && holdsCallsign(frame);

function isIntention(frame: Frame): boolean {
  if (frame.field(40, 47) !== 0 || frame.field(52, 53) !== 0) return false;
  if (!(fitsStatusBit(frame, 1, 13) && fitsStatusBit(frame, 14, 26) && fitsStatusBit(frame, 27, 39))) return false;
  if (!(fitsStatusBit(frame, 48, 51) && fitsStatusBit(frame, 54, 56))) return false;
  return Math.max(frame.field(2, 13), frame.field(15, 26)) * 16 <= LIMITS.feet;
}

function isTrackAndTurn(frame: Frame): boolean {
  if (!(fitsStatusBit(frame, 1, 11) && fitsStatusBit(frame, 12, 23) && fitsStatusBit(frame, 24, 34))) return false;
  if (!(fitsStatusBit(frame, 35, 45) && fitsStatusBit(frame, 46, 56))) return false;
  const ground = frame.field(25, 34) * 2;
  const air = frame.field(47, 56) * 2;
  if (frame.field(24) && frame.field(46) && Math.abs(ground - air) > LIMITS.wind) return false;
  return Math.abs(rollOf(frame)) <= LIMITS.roll && ground <= LIMITS.groundKnots && air <= LIMITS.trueKnots;
}

function isHeadingAndSpeed(frame: Frame): boolean {
  if (!(fitsStatusBit(frame, 1, 12) && fitsStatusBit(frame, 13, 23) && fitsStatusBit(frame, 24, 34))) return false;
  if (!(fitsStatusBit(frame, 35, 45) && fitsStatusBit(frame, 46, 56))) return false;
  const rate = Math.max(Math.abs(frame.signedField(36, 45)), Math.abs(frame.signedField(47, 56))) * 32;
  return frame.field(14, 23) <= LIMITS.indicatedKnots && machOf(frame) <= 1 && rate <= LIMITS.rate;
}

const rollOf = (frame: Frame): number => (frame.signedField(2, 11) * 45) / 256;

const machOf = (frame: Frame): number => frame.field(25, 34) / 250;

function writeIntention(frame: Frame, columns: ModesColumns, row: number): void {
  if (frame.field(1)) columns.selected_altitude_feet.set(row, frame.field(2, 13) * 16);
  if (frame.field(14)) columns.fms_altitude_feet.set(row, frame.field(15, 26) * 16);
  if (frame.field(27)) columns.pressure_setting_hpa.set(row, (8000 + frame.field(28, 39)) / 10);
}

function writeTrackAndTurn(frame: Frame, columns: ModesColumns, row: number): void {
  if (frame.field(1)) columns.roll_degrees.set(row, rollOf(frame));
  // The angle is in two's complement, so reading it as unsigned gives 0 to 360 rather than -180 to 180.
  if (frame.field(12)) columns.track_degrees.set(row, (frame.field(13, 23) * 90) / 512);
  if (frame.field(24)) columns.speed_knots.set(row, frame.field(25, 34) * 2);
  if (frame.field(35)) columns.turn_rate_degrees_per_second.set(row, frame.signedField(36, 45) / 32);
  if (frame.field(46)) columns.true_airspeed_knots.set(row, frame.field(47, 56) * 2);
}

function writeHeadingAndSpeed(frame: Frame, columns: ModesColumns, row: number): void {
  if (frame.field(1)) columns.air_heading_degrees.set(row, (frame.field(2, 12) * 90) / 512);
  if (frame.field(13)) columns.indicated_airspeed_knots.set(row, frame.field(14, 23));
  if (frame.field(24)) columns.mach.set(row, machOf(frame));
  if (frame.field(35)) {
    columns.vertical_rate_feet_per_minute.set(row, frame.signedField(36, 45) * 32);
    columns.vertical_rate_source.set(row, RateSource.barometric);
  }
  if (frame.field(46)) columns.inertial_rate_feet_per_minute.set(row, frame.signedField(47, 56) * 32);
}

/**
 * Decodes the message only if exactly one register fits it. A message of all zeros fits three, and so is not decoded.
 */
export function writeCommB(frame: Frame, columns: ModesColumns, row: number): void {
  const identification = isIdentification(frame);
  const intention = isIntention(frame);
  const track = isTrackAndTurn(frame);
  const heading = isHeadingAndSpeed(frame);
  if (Number(identification) + Number(intention) + Number(track) + Number(heading) !== 1) return;
  if (identification) {
    columns.comm_b_register.set(row, Register.bds_2_0);
    writeCallsign(frame, columns.callsign, row);
  } else if (intention) {
    columns.comm_b_register.set(row, Register.bds_4_0);
    writeIntention(frame, columns, row);
  } else if (track) {
    columns.comm_b_register.set(row, Register.bds_5_0);
    writeTrackAndTurn(frame, columns, row);
  } else {
    columns.comm_b_register.set(row, Register.bds_6_0);
    writeHeadingAndSpeed(frame, columns, row);
  }
}
