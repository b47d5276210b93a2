import { binary, bool, enumeration, float64, int8, int16, int32, int64, text } from '../../../tables/column.ts';
import { defineTable } from '../../../tables/table.ts';
import type { Builders } from '../../../tables/table-builder.ts';
import { ADDRESS, FLIGHT } from '../columns.ts';

/** Indices into the labels of `synthesised_from`. */
export const Synthesis = { mlat: 0, uat: 1 } as const;

/** Indices into the labels of `comm_b_register`. */
export const Register = { bds_2_0: 0, bds_4_0: 1, bds_5_0: 2, bds_6_0: 3 } as const;

/** The downlink formats that give rows. */
export const DOWNLINK_FORMATS = [0, 4, 5, 11, 16, 17, 18, 20, 21];

const EMERGENCIES = [
  'none',
  'general',
  'medical',
  'low_fuel',
  'no_radio',
  'unlawful_interference',
  'downed',
  'reserved_7',
];

const reception = true;
const required = true;

export const MODES_FRAMES = defineTable('modes_frames', 'Mode S frames, from Beast, AVR or hex CSV', 'both', {
  downlink_format: int8('0, 4, 5, 11, 16, 17, 18, 20 or 21', { required }),
  type_code: int8('What an extended squitter (DF 17, 18) holds'),
  subtype: int8('The subtype of type codes 19, 28, 29 and 31'),
  ...ADDRESS,
  address_confirmed: bool('This frame proves its address by its CRC, or one in the minute before did', {
    required,
    reception,
  }),
  ...FLIGHT,
  // A position is decoded from several frames, so two receptions of the same frame may give different positions.
  latitude: { ...FLIGHT.latitude, reception },
  longitude: { ...FLIGHT.longitude, reception },
  emitter_category: text('The class of aircraft or vehicle, A0 to D7'),
  emergency_state: enumeration('The emergency that type code 28 declares', EMERGENCIES),
  gnss_difference_feet: int16('GNSS height less pressure altitude', { unit: 'feet' }),
  air_heading_degrees: float64('Where the nose points, as a rule from magnetic north', { unit: 'degrees' }),
  indicated_airspeed_knots: int16('Indicated airspeed', { unit: 'knots' }),
  true_airspeed_knots: int16('True airspeed', { unit: 'knots' }),
  mach: float64('Mach number'),
  roll_degrees: float64('Right wing down is positive', { unit: 'degrees' }),
  turn_rate_degrees_per_second: float64('Change of track, to the right is positive', { unit: 'degrees per second' }),
  inertial_rate_feet_per_minute: int16('Vertical rate by the inertial system, up is positive', {
    unit: 'feet per minute',
  }),
  selected_altitude_feet: int32("The altitude set on the autopilot's panel", { unit: 'feet' }),
  fms_altitude_feet: int32('The altitude that the flight management system aims at', { unit: 'feet' }),
  selected_heading_degrees: float64("The heading set on the autopilot's panel", { unit: 'degrees' }),
  pressure_setting_hpa: float64("The altimeter's setting", { unit: 'hPa' }),
  autopilot: bool('The autopilot is engaged'),
  vnav_mode: bool('Vertical navigation is engaged'),
  altitude_hold_mode: bool('Altitude hold is engaged'),
  approach_mode: bool('Approach mode is engaged'),
  lnav_mode: bool('Lateral navigation is engaged'),
  tcas_operational: bool('Collision avoidance is working'),
  adsb_version: int8('The version of ADS-B that the transmitter follows'),
  heading_is_magnetic: bool('Type code 31: this aircraft gives headings from magnetic north, not true north'),
  nac_p: int8('Navigation accuracy category of the position'),
  nac_v: int8('Navigation accuracy category of the velocity'),
  nic_supplement: int8('Integrity supplement: bit A on type code 31, bit B on an airborne position'),
  nic_baro: bool('The pressure altitude is cross-checked'),
  sil: int8('Source integrity level'),
  comm_b_register: enumeration('The one register that fits a Comm-B reply (DF 20, 21)', Object.keys(Register)),
  capability: int8("The transponder's level (CA), on DF 11 and 17"),
  control_field: int8('The kind of transmitter (CF), on DF 18: 0 and 1 ADS-B, 2, 3 and 5 TIS-B, 6 ADS-R'),
  interrogator_code: int8('The radar that an all-call reply (DF 11) answers; 0 for a squitter'),
  synthesised_from: enumeration('What a receiver made this frame from, if it never heard it', Object.keys(Synthesis)),
  signal_dbfs: float64("Signal level against the receiver's full scale", { unit: 'dBFS', reception }),
  receiver_ticks: int64("The receiver's 48-bit clock, as a rule at 12 MHz", { reception }),
  data: binary('The 7 or 14 bytes of the frame, with its parity', { required }),
});

export type ModesColumns = Builders<typeof MODES_FRAMES.columns>;
