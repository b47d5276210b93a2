/** The tables of AIS messages, and their columns. The layouts in `messages/` say which bits fill each column. */
import {
  binary,
  bool,
  type ColumnSpec,
  enumeration,
  float64,
  int8,
  int16,
  int32,
  label,
  text,
  timestamp,
} from '../../tables/column.ts';
import { type ColumnSpecs, defineTable } from '../../tables/table.ts';
import * as labels from './labels.ts';
import { MMSI_KINDS } from './mmsi.ts';

const required = true;
const reception = true;
const addedLater = true;
const [degrees, metres, knots, seconds, slots] = ['degrees', 'metres', 'knots', 'seconds', 'slots'].map((unit) => ({
  unit,
}));

export const HEADER = {
  mmsi: int32("The sender's identity; pad it to nine digits to show it", { required }),
  message_type: int8('1 to 28', { required }),
};

export const RADIO = {
  repeat_count: int8('How often it was relayed; 3 means no further', { required, reception }),
  payload_bits: int16('The length of the message; one far from the standard often means noise', {
    required,
    unit: 'bits',
  }),
  channel: label('The radio channel, usually A or B; 1 and 2 are stored as those', { reception }),
  own_station: bool('Sent by the receiving station itself (VDO)', { required, reception }),
  relayed_at: timestamp('When it arrived on the ground or at the archive, where a second time says so', { reception }),
  signal_dbm: int16('Signal strength, from a VSI line or a Coast Guard suffix', { unit: 'dBm', reception }),
  slot_number: int16('The radio slot within the minute, from the same', { reception }),
  arrival_seconds: float64('The exact time of arrival within the minute, from the same', { ...seconds, reception }),
  time_estimated: bool("received_at is an estimate from the log's clocks", {
    required,
    reception,
    option: 'estimate-times',
  }),
};

/** Declares a table of AIS messages: `columns`, between the header and the columns about reception. */
export const aisTable = <const C extends ColumnSpecs>(name: string, meaning: string, columns: C) =>
  defineTable(name, meaning, 'text', { ...HEADER, ...columns, ...RADIO });

export const PLACE = {
  latitude: float64('North is positive', degrees),
  longitude: float64('East is positive', degrees),
};
export const high_accuracy = bool('The position is within 10 m');
const raim = bool('The position receiver monitors its own integrity');
const assigned = bool('Reporting as a base station told it to');
const position_device = enumeration('What gives the position', labels.POSITION_DEVICES);
const radio_status = int32('The SOTDMA or ITDMA state: 19 bits, under a selector bit in types 9, 18 and 26');
const terminal_ready = bool('A data terminal is connected');
const name = text('The name of the ship or aid');
const utc_second = int8("The second of the fix, by the sender's clock");
const positioning_mode = enumeration('Why there is no second of the fix', labels.POSITIONING_MODES);
export const utc_day = int8("The day of the month by the sender's clock");
export const utc_hour = int8("The hour by the sender's clock");
export const utc_minute = int8("The minute by the sender's clock");
const destination_mmsi = int32('The station that it is addressed to');
const addressed = bool('Meant for named stations, not broadcast');

const FLAG = {
  flag_country: label('The ISO 3166-1 alpha-2 code of the country that issued the MMSI'),
  mmsi_kind: enumeration('What kind of station the form of the MMSI suggests', MMSI_KINDS),
};

const SIZE = {
  length_metres: int16('Bow to stern', metres),
  beam_metres: int16('Port to starboard', metres),
  to_bow_metres: int16('From the antenna; 511 means that or more', metres),
  to_stern_metres: int16('From the antenna; 511 means that or more', metres),
  to_port_metres: int16('From the antenna; 63 means that or more', metres),
  to_starboard_metres: int16('From the antenna; 63 means that or more', metres),
};

const ADDRESS = {
  destination_mmsi,
  sequence_number: int8('Ties the message to its acknowledgement'),
  retransmitted: bool('Sent again'),
};

const POSITION_COLUMNS = {
  ...PLACE,
  speed_knots: float64('Over ground; 102.2 (1022 in type 9) means that or more', knots),
  course_degrees: float64('Over ground, from true north', degrees),
  heading_degrees: int16('Where the bow points, from true north', degrees),
  navigation_status: enumeration('As set by the crew', labels.NAVIGATION_STATUSES),
  turn_degrees_per_minute: float64('Rate of turn, positive to starboard', { unit: 'degrees per minute' }),
  turn_code: int8('The rate of turn as sent: -128 is no reading, and ±127 a fast turn with no indicator'),
  manoeuvre: enumeration('On inland waterways, special means that the blue sign is on', labels.MANOEUVRES),
  altitude_metres: int16('Of a search and rescue aircraft; 4094 means that or more', metres),
  barometric_altitude: bool('The altitude is from a barometer, not GNSS'),
  utc_second,
  positioning_mode,
  high_accuracy,
  raim,
  assigned,
  stale_position: bool('Type 27: the fix is older than 5 seconds'),
  terminal_ready,
  carrier_sense: bool('Class B: a carrier-sense unit, not an SOTDMA one'),
  has_display: bool('Class B: it can show messages'),
  has_dsc: bool('Class B: it has digital selective calling'),
  whole_band: bool('Class B: it can tune the whole marine band'),
  accepts_channel_management: bool('Class B: it obeys type 22'),
  radio_status,
};

const STATIC_COLUMNS = {
  name,
  call_sign: text('The radio call sign'),
  imo: int32('The IMO number as sent; a real one has seven digits'),
  ship_type: enumeration('The kind of ship', labels.SHIP_TYPES),
  ship_type_code: int16('The kind of ship and cargo as sent'),
  ship_category: enumeration('A coarser grouping of ship_type', labels.SHIP_CATEGORIES),
  hazard: enumeration('The dangerous cargo; null does not mean that there is none', labels.HAZARDS),
  ...FLAG,
  ...SIZE,
  draught_metres: float64('25.5 means that or more', metres),
  destination: text('As typed by the crew'),
  eta_month: int8('Estimated arrival in UTC, which is sent with no year'),
  eta_day: int8('Estimated arrival'),
  eta_hour: int8('Estimated arrival'),
  eta_minute: int8('Estimated arrival'),
  position_device,
  terminal_ready,
  ais_version: int8('0 is M.1371-1, 1 is -3, and 2 is -5'),
  static_part: enumeration('Type 24: part a has the name, and part b the rest', labels.STATIC_PARTS),
  vendor: text("Type 24: the unit's maker"),
  unit_model: int8("Type 24: the unit's model"),
  unit_serial: int32("Type 24: the unit's serial number"),
  mothership_mmsi: int32('Type 24: the ship that this craft belongs to'),
  ship_subtype: enumeration(
    'The kind of passenger ship, cargo ship or tanker, where the code says',
    labels.SHIP_SUBTYPES,
    { addedLater },
  ),
};

const SAFETY_COLUMNS = { text: text('The message'), ...ADDRESS };

const BINARY_COLUMNS = {
  dac: int16('The area code of the application: 1 is international, 200 inland'),
  fid: int8('The function within that area'),
  data: binary("The application's bits, from the top of the first byte, padded with zeros"),
  data_bits: int16('How many bits data holds', { unit: 'bits' }),
  ...ADDRESS,
  addressed,
  structured: bool('Types 25 and 26: dac and fid are present'),
  ...PLACE,
  radio_status,
};

/** For a table of an application that has several ids, or can be addressed. */
export const APPLICATION_COLUMNS = { dac: BINARY_COLUMNS.dac, fid: BINARY_COLUMNS.fid, destination_mmsi };

/** The columns `name_1` to `name_<count>`. */
export function series<const N extends string, S extends ColumnSpec>(stem: N, count: 3 | 4, spec: S) {
  const entries = Array.from({ length: count }, (_, i) => [`${stem}_${i + 1}`, spec]);
  return Object.fromEntries(entries) as Record<`${N}_${1 | 2 | 3 | 4}`, S>;
}

export const POSITIONS = aisTable(
  'ais_positions',
  'Position reports: types 1, 2, 3, 9, 18, 19 and 27',
  POSITION_COLUMNS,
);

export const STATIC = aisTable('ais_static', 'Names, sizes and voyages: types 5, 24 and half of 19', STATIC_COLUMNS);

export const BASE_STATIONS = aisTable('ais_base_stations', 'Base station reports and time replies: types 4 and 11', {
  ...PLACE,
  sender_time: timestamp("The sender's clock, if it gives a real date from 1900 to 2254"),
  utc_year: int16("The year by the sender's clock"),
  utc_month: int8("The month by the sender's clock"),
  utc_day,
  utc_hour,
  utc_minute,
  utc_second,
  high_accuracy,
  position_device,
  wants_long_range: bool('Ships in range should still send type 27'),
  raim,
  radio_status,
  ...FLAG,
});

export const AIDS = aisTable('ais_aids', 'Aids to navigation: types 21 and 28', {
  name,
  aid_type: enumeration('The kind of aid', labels.AID_TYPES),
  ...PLACE,
  ...SIZE,
  off_position: bool('A floating aid has drifted'),
  virtual_aid: bool('Nothing is physically there'),
  aid_status: int16('The status bits as sent'),
  utc_second,
  positioning_mode,
  high_accuracy,
  position_device,
  raim,
  assigned,
  ...FLAG,
  aid_station_type: enumeration('Type 28: what sends the report', labels.AID_STATION_TYPES, { addedLater }),
  station_status: enumeration('Type 28: whether the aid is where it should be', labels.STATION_STATUSES, {
    addedLater,
  }),
  restricted_use: enumeration('Type 28: the waters in which it may be used', labels.RESTRICTIONS, { addedLater }),
  iala_mrn: int32("Type 28: the number in the aid's IALA Maritime Resource Name", { addedLater }),
  dimension_type: enumeration('Type 28: what the two dimension codes describe', labels.DIMENSION_TYPES, { addedLater }),
  dimension_a_code: int16('Type 28: dimension A as sent; its unit depends on dimension_type', { addedLater }),
  dimension_b_code: int16('Type 28: dimension B as sent; its unit depends on dimension_type', { addedLater }),
  more_dimensions: bool('Type 28: other reports of this aid give other dimensions', { addedLater }),
  charted: bool('Type 28: the aid is on the chart', { addedLater }),
  authenticated: bool('Type 28: the sender says that the report is authenticated; this is not checked', { addedLater }),
});

export const SAFETY = aisTable('ais_safety', 'Safety texts: types 12 and 14', SAFETY_COLUMNS);

export const BINARY = aisTable('ais_binary', 'Binary messages: types 6, 8, 17, 25 and 26', BINARY_COLUMNS);

export const LINK = aisTable('ais_link', 'Managing the radio link: types 7, 10, 13, 15, 16, 20, 22 and 23', {
  destination_mmsi,
  ...series('target_mmsi', 4, int32('A station that is acknowledged (7, 13), asked (15) or commanded (16, 22)')),
  ...series('sequence_number', 4, int8('Types 7 and 13: the message acknowledged')),
  ...series('requested_type', 3, int8('Type 15: the type wanted; requests 1 and 2 are to target 1, and 3 to target 2')),
  ...series('offset_slots', 4, int16('The slot of a reply (15), an assignment (16) or a reservation (20)', slots)),
  ...series('increment_slots', 4, int16('The step between assigned (16) or reserved (20) slots, as sent', slots)),
  ...series('reserved_slots', 4, int8('Type 20: how many slots in a row', slots)),
  ...series('timeout_minutes', 4, int8('Type 20: how long the reservation holds', { unit: 'minutes' })),
  channel_a: int16('Type 22: the ITU channel number, normally 2087'),
  channel_b: int16('Type 22: the ITU channel number, normally 2088'),
  transmit_mode: enumeration('Types 22 and 23: the channels to send on', labels.TRANSMIT_MODES),
  low_power: bool('Type 22: send at low power'),
  addressed,
  narrow_band_a: bool('Type 22: 12.5 kHz on channel A'),
  narrow_band_b: bool('Type 22: 12.5 kHz on channel B'),
  zone_nautical_miles: int8('Type 22: the width of the transition zone', { unit: 'nautical miles' }),
  north_latitude: float64('Types 22 and 23: the area', degrees),
  east_longitude: float64('Types 22 and 23: the area', degrees),
  south_latitude: float64('Types 22 and 23: the area', degrees),
  west_longitude: float64('Types 22 and 23: the area', degrees),
  station_type: enumeration('Type 23: the stations meant', labels.STATION_TYPES),
  target_ship_type_code: int16('Type 23: the ships meant; 0 is every type'),
  reporting_interval: enumeration('Type 23: how often to report', labels.INTERVALS),
  quiet_minutes: int8('Type 23: how long to keep silent', { unit: 'minutes' }),
});

export const MESSAGES = aisTable('ais_messages', 'One row a message of any type, for a single file or a stream', {
  ...POSITION_COLUMNS,
  ...STATIC_COLUMNS,
  ...SAFETY_COLUMNS,
  ...BINARY_COLUMNS,
});
