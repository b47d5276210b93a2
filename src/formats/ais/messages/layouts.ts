import { countryOfMid, knownMid, mmsiKind } from '../mmsi.ts';
import * as binary from './binary.ts';
import { computed, type MessageLayout, mmsiOf, type Section, unsigned } from './fields.ts';
import * as link from './link.ts';
import * as positions from './positions.ts';
import * as stations from './stations.ts';

export const HEADER_BITS = 38;

/**
 * The fields that every message starts with, and those derived from them. A table takes those that it has columns for.
 */
export const HEADER: Section['fields'] = {
  message_type: unsigned(0, 6),
  repeat_count: unsigned(6, 2),
  mmsi: unsigned(8, 30),
  mmsi_kind: computed((payload) => mmsiKind(mmsiOf(payload))),
  flag_country: { kind: 'computed', compute: (payload) => knownMid(mmsiOf(payload)), spell: countryOfMid },
};

/** By message type. */
export const LAYOUTS: Readonly<Record<number, MessageLayout | undefined>> = {
  1: positions.CLASS_A_POSITION,
  2: positions.CLASS_A_POSITION,
  3: positions.CLASS_A_POSITION,
  4: stations.BASE_STATION,
  5: stations.CLASS_A_STATIC,
  6: binary.ADDRESSED_BINARY,
  7: link.ACKNOWLEDGEMENT,
  8: binary.BROADCAST_BINARY,
  9: positions.AIRCRAFT_POSITION,
  10: link.TIME_REQUEST,
  11: stations.BASE_STATION,
  12: binary.ADDRESSED_SAFETY,
  13: link.ACKNOWLEDGEMENT,
  14: binary.BROADCAST_SAFETY,
  15: link.INTERROGATION,
  16: link.ASSIGNMENT,
  17: binary.CORRECTIONS,
  18: positions.CLASS_B_POSITION,
  19: positions.EXTENDED_POSITION,
  20: link.RESERVATION,
  21: stations.AID_TO_NAVIGATION,
  22: link.CHANNEL_MANAGEMENT,
  23: link.GROUP_ASSIGNMENT,
  24: stations.CLASS_B_STATIC,
  25: binary.SINGLE_SLOT_BINARY,
  26: binary.MULTI_SLOT_BINARY,
  27: positions.LONG_RANGE_POSITION,
  28: stations.SINGLE_SLOT_AID,
};

/** The least length of a message, by its type and the two bits after its header. None if those are not defined. */
export function leastBits(type: number, variant: number): number | undefined {
  const least = LAYOUTS[type]?.minBits;
  return typeof least === 'object' ? least[variant] : least;
}
