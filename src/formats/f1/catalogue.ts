/** Every packet type of every year, and which of them some bytes are. */
import type { Packet } from './declare.ts';
import { type Layout, layOut } from './layout.ts';
import { LOBBY_INFO, PARTICIPANTS } from './packets/entrants.ts';
import { EVENT } from './packets/event.ts';
import { FINAL_CLASSIFICATION, LAP_DATA, LAP_POSITIONS, SESSION_HISTORY, TIME_TRIAL } from './packets/laps.ts';
import { MOTION, MOTION_EX } from './packets/motion.ts';
import { SESSION } from './packets/session.ts';
import { CAR_DAMAGE, CAR_STATUS, TYRE_SETS } from './packets/status.ts';
import { CAR_SETUPS, CAR_TELEMETRY, CAR_TELEMETRY_2 } from './packets/telemetry.ts';
import { FIRST_YEAR, LAST_YEAR } from './years.ts';

/** In the order of their ids. */
export const PACKETS: readonly Packet[] = [
  MOTION,
  SESSION,
  LAP_DATA,
  EVENT,
  PARTICIPANTS,
  CAR_SETUPS,
  CAR_TELEMETRY,
  CAR_STATUS,
  FINAL_CLASSIFICATION,
  LOBBY_INFO,
  CAR_DAMAGE,
  SESSION_HISTORY,
  TYRE_SETS,
  MOTION_EX,
  TIME_TRIAL,
  LAP_POSITIONS,
  CAR_TELEMETRY_2,
];

/** The bytes that hold the year and the packet id, in any year. */
export const IDENTITY_BYTES = 7;

const layouts: Layout[][] = [];

/** A year's layouts by packet id. Ids are only ever added at the end. */
export function layoutsOf(year: number): readonly Layout[] {
  layouts[year - FIRST_YEAR] ??= PACKETS.filter(({ since }) => since <= year).map((packet) => layOut(packet, year));
  return layouts[year - FIRST_YEAR];
}

export const yearAt = (bytes: Uint8Array, start: number): number => bytes[start] | (bytes[start + 1] << 8);

/** The layout that a packet's header names, whatever its length. */
export function layoutAt(bytes: Uint8Array, start: number, end: number): Layout | undefined {
  const year = yearAt(bytes, start);
  if (end - start < IDENTITY_BYTES || year < FIRST_YEAR || year > LAST_YEAR) return undefined;
  const ofYear = layoutsOf(year);
  return ofYear[bytes[start + ofYear[0].idAt]];
}
