/** The fields that archives of aircraft share. */
import { SECOND } from '../clock.ts';
import { converted, type Field, number, PLACE, text } from './fields.ts';

/**
 * readsb puts `~` before a non-ICAO address. A spreadsheet drops the leading zeros of an address that is all digits.
 */
const address: Field = {
  columns: ['icao', 'address_type'],
  read(text) {
    const [, mark, hex] = /^(~?)([\da-f]{6}|\d{1,5})$/i.exec(text) ?? [];
    return hex ? [hex.toUpperCase().padStart(6, '0'), mark ? 'non_icao' : 'icao'] : 'malformed';
  },
};

const squawk: Field = {
  columns: ['squawk'],
  read: (text) =>
    /^[0-7]{1,4}(?:[.,]0+)?$/.test(text) ? [text.replace(/\D.*/, '').padStart(4, '0')] : 'unknown_label',
};

const MAX_FEET = 2 ** 20;

/** `factor` turns the source's unit into feet, or feet a minute. */
export const feet = (column: string, factor = 1): Field => number(column, -MAX_FEET, MAX_FEET, factor);

/** Seconds, held as whole microseconds. They may be a Unix time up to the year 2223, or a span. */
export const seconds = (column: string): Field =>
  converted(column, (value) => (Math.abs(value) < 8e9 ? Math.round(value * SECOND) : Number.NaN));

export const AIRCRAFT = {
  ...PLACE,
  address,
  squawk,
  callsign: text('callsign'),
  track: number('track_degrees', 0, 360),
};
