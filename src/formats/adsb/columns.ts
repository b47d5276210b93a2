/** The columns that SBS-1 lines and Mode S frames share, and how addresses and squawks are formatted. */
import { bool, enumeration, float64, int32, text } from '../../tables/column.ts';

/** Indices into the labels of `address_type`. */
export const AddressType = { icao: 0, non_icao: 1, anonymous: 2, mode_ac: 3, unknown: 4 } as const;

/** Indices into the labels of `vertical_rate_source`. They are the values of ADS-B's own bit. */
export const RateSource = { gnss: 0, barometric: 1 } as const;

export const ADDRESS = {
  icao: text('The 24-bit address, as six upper-case hex digits. It names one aircraft only with address_type'),
  address_type: enumeration('Whether the address is one that ICAO assigned', Object.keys(AddressType)),
};

export const FLIGHT = {
  callsign: text('The flight number or registration that the crew set, without padding'),
  altitude_feet: int32('Pressure altitude, against 1013.25 hPa', { unit: 'feet' }),
  gnss_altitude_feet: int32('Height by satellite navigation', { unit: 'feet' }),
  speed_knots: float64('Speed over the ground', { unit: 'knots' }),
  track_degrees: float64('Direction over the ground, clockwise from true north', { unit: 'degrees' }),
  latitude: float64('WGS 84, north is positive', { unit: 'degrees' }),
  longitude: float64('WGS 84, east is positive', { unit: 'degrees' }),
  vertical_rate_feet_per_minute: int32('Up is positive', { unit: 'feet per minute' }),
  vertical_rate_source: enumeration('What measured the vertical rate, where that is said', Object.keys(RateSource)),
  squawk: text('The transponder code, as four digits'),
  alert: bool('The squawk has changed, or is an emergency code'),
  emergency: bool('An emergency is declared'),
  spi: bool('The crew has pressed the ident button'),
  on_ground: bool('The aircraft says that it is on the ground'),
};

export const formatAddress = (address: number): string => address.toString(16).toUpperCase().padStart(6, '0');

/** A squawk is held as a decimal number with the same four digits, so 7700 is 7700 and 0021 is 21. */
export const formatSquawk = (squawk: number): string => String(squawk).padStart(4, '0');
