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

/** Type 21 has the codes up to 31, and type 28 all of them. */
export const AID_TYPES = [
  ...words(`
  reference_point racon offshore_structure reserved light sector_light leading_light_front leading_light_rear
  beacon_cardinal_north beacon_cardinal_east beacon_cardinal_south beacon_cardinal_west beacon_port beacon_starboard
  beacon_preferred_port beacon_preferred_starboard beacon_isolated_danger beacon_safe_water beacon_special
  buoy_cardinal_north buoy_cardinal_east buoy_cardinal_south buoy_cardinal_west buoy_port buoy_starboard
  buoy_preferred_port buoy_preferred_starboard buoy_isolated_danger buoy_safe_water buoy_special light_vessel_or_rig
  ocean_data_system water_monitor research_equipment towed_cable_marker towed_object large_flotsam small_flotsam
  navigation_hazard synthetic_target protected_species military_target dangerous_object pollution_spill
  search_and_rescue_datum datum operating_underwater underwater_operations military_or_restricted_area dynamic_area`),
  ...numbered('reserved', 51, 127),
];

export const AID_STATION_TYPES = words(`
  physical_floating physical_fixed synthetic_predicted synthetic_monitored virtual mobile reserved_6 reserved_7`);

export const RESTRICTIONS = words('unrestricted territorial_waters exclusive_economic_zone set_by_flag_state');

export const DIMENSION_TYPES = words(`
  default height_and_area swing_circle mobile_vector polygon circle boundary_line_1 sector boundary_line_2
  quadrilateral large_boundary_line_1 large_sector large_boundary_line_2 large_quadrilateral reserved_14 reserved_15`);

export const STATION_STATUSES = [
  ...words(`on_station on_station_or_course on_station_not_visible off_station_intended_position
    off_station_position_unknown off_station_current_position off_station_adrift off_station_removed on_station_new
    unmarked_hazard unmarked_obstruction`),
  ...numbered('reserved', 11, 15),
];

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

/** The codes that ITU-R M.1371-6 took from the reserved ranges. */
const NEWER_SHIPS: Readonly<Record<number, readonly [type: string, category: string]>> = {
  1: ['research', 'service'],
  2: ['training', 'other'],
  3: ['government', 'service'],
  4: ['icebreaker', 'service'],
  5: ['buoy_tender', 'service'],
  6: ['cable_layer', 'service'],
  7: ['pipe_layer', 'service'],
  9: ['special_purpose', 'other'],
  11: ['fpso', 'other'],
  12: ['fish_factory', 'fishing'],
  13: ['fish_farm_support', 'service'],
  14: ['offshore_support', 'service'],
  17: ['construction', 'service'],
  18: ['crew_boat', 'service'],
  19: ['support', 'service'],
  38: ['trawler', 'fishing'],
  39: ['patrol', 'service'],
};

/**
 * M.1371-6 also divides three types. These have their own column, so that `ship_type = 'cargo'` finds all cargo ships.
 */
const SUBTYPES: Readonly<Record<number, string>> = {
  65: 'cruise',
  66: 'ferry',
  67: 'excursion',
  75: 'bulk_carrier',
  76: 'container',
  77: 'ro_ro',
  78: 'landing_craft',
  85: 'tanker_non_hazardous',
  86: 'tug_and_tank_barge',
};

/** The newer labels come last, because the list in an older file must be the start of this one. */
export const SHIP_TYPES = [
  ...new Set(SHIP_RANGES.map(([, type]) => type)),
  ...Object.values(NEWER_SHIPS).map(([type]) => type),
];
export const SHIP_CATEGORIES = [...new Set(SHIP_RANGES.map(([, , category]) => category))];
export const SHIP_SUBTYPES = Object.values(SUBTYPES);

const shipRange = (code: number) => (code > 0 ? SHIP_RANGES.find(([last]) => code <= last) : undefined);

export const shipType = (code: number): string | undefined => NEWER_SHIPS[code]?.[0] ?? shipRange(code)?.[1];
export const shipCategory = (code: number): string | undefined => NEWER_SHIPS[code]?.[1] ?? shipRange(code)?.[2];
export const shipSubtype = (code: number): string | undefined => SUBTYPES[code];

/** In these tens, the last digit says what dangerous cargo is aboard. */
const HAZARD_TENS = [2, 4, 6, 7, 8, 9];

export const hazard = (code: number): string | undefined =>
  HAZARD_TENS.includes(Math.floor(code / 10)) ? HAZARDS[(code % 10) - 1] : undefined;
