/** The extended squitters that say what the aircraft is set to do, and how good its data is. By message bit. */
import { formatSquawk } from '../columns.ts';
import { squawkOf } from './codes.ts';
import type { Frame } from './frame.ts';
import type { ModesColumns } from './table.ts';

/** Type code 28, subtype (6-8) 1: 9-11 emergency, 12-24 squawk. */
export function writeAircraftStatus(frame: Frame, columns: ModesColumns, row: number): void {
  columns.subtype.set(row, frame.field(6, 8));
  if (frame.field(6, 8) !== 1) return;
  columns.emergency_state.set(row, frame.field(9, 11));
  columns.emergency.set(row, frame.field(9, 11) === 0 ? 0 : 1);
  if (frame.field(12, 24) !== 0) columns.squawk.setKey(row, squawkOf(frame.field(12, 24)), formatSquawk);
}

/**
 * Type code 29, subtype (6-7) 1: 9 altitude is the FMS's, 10-20 altitude, 21-29 pressure, 30 heading is valid,
 * 31-39 heading, 40-43 NACp, 44 NICbaro, 45-46 SIL, 47 modes are valid, 48-54 modes.
 */
export function writeTargetState(frame: Frame, columns: ModesColumns, row: number): void {
  columns.subtype.set(row, frame.field(6, 7));
  if (frame.field(6, 7) !== 1) return;
  // Altitude and pressure count from 1, since 0 means "not available".
  const altitude = frame.field(10, 20) - 1;
  const pressure = frame.field(21, 29) - 1;
  if (altitude >= 0) {
    (frame.field(9) ? columns.fms_altitude_feet : columns.selected_altitude_feet).set(row, altitude * 32);
  }
  if (pressure >= 0) columns.pressure_setting_hpa.set(row, (8000 + pressure * 8) / 10);
  if (frame.field(30)) columns.selected_heading_degrees.set(row, (frame.field(31, 39) * 180) / 256);
  columns.nac_p.set(row, frame.field(40, 43));
  columns.nic_baro.set(row, frame.field(44));
  columns.sil.set(row, frame.field(45, 46));
  columns.tcas_operational.set(row, frame.field(53));
  if (!frame.field(47)) return;
  columns.autopilot.set(row, frame.field(48));
  columns.vnav_mode.set(row, frame.field(49));
  columns.altitude_hold_mode.set(row, frame.field(50));
  columns.approach_mode.set(row, frame.field(52));
  columns.lnav_mode.set(row, frame.field(54));
}

/**
 * Type code 31, subtype (6-8) 0 airborne or 1 surface: 41-43 version, and from version 1 on 44 NIC-A,
 * 45-48 NACp, 51-52 SIL, 54 headings are magnetic.
 */
export function writeOperationalStatus(frame: Frame, columns: ModesColumns, row: number): void {
  columns.subtype.set(row, frame.field(6, 8));
  if (frame.field(6, 8) > 1) return;
  const version = frame.field(41, 43);
  columns.adsb_version.set(row, version);
  if (version !== 1 && version !== 2) return;
  columns.nic_supplement.set(row, frame.field(44));
  columns.nac_p.set(row, frame.field(45, 48));
  columns.sil.set(row, frame.field(51, 52));
  columns.heading_is_magnetic.set(row, frame.field(54));
}
