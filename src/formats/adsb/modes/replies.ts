/**
 * Replies to a radar or to another aircraft, by frame bit:
 *
 *   DF 0, 16    6 on the ground     20-32 altitude
 *   DF 4, 20    6-8 flight status   20-32 altitude
 *   DF 5, 21    6-8 flight status   20-32 squawk
 *
 * A transponder that cannot sense the ground always says "airborne" in these, so only "on the ground" is believed.
 */
import { formatSquawk } from '../columns.ts';
import { NO_ALTITUDE, replyFeet, squawkOf } from './codes.ts';
import type { Frame } from './frame.ts';
import type { ModesColumns } from './table.ts';

/** The squawks for unlawful interference, a failed radio and any other emergency. */
const isEmergency = (squawk: number): boolean => squawk === 7500 || squawk === 7600 || squawk === 7700;

export function writeAirToAir(frame: Frame, columns: ModesColumns, row: number): void {
  if (frame.bits(6, 6) === 1) columns.on_ground.set(row, 1);
  writeAltitude(frame, columns, row);
}

export function writeAltitudeReply(frame: Frame, columns: ModesColumns, row: number): void {
  writeFlightStatus(frame.bits(6, 8), columns, row);
  writeAltitude(frame, columns, row);
}

export function writeIdentityReply(frame: Frame, columns: ModesColumns, row: number): void {
  writeFlightStatus(frame.bits(6, 8), columns, row);
  const code = frame.bits(20, 32);
  // A transponder with no code set sends zeros.
  if (code === 0) return;
  columns.squawk.setKey(row, squawkOf(code), formatSquawk);
  columns.emergency.set(row, isEmergency(squawkOf(code)) ? 1 : 0);
}

/** DF 11 and 17, bits 6-8. Only levels 4 and 5 say where the aircraft is. */
export function writeCapability(frame: Frame, columns: ModesColumns, row: number): void {
  const capability = frame.bits(6, 8);
  columns.capability.set(row, capability);
  if (capability === 4 || capability === 5) columns.on_ground.set(row, 5 - capability);
}

function writeAltitude(frame: Frame, columns: ModesColumns, row: number): void {
  const feet = replyFeet(frame.bits(20, 32));
  if (feet !== NO_ALTITUDE) columns.altitude_feet.set(row, feet);
}

/** 0 airborne, 1 on the ground, 2 and 3 the same with an alert, 4 alert and ident, 5 ident, 6 and 7 unassigned. */
function writeFlightStatus(status: number, columns: ModesColumns, row: number): void {
  if (status > 5) return;
  columns.alert.set(row, status >= 2 && status <= 4 ? 1 : 0);
  columns.spi.set(row, status >= 4 ? 1 : 0);
  if (status === 1 || status === 3) columns.on_ground.set(row, 1);
}
