/**
 * Extended squitters (DF 17, 18), by type code and message bit:
 *
 *   1-4           6-8 category, 9-56 callsign
 *   5-8           6-12 movement, 13 track is valid, 14-20 track, 22-56 position
 *   0, 9-18       6-7 status, 8 NIC-B, 9-20 pressure altitude, 22-56 position (none on 0)
 *   20-22         the same, with GNSS height
 *   19            6-8 subtype, 11-13 NACv, 14-35 speed, 36-46 vertical rate, 49-56 GNSS difference
 *   28, 29, 31    see status.ts
 */
import { AddressType } from '../columns.ts';
import { NO_ALTITUDE, squitterFeet, writeCallsign } from './codes.ts';
import type { Frame } from './frame.ts';
import { writeAircraftStatus, writeOperationalStatus, writeTargetState } from './status.ts';
import type { ModesColumns } from './table.ts';

export const isSurfacePosition = (code: number): boolean => code >= 5 && code <= 8;

export const isAirbornePosition = (code: number): boolean => code >= 9 && code <= 22 && code !== 19;

/** DF 18's control fields 3, 4 and 7 have messages of other layouts. */
export const hasSquitterLayout = (control: number): boolean => control !== 3 && control !== 4 && control !== 7;

/** TIS-B and ADS-R mark a non-ICAO address with a bit that ADS-B uses for something else. */
const hasAddressBit = (control: number): boolean => control === 2 || control === 6;

function addressBitOf(code: number): number {
  if (isAirbornePosition(code)) return 8;
  if (isSurfacePosition(code)) return 21;
  return code === 19 ? 9 : code === 29 ? 51 : code === 28 || code === 31 ? 56 : 0;
}

/** The kind of address in a DF 18 frame. */
export function addressTypeOf(frame: Frame): number {
  const control = frame.bits(6, 8);
  if (control === 1 || control === 5) return AddressType.non_icao;
  if (control === 4 || control === 7) return AddressType.unknown;
  const bit = control === 3 ? 1 : hasAddressBit(control) ? addressBitOf(frame.field(1, 5)) : 0;
  return bit > 0 && frame.field(bit) ? AddressType.non_icao : AddressType.icao;
}

/** The lower edge of a surface position's speed band. NaN if it has none. */
export function movementKnots(frame: Frame): number {
  const n = frame.field(6, 12);
  if (n === 0 || n > 124) return Number.NaN;
  if (n <= 8) return 0.125 * (n - 1);
  if (n <= 12) return 1 + 0.25 * (n - 9);
  if (n <= 38) return 2 + 0.5 * (n - 13);
  if (n <= 93) return 15 + (n - 39);
  return n <= 108 ? 70 + 2 * (n - 94) : 100 + 5 * (n - 109);
}

/** Writes all but the position, which takes more than one frame. */
export function writeSquitter(frame: Frame, columns: ModesColumns, row: number): void {
  const code = frame.field(1, 5);
  columns.type_code.set(row, code);
  if (code === 0 || isAirbornePosition(code)) writeAirborne(frame, code, columns, row);
  else if (code === 19) writeVelocity(frame, columns, row);
  else if (code <= 4) writeIdentification(frame, columns, row);
  else if (code <= 8) writeSurface(frame, columns, row);
  else if (code === 28) writeAircraftStatus(frame, columns, row);
  else if (code === 29) writeTargetState(frame, columns, row);
  else if (code === 31) writeOperationalStatus(frame, columns, row);
}

/** Type codes 4 to 1 are the sets A to D. */
const formatCategory = (bits: number): string => `${'DCBA'[(bits >> 3) - 1]}${bits & 7}`;

function writeIdentification(frame: Frame, columns: ModesColumns, row: number): void {
  columns.emitter_category.setKey(row, frame.field(1, 8), formatCategory);
  writeCallsign(frame, columns.callsign, row);
}

function writeSurface(frame: Frame, columns: ModesColumns, row: number): void {
  columns.on_ground.set(row, 1);
  columns.speed_knots.setKnown(row, movementKnots(frame));
  if (frame.field(13)) columns.track_degrees.set(row, (frame.field(14, 20) * 360) / 128);
}

function writeAirborne(frame: Frame, code: number, columns: ModesColumns, row: number): void {
  const feet = squitterFeet(frame.field(9, 20));
  if (feet !== NO_ALTITUDE) (code >= 20 ? columns.gnss_altitude_feet : columns.altitude_feet).set(row, feet);
  if (code === 0) return;
  const status = frame.field(6, 7);
  columns.on_ground.set(row, 0);
  columns.alert.set(row, status === 1 || status === 2 ? 1 : 0);
  // An alert takes precedence, and so hides whether ident is pressed.
  if (status === 0 || status === 3) columns.spi.set(row, status & 1);
  if (frame.downlinkFormat === 17 || !hasAddressBit(frame.bits(6, 8))) columns.nic_supplement.set(row, frame.field(8));
}

/** A sign bit and then a magnitude that counts from 1, since 0 means "not available". */
const signed = (frame: Frame, sign: number, last: number): number =>
  frame.field(sign) ? 1 - frame.field(sign + 1, last) : frame.field(sign + 1, last) - 1;

function writeVelocity(frame: Frame, columns: ModesColumns, row: number): void {
  const subtype = frame.field(6, 8);
  columns.subtype.set(row, subtype);
  if (subtype < 1 || subtype > 4) return;
  // The even subtypes are for supersonic flight.
  const unit = subtype & 1 ? 1 : 4;
  if (subtype <= 2) writeGroundSpeed(frame, unit, columns, row);
  else writeAirspeed(frame, unit, columns, row);
  columns.nac_v.set(row, frame.field(11, 13));
  if (frame.field(38, 46) !== 0) {
    columns.vertical_rate_feet_per_minute.set(row, signed(frame, 37, 46) * 64);
    columns.vertical_rate_source.set(row, frame.field(36));
  }
  if (frame.field(50, 56) !== 0) columns.gnss_difference_feet.set(row, signed(frame, 49, 56) * 25);
}

function writeGroundSpeed(frame: Frame, unit: number, columns: ModesColumns, row: number): void {
  if (frame.field(15, 24) === 0 || frame.field(26, 35) === 0) return;
  const east = signed(frame, 14, 24) * unit;
  const north = signed(frame, 25, 35) * unit;
  columns.speed_knots.set(row, Math.sqrt(east * east + north * north));
  // An aircraft that is not moving has no track.
  if (east === 0 && north === 0) return;
  const track = (Math.atan2(east, north) * 180) / Math.PI;
  columns.track_degrees.set(row, track < 0 ? track + 360 : track);
}

function writeAirspeed(frame: Frame, unit: number, columns: ModesColumns, row: number): void {
  if (frame.field(14)) columns.air_heading_degrees.set(row, (frame.field(15, 24) * 360) / 1024);
  const column = frame.field(25) ? columns.true_airspeed_knots : columns.indicated_airspeed_knots;
  if (frame.field(26, 35) !== 0) column.set(row, (frame.field(26, 35) - 1) * unit);
}
