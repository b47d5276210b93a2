/** Runs of fields that several message types share. */
import {
  HAZARDS,
  hazard,
  POSITION_DEVICES,
  POSITIONING_MODES,
  SHIP_CATEGORIES,
  SHIP_SUBTYPES,
  SHIP_TYPES,
  shipCategory,
  shipSubtype,
  shipType,
} from '../labels.ts';
import { coded, type Field, lookup, nonZero, unsigned } from './fields.ts';

export const secondOfFix = (offset: number) => ({
  utc_second: unsigned(offset, 6, { max: 59 }),
  positioning_mode: coded(offset, 6, POSITIONING_MODES, 61),
});

export const positionDevice = (offset: number): Field => coded(offset, 4, POSITION_DEVICES, 1);

/** The bit is inverted: 0 means ready. */
export const terminalReady = (offset: number): Field => lookup(offset, 1, (code) => 1 - code);

export function kindOfShip(offset: number) {
  const labelled = (labels: readonly string[], labelOf: (code: number) => string | undefined) =>
    lookup(offset, 8, (code) => {
      const label = labelOf(code);
      return label ? labels.indexOf(label) : Number.NaN;
    });
  return {
    ship_type: labelled(SHIP_TYPES, shipType),
    ship_type_code: nonZero(offset, 8),
    ship_category: labelled(SHIP_CATEGORIES, shipCategory),
    ship_subtype: labelled(SHIP_SUBTYPES, shipSubtype),
    hazard: labelled(HAZARDS, hazard),
  };
}

/** Two distances from the antenna, and their sum. One 0 is a real distance, but two mean that the size is unknown. */
function extent(offset: number, width: number): [Field, Field, Field] {
  const onlyIf = nonZero(offset, 2 * width);
  const [first, second] = [offset, offset + width].map((at) => ({ ...unsigned(at, width), onlyIf }));
  return [first, second, { ...first, plus: second.offset }];
}

export function dimensions(offset: number) {
  const [to_bow_metres, to_stern_metres, length_metres] = extent(offset, 9);
  const [to_port_metres, to_starboard_metres, beam_metres] = extent(offset + 18, 6);
  return { to_bow_metres, to_stern_metres, length_metres, to_port_metres, to_starboard_metres, beam_metres };
}
