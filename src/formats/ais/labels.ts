/** The enumerations of ITU-R M.1371. Each list is in the order of its codes, from the first that has a meaning. */

const words = (text: string): string[] => text.trim().split(/\s+/);
const numbered = (prefix: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, i) => `${prefix}_${first + i}`);

export const NAVIGATION_STATUSES = words(`
  under_way_engine at_anchor not_under_command restricted_manoeuvrability constrained_by_draught moored aground
  fishing under_way_sailing reserved_high_speed reserved_wing_in_ground towing_astern pushing_or_towing_alongside
  reserved distress_beacon_active`);

export const MANOEUVRES = words('none special reserved_3');

/** Sent as the seconds 61 to 63. */
export const POSITIONING_MODES = words('manual dead_reckoning inoperative');

export const POSITION_DEVICES = words(`
  gps glonass gps_glonass loran_c chayka integrated surveyed galileo beidou reserved_10 reserved_11 integrated_pnt
  inertial terrestrial_radio internal_gnss`);

export const AID_TYPES = words(`
  reference_point racon offshore_structure reserved light sector_light leading_light_front leading_light_rear
  beacon_cardinal_north beacon_cardinal_east beacon_cardinal_south beacon_cardinal_west beacon_port beacon_starboard
  beacon_preferred_port beacon_preferred_starboard beacon_isolated_danger beacon_safe_water beacon_special
  buoy_cardinal_north buoy_cardinal_east buoy_cardinal_south buoy_cardinal_west buoy_port buoy_starboard
  buoy_preferred_port buoy_preferred_starboard buoy_isolated_danger buoy_safe_water buoy_special light_vessel_or_rig`);

export const STATION_TYPES = [
  ...words('all_mobiles class_a class_b sar_aircraft class_b_sotdma class_b_carrier_sense inland'),
  ...numbered('regional', 7, 9),
  'base_station_coverage',
  ...numbered('reserved', 11, 15),
];

export const INTERVALS = [
  ...words(`autonomous every_10_min every_6_min every_3_min every_1_min every_30_s every_15_s every_10_s every_5_s
    next_shorter next_longer every_2_s`),
  ...numbered('reserved', 12, 15),
];

export const TRANSMIT_MODES = [...words('transmit_both transmit_a transmit_b'), ...numbered('reserved', 3, 15)];
export const STATIC_PARTS = words('a b');
export const TRENDS = words('steady falling rising');
export const PRECIPITATIONS = words('reserved_0 rain thunderstorm freezing_rain mixed_or_ice snow reserved_6');
export const HAZARDS = words('category_x category_y category_z category_os');

/** Ranges of ship type codes, each by its last code, from 1 on. */
const SHIP_RANGES: readonly (readonly [last: number, type: string, category: string])[] = [
  [19, 'reserved', 'reserved'],
  [29, 'wing_in_ground', 'wing_in_ground'],
  [30, 'fishing', 'fishing'],
  [31, 'towing', 'tug'],
  [32, 'towing_large', 'tug'],
  [33, 'dredging_or_underwater_work', 'service'],
  [34, 'diving', 'service'],
  [35, 'military', 'military'],
  [36, 'sailing', 'leisure'],
  [37, 'pleasure_craft', 'leisure'],
  [39, 'reserved', 'reserved'],
  [49, 'high_speed_craft', 'high_speed_craft'],
  [50, 'pilot', 'service'],
  [51, 'search_and_rescue', 'service'],
  [52, 'tug', 'tug'],
  [53, 'port_tender', 'service'],
  [54, 'anti_pollution', 'service'],
  [55, 'law_enforcement', 'service'],
  [57, 'local_use', 'other'],
  [58, 'medical_transport', 'service'],
  [59, 'non_combatant', 'other'],
  [69, 'passenger', 'passenger'],
  [79, 'cargo', 'cargo'],
  [89, 'tanker', 'tanker'],
  [99, 'other', 'other'],
  [199, 'regional', 'reserved'],
  [255, 'reserved', 'reserved'],
];

export const SHIP_TYPES = [...new Set(SHIP_RANGES.map(([, type]) => type))];
export const SHIP_CATEGORIES = [...new Set(SHIP_RANGES.map(([, , category]) => category))];

const shipRange = (code: number) => (code > 0 ? SHIP_RANGES.find(([last]) => code <= last) : undefined);

export const shipType = (code: number): string | undefined => shipRange(code)?.[1];
export const shipCategory = (code: number): string | undefined => shipRange(code)?.[2];

/** In these tens, the last digit says what dangerous cargo is aboard. */
const HAZARD_TENS = [2, 4, 6, 7, 8, 9];

export const hazard = (code: number): string | undefined =>
  HAZARD_TENS.includes(Math.floor(code / 10)) ? HAZARDS[(code % 10) - 1] : undefined;
