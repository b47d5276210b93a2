/** Position reports of ships and of search and rescue aircraft. */
import { MANOEUVRES, NAVIGATION_STATUSES } from '../labels.ts';
import { POSITIONS, STATIC } from '../tables.ts';
import {
  coarsePosition,
  coded,
  finePosition,
  flag,
  lookup,
  type MessageLayout,
  row,
  signed,
  text,
  unsigned,
} from './fields.ts';
import { dimensions, kindOfShip, positionDevice, secondOfFix, terminalReady } from './shared.ts';

/** The code is 4.733 times the root of the rate. ±127 gives only a direction, and -128 nothing. */
export const rateOfTurn = (code: number): number =>
  Math.abs(code) > 126 ? Number.NaN : Math.sign(code) * (code / 4.733) ** 2;

const motion = (offset: number) => ({
  speed_knots: unsigned(offset, 10, { max: 1022, divisor: 10 }),
  high_accuracy: flag(offset + 10),
  latitude: finePosition(offset + 11),
  course_degrees: unsigned(offset + 66, 12, { max: 3599, divisor: 10 }),
});

const shipMotion = (offset: number) => ({
  ...motion(offset),
  heading_degrees: unsigned(offset + 78, 9, { max: 359 }),
  ...secondOfFix(offset + 87),
});

/** Types 1, 2 and 3. */
export const CLASS_A_POSITION: MessageLayout = {
  minBits: 149,
  rows: [
    row(POSITIONS, {
      navigation_status: coded(38, 4, NAVIGATION_STATUSES),
      turn_code: signed(42, 8),
      turn_degrees_per_minute: lookup(42, 8, (byte) => rateOfTurn((byte << 24) >> 24)),
      ...shipMotion(50),
      manoeuvre: coded(143, 2, MANOEUVRES, 1),
      raim: flag(148),
      radio_status: unsigned(149, 19),
    }),
  ],
};

/** Type 9. */
export const AIRCRAFT_POSITION: MessageLayout = {
  minBits: 148,
  rows: [
    row(POSITIONS, {
      altitude_metres: unsigned(38, 12, { max: 4094 }),
      ...motion(50),
      speed_knots: unsigned(50, 10, { max: 1022 }),
      ...secondOfFix(128),
      barometric_altitude: flag(134),
      terminal_ready: terminalReady(142),
      assigned: flag(146),
      raim: flag(147),
      radio_status: unsigned(148, 20),
    }),
  ],
};

/** Type 18. */
export const CLASS_B_POSITION: MessageLayout = {
  minBits: 148,
  rows: [
    row(POSITIONS, {
      ...shipMotion(46),
      carrier_sense: flag(141),
      has_display: flag(142),
      has_dsc: flag(143),
      whole_band: flag(144),
      accepts_channel_management: flag(145),
      assigned: flag(146),
      raim: flag(147),
      radio_status: unsigned(148, 20),
    }),
  ],
};

/** Type 19. It takes two slots, and is often cut. Its position ends at bit 112, and its name at 263. */
export const EXTENDED_POSITION: MessageLayout = {
  minBits: 112,
  rows: [
    row(POSITIONS, { ...shipMotion(46), raim: flag(305), terminal_ready: terminalReady(306), assigned: flag(307) }),
    {
      ...row(STATIC, {
        name: text(143, 20),
        ...kindOfShip(263),
        ...dimensions(271),
        position_device: positionDevice(301),
        terminal_ready: terminalReady(306),
      }),
      // A truncated name would be mistaken for the ship's new name.
      when: (payload) => payload.length >= 263,
    },
  ],
};

/** Type 27. */
export const LONG_RANGE_POSITION: MessageLayout = {
  minBits: 95,
  rows: [
    row(POSITIONS, {
      high_accuracy: flag(38),
      raim: flag(39),
      navigation_status: coded(40, 4, NAVIGATION_STATUSES),
      latitude: coarsePosition(44),
      speed_knots: unsigned(79, 6, { max: 62 }),
      course_degrees: unsigned(85, 9, { max: 359 }),
      stale_position: flag(94),
    }),
  ],
};
