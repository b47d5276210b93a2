/** The fields that archives of ships share, with the sentinels of AIS. */
import { hazard, NAVIGATION_STATUSES, POSITION_DEVICES, shipCategory, shipSubtype, shipType } from '../ais/labels.ts';
import { countryOfMid, knownMid, MMSI_KINDS, mmsiKind } from '../ais/mmsi.ts';
import { coded, converted, type Field, labelled, number, numberIn, PLACE, repeating } from './fields.ts';
import type { Finish } from './source.ts';

/** Thirty bits. */
const MAX_ID = 2 ** 30 - 1;

/** A whole number with all its digits, which may be in groups of three. A spreadsheet's `2.19E+08` has lost some. */
function idIn(text: string): number | undefined {
  const digits = /^\d{1,3}(?:[.,\s']\d{3}){2}$/.test(text) ? text.replace(/\D/g, '') : text.replace(/[.,]0+$/, '');
  return /^\d+$/.test(digits) && Number(digits) <= MAX_ID ? Number(digits) : undefined;
}

const mmsi: Field = {
  columns: ['mmsi', 'flag_country', 'mmsi_kind'],
  read(text) {
    const id = idIn(text);
    return id === undefined ? 'malformed' : [id, countryOfMid(knownMid(id)), MMSI_KINDS[mmsiKind(id)]];
  },
};

const imo: Field = {
  columns: ['imo'],
  read(text) {
    const digits = text.replace(/^IMO\s*/i, '');
    const id = idIn(digits);
    return id !== undefined ? [id || undefined] : Number.isNaN(numberIn(digits)) ? [] : 'unknown_label';
  },
};

/** AIS pads its text with `@`. */
const aisText = (column: string): Field => ({ columns: [column], read: (text) => [text.replace(/@.*/s, '').trim()] });

/** 0 means that it is not known. */
const size = (column: string, most: number) =>
  repeating(converted(column, (metres) => (metres > 0 && metres <= most ? metres : Number.NaN)));

const statusCode = coded(['navigation_status'], (code) => [NAVIGATION_STATUSES[code]]);

/** As Denmark writes them, and NOAA in its older files. */
const statusWords = labelled(['navigation_status'], {
  'Under way using engine': 'under_way_engine',
  'At anchor': 'at_anchor',
  'Not under command': 'not_under_command',
  'Restricted maneuverability': 'restricted_manoeuvrability',
  'Constrained by her draught': 'constrained_by_draught',
  Moored: 'moored',
  Aground: 'aground',
  'Engaged in fishing': 'fishing',
  'Under way sailing': 'under_way_sailing',
  'Reserved for future amendment [HSC]': 'reserved_high_speed',
  'Reserved for future amendment [WIG]': 'reserved_wing_in_ground',
  'Power-driven vessel towing astern': 'towing_astern',
  'Power-driven vessel pushing ahead or towing alongside': 'pushing_or_towing_alongside',
  'Reserved for future use': 'reserved',
  'AIS-SART': 'distress_beacon_active',
  'AIS-SART (active); MOB-AIS; EPIRB-AIS': 'distress_beacon_active',
  Undefined: undefined,
  ...Object.fromEntries(
    [9, 10, 11, 12, 13].map((code) => [`Reserved for future use (${code})`, NAVIGATION_STATUSES[code]]),
  ),
});

const status: Field = {
  columns: ['navigation_status'],
  read: (text, times) => (numberIn(text) === undefined ? statusWords : statusCode).read(text, times),
};

/** 102.3 means no reading, also once it has been a 32-bit float. Only an aircraft can report more. */
export const knownSpeed = (knots: number): number =>
  knots >= 0 && knots <= 1022 && Math.abs(knots - 102.3) > 0.01 ? knots : Number.NaN;

export const knownCourse = (degrees: number): number => (degrees >= 0 && degrees < 360 ? degrees : Number.NaN);

/** The greatest speed and course of a ship that AIS can give. */
export const USUAL_SPEED = 102.2;
export const USUAL_COURSE = 359.9;

/** The fastest turn that AIS can give as a rate, in degrees a minute. */
export const MAX_TURN = 709;

export const SHIP = {
  ...PLACE,
  mmsi,
  imo,
  messageType: number('message_type', 1, 63),
  speed: converted('speed_knots', knownSpeed, USUAL_SPEED),
  course: converted('course_degrees', knownCourse, USUAL_COURSE),
  heading: number('heading_degrees', 0, 359),
  status,
  turn: number('turn_degrees_per_minute', -MAX_TURN, MAX_TURN),
  name: aisText('name'),
  callSign: aisText('call_sign'),
  destination: aisText('destination'),
  type: coded(['ship_type_code', 'ship_type', 'ship_category', 'ship_subtype', 'hazard'], (code) =>
    code > 0 && code < 2 ** 15 ? [code, shipType(code), shipCategory(code), shipSubtype(code), hazard(code)] : [],
  ),
  length: size('length_metres', 1022),
  beam: size('beam_metres', 1022),
  draught: size('draught_metres', 1022),
  toBow: repeating(number('to_bow_metres', 0, 511)),
  toStern: repeating(number('to_stern_metres', 0, 511)),
  toPort: repeating(number('to_port_metres', 0, 63)),
  toStarboard: repeating(number('to_starboard_metres', 0, 63)),
  device: coded(['position_device'], (code) => [POSITION_DEVICES[code - 1]]),
};

/** Adds up the distances from the antenna. One 0 is a real distance, but two mean that the size is unknown. */
export const finishSize: Finish = (column) => {
  const [length, beam] = [
    ['length_metres', 'to_bow_metres', 'to_stern_metres'],
    ['beam_metres', 'to_port_metres', 'to_starboard_metres'],
  ].map((names) => {
    const [total, one, other] = names.map(column);
    return (row: number) => {
      const sum = one[row] + other[row];
      if (sum === 0) one[row] = other[row] = Number.NaN;
      else if (Number.isNaN(total[row])) total[row] = sum;
    };
  });
  return (row) => {
    length(row);
    beam(row);
  };
};
