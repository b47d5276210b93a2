// Made by `npm run generate` from the table declarations. Do not edit.

export interface TableRows {
  ais_positions: AisPositionsRow;
  ais_static: AisStaticRow;
  ais_base_stations: AisBaseStationsRow;
  ais_aids: AisAidsRow;
  ais_safety: AisSafetyRow;
  ais_binary: AisBinaryRow;
  ais_aid_status: AisAidStatusRow;
  ais_inland_static: AisInlandStaticRow;
  ais_persons: AisPersonsRow;
  ais_texts: AisTextsRow;
  ais_weather: AisWeatherRow;
  ais_link: AisLinkRow;
  ais_messages: AisMessagesRow;
  adsb_messages: AdsbMessagesRow;
  modes_frames: ModesFramesRow;
  f1_motion: F1MotionRow;
  f1_motion_ex: F1MotionExRow;
  f1_session: F1SessionRow;
  f1_marshal_zones: F1MarshalZonesRow;
  f1_weather_forecasts: F1WeatherForecastsRow;
  f1_weekend_sessions: F1WeekendSessionsRow;
  f1_track_zones: F1TrackZonesRow;
  f1_lap_data: F1LapDataRow;
  f1_event: F1EventRow;
  f1_participants: F1ParticipantsRow;
  f1_livery_colours: F1LiveryColoursRow;
  f1_car_setups: F1CarSetupsRow;
  f1_car_telemetry: F1CarTelemetryRow;
  f1_car_status: F1CarStatusRow;
  f1_final_classification: F1FinalClassificationRow;
  f1_final_tyre_stints: F1FinalTyreStintsRow;
  f1_lobby_info: F1LobbyInfoRow;
  f1_car_damage: F1CarDamageRow;
  f1_session_history: F1SessionHistoryRow;
  f1_lap_history: F1LapHistoryRow;
  f1_tyre_stints: F1TyreStintsRow;
  f1_tyre_sets: F1TyreSetsRow;
  f1_time_trial: F1TimeTrialRow;
  f1_lap_positions: F1LapPositionsRow;
  f1_car_telemetry_2: F1CarTelemetry2Row;
  ais_reports: AisReportsRow;
  adsb_states: AdsbStatesRow;
  rejects: RejectsRow;
}

export interface AisPositionsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** North is positive. Unit: degrees. */
  latitude: number | null;
  /** East is positive. Unit: degrees. */
  longitude: number | null;
  /** Over ground; 102.2 (1022 in type 9) means that or more. Unit: knots. */
  speed_knots: number | null;
  /** Over ground, from true north. Unit: degrees. */
  course_degrees: number | null;
  /** Where the bow points, from true north. Unit: degrees. */
  heading_degrees: number | null;
  /** As set by the crew. */
  navigation_status: "under_way_engine" | "at_anchor" | "not_under_command" | "restricted_manoeuvrability" | "constrained_by_draught" | "moored" | "aground" | "fishing" | "under_way_sailing" | "reserved_high_speed" | "reserved_wing_in_ground" | "towing_astern" | "pushing_or_towing_alongside" | "reserved" | "distress_beacon_active" | null;
  /** Rate of turn, positive to starboard. Unit: degrees per minute. */
  turn_degrees_per_minute: number | null;
  /** The rate of turn as sent: -128 is no reading, and ±127 a fast turn with no indicator. */
  turn_code: number | null;
  /** On inland waterways, special means that the blue sign is on. */
  manoeuvre: "none" | "special" | "reserved_3" | null;
  /** Of a search and rescue aircraft; 4094 means that or more. Unit: metres. */
  altitude_metres: number | null;
  /** The altitude is from a barometer, not GNSS. */
  barometric_altitude: boolean | null;
  /** The second of the fix, by the sender's clock. */
  utc_second: number | null;
  /** Why there is no second of the fix. */
  positioning_mode: "manual" | "dead_reckoning" | "inoperative" | null;
  /** The position is within 10 m. */
  high_accuracy: boolean | null;
  /** The position receiver monitors its own integrity. */
  raim: boolean | null;
  /** Reporting as a base station told it to. */
  assigned: boolean | null;
  /** Type 27: the fix is older than 5 seconds. */
  stale_position: boolean | null;
  /** A data terminal is connected. */
  terminal_ready: boolean | null;
  /** Class B: a carrier-sense unit, not an SOTDMA one. */
  carrier_sense: boolean | null;
  /** Class B: it can show messages. */
  has_display: boolean | null;
  /** Class B: it has digital selective calling. */
  has_dsc: boolean | null;
  /** Class B: it can tune the whole marine band. */
  whole_band: boolean | null;
  /** Class B: it obeys type 22. */
  accepts_channel_management: boolean | null;
  /** The SOTDMA or ITDMA state: 19 bits, under a selector bit in types 9, 18 and 26. */
  radio_status: number | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface AisStaticRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The name of the ship or aid. */
  name: string | null;
  /** The radio call sign. */
  call_sign: string | null;
  /** The IMO number as sent; a real one has seven digits. */
  imo: number | null;
  /** The kind of ship. */
  ship_type: "reserved" | "wing_in_ground" | "fishing" | "towing" | "towing_large" | "dredging_or_underwater_work" | "diving" | "military" | "sailing" | "pleasure_craft" | "high_speed_craft" | "pilot" | "search_and_rescue" | "tug" | "port_tender" | "anti_pollution" | "law_enforcement" | "local_use" | "medical_transport" | "non_combatant" | "passenger" | "cargo" | "tanker" | "other" | "regional" | "research" | "training" | "government" | "icebreaker" | "buoy_tender" | "cable_layer" | "pipe_layer" | "special_purpose" | "fpso" | "fish_factory" | "fish_farm_support" | "offshore_support" | "construction" | "crew_boat" | "support" | "trawler" | "patrol" | null;
  /** The kind of ship and cargo as sent. */
  ship_type_code: number | null;
  /** A coarser grouping of ship_type. */
  ship_category: "reserved" | "wing_in_ground" | "fishing" | "tug" | "service" | "military" | "leisure" | "high_speed_craft" | "other" | "passenger" | "cargo" | "tanker" | null;
  /** The dangerous cargo; null does not mean that there is none. */
  hazard: "category_x" | "category_y" | "category_z" | "category_os" | null;
  /** The ISO 3166-1 alpha-2 code of the country that issued the MMSI. */
  flag_country: string | null;
  /** What kind of station the form of the MMSI suggests. */
  mmsi_kind: "ship" | "coast_station" | "group" | "sar_aircraft" | "handheld" | "sart" | "mob" | "epirb" | "autonomous_device" | "craft" | "aton" | "unknown" | null;
  /** Bow to stern. Unit: metres. */
  length_metres: number | null;
  /** Port to starboard. Unit: metres. */
  beam_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_bow_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_stern_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_port_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_starboard_metres: number | null;
  /** 25.5 means that or more. Unit: metres. */
  draught_metres: number | null;
  /** As typed by the crew. */
  destination: string | null;
  /** Estimated arrival in UTC, which is sent with no year. */
  eta_month: number | null;
  /** Estimated arrival. */
  eta_day: number | null;
  /** Estimated arrival. */
  eta_hour: number | null;
  /** Estimated arrival. */
  eta_minute: number | null;
  /** What gives the position. */
  position_device: "gps" | "glonass" | "gps_glonass" | "loran_c" | "chayka" | "integrated" | "surveyed" | "galileo" | "beidou" | "reserved_10" | "reserved_11" | "integrated_pnt" | "inertial" | "terrestrial_radio" | "internal_gnss" | null;
  /** A data terminal is connected. */
  terminal_ready: boolean | null;
  /** 0 is M.1371-1, 1 is -3, and 2 is -5. */
  ais_version: number | null;
  /** Type 24: part a has the name, and part b the rest. */
  static_part: "a" | "b" | null;
  /** Type 24: the unit's maker. */
  vendor: string | null;
  /** Type 24: the unit's model. */
  unit_model: number | null;
  /** Type 24: the unit's serial number. */
  unit_serial: number | null;
  /** Type 24: the ship that this craft belongs to. */
  mothership_mmsi: number | null;
  /** The kind of passenger ship, cargo ship or tanker, where the code says. */
  ship_subtype?: "cruise" | "ferry" | "excursion" | "bulk_carrier" | "container" | "ro_ro" | "landing_craft" | "tanker_non_hazardous" | "tug_and_tank_barge" | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
}

export interface AisBaseStationsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** North is positive. Unit: degrees. */
  latitude: number | null;
  /** East is positive. Unit: degrees. */
  longitude: number | null;
  /** The sender's clock, if it gives a real date from 1900 to 2254. Unit: milliseconds since 1970. */
  sender_time: number | null;
  /** The year by the sender's clock. */
  utc_year: number | null;
  /** The month by the sender's clock. */
  utc_month: number | null;
  /** The day of the month by the sender's clock. */
  utc_day: number | null;
  /** The hour by the sender's clock. */
  utc_hour: number | null;
  /** The minute by the sender's clock. */
  utc_minute: number | null;
  /** The second of the fix, by the sender's clock. */
  utc_second: number | null;
  /** The position is within 10 m. */
  high_accuracy: boolean | null;
  /** What gives the position. */
  position_device: "gps" | "glonass" | "gps_glonass" | "loran_c" | "chayka" | "integrated" | "surveyed" | "galileo" | "beidou" | "reserved_10" | "reserved_11" | "integrated_pnt" | "inertial" | "terrestrial_radio" | "internal_gnss" | null;
  /** Ships in range should still send type 27. */
  wants_long_range: boolean | null;
  /** The position receiver monitors its own integrity. */
  raim: boolean | null;
  /** The SOTDMA or ITDMA state: 19 bits, under a selector bit in types 9, 18 and 26. */
  radio_status: number | null;
  /** The ISO 3166-1 alpha-2 code of the country that issued the MMSI. */
  flag_country: string | null;
  /** What kind of station the form of the MMSI suggests. */
  mmsi_kind: "ship" | "coast_station" | "group" | "sar_aircraft" | "handheld" | "sart" | "mob" | "epirb" | "autonomous_device" | "craft" | "aton" | "unknown" | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface AisAidsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The name of the ship or aid. */
  name: string | null;
  /** The kind of aid. */
  aid_type: "reference_point" | "racon" | "offshore_structure" | "reserved" | "light" | "sector_light" | "leading_light_front" | "leading_light_rear" | "beacon_cardinal_north" | "beacon_cardinal_east" | "beacon_cardinal_south" | "beacon_cardinal_west" | "beacon_port" | "beacon_starboard" | "beacon_preferred_port" | "beacon_preferred_starboard" | "beacon_isolated_danger" | "beacon_safe_water" | "beacon_special" | "buoy_cardinal_north" | "buoy_cardinal_east" | "buoy_cardinal_south" | "buoy_cardinal_west" | "buoy_port" | "buoy_starboard" | "buoy_preferred_port" | "buoy_preferred_starboard" | "buoy_isolated_danger" | "buoy_safe_water" | "buoy_special" | "light_vessel_or_rig" | "ocean_data_system" | "water_monitor" | "research_equipment" | "towed_cable_marker" | "towed_object" | "large_flotsam" | "small_flotsam" | "navigation_hazard" | "synthetic_target" | "protected_species" | "military_target" | "dangerous_object" | "pollution_spill" | "search_and_rescue_datum" | "datum" | "operating_underwater" | "underwater_operations" | "military_or_restricted_area" | "dynamic_area" | "reserved_51" | "reserved_52" | "reserved_53" | "reserved_54" | "reserved_55" | "reserved_56" | "reserved_57" | "reserved_58" | "reserved_59" | "reserved_60" | "reserved_61" | "reserved_62" | "reserved_63" | "reserved_64" | "reserved_65" | "reserved_66" | "reserved_67" | "reserved_68" | "reserved_69" | "reserved_70" | "reserved_71" | "reserved_72" | "reserved_73" | "reserved_74" | "reserved_75" | "reserved_76" | "reserved_77" | "reserved_78" | "reserved_79" | "reserved_80" | "reserved_81" | "reserved_82" | "reserved_83" | "reserved_84" | "reserved_85" | "reserved_86" | "reserved_87" | "reserved_88" | "reserved_89" | "reserved_90" | "reserved_91" | "reserved_92" | "reserved_93" | "reserved_94" | "reserved_95" | "reserved_96" | "reserved_97" | "reserved_98" | "reserved_99" | "reserved_100" | "reserved_101" | "reserved_102" | "reserved_103" | "reserved_104" | "reserved_105" | "reserved_106" | "reserved_107" | "reserved_108" | "reserved_109" | "reserved_110" | "reserved_111" | "reserved_112" | "reserved_113" | "reserved_114" | "reserved_115" | "reserved_116" | "reserved_117" | "reserved_118" | "reserved_119" | "reserved_120" | "reserved_121" | "reserved_122" | "reserved_123" | "reserved_124" | "reserved_125" | "reserved_126" | "reserved_127" | null;
  /** North is positive. Unit: degrees. */
  latitude: number | null;
  /** East is positive. Unit: degrees. */
  longitude: number | null;
  /** Bow to stern. Unit: metres. */
  length_metres: number | null;
  /** Port to starboard. Unit: metres. */
  beam_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_bow_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_stern_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_port_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_starboard_metres: number | null;
  /** A floating aid has drifted. */
  off_position: boolean | null;
  /** Nothing is physically there. */
  virtual_aid: boolean | null;
  /** The status bits as sent. */
  aid_status: number | null;
  /** The second of the fix, by the sender's clock. */
  utc_second: number | null;
  /** Why there is no second of the fix. */
  positioning_mode: "manual" | "dead_reckoning" | "inoperative" | null;
  /** The position is within 10 m. */
  high_accuracy: boolean | null;
  /** What gives the position. */
  position_device: "gps" | "glonass" | "gps_glonass" | "loran_c" | "chayka" | "integrated" | "surveyed" | "galileo" | "beidou" | "reserved_10" | "reserved_11" | "integrated_pnt" | "inertial" | "terrestrial_radio" | "internal_gnss" | null;
  /** The position receiver monitors its own integrity. */
  raim: boolean | null;
  /** Reporting as a base station told it to. */
  assigned: boolean | null;
  /** The ISO 3166-1 alpha-2 code of the country that issued the MMSI. */
  flag_country: string | null;
  /** What kind of station the form of the MMSI suggests. */
  mmsi_kind: "ship" | "coast_station" | "group" | "sar_aircraft" | "handheld" | "sart" | "mob" | "epirb" | "autonomous_device" | "craft" | "aton" | "unknown" | null;
  /** Type 28: what sends the report. */
  aid_station_type?: "physical_floating" | "physical_fixed" | "synthetic_predicted" | "synthetic_monitored" | "virtual" | "mobile" | "reserved_6" | "reserved_7" | null;
  /** Type 28: whether the aid is where it should be. */
  station_status?: "on_station" | "on_station_or_course" | "on_station_not_visible" | "off_station_intended_position" | "off_station_position_unknown" | "off_station_current_position" | "off_station_adrift" | "off_station_removed" | "on_station_new" | "unmarked_hazard" | "unmarked_obstruction" | "reserved_11" | "reserved_12" | "reserved_13" | "reserved_14" | "reserved_15" | null;
  /** Type 28: the waters in which it may be used. */
  restricted_use?: "unrestricted" | "territorial_waters" | "exclusive_economic_zone" | "set_by_flag_state" | null;
  /** Type 28: the number in the aid's IALA Maritime Resource Name. */
  iala_mrn?: number | null;
  /** Type 28: what the two dimension codes describe. */
  dimension_type?: "default" | "height_and_area" | "swing_circle" | "mobile_vector" | "polygon" | "circle" | "boundary_line_1" | "sector" | "boundary_line_2" | "quadrilateral" | "large_boundary_line_1" | "large_sector" | "large_boundary_line_2" | "large_quadrilateral" | "reserved_14" | "reserved_15" | null;
  /** Type 28: dimension A as sent; its unit depends on dimension_type. */
  dimension_a_code?: number | null;
  /** Type 28: dimension B as sent; its unit depends on dimension_type. */
  dimension_b_code?: number | null;
  /** Type 28: other reports of this aid give other dimensions. */
  more_dimensions?: boolean | null;
  /** Type 28: the aid is on the chart. */
  charted?: boolean | null;
  /** Type 28: the sender says that the report is authenticated; this is not checked. */
  authenticated?: boolean | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface AisSafetyRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The message. */
  text: string | null;
  /** The station that it is addressed to. */
  destination_mmsi: number | null;
  /** Ties the message to its acknowledgement. */
  sequence_number: number | null;
  /** Sent again. */
  retransmitted: boolean | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
}

export interface AisBinaryRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The area code of the application: 1 is international, 200 inland. */
  dac: number | null;
  /** The function within that area. */
  fid: number | null;
  /** The application's bits, from the top of the first byte, padded with zeros. */
  data: Uint8Array | null;
  /** How many bits data holds. Unit: bits. */
  data_bits: number | null;
  /** The station that it is addressed to. */
  destination_mmsi: number | null;
  /** Ties the message to its acknowledgement. */
  sequence_number: number | null;
  /** Sent again. */
  retransmitted: boolean | null;
  /** Meant for named stations, not broadcast. */
  addressed: boolean | null;
  /** Types 25 and 26: dac and fid are present. */
  structured: boolean | null;
  /** North is positive. Unit: degrees. */
  latitude: number | null;
  /** East is positive. Unit: degrees. */
  longitude: number | null;
  /** The SOTDMA or ITDMA state: 19 bits, under a selector bit in types 9, 18 and 26. */
  radio_status: number | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface AisAidStatusRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The area code of the application: 1 is international, 200 inland. */
  dac: number | null;
  /** The function within that area. */
  fid: number | null;
  /** The station that it is addressed to. */
  destination_mmsi: number | null;
  /** The AIS unit's own supply. Unit: volts. */
  supply_volts: number | null;
  /** The first analogue input. Unit: volts. */
  external_volts_1: number | null;
  /** The second analogue input. Unit: volts. */
  external_volts_2: number | null;
  /** The state of the radar beacon. */
  racon_status: "not_fitted" | "not_monitored" | "working" | "fault" | null;
  /** The state of the light. */
  light_status: "absent_or_not_monitored" | "on" | "off" | "fault" | null;
  /** The aid reports that it is not in good health. */
  alarm: boolean | null;
  /** A bit for each of eight inputs, with input 0 lowest; 1 is on. */
  digital_inputs: number | null;
  /** A floating aid has drifted. */
  off_position: boolean | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
}

export interface AisInlandStaticRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The European vessel number, with its leading zeros. */
  eni: string | null;
  /** Of the vessel or convoy. Unit: metres. */
  overall_length_metres: number | null;
  /** Of the vessel or convoy. Unit: metres. */
  overall_beam_metres: number | null;
  /** The kind of vessel or convoy as sent: 8000 is unknown, 8010 a motor freighter. */
  eri_type_code: number | null;
  /** The signal that it shows for dangerous cargo. */
  blue_cones: "no_cones" | "one_cone" | "two_cones" | "three_cones" | "b_flag" | "reserved_6" | "reserved_7" | null;
  /** To the centimetre. Unit: metres. */
  draught_metres: number | null;
  /** Whether it carries cargo. */
  load_status: "loaded" | "unloaded" | "reserved_3" | null;
  /** The speed is from an approved sensor, not from GNSS alone. */
  high_quality_speed: boolean | null;
  /** The course is from an approved sensor, not from GNSS alone. */
  high_quality_course: boolean | null;
  /** The heading is from an approved sensor. */
  high_quality_heading: boolean | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
}

export interface AisPersonsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The area code of the application: 1 is international, 200 inland. */
  dac: number | null;
  /** The function within that area. */
  fid: number | null;
  /** The station that it is addressed to. */
  destination_mmsi: number | null;
  /** 1/16 and 1/40: everyone on board; 8191 means that or more. */
  persons: number | null;
  /** 200/55: the crew. */
  crew: number | null;
  /** 200/55: the passengers. */
  passengers: number | null;
  /** 200/55: the staff who are not crew. */
  shipboard_personnel: number | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
}

export interface AisTextsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The area code of the application: 1 is international, 200 inland. */
  dac: number | null;
  /** The function within that area. */
  fid: number | null;
  /** The station that it is addressed to. */
  destination_mmsi: number | null;
  /** The message. */
  text: string | null;
  /** 1/0: the sender wants a reply. */
  acknowledgement_required: boolean | null;
  /** 1/0: the sender's count of its texts. */
  text_sequence_number: number | null;
  /** 1/29 and 1/30: ties the text to another message of the same sender, such as an area notice. */
  linkage_id: number | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
}

export interface AisWeatherRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The function within that area. */
  fid: number | null;
  /** North is positive. Unit: degrees. */
  latitude: number | null;
  /** East is positive. Unit: degrees. */
  longitude: number | null;
  /** The position is within 10 m. */
  high_accuracy: boolean | null;
  /** The day of the month by the sender's clock. */
  utc_day: number | null;
  /** The hour by the sender's clock. */
  utc_hour: number | null;
  /** The minute by the sender's clock. */
  utc_minute: number | null;
  /** The mean over ten minutes. Unit: knots. */
  wind_speed_knots: number | null;
  /** The strongest gust. Unit: knots. */
  gust_speed_knots: number | null;
  /** Where the wind comes from. Unit: degrees. */
  wind_direction_degrees: number | null;
  /** Where the gust comes from. Unit: degrees. */
  gust_direction_degrees: number | null;
  /** Air temperature. Unit: degrees Celsius. */
  air_celsius: number | null;
  /** Relative humidity. Unit: percent. */
  humidity_percent: number | null;
  /** The dew point. Unit: degrees Celsius. */
  dew_point_celsius: number | null;
  /** Air pressure. Unit: hPa. */
  air_pressure_hpa: number | null;
  /** How the pressure changes. */
  pressure_trend: "steady" | "falling" | "rising" | null;
  /** Horizontal visibility. Unit: nautical miles. */
  visibility_nautical_miles: number | null;
  /** The true visibility is above the one given. */
  visibility_exceeds: boolean | null;
  /** From chart datum, with the tide. Unit: metres. */
  water_level_metres: number | null;
  /** How the level changes. */
  water_level_trend: "steady" | "falling" | "rising" | null;
  /** Current 1 is at the surface. Unit: knots. */
  current_speed_knots_1: number | null;
  /** Current 1 is at the surface. Unit: knots. */
  current_speed_knots_2: number | null;
  /** Current 1 is at the surface. Unit: knots. */
  current_speed_knots_3: number | null;
  /** The direction of that current. Unit: degrees. */
  current_direction_degrees_1: number | null;
  /** The direction of that current. Unit: degrees. */
  current_direction_degrees_2: number | null;
  /** The direction of that current. Unit: degrees. */
  current_direction_degrees_3: number | null;
  /** The depth of current 2. Unit: metres. */
  current_depth_metres_2: number | null;
  /** The depth of current 3. Unit: metres. */
  current_depth_metres_3: number | null;
  /** Significant wave height. Unit: metres. */
  wave_height_metres: number | null;
  /** Between waves. Unit: seconds. */
  wave_period_seconds: number | null;
  /** The direction of the waves. Unit: degrees. */
  wave_direction_degrees: number | null;
  /** The height of the swell. Unit: metres. */
  swell_height_metres: number | null;
  /** Between swells. Unit: seconds. */
  swell_period_seconds: number | null;
  /** The direction of the swell. Unit: degrees. */
  swell_direction_degrees: number | null;
  /** The state of the sea. Unit: Beaufort. */
  sea_state_beaufort: number | null;
  /** Water temperature. Unit: degrees Celsius. */
  water_celsius: number | null;
  /** What is falling. */
  precipitation: "reserved_0" | "rain" | "thunderstorm" | "freezing_rain" | "mixed_or_ice" | "snow" | "reserved_6" | null;
  /** Salt in the water. Unit: per mille. */
  salinity_per_mille: number | null;
  /** There is ice. */
  ice: boolean | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface AisLinkRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** The station that it is addressed to. */
  destination_mmsi: number | null;
  /** A station that is acknowledged (7, 13), asked (15) or commanded (16, 22). */
  target_mmsi_1: number | null;
  /** A station that is acknowledged (7, 13), asked (15) or commanded (16, 22). */
  target_mmsi_2: number | null;
  /** A station that is acknowledged (7, 13), asked (15) or commanded (16, 22). */
  target_mmsi_3: number | null;
  /** A station that is acknowledged (7, 13), asked (15) or commanded (16, 22). */
  target_mmsi_4: number | null;
  /** Types 7 and 13: the message acknowledged. */
  sequence_number_1: number | null;
  /** Types 7 and 13: the message acknowledged. */
  sequence_number_2: number | null;
  /** Types 7 and 13: the message acknowledged. */
  sequence_number_3: number | null;
  /** Types 7 and 13: the message acknowledged. */
  sequence_number_4: number | null;
  /** Type 15: the type wanted; requests 1 and 2 are to target 1, and 3 to target 2. */
  requested_type_1: number | null;
  /** Type 15: the type wanted; requests 1 and 2 are to target 1, and 3 to target 2. */
  requested_type_2: number | null;
  /** Type 15: the type wanted; requests 1 and 2 are to target 1, and 3 to target 2. */
  requested_type_3: number | null;
  /** The slot of a reply (15), an assignment (16) or a reservation (20). Unit: slots. */
  offset_slots_1: number | null;
  /** The slot of a reply (15), an assignment (16) or a reservation (20). Unit: slots. */
  offset_slots_2: number | null;
  /** The slot of a reply (15), an assignment (16) or a reservation (20). Unit: slots. */
  offset_slots_3: number | null;
  /** The slot of a reply (15), an assignment (16) or a reservation (20). Unit: slots. */
  offset_slots_4: number | null;
  /** The step between assigned (16) or reserved (20) slots, as sent. Unit: slots. */
  increment_slots_1: number | null;
  /** The step between assigned (16) or reserved (20) slots, as sent. Unit: slots. */
  increment_slots_2: number | null;
  /** The step between assigned (16) or reserved (20) slots, as sent. Unit: slots. */
  increment_slots_3: number | null;
  /** The step between assigned (16) or reserved (20) slots, as sent. Unit: slots. */
  increment_slots_4: number | null;
  /** Type 20: how many slots in a row. Unit: slots. */
  reserved_slots_1: number | null;
  /** Type 20: how many slots in a row. Unit: slots. */
  reserved_slots_2: number | null;
  /** Type 20: how many slots in a row. Unit: slots. */
  reserved_slots_3: number | null;
  /** Type 20: how many slots in a row. Unit: slots. */
  reserved_slots_4: number | null;
  /** Type 20: how long the reservation holds. Unit: minutes. */
  timeout_minutes_1: number | null;
  /** Type 20: how long the reservation holds. Unit: minutes. */
  timeout_minutes_2: number | null;
  /** Type 20: how long the reservation holds. Unit: minutes. */
  timeout_minutes_3: number | null;
  /** Type 20: how long the reservation holds. Unit: minutes. */
  timeout_minutes_4: number | null;
  /** Type 22: the ITU channel number, normally 2087. */
  channel_a: number | null;
  /** Type 22: the ITU channel number, normally 2088. */
  channel_b: number | null;
  /** Types 22 and 23: the channels to send on. */
  transmit_mode: "transmit_both" | "transmit_a" | "transmit_b" | "reserved_3" | "reserved_4" | "reserved_5" | "reserved_6" | "reserved_7" | "reserved_8" | "reserved_9" | "reserved_10" | "reserved_11" | "reserved_12" | "reserved_13" | "reserved_14" | "reserved_15" | null;
  /** Type 22: send at low power. */
  low_power: boolean | null;
  /** Meant for named stations, not broadcast. */
  addressed: boolean | null;
  /** Type 22: 12.5 kHz on channel A. */
  narrow_band_a: boolean | null;
  /** Type 22: 12.5 kHz on channel B. */
  narrow_band_b: boolean | null;
  /** Type 22: the width of the transition zone. Unit: nautical miles. */
  zone_nautical_miles: number | null;
  /** Types 22 and 23: the area. Unit: degrees. */
  north_latitude: number | null;
  /** Types 22 and 23: the area. Unit: degrees. */
  east_longitude: number | null;
  /** Types 22 and 23: the area. Unit: degrees. */
  south_latitude: number | null;
  /** Types 22 and 23: the area. Unit: degrees. */
  west_longitude: number | null;
  /** Type 23: the stations meant. */
  station_type: "all_mobiles" | "class_a" | "class_b" | "sar_aircraft" | "class_b_sotdma" | "class_b_carrier_sense" | "inland" | "regional_7" | "regional_8" | "regional_9" | "base_station_coverage" | "reserved_11" | "reserved_12" | "reserved_13" | "reserved_14" | "reserved_15" | null;
  /** Type 23: the ships meant; 0 is every type. */
  target_ship_type_code: number | null;
  /** Type 23: how often to report. */
  reporting_interval: "autonomous" | "every_10_min" | "every_6_min" | "every_3_min" | "every_1_min" | "every_30_s" | "every_15_s" | "every_10_s" | "every_5_s" | "next_shorter" | "next_longer" | "every_2_s" | "reserved_12" | "reserved_13" | "reserved_14" | "reserved_15" | null;
  /** Type 23: how long to keep silent. Unit: minutes. */
  quiet_minutes: number | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
}

export interface AisMessagesRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** 1 to 28. */
  message_type: number;
  /** North is positive. Unit: degrees. */
  latitude: number | null;
  /** East is positive. Unit: degrees. */
  longitude: number | null;
  /** Over ground; 102.2 (1022 in type 9) means that or more. Unit: knots. */
  speed_knots: number | null;
  /** Over ground, from true north. Unit: degrees. */
  course_degrees: number | null;
  /** Where the bow points, from true north. Unit: degrees. */
  heading_degrees: number | null;
  /** As set by the crew. */
  navigation_status: "under_way_engine" | "at_anchor" | "not_under_command" | "restricted_manoeuvrability" | "constrained_by_draught" | "moored" | "aground" | "fishing" | "under_way_sailing" | "reserved_high_speed" | "reserved_wing_in_ground" | "towing_astern" | "pushing_or_towing_alongside" | "reserved" | "distress_beacon_active" | null;
  /** Rate of turn, positive to starboard. Unit: degrees per minute. */
  turn_degrees_per_minute: number | null;
  /** The rate of turn as sent: -128 is no reading, and ±127 a fast turn with no indicator. */
  turn_code: number | null;
  /** On inland waterways, special means that the blue sign is on. */
  manoeuvre: "none" | "special" | "reserved_3" | null;
  /** Of a search and rescue aircraft; 4094 means that or more. Unit: metres. */
  altitude_metres: number | null;
  /** The altitude is from a barometer, not GNSS. */
  barometric_altitude: boolean | null;
  /** The second of the fix, by the sender's clock. */
  utc_second: number | null;
  /** Why there is no second of the fix. */
  positioning_mode: "manual" | "dead_reckoning" | "inoperative" | null;
  /** The position is within 10 m. */
  high_accuracy: boolean | null;
  /** The position receiver monitors its own integrity. */
  raim: boolean | null;
  /** Reporting as a base station told it to. */
  assigned: boolean | null;
  /** Type 27: the fix is older than 5 seconds. */
  stale_position: boolean | null;
  /** A data terminal is connected. */
  terminal_ready: boolean | null;
  /** Class B: a carrier-sense unit, not an SOTDMA one. */
  carrier_sense: boolean | null;
  /** Class B: it can show messages. */
  has_display: boolean | null;
  /** Class B: it has digital selective calling. */
  has_dsc: boolean | null;
  /** Class B: it can tune the whole marine band. */
  whole_band: boolean | null;
  /** Class B: it obeys type 22. */
  accepts_channel_management: boolean | null;
  /** The SOTDMA or ITDMA state: 19 bits, under a selector bit in types 9, 18 and 26. */
  radio_status: number | null;
  /** The name of the ship or aid. */
  name: string | null;
  /** The radio call sign. */
  call_sign: string | null;
  /** The IMO number as sent; a real one has seven digits. */
  imo: number | null;
  /** The kind of ship. */
  ship_type: "reserved" | "wing_in_ground" | "fishing" | "towing" | "towing_large" | "dredging_or_underwater_work" | "diving" | "military" | "sailing" | "pleasure_craft" | "high_speed_craft" | "pilot" | "search_and_rescue" | "tug" | "port_tender" | "anti_pollution" | "law_enforcement" | "local_use" | "medical_transport" | "non_combatant" | "passenger" | "cargo" | "tanker" | "other" | "regional" | "research" | "training" | "government" | "icebreaker" | "buoy_tender" | "cable_layer" | "pipe_layer" | "special_purpose" | "fpso" | "fish_factory" | "fish_farm_support" | "offshore_support" | "construction" | "crew_boat" | "support" | "trawler" | "patrol" | null;
  /** The kind of ship and cargo as sent. */
  ship_type_code: number | null;
  /** A coarser grouping of ship_type. */
  ship_category: "reserved" | "wing_in_ground" | "fishing" | "tug" | "service" | "military" | "leisure" | "high_speed_craft" | "other" | "passenger" | "cargo" | "tanker" | null;
  /** The dangerous cargo; null does not mean that there is none. */
  hazard: "category_x" | "category_y" | "category_z" | "category_os" | null;
  /** The ISO 3166-1 alpha-2 code of the country that issued the MMSI. */
  flag_country: string | null;
  /** What kind of station the form of the MMSI suggests. */
  mmsi_kind: "ship" | "coast_station" | "group" | "sar_aircraft" | "handheld" | "sart" | "mob" | "epirb" | "autonomous_device" | "craft" | "aton" | "unknown" | null;
  /** Bow to stern. Unit: metres. */
  length_metres: number | null;
  /** Port to starboard. Unit: metres. */
  beam_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_bow_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_stern_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_port_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_starboard_metres: number | null;
  /** 25.5 means that or more. Unit: metres. */
  draught_metres: number | null;
  /** As typed by the crew. */
  destination: string | null;
  /** Estimated arrival in UTC, which is sent with no year. */
  eta_month: number | null;
  /** Estimated arrival. */
  eta_day: number | null;
  /** Estimated arrival. */
  eta_hour: number | null;
  /** Estimated arrival. */
  eta_minute: number | null;
  /** What gives the position. */
  position_device: "gps" | "glonass" | "gps_glonass" | "loran_c" | "chayka" | "integrated" | "surveyed" | "galileo" | "beidou" | "reserved_10" | "reserved_11" | "integrated_pnt" | "inertial" | "terrestrial_radio" | "internal_gnss" | null;
  /** 0 is M.1371-1, 1 is -3, and 2 is -5. */
  ais_version: number | null;
  /** Type 24: part a has the name, and part b the rest. */
  static_part: "a" | "b" | null;
  /** Type 24: the unit's maker. */
  vendor: string | null;
  /** Type 24: the unit's model. */
  unit_model: number | null;
  /** Type 24: the unit's serial number. */
  unit_serial: number | null;
  /** Type 24: the ship that this craft belongs to. */
  mothership_mmsi: number | null;
  /** The kind of passenger ship, cargo ship or tanker, where the code says. */
  ship_subtype?: "cruise" | "ferry" | "excursion" | "bulk_carrier" | "container" | "ro_ro" | "landing_craft" | "tanker_non_hazardous" | "tug_and_tank_barge" | null;
  /** The message. */
  text: string | null;
  /** The station that it is addressed to. */
  destination_mmsi: number | null;
  /** Ties the message to its acknowledgement. */
  sequence_number: number | null;
  /** Sent again. */
  retransmitted: boolean | null;
  /** The area code of the application: 1 is international, 200 inland. */
  dac: number | null;
  /** The function within that area. */
  fid: number | null;
  /** The application's bits, from the top of the first byte, padded with zeros. */
  data: Uint8Array | null;
  /** How many bits data holds. Unit: bits. */
  data_bits: number | null;
  /** Meant for named stations, not broadcast. */
  addressed: boolean | null;
  /** Types 25 and 26: dac and fid are present. */
  structured: boolean | null;
  /** How often it was relayed; 3 means no further. */
  repeat_count: number;
  /** The length of the message; one far from the standard often means noise. Unit: bits. */
  payload_bits: number;
  /** The radio channel, usually A or B; 1 and 2 are stored as those. */
  channel: string | null;
  /** Sent by the receiving station itself (VDO). */
  own_station: boolean;
  /** When it arrived on the ground or at the archive, where a second time says so. Unit: milliseconds since 1970. */
  relayed_at: number | null;
  /** Signal strength, from a VSI line or a Coast Guard suffix. Unit: dBm. */
  signal_dbm: number | null;
  /** The radio slot within the minute, from the same. */
  slot_number: number | null;
  /** The exact time of arrival within the minute, from the same. Unit: seconds. */
  arrival_seconds: number | null;
  /** received_at is an estimate from the log's clocks. Only with --estimate-times. */
  time_estimated?: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface AdsbMessagesRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The kind of record, with the transmission type of a MSG. */
  kind: "msg_1" | "msg_2" | "msg_3" | "msg_4" | "msg_5" | "msg_6" | "msg_7" | "msg_8" | "mlat" | "air" | "id" | "sta" | "sel" | "clk";
  /** The 24-bit address, as six upper-case hex digits. It names one aircraft only with address_type. */
  icao: string | null;
  /** Whether the address is one that ICAO assigned. */
  address_type: "icao" | "non_icao" | "anonymous" | "mode_ac" | "unknown" | null;
  /** The flight number or registration that the crew set, without padding. */
  callsign: string | null;
  /** Pressure altitude, against 1013.25 hPa. Unit: feet. */
  altitude_feet: number | null;
  /** Height by satellite navigation. Unit: feet. */
  gnss_altitude_feet: number | null;
  /** Speed over the ground. Unit: knots. */
  speed_knots: number | null;
  /** Direction over the ground, clockwise from true north. Unit: degrees. */
  track_degrees: number | null;
  /** WGS 84, north is positive. Unit: degrees. */
  latitude: number | null;
  /** WGS 84, east is positive. Unit: degrees. */
  longitude: number | null;
  /** Up is positive. Unit: feet per minute. */
  vertical_rate_feet_per_minute: number | null;
  /** What measured the vertical rate, where that is said. */
  vertical_rate_source: "gnss" | "barometric" | null;
  /** The transponder code, as four digits. */
  squawk: string | null;
  /** The squawk has changed, or is an emergency code. */
  alert: boolean | null;
  /** An emergency is declared. */
  emergency: boolean | null;
  /** The crew has pressed the ident button. */
  spi: boolean | null;
  /** The aircraft says that it is on the ground. */
  on_ground: boolean | null;
  /** STA only: PL position lost, SL signal lost, RM removed, AD deleted, OK back to normal. */
  tracking_status: string | null;
  /** How many receivers a multilaterated position came from. */
  mlat_receivers: number | null;
  /** The error estimate of a multilaterated position, in the server's unit. */
  mlat_error: number | null;
  /** The line's own time, only where a logger's prefix or a packet capture gave received_at. Unit: milliseconds since 1970. */
  generated_at: number | null;
  /** When the producer wrote the line. Unit: milliseconds since 1970. */
  logged_at: number | null;
  /** BaseStation's session key; a filler from other producers. */
  session_id: number | null;
  /** BaseStation's aircraft key; a filler from other producers. */
  aircraft_id: number | null;
  /** BaseStation's flight key; a filler from other producers. */
  flight_id: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface ModesFramesRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** 0, 4, 5, 11, 16, 17, 18, 20 or 21. */
  downlink_format: number;
  /** What an extended squitter (DF 17, 18) holds. */
  type_code: number | null;
  /** The subtype of type codes 19, 28, 29 and 31. */
  subtype: number | null;
  /** The 24-bit address, as six upper-case hex digits. It names one aircraft only with address_type. */
  icao: string | null;
  /** Whether the address is one that ICAO assigned. */
  address_type: "icao" | "non_icao" | "anonymous" | "mode_ac" | "unknown" | null;
  /** This frame proves its address by its CRC, or one in the minute before did. */
  address_confirmed: boolean;
  /** The flight number or registration that the crew set, without padding. */
  callsign: string | null;
  /** Pressure altitude, against 1013.25 hPa. Unit: feet. */
  altitude_feet: number | null;
  /** Height by satellite navigation. Unit: feet. */
  gnss_altitude_feet: number | null;
  /** Speed over the ground. Unit: knots. */
  speed_knots: number | null;
  /** Direction over the ground, clockwise from true north. Unit: degrees. */
  track_degrees: number | null;
  /** WGS 84, north is positive. Unit: degrees. */
  latitude: number | null;
  /** WGS 84, east is positive. Unit: degrees. */
  longitude: number | null;
  /** Up is positive. Unit: feet per minute. */
  vertical_rate_feet_per_minute: number | null;
  /** What measured the vertical rate, where that is said. */
  vertical_rate_source: "gnss" | "barometric" | null;
  /** The transponder code, as four digits. */
  squawk: string | null;
  /** The squawk has changed, or is an emergency code. */
  alert: boolean | null;
  /** An emergency is declared. */
  emergency: boolean | null;
  /** The crew has pressed the ident button. */
  spi: boolean | null;
  /** The aircraft says that it is on the ground. */
  on_ground: boolean | null;
  /** The class of aircraft or vehicle, A0 to D7. */
  emitter_category: string | null;
  /** The emergency that type code 28 declares. */
  emergency_state: "none" | "general" | "medical" | "low_fuel" | "no_radio" | "unlawful_interference" | "downed" | "reserved_7" | null;
  /** GNSS height less pressure altitude. Unit: feet. */
  gnss_difference_feet: number | null;
  /** Where the nose points, as a rule from magnetic north. Unit: degrees. */
  air_heading_degrees: number | null;
  /** Indicated airspeed. Unit: knots. */
  indicated_airspeed_knots: number | null;
  /** True airspeed. Unit: knots. */
  true_airspeed_knots: number | null;
  /** Mach number. */
  mach: number | null;
  /** Right wing down is positive. Unit: degrees. */
  roll_degrees: number | null;
  /** Change of track, to the right is positive. Unit: degrees per second. */
  turn_rate_degrees_per_second: number | null;
  /** Vertical rate by the inertial system, up is positive. Unit: feet per minute. */
  inertial_rate_feet_per_minute: number | null;
  /** The altitude set on the autopilot's panel. Unit: feet. */
  selected_altitude_feet: number | null;
  /** The altitude that the flight management system aims at. Unit: feet. */
  fms_altitude_feet: number | null;
  /** The heading set on the autopilot's panel. Unit: degrees. */
  selected_heading_degrees: number | null;
  /** The altimeter's setting. Unit: hPa. */
  pressure_setting_hpa: number | null;
  /** The autopilot is engaged. */
  autopilot: boolean | null;
  /** Vertical navigation is engaged. */
  vnav_mode: boolean | null;
  /** Altitude hold is engaged. */
  altitude_hold_mode: boolean | null;
  /** Approach mode is engaged. */
  approach_mode: boolean | null;
  /** Lateral navigation is engaged. */
  lnav_mode: boolean | null;
  /** Collision avoidance is working. */
  tcas_operational: boolean | null;
  /** The version of ADS-B that the transmitter follows. */
  adsb_version: number | null;
  /** Type code 31: this aircraft gives headings from magnetic north, not true north. */
  heading_is_magnetic: boolean | null;
  /** Navigation accuracy category of the position. */
  nac_p: number | null;
  /** Navigation accuracy category of the velocity. */
  nac_v: number | null;
  /** Integrity supplement: bit A on type code 31, bit B on an airborne position. */
  nic_supplement: number | null;
  /** The pressure altitude is cross-checked. */
  nic_baro: boolean | null;
  /** Source integrity level. */
  sil: number | null;
  /** The one register that fits a Comm-B reply (DF 20, 21). */
  comm_b_register: "bds_2_0" | "bds_4_0" | "bds_5_0" | "bds_6_0" | null;
  /** The transponder's level (CA), on DF 11 and 17. */
  capability: number | null;
  /** The kind of transmitter (CF), on DF 18: 0 and 1 ADS-B, 2, 3 and 5 TIS-B, 6 ADS-R. */
  control_field: number | null;
  /** The radar that an all-call reply (DF 11) answers; 0 for a squitter. */
  interrogator_code: number | null;
  /** What a receiver made this frame from, if it never heard it. */
  synthesised_from: "mlat" | "uat" | null;
  /** Signal level against the receiver's full scale. Unit: dBFS. */
  signal_dbfs: number | null;
  /** The receiver's 48-bit clock, as a rule at 12 MHz. */
  receiver_ticks: bigint | null;
  /** The 7 or 14 bytes of the frame, with its parity. */
  data: Uint8Array;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface F1MotionRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** Position in the world, x. Unit: metres. */
  world_position_x_metres: number | null;
  /** Position in the world, y. Unit: metres. */
  world_position_y_metres: number | null;
  /** Position in the world, z. Unit: metres. */
  world_position_z_metres: number | null;
  /** Velocity in the world, x. Unit: metres per second. */
  world_velocity_x_mps: number | null;
  /** Velocity in the world, y. Unit: metres per second. */
  world_velocity_y_mps: number | null;
  /** Velocity in the world, z. Unit: metres per second. */
  world_velocity_z_mps: number | null;
  /** The unit vector to the car's front, x. */
  world_forward_x: number | null;
  /** The unit vector to the car's front, y. */
  world_forward_y: number | null;
  /** The unit vector to the car's front, z. */
  world_forward_z: number | null;
  /** The unit vector to the car's right, x. */
  world_right_x: number | null;
  /** The unit vector to the car's right, y. */
  world_right_y: number | null;
  /** The unit vector to the car's right, z. */
  world_right_z: number | null;
  /** Sideways g-force. Unit: g. */
  lateral_g: number | null;
  /** Lengthwise g-force. Unit: g. */
  longitudinal_g: number | null;
  /** Vertical g-force. Unit: g. */
  vertical_g: number | null;
  /** Yaw. Unit: radians. */
  yaw_radians: number | null;
  /** Pitch. Unit: radians. */
  pitch_radians: number | null;
  /** Roll. Unit: radians. */
  roll_radians: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1MotionExRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** Suspension position, in a unit that is not published, rear left. */
  suspension_position_rear_left: number | null;
  /** Suspension position, in a unit that is not published, rear right. */
  suspension_position_rear_right: number | null;
  /** Suspension position, in a unit that is not published, front left. */
  suspension_position_front_left: number | null;
  /** Suspension position, in a unit that is not published, front right. */
  suspension_position_front_right: number | null;
  /** Suspension velocity, in a unit that is not published, rear left. */
  suspension_velocity_rear_left: number | null;
  /** Suspension velocity, in a unit that is not published, rear right. */
  suspension_velocity_rear_right: number | null;
  /** Suspension velocity, in a unit that is not published, front left. */
  suspension_velocity_front_left: number | null;
  /** Suspension velocity, in a unit that is not published, front right. */
  suspension_velocity_front_right: number | null;
  /** Suspension acceleration, in a unit that is not published, rear left. */
  suspension_acceleration_rear_left: number | null;
  /** Suspension acceleration, in a unit that is not published, rear right. */
  suspension_acceleration_rear_right: number | null;
  /** Suspension acceleration, in a unit that is not published, front left. */
  suspension_acceleration_front_left: number | null;
  /** Suspension acceleration, in a unit that is not published, front right. */
  suspension_acceleration_front_right: number | null;
  /** Wheel speed, rear left. Unit: metres per second. */
  wheel_speed_rear_left_mps: number | null;
  /** Wheel speed, rear right. Unit: metres per second. */
  wheel_speed_rear_right_mps: number | null;
  /** Wheel speed, front left. Unit: metres per second. */
  wheel_speed_front_left_mps: number | null;
  /** Wheel speed, front right. Unit: metres per second. */
  wheel_speed_front_right_mps: number | null;
  /** Slip ratio, rear left. Unit: ratio. */
  wheel_slip_rear_left_ratio: number | null;
  /** Slip ratio, rear right. Unit: ratio. */
  wheel_slip_rear_right_ratio: number | null;
  /** Slip ratio, front left. Unit: ratio. */
  wheel_slip_front_left_ratio: number | null;
  /** Slip ratio, front right. Unit: ratio. */
  wheel_slip_front_right_ratio: number | null;
  /** Slip angle, rear left. Unit: radians. */
  wheel_slip_angle_rear_left_radians: number | null;
  /** Slip angle, rear right. Unit: radians. */
  wheel_slip_angle_rear_right_radians: number | null;
  /** Slip angle, front left. Unit: radians. */
  wheel_slip_angle_front_left_radians: number | null;
  /** Slip angle, front right. Unit: radians. */
  wheel_slip_angle_front_right_radians: number | null;
  /** Lateral force, rear left. Unit: newtons. */
  wheel_lateral_force_rear_left_newtons: number | null;
  /** Lateral force, rear right. Unit: newtons. */
  wheel_lateral_force_rear_right_newtons: number | null;
  /** Lateral force, front left. Unit: newtons. */
  wheel_lateral_force_front_left_newtons: number | null;
  /** Lateral force, front right. Unit: newtons. */
  wheel_lateral_force_front_right_newtons: number | null;
  /** Longitudinal force, rear left. Unit: newtons. */
  wheel_longitudinal_force_rear_left_newtons: number | null;
  /** Longitudinal force, rear right. Unit: newtons. */
  wheel_longitudinal_force_rear_right_newtons: number | null;
  /** Longitudinal force, front left. Unit: newtons. */
  wheel_longitudinal_force_front_left_newtons: number | null;
  /** Longitudinal force, front right. Unit: newtons. */
  wheel_longitudinal_force_front_right_newtons: number | null;
  /** Height of the centre of gravity above the ground. Unit: metres. */
  centre_of_gravity_height_metres: number | null;
  /** Velocity in the car's own axes, x. Unit: metres per second. */
  local_velocity_x_mps: number | null;
  /** Velocity in the car's own axes, y. Unit: metres per second. */
  local_velocity_y_mps: number | null;
  /** Velocity in the car's own axes, z. Unit: metres per second. */
  local_velocity_z_mps: number | null;
  /** Angular velocity, x. Unit: radians per second. */
  angular_velocity_x_radians_per_second: number | null;
  /** Angular velocity, y. Unit: radians per second. */
  angular_velocity_y_radians_per_second: number | null;
  /** Angular velocity, z. Unit: radians per second. */
  angular_velocity_z_radians_per_second: number | null;
  /** Angular acceleration, x. Unit: radians per second squared. */
  angular_acceleration_x_radians_per_second_squared: number | null;
  /** Angular acceleration, y. Unit: radians per second squared. */
  angular_acceleration_y_radians_per_second_squared: number | null;
  /** Angular acceleration, z. Unit: radians per second squared. */
  angular_acceleration_z_radians_per_second_squared: number | null;
  /** Angle of the front wheels. Unit: radians. */
  front_wheels_angle_radians: number | null;
  /** Vertical force, rear left. Unit: newtons. */
  wheel_vertical_force_rear_left_newtons: number | null;
  /** Vertical force, rear right. Unit: newtons. */
  wheel_vertical_force_rear_right_newtons: number | null;
  /** Vertical force, front left. Unit: newtons. */
  wheel_vertical_force_front_left_newtons: number | null;
  /** Vertical force, front right. Unit: newtons. */
  wheel_vertical_force_front_right_newtons: number | null;
  /** Height of the plank's front edge above the road. Unit: metres. */
  front_aero_height_metres: number | null;
  /** Height of the plank's rear edge above the road. Unit: metres. */
  rear_aero_height_metres: number | null;
  /** Roll of the front suspension. Unit: radians. */
  front_roll_angle_radians: number | null;
  /** Roll of the rear suspension. Unit: radians. */
  rear_roll_angle_radians: number | null;
  /** Yaw of the chassis against its direction of travel. Unit: radians. */
  chassis_yaw_radians: number | null;
  /** Pitch of the chassis against its direction of travel. Unit: radians. */
  chassis_pitch_radians: number | null;
  /** Camber, rear left. Unit: radians. */
  wheel_camber_rear_left_radians: number | null;
  /** Camber, rear right. Unit: radians. */
  wheel_camber_rear_right_radians: number | null;
  /** Camber, front left. Unit: radians. */
  wheel_camber_front_left_radians: number | null;
  /** Camber, front right. Unit: radians. */
  wheel_camber_front_right_radians: number | null;
  /** Camber gain, rear left. Unit: radians. */
  wheel_camber_gain_rear_left_radians: number | null;
  /** Camber gain, rear right. Unit: radians. */
  wheel_camber_gain_rear_right_radians: number | null;
  /** Camber gain, front left. Unit: radians. */
  wheel_camber_gain_front_left_radians: number | null;
  /** Camber gain, front right. Unit: radians. */
  wheel_camber_gain_front_right_radians: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1SessionRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** Always null: these rows are about no one car. */
  car_index: number | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The weather. */
  weather: "clear" | "light_cloud" | "overcast" | "light_rain" | "heavy_rain" | "storm" | null;
  /** The game's number for weather. */
  weather_code: number | null;
  /** Temperature of the track. Unit: degrees Celsius. */
  track_temperature_celsius: number | null;
  /** Temperature of the air. Unit: degrees Celsius. */
  air_temperature_celsius: number | null;
  /** The length of the race. */
  total_laps: number | null;
  /** The length of a lap. Unit: metres. */
  track_length_metres: number | null;
  /** The kind of session. */
  session_type: "unknown" | "practice_1" | "practice_2" | "practice_3" | "short_practice" | "qualifying_1" | "qualifying_2" | "qualifying_3" | "short_qualifying" | "one_shot_qualifying" | "race" | "race_2" | "time_trial" | "race_3" | "sprint_shootout_1" | "sprint_shootout_2" | "sprint_shootout_3" | "short_sprint_shootout" | "one_shot_sprint_shootout" | null;
  /** The game's number for session_type. */
  session_type_code: number | null;
  /** The circuit. */
  track: "melbourne" | "paul_ricard" | "shanghai" | "sakhir" | "catalunya" | "monaco" | "montreal" | "silverstone" | "hockenheim" | "hungaroring" | "spa" | "monza" | "singapore" | "suzuka" | "abu_dhabi" | "texas" | "brazil" | "austria" | "sochi" | "mexico" | "baku" | "sakhir_short" | "silverstone_short" | "texas_short" | "suzuka_short" | "hanoi" | "zandvoort" | "imola" | "portimao" | "jeddah" | "miami" | "las_vegas" | "losail" | "silverstone_reverse" | "austria_reverse" | "zandvoort_reverse" | "madrid" | null;
  /** The game's number for track. */
  track_code: number | null;
  /** The class of car. */
  formula: "f1_modern" | "f1_classic" | "f2" | "f1_generic" | "beta" | "supercars" | "esports" | "f2_2021" | "f1_world" | "f1_elimination" | "f1_26" | null;
  /** The game's number for formula. */
  formula_code: number | null;
  /** Time left in the session. Unit: seconds. */
  session_time_left_seconds: number | null;
  /** The length of the session. Unit: seconds. */
  session_duration_seconds: number | null;
  /** The speed limit in the pit lane. Unit: kilometres per hour. */
  pit_speed_limit_kph: number | null;
  /** The game is paused. */
  game_paused: boolean | null;
  /** The player is a spectator. */
  is_spectating: boolean | null;
  /** The car that is being watched. */
  spectator_car_index: number | null;
  /** Support for the SLI Pro display is active. */
  sli_pro_native_support: boolean | null;
  /** How many marshal zones the track has. */
  num_marshal_zones: number | null;
  /** The safety car that is out. */
  safety_car_status: "none" | "full" | "virtual" | "formation_lap" | null;
  /** The game's number for safety_car_status. */
  safety_car_status_code: number | null;
  /** The game is online. */
  network_game: boolean | null;
  /** How many forecasts there are. */
  num_weather_forecasts: number | null;
  /** How true the forecasts are. */
  forecast_accuracy: "perfect" | "approximate" | null;
  /** The game's number for forecast_accuracy. */
  forecast_accuracy_code: number | null;
  /** The strength of computer drivers, 0 to 110. */
  ai_difficulty: number | null;
  /** Identifies the season across saves. */
  season_link_identifier: bigint | null;
  /** Identifies the weekend across saves. */
  weekend_link_identifier: bigint | null;
  /** Identifies the session across saves. */
  session_link_identifier: bigint | null;
  /** The best lap for the player's stop. */
  pit_stop_window_ideal_lap: number | null;
  /** The last lap for the player's stop. */
  pit_stop_window_latest_lap: number | null;
  /** Where the player would rejoin after a stop. */
  pit_stop_rejoin_position: number | null;
  /** The steering assist is on. */
  steering_assist: boolean | null;
  /** The braking assist. */
  braking_assist: "off" | "low" | "medium" | "high" | null;
  /** The game's number for braking_assist. */
  braking_assist_code: number | null;
  /** The gearbox assist. */
  gearbox_assist: "manual" | "manual_and_suggested_gear" | "auto" | null;
  /** The game's number for gearbox_assist. */
  gearbox_assist_code: number | null;
  /** The pit assist is on. */
  pit_assist: boolean | null;
  /** The pit release assist is on. */
  pit_release_assist: boolean | null;
  /** The ERS assist is on. */
  ers_assist: boolean | null;
  /** The DRS assist is on. */
  drs_assist: boolean | null;
  /** Where the racing line is drawn. */
  dynamic_racing_line: "off" | "corners_only" | "full" | null;
  /** The game's number for dynamic_racing_line. */
  dynamic_racing_line_code: number | null;
  /** How the racing line is drawn. */
  dynamic_racing_line_type: "line_2d" | "line_3d" | null;
  /** The game's number for dynamic_racing_line_type. */
  dynamic_racing_line_type_code: number | null;
  /** The mode of play. */
  game_mode: "event_mode" | "grand_prix" | "time_trial" | "splitscreen" | "online_custom" | "online_league" | "career_invitational" | "championship_invitational" | "championship" | "online_championship" | "online_weekly_event" | "career_22" | "career_22_online" | "benchmark" | "grand_prix_23" | "story_mode" | "career_23" | "career_23_online" | "driver_career_24" | "career_24_online" | "my_team_career_24" | "curated_career_24" | "my_team_career_25" | "driver_career_25" | "career_25_online" | "challenge_career_25" | "story_mode_apxgp" | null;
  /** The game's number for game_mode. */
  game_mode_code: number | null;
  /** The rules in force. */
  rule_set: "practice_and_qualifying" | "race" | "time_trial" | "time_attack" | "checkpoint_challenge" | "autocross" | "drift" | "average_speed_zone" | "rival_duel" | "elimination" | null;
  /** The game's number for rule_set. */
  rule_set_code: number | null;
  /** Local time at the track, since midnight. Unit: minutes. */
  time_of_day_minutes: bigint | null;
  /** The chosen length. */
  session_length: "none" | "very_short" | "short" | "medium" | "medium_long" | "long" | "full" | null;
  /** The game's number for session_length. */
  session_length_code: number | null;
  /** The unit of speed on the player's display. */
  speed_units_lead_player: "mph" | "kph" | null;
  /** The game's number for speed_units_lead_player. */
  speed_units_lead_player_code: number | null;
  /** The unit of temperature on the player's display. */
  temperature_units_lead_player: "celsius" | "fahrenheit" | null;
  /** The game's number for temperature_units_lead_player. */
  temperature_units_lead_player_code: number | null;
  /** The unit of speed on the second player's display. */
  speed_units_secondary_player: "mph" | "kph" | null;
  /** The game's number for speed_units_secondary_player. */
  speed_units_secondary_player_code: number | null;
  /** The unit of temperature on the second player's display. */
  temperature_units_secondary_player: "celsius" | "fahrenheit" | null;
  /** The game's number for temperature_units_secondary_player. */
  temperature_units_secondary_player_code: number | null;
  /** Safety cars so far. */
  num_safety_car_periods: number | null;
  /** Virtual safety cars so far. */
  num_virtual_safety_car_periods: number | null;
  /** Red flags so far. */
  num_red_flag_periods: number | null;
  /** All cars perform alike. */
  equal_car_performance: boolean | null;
  /** How the player recovers from a crash. */
  recovery_mode: "none" | "flashbacks" | "auto_recovery" | null;
  /** The game's number for recovery_mode. */
  recovery_mode_code: number | null;
  /** How many flashbacks are allowed. */
  flashback_limit: "low" | "medium" | "high" | "unlimited" | null;
  /** The game's number for flashback_limit. */
  flashback_limit_code: number | null;
  /** How surfaces are simulated. */
  surface_simulation: "simplified" | "realistic" | null;
  /** The game's number for surface_simulation. */
  surface_simulation_code: number | null;
  /** How running low on fuel is treated. */
  low_fuel_mode: "easy" | "hard" | null;
  /** The game's number for low_fuel_mode. */
  low_fuel_mode_code: number | null;
  /** How races are started. */
  race_starts: "manual" | "assisted" | null;
  /** The game's number for race_starts. */
  race_starts_code: number | null;
  /** Which temperatures are simulated. */
  tyre_temperature_simulation: "surface_only" | "surface_and_carcass" | null;
  /** The game's number for tyre_temperature_simulation. */
  tyre_temperature_simulation_code: number | null;
  /** Tyres are simulated in the pit lane. */
  pit_lane_tyre_simulation: boolean | null;
  /** How much damage is simulated. */
  car_damage: "off" | "reduced" | "standard" | "simulation" | null;
  /** The game's number for car_damage. */
  car_damage_code: number | null;
  /** How easily cars are damaged. */
  car_damage_rate: "reduced" | "standard" | "simulation" | null;
  /** The game's number for car_damage_rate. */
  car_damage_rate_code: number | null;
  /** Which cars can collide. */
  collisions: "off" | "player_to_player_off" | "on" | null;
  /** The game's number for collisions. */
  collisions_code: number | null;
  /** Collisions are off for the first lap only. */
  collisions_off_for_first_lap_only: boolean | null;
  /** Unsafe pit release is on in online games. */
  multiplayer_unsafe_pit_release: boolean | null;
  /** Collisions are turned off for players who crash on purpose. */
  multiplayer_off_for_griefing: boolean | null;
  /** How corner cutting is judged. */
  corner_cutting_stringency: "regular" | "strict" | null;
  /** The game's number for corner_cutting_stringency. */
  corner_cutting_stringency_code: number | null;
  /** Parc fermé rules apply. */
  parc_ferme_rules: boolean | null;
  /** How pit stops are played. */
  pit_stop_experience: "automatic" | "broadcast" | "immersive" | null;
  /** The game's number for pit_stop_experience. */
  pit_stop_experience_code: number | null;
  /** How often the safety car comes out. */
  safety_car_frequency: "off" | "reduced" | "standard" | "increased" | null;
  /** The game's number for safety_car_frequency. */
  safety_car_frequency_code: number | null;
  /** How safety car periods are played. */
  safety_car_experience: "broadcast" | "immersive" | null;
  /** The game's number for safety_car_experience. */
  safety_car_experience_code: number | null;
  /** There is a formation lap. */
  formation_lap: boolean | null;
  /** How the formation lap is played. */
  formation_lap_experience: "broadcast" | "immersive" | null;
  /** The game's number for formation_lap_experience. */
  formation_lap_experience_code: number | null;
  /** How often red flags are shown. */
  red_flag_frequency: "off" | "reduced" | "standard" | "increased" | null;
  /** The game's number for red_flag_frequency. */
  red_flag_frequency_code: number | null;
  /** Solo play counts towards the licence level. */
  affects_licence_level_solo: boolean | null;
  /** Online play counts towards the licence level. */
  affects_licence_level_multiplayer: boolean | null;
  /** How many sessions the weekend has. */
  num_sessions_in_weekend: number | null;
  /** How far round the lap sector 2 starts. Unit: metres. */
  sector_2_start_metres: number | null;
  /** How far round the lap sector 3 starts. Unit: metres. */
  sector_3_start_metres: number | null;
  /** Which active aero zones apply. */
  active_aero_track_status: "full" | "partial" | null;
  /** The game's number for active_aero_track_status. */
  active_aero_track_status_code: number | null;
  /** How many active_aero_full zones f1_track_zones has. */
  num_active_aero_full_zones: number | null;
  /** How many active_aero_partial zones f1_track_zones has. */
  num_active_aero_partial_zones: number | null;
  /** How many drs zones f1_track_zones has. */
  num_drs_zones: number | null;
  /** The player's reaction at the start. Unit: seconds. */
  start_reaction_time_seconds: number | null;
  /** The anti-lock brakes assist is on. */
  anti_lock_brakes_assist: boolean | null;
  /** The traction control assist. */
  traction_control_assist: "off" | "medium" | "full" | null;
  /** The game's number for traction_control_assist. */
  traction_control_assist_code: number | null;
  /** The racing line is drawn for high visibility. */
  dynamic_racing_line_high_visibility: boolean | null;
  /** The line's palette. */
  dynamic_racing_line_colour_blind: "off" | "protanopia" | "deuteranopia" | "tritanopia" | null;
  /** The game's number for dynamic_racing_line_colour_blind. */
  dynamic_racing_line_colour_blind_code: number | null;
  /** The offer to rewind recurs. */
  recurring_rewind_prompt: boolean | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1MarshalZonesRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** Always null: these rows are about no one car. */
  car_index: number | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The zone's place in its list, from 0. */
  zone_index: number | null;
  /** Where the zone starts, as a part of the lap. Unit: ratio. */
  zone_start_ratio: number | null;
  /** The flag that is shown. */
  zone_flag: "none" | "green" | "blue" | "yellow" | "red" | null;
  /** The game's number for zone_flag. */
  zone_flag_code: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1WeatherForecastsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** Always null: these rows are about no one car. */
  car_index: number | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The forecast's place in its list, from 0. */
  forecast_index: number | null;
  /** The session that it is for. */
  session_type: "unknown" | "practice_1" | "practice_2" | "practice_3" | "short_practice" | "qualifying_1" | "qualifying_2" | "qualifying_3" | "short_qualifying" | "one_shot_qualifying" | "race" | "race_2" | "time_trial" | "race_3" | "sprint_shootout_1" | "sprint_shootout_2" | "sprint_shootout_3" | "short_sprint_shootout" | "one_shot_sprint_shootout" | null;
  /** The game's number for session_type. */
  session_type_code: number | null;
  /** How far ahead it looks. Unit: minutes. */
  time_offset_minutes: number | null;
  /** The weather. */
  weather: "clear" | "light_cloud" | "overcast" | "light_rain" | "heavy_rain" | "storm" | null;
  /** The game's number for weather. */
  weather_code: number | null;
  /** Temperature of the track. Unit: degrees Celsius. */
  track_temperature_celsius: number | null;
  /** The trend of the track's temperature. */
  track_temperature_change: "up" | "down" | "no_change" | null;
  /** The game's number for track_temperature_change. */
  track_temperature_change_code: number | null;
  /** Temperature of the air. Unit: degrees Celsius. */
  air_temperature_celsius: number | null;
  /** The trend of the air's temperature. */
  air_temperature_change: "up" | "down" | "no_change" | null;
  /** The game's number for air_temperature_change. */
  air_temperature_change_code: number | null;
  /** The chance of rain. Unit: percent. */
  rain_percent: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1WeekendSessionsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** Always null: these rows are about no one car. */
  car_index: number | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The session's place in the weekend, from 0. */
  session_index: number | null;
  /** The kind of session. */
  session_type: "unknown" | "practice_1" | "practice_2" | "practice_3" | "short_practice" | "qualifying_1" | "qualifying_2" | "qualifying_3" | "short_qualifying" | "one_shot_qualifying" | "race" | "race_2" | "time_trial" | "race_3" | "sprint_shootout_1" | "sprint_shootout_2" | "sprint_shootout_3" | "short_sprint_shootout" | "one_shot_sprint_shootout" | null;
  /** The game's number for session_type. */
  session_type_code: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1TrackZonesRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** Always null: these rows are about no one car. */
  car_index: number | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** What the zone allows. */
  zone_type: "active_aero_full" | "active_aero_partial" | "drs" | null;
  /** The zone's place in its list, from 0. */
  zone_index: number | null;
  /** Where the zone starts, as a part of the lap. Unit: ratio. */
  zone_start_ratio: number | null;
  /** Where the zone ends, as a part of the lap. Unit: ratio. */
  zone_end_ratio: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1LapDataRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The time of the last whole lap. Unit: seconds. */
  last_lap_time_seconds: number | null;
  /** Time on this lap so far. Unit: seconds. */
  current_lap_time_seconds: number | null;
  /** The time of sector 1 on this lap, once it is done. Unit: seconds. */
  sector_1_time_seconds: number | null;
  /** The time of sector 2 on this lap, once it is done. Unit: seconds. */
  sector_2_time_seconds: number | null;
  /** The car's best lap of the session. Unit: seconds. */
  best_lap_time_seconds: number | null;
  /** The lap on which the best time was set. */
  best_lap_number: number | null;
  /** Sector 1 of the best lap. Unit: seconds. */
  best_lap_sector_1_time_seconds: number | null;
  /** Sector 2 of the best lap. Unit: seconds. */
  best_lap_sector_2_time_seconds: number | null;
  /** Sector 3 of the best lap. Unit: seconds. */
  best_lap_sector_3_time_seconds: number | null;
  /** The best sector 1 of any lap. Unit: seconds. */
  best_sector_1_time_seconds: number | null;
  /** The lap of the best sector 1. */
  best_sector_1_lap_number: number | null;
  /** The best sector 2 of any lap. Unit: seconds. */
  best_sector_2_time_seconds: number | null;
  /** The lap of the best sector 2. */
  best_sector_2_lap_number: number | null;
  /** The best sector 3 of any lap. Unit: seconds. */
  best_sector_3_time_seconds: number | null;
  /** The lap of the best sector 3. */
  best_sector_3_lap_number: number | null;
  /** The gap to the car in front. Unit: seconds. */
  delta_to_car_in_front_seconds: number | null;
  /** The gap to the leader. Unit: seconds. */
  delta_to_race_leader_seconds: number | null;
  /** Distance round this lap; negative before the line is first crossed. Unit: metres. */
  lap_distance_metres: number | null;
  /** Distance in the session; negative before the line is first crossed. Unit: metres. */
  total_distance_metres: number | null;
  /** The gap to the safety car's pace. Unit: seconds. */
  safety_car_delta_seconds: number | null;
  /** The place in the race. */
  car_position: number | null;
  /** The lap that the car is on, from 1. */
  lap_number: number | null;
  /** Whether the car is in the pits. */
  pit_status: "none" | "pitting" | "in_pit_area" | null;
  /** The game's number for pit_status. */
  pit_status_code: number | null;
  /** Pit stops made. */
  num_pit_stops: number | null;
  /** The sector that the car is in. */
  sector: "sector_1" | "sector_2" | "sector_3" | null;
  /** The game's number for sector. */
  sector_code: number | null;
  /** This lap does not count. */
  current_lap_invalid: boolean | null;
  /** Time penalties in all. Unit: seconds. */
  penalties_seconds: number | null;
  /** Warnings given. */
  total_warnings: number | null;
  /** Warnings for cutting corners. */
  corner_cutting_warnings: number | null;
  /** Drive-through penalties left to serve. */
  num_unserved_drive_through_penalties: number | null;
  /** Stop-go penalties left to serve. */
  num_unserved_stop_go_penalties: number | null;
  /** The place on the starting grid. */
  grid_position: number | null;
  /** What the driver is doing. */
  driver_status: "in_garage" | "flying_lap" | "in_lap" | "out_lap" | "on_track" | null;
  /** The game's number for driver_status. */
  driver_status_code: number | null;
  /** Whether the car is racing, and if not, why. */
  result_status: "invalid" | "inactive" | "active" | "finished" | "disqualified" | "not_classified" | "retired" | "did_not_finish" | null;
  /** The game's number for result_status. */
  result_status_code: number | null;
  /** Time in the pit lane is being counted. */
  pit_lane_timer_active: boolean | null;
  /** Time in the pit lane, while it is counted. Unit: seconds. */
  pit_lane_time_seconds: number | null;
  /** Time standing at the stop. Unit: seconds. */
  pit_stop_time_seconds: number | null;
  /** A penalty is to be served at this stop. */
  pit_stop_should_serve_penalty: boolean | null;
  /** The car's best speed through the trap. Unit: kilometres per hour. */
  speed_trap_fastest_speed_kph: number | null;
  /** The lap of that speed. */
  speed_trap_fastest_lap: number | null;
  /** The ghost of the player's best lap. */
  time_trial_personal_best_car_index: number | null;
  /** The ghost of the player's rival. */
  time_trial_rival_car_index: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1EventRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The game's four letters for the event. */
  event_code: string | null;
  /** What happened; null if its letters are not known. */
  event: "session_started" | "session_ended" | "fastest_lap" | "retirement" | "drs_enabled" | "drs_disabled" | "team_mate_in_pits" | "chequered_flag" | "race_winner" | "penalty" | "speed_trap" | "start_lights" | "lights_out" | "drive_through_served" | "stop_go_served" | "flashback" | "buttons" | "red_flag" | "overtake" | "safety_car" | "collision" | null;
  /** The time of the fastest lap. Unit: seconds. */
  lap_time_seconds: number | null;
  /** Why the car retired. */
  result_reason: "invalid" | "retired" | "finished" | "terminal_damage" | "inactive" | "not_enough_laps_completed" | "black_flagged" | "red_flagged" | "mechanical_failure" | "session_skipped" | "session_simulated" | null;
  /** The game's number for result_reason. */
  result_reason_code: number | null;
  /** Why DRS is off. */
  drs_off_reason: "wet_track" | "safety_car_deployed" | "red_flag" | "min_lap_not_reached" | null;
  /** The game's number for drs_off_reason. */
  drs_off_reason_code: number | null;
  /** The penalty. */
  penalty_type: "drive_through" | "stop_go" | "grid_penalty" | "penalty_reminder" | "time_penalty" | "warning" | "disqualified" | "removed_from_formation_lap" | "parked_too_long_timer" | "tyre_regulations" | "this_lap_invalidated" | "this_and_next_lap_invalidated" | "this_lap_invalidated_without_reason" | "this_and_next_lap_invalidated_without_reason" | "this_and_previous_lap_invalidated" | "this_and_previous_lap_invalidated_without_reason" | "retired" | "black_flag_timer" | null;
  /** The game's number for penalty_type. */
  penalty_type_code: number | null;
  /** What the penalty is for. */
  infringement_type: "blocking_by_slow_driving" | "blocking_by_wrong_way_driving" | "reversing_off_the_start_line" | "big_collision" | "small_collision" | "collision_failed_to_hand_back_position_single" | "collision_failed_to_hand_back_position_multiple" | "corner_cutting_gained_time" | "corner_cutting_overtake_single" | "corner_cutting_overtake_multiple" | "crossed_pit_exit_lane" | "ignoring_blue_flags" | "ignoring_yellow_flags" | "ignoring_drive_through" | "too_many_drive_throughs" | "drive_through_reminder_serve_within_n_laps" | "drive_through_reminder_serve_this_lap" | "pit_lane_speeding" | "parked_for_too_long" | "ignoring_tyre_regulations" | "too_many_penalties" | "multiple_warnings" | "approaching_disqualification" | "tyre_regulations_select_single" | "tyre_regulations_select_multiple" | "lap_invalidated_corner_cutting" | "lap_invalidated_running_wide" | "corner_cutting_ran_wide_gained_time_minor" | "corner_cutting_ran_wide_gained_time_significant" | "corner_cutting_ran_wide_gained_time_extreme" | "lap_invalidated_wall_riding" | "lap_invalidated_flashback_used" | "lap_invalidated_reset_to_track" | "blocking_the_pitlane" | "jump_start" | "safety_car_to_car_collision" | "safety_car_illegal_overtake" | "safety_car_exceeding_allowed_pace" | "virtual_safety_car_exceeding_allowed_pace" | "formation_lap_below_allowed_speed" | "retired_mechanical_failure" | "retired_terminally_damaged" | "safety_car_falling_too_far_back" | "black_flag_timer" | "unserved_stop_go_penalty" | "unserved_drive_through_penalty" | "engine_component_change" | "gearbox_change" | "league_grid_penalty" | "retry_penalty" | "illegal_time_gain" | "mandatory_pitstop" | "formation_lap_parking" | "parc_ferme_change" | "attribute_assigned" | null;
  /** The game's number for infringement_type. */
  infringement_type_code: number | null;
  /** The other car in a penalty or collision, or the one overtaken. */
  other_car_index: number | null;
  /** The time gained, or spent on the offence. Unit: seconds. */
  penalty_time_seconds: number | null;
  /** The lap of the offence. */
  lap_number: number | null;
  /** The places gained by the offence. */
  places_gained: number | null;
  /** The speed through the trap. Unit: kilometres per hour. */
  trap_speed_kph: number | null;
  /** No car has been faster through the trap in this session. */
  is_overall_fastest: boolean | null;
  /** This car has not been faster through the trap in this session. */
  is_driver_fastest: boolean | null;
  /** The fastest car through the trap in this session. */
  fastest_car_index: number | null;
  /** That car's speed. Unit: kilometres per hour. */
  fastest_speed_kph: number | null;
  /** How many start lights are lit. */
  num_lights: number | null;
  /** Time spent serving a stop-go. Unit: seconds. */
  stop_time_seconds: number | null;
  /** The frame that a flashback returns to. */
  flashback_frame: bigint | null;
  /** The session time that a flashback returns to. Unit: seconds. */
  flashback_session_time_seconds: number | null;
  /** The buttons that are held, a bit each. */
  player_buttons: bigint | null;
  /** The kind of safety car. */
  safety_car_type: "none" | "full" | "virtual" | "formation_lap" | null;
  /** The game's number for safety_car_type. */
  safety_car_type_code: number | null;
  /** What the safety car does. */
  safety_car_event: "deployed" | "returning" | "returned" | "resume_race" | null;
  /** The game's number for safety_car_event. */
  safety_car_event_code: number | null;
  /** How hard the collision was. */
  collision_severity: "low" | "medium" | "high" | null;
  /** The game's number for collision_severity. */
  collision_severity_code: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1ParticipantsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** How many cars are active. */
  num_cars: number | null;
  /** The computer drives the car. */
  ai_controlled: boolean | null;
  /** One of the game's drivers; null for other players. */
  driver: "carlos_sainz" | "daniel_ricciardo" | "fernando_alonso" | "kimi_raikkonen" | "lewis_hamilton" | "marcus_ericsson" | "max_verstappen" | "nico_hulkenberg" | "kevin_magnussen" | "romain_grosjean" | "sebastian_vettel" | "sergio_perez" | "valtteri_bottas" | "esteban_ocon" | "stoffel_vandoorne" | "lance_stroll" | "arron_barnes" | "martin_giles" | "alex_murray" | "lucas_roth" | "igor_correia" | "sophie_levasseur" | "jonas_schiffer" | "alain_forest" | "jay_letourneau" | "esto_saari" | "yasar_atiyeh" | "callisto_calabresi" | "naota_izumi" | "howard_clarke" | "wilheim_kaufmann" | "marie_laursen" | "flavio_nieves" | "peter_belousov" | "klimek_michalski" | "santiago_moreno" | "benjamin_coppens" | "noah_visser" | "gert_waldmuller" | "julian_quesada" | "daniel_jones" | "charles_leclerc" | "pierre_gasly" | "brendon_hartley" | "sergey_sirotkin" | "ruben_meijer" | "rashid_nair" | "jack_tremblay" | "daniil_kvyat" | "artem_markelov" | "tadasuke_makino" | "sean_gelael" | "nyck_de_vries" | "jack_aitken" | "george_russell" | "maximilian_gunther" | "nirei_fukuzumi" | "luca_ghiotto" | "lando_norris" | "sergio_sette_camara" | "louis_deletraz" | "antonio_fuoco" | "alexander_albon" | "nicholas_latifi" | "dorian_boccolacci" | "niko_kari" | "roberto_merhi" | "arjun_maini" | "alessio_lorandi" | "antonio_giovinazzi" | "robert_kubica" | "nobuharu_matsushita" | "nikita_mazepin" | "guanyu_zhou" | "mick_schumacher" | "callum_ilott" | "juan_manuel_correa" | "jordan_king" | "mahaveer_raghunathan" | "tatiana_calderon" | "anthoine_hubert" | "giuliano_alesi" | "ralph_boschung" | "felipe_massa" | "devon_butler" | "lukas_weber" | "alain_prost" | "ayrton_senna" | "michael_schumacher" | "dan_ticktum" | "marcus_armstrong" | "christian_lundgaard" | "yuki_tsunoda" | "jehan_daruvala" | "guilherme_samaia" | "pedro_piquet" | "felipe_drugovich" | "robert_shwartzman" | "roy_nissany" | "marino_sato" | "aidan_jackson" | "casper_akkerman" | "jenson_button" | "david_coulthard" | "nico_rosberg" | "oscar_piastri" | "liam_lawson" | "juri_vips" | "theo_pourchaire" | "richard_verschoor" | "lirim_zendeli" | "david_beckmann" | "gianluca_petecof" | "matteo_nannini" | "alessio_deledda" | "bent_viscaal" | "enzo_fittipaldi" | "mark_webber" | "jacques_villeneuve" | "jake_hughes" | "frederik_vesti" | "olli_caldwell" | "logan_sargeant" | "cem_bolukbasi" | "ayumu_iwasa" | "clement_novalak" | "dennis_hauger" | "calan_williams" | "jack_doohan" | "amaury_cordeel" | "mika_hakkinen" | "callie_mayer" | "noah_bell" | "jamie_chadwick" | "kamui_kobayashi" | "pastor_maldonado" | "nigel_mansell" | "zane_maloney" | "victor_martins" | "oliver_bearman" | "jak_crawford" | "isack_hadjar" | "arthur_leclerc" | "brad_benavides" | "roman_stanek" | "kush_maini" | "james_hunt" | "juan_pablo_montoya" | "brendon_leigh" | "david_tonizza" | "jarno_opmeer" | "lucas_blakeley" | "lars_kaufmann" | "paul_aron" | "gabriel_bortoleto" | "franco_colapinto" | "taylor_barnard" | "joshua_durksen" | "andrea_kimi_antonelli" | "ritomo_miyata" | "rafael_villagomez" | "zak_osullivan" | "pepe_marti" | "sonny_hayes" | "joshua_pearce" | "callum_voisin" | "matias_zagazeta" | "nikola_tsolov" | "tim_tramnitz" | "luca_cortez" | "luke_browning" | "cian_shields" | "arvid_lindblad" | "dino_beganovic" | "leonardo_fornaroli" | "oliver_goethe" | "gabriele_mini" | "sebastian_montoya" | "alexander_dunne" | "max_esterson" | "sami_meguetounif" | "john_bennett" | null;
  /** The game's number for driver. */
  driver_code: number | null;
  /** The player's number in an online session. */
  network_id: number | null;
  /** The team. */
  team: "mercedes" | "ferrari" | "red_bull_racing" | "williams" | "force_india" | "renault" | "toro_rosso" | "haas" | "mclaren" | "sauber" | "mclaren_1988" | "mclaren_1991" | "williams_1992" | "ferrari_1995" | "williams_1996" | "mclaren_1998" | "ferrari_2002" | "ferrari_2004" | "renault_2006" | "ferrari_2007" | "mclaren_2008" | "red_bull_2010" | "ferrari_1976" | "mclaren_1976" | "lotus_1972" | "ferrari_1979" | "mclaren_1982" | "williams_2003" | "brawn_2009" | "lotus_1978" | "racing_point" | "alfa_romeo" | "art_grand_prix" | "campos_vexatec_racing" | "carlin" | "charouz_racing_system" | "dams" | "russian_time" | "mp_motorsport" | "pertamina" | "mclaren_1990" | "trident" | "bwt_arden" | "art_gp_2019" | "campos_2019" | "carlin_2019" | "sauber_junior_charouz_2019" | "dams_2019" | "uni_virtuosi_2019" | "mp_motorsport_2019" | "prema_2019" | "trident_2019" | "arden_2019" | "ferrari_1990" | "mclaren_2010" | "ferrari_2010" | "alpha_tauri" | "f1_generic" | "benetton_1994" | "benetton_1995" | "ferrari_2000" | "jordan_1991" | "my_team" | "aston_martin" | "alpine" | "art_gp_2020" | "campos_2020" | "carlin_2020" | "charouz_2020" | "dams_2020" | "uni_virtuosi_2020" | "mp_motorsport_2020" | "prema_2020" | "trident_2020" | "bwt_2020" | "hitech_2020" | "mercedes_2020" | "ferrari_2020" | "red_bull_2020" | "williams_2020" | "racing_point_2020" | "renault_2020" | "alpha_tauri_2020" | "haas_2020" | "mclaren_2020" | "alfa_romeo_2020" | "prema_2021" | "uni_virtuosi_2021" | "carlin_2021" | "hitech_2021" | "art_gp_2021" | "mp_motorsport_2021" | "charouz_2021" | "dams_2021" | "campos_2021" | "bwt_2021" | "trident_2021" | "aston_martin_db11_v12" | "aston_martin_vantage_f1_edition" | "aston_martin_vantage_safety_car" | "ferrari_f8_tributo" | "ferrari_roma" | "mclaren_720s" | "mclaren_artura" | "mercedes_amg_gt_black_series_safety_car" | "mercedes_amg_gtr_pro" | "f1_custom_team" | "mercedes_amg_gt_black_series" | "prema_2022" | "virtuosi_2022" | "carlin_2022" | "hitech_2022" | "art_gp_2022" | "mp_motorsport_2022" | "charouz_2022" | "dams_2022" | "campos_2022" | "van_amersfoort_racing_2022" | "trident_2022" | "mercedes_2022" | "ferrari_2022" | "red_bull_racing_2022" | "williams_2022" | "aston_martin_2022" | "alpine_2022" | "alpha_tauri_2022" | "haas_2022" | "mclaren_2022" | "alfa_romeo_2022" | "konnersport_2022" | "konnersport" | "rb" | "art_gp_2023" | "campos_2023" | "carlin_2023" | "phm_2023" | "dams_2023" | "hitech_2023" | "mp_motorsport_2023" | "prema_2023" | "trident_2023" | "van_amersfoort_racing_2023" | "virtuosi_2023" | "apxgp_2024" | "apxgp_2025" | "konnersport_2024" | "art_gp_2024" | "campos_2024" | "rodin_motorsport_2024" | "aix_racing_2024" | "dams_2024" | "hitech_2024" | "mp_motorsport_2024" | "prema_2024" | "trident_2024" | "van_amersfoort_racing_2024" | "invicta_2024" | "mercedes_2024" | "ferrari_2024" | "red_bull_racing_2024" | "williams_2024" | "aston_martin_2024" | "alpine_2024" | "rb_2024" | "haas_2024" | "mclaren_2024" | "sauber_2024" | "art_gp_2025" | "campos_2025" | "rodin_motorsport_2025" | "aix_racing_2025" | "dams_2025" | "hitech_2025" | "mp_motorsport_2025" | "prema_2025" | "trident_2025" | "van_amersfoort_racing_2025" | "invicta_2025" | "mercedes_2026" | "ferrari_2026" | "red_bull_racing_2026" | "williams_2026" | "aston_martin_2026" | "alpine_2026" | "rb_2026" | "haas_2026" | "mclaren_2026" | "audi_2026" | "cadillac_2026" | null;
  /** The game's number for team. */
  team_code: number | null;
  /** The car belongs to a My Team career. */
  my_team: boolean | null;
  /** The number on the car. */
  race_number: number | null;
  /** The driver's nationality. */
  nationality: "american" | "argentinean" | "australian" | "austrian" | "azerbaijani" | "bahraini" | "belgian" | "bolivian" | "brazilian" | "british" | "bulgarian" | "cameroonian" | "canadian" | "chilean" | "chinese" | "colombian" | "costa_rican" | "croatian" | "cypriot" | "czech" | "danish" | "dutch" | "ecuadorian" | "english" | "emirian" | "estonian" | "finnish" | "french" | "german" | "ghanaian" | "greek" | "guatemalan" | "honduran" | "hong_konger" | "hungarian" | "icelander" | "indian" | "indonesian" | "irish" | "israeli" | "italian" | "jamaican" | "japanese" | "jordanian" | "kuwaiti" | "latvian" | "lebanese" | "lithuanian" | "luxembourger" | "malaysian" | "maltese" | "mexican" | "monegasque" | "new_zealander" | "nicaraguan" | "north_korean" | "northern_irish" | "norwegian" | "omani" | "pakistani" | "panamanian" | "paraguayan" | "peruvian" | "polish" | "portuguese" | "qatari" | "romanian" | "russian" | "salvadoran" | "saudi" | "scottish" | "serbian" | "singaporean" | "slovakian" | "slovenian" | "south_korean" | "south_african" | "spanish" | "swedish" | "swiss" | "taiwanese" | "thai" | "turkish" | "uruguayan" | "ukrainian" | "venezuelan" | "welsh" | "barbadian" | "vietnamese" | "algerian" | "bosnian" | "filipino" | null;
  /** The game's number for nationality. */
  nationality_code: number | null;
  /** The driver's name; often just Player online. */
  name: string | null;
  /** If false, others get zeros for fuel, ERS, wear and damage. */
  telemetry_public: boolean | null;
  /** The player has online names shown. */
  show_online_names: boolean | null;
  /** The tech level in F1 World. */
  tech_level: number | null;
  /** What the player plays on. */
  platform: "steam" | "playstation" | "xbox" | "origin" | "unknown" | null;
  /** The game's number for platform. */
  platform_code: number | null;
  /** How many colours the livery has. */
  num_colours: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1LiveryColoursRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The colour's place in the livery, from 0. */
  colour_index: number | null;
  /** Red, 0 to 255. */
  red: number | null;
  /** Green, 0 to 255. */
  green: number | null;
  /** Blue, 0 to 255. */
  blue: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1CarSetupsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The setting of the front wing. */
  front_wing: number | null;
  /** The setting of the rear wing. */
  rear_wing: number | null;
  /** The differential on throttle. Unit: percent. */
  differential_on_throttle_percent: number | null;
  /** The differential off throttle. Unit: percent. */
  differential_off_throttle_percent: number | null;
  /** Front camber. Unit: degrees. */
  front_camber_degrees: number | null;
  /** Rear camber. Unit: degrees. */
  rear_camber_degrees: number | null;
  /** Front toe. Unit: degrees. */
  front_toe_degrees: number | null;
  /** Rear toe. Unit: degrees. */
  rear_toe_degrees: number | null;
  /** The setting of the front suspension. */
  front_suspension: number | null;
  /** The setting of the rear suspension. */
  rear_suspension: number | null;
  /** The setting of the front anti-roll bar. */
  front_anti_roll_bar: number | null;
  /** The setting of the rear anti-roll bar. */
  rear_anti_roll_bar: number | null;
  /** The setting of the front ride height. */
  front_suspension_height: number | null;
  /** The setting of the rear ride height. */
  rear_suspension_height: number | null;
  /** Brake pressure. Unit: percent. */
  brake_pressure_percent: number | null;
  /** Brake bias. Unit: percent. */
  brake_bias_percent: number | null;
  /** Engine braking. Unit: percent. */
  engine_braking_percent: number | null;
  /** Tyre pressure, rear left. Unit: pounds per square inch. */
  tyre_pressure_rear_left_psi: number | null;
  /** Tyre pressure, rear right. Unit: pounds per square inch. */
  tyre_pressure_rear_right_psi: number | null;
  /** Tyre pressure, front left. Unit: pounds per square inch. */
  tyre_pressure_front_left_psi: number | null;
  /** Tyre pressure, front right. Unit: pounds per square inch. */
  tyre_pressure_front_right_psi: number | null;
  /** The setting of the ballast. */
  ballast: number | null;
  /** Fuel at the start. Unit: kilograms. */
  fuel_load_kg: number | null;
  /** The player's front wing after the next stop. */
  player_next_front_wing: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1CarTelemetryRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** Speed. Unit: kilometres per hour. */
  speed_kph: number | null;
  /** Throttle, 0 to 1. Unit: ratio. */
  throttle_ratio: number | null;
  /** Steering, from -1 for full left to 1. Unit: ratio. */
  steer_ratio: number | null;
  /** Brake, 0 to 1. Unit: ratio. */
  brake_ratio: number | null;
  /** Clutch. Unit: percent. */
  clutch_percent: number | null;
  /** The gear: -1 is reverse and 0 neutral. */
  gear: number | null;
  /** Engine speed. Unit: revolutions per minute. */
  engine_rpm: number | null;
  /** DRS is open. */
  drs_open: boolean | null;
  /** How many of the rev lights are lit. Unit: percent. */
  rev_lights_percent: number | null;
  /** The 15 rev lights, a bit each, with the leftmost in bit 0. */
  rev_lights_bits: number | null;
  /** Brake temperature, rear left. Unit: degrees Celsius. */
  brake_temperature_rear_left_celsius: number | null;
  /** Brake temperature, rear right. Unit: degrees Celsius. */
  brake_temperature_rear_right_celsius: number | null;
  /** Brake temperature, front left. Unit: degrees Celsius. */
  brake_temperature_front_left_celsius: number | null;
  /** Brake temperature, front right. Unit: degrees Celsius. */
  brake_temperature_front_right_celsius: number | null;
  /** Temperature of the tyre's surface, rear left. Unit: degrees Celsius. */
  tyre_surface_temperature_rear_left_celsius: number | null;
  /** Temperature of the tyre's surface, rear right. Unit: degrees Celsius. */
  tyre_surface_temperature_rear_right_celsius: number | null;
  /** Temperature of the tyre's surface, front left. Unit: degrees Celsius. */
  tyre_surface_temperature_front_left_celsius: number | null;
  /** Temperature of the tyre's surface, front right. Unit: degrees Celsius. */
  tyre_surface_temperature_front_right_celsius: number | null;
  /** Temperature inside the tyre, rear left. Unit: degrees Celsius. */
  tyre_inner_temperature_rear_left_celsius: number | null;
  /** Temperature inside the tyre, rear right. Unit: degrees Celsius. */
  tyre_inner_temperature_rear_right_celsius: number | null;
  /** Temperature inside the tyre, front left. Unit: degrees Celsius. */
  tyre_inner_temperature_front_left_celsius: number | null;
  /** Temperature inside the tyre, front right. Unit: degrees Celsius. */
  tyre_inner_temperature_front_right_celsius: number | null;
  /** Engine temperature. Unit: degrees Celsius. */
  engine_temperature_celsius: number | null;
  /** Tyre pressure, rear left. Unit: pounds per square inch. */
  tyre_pressure_rear_left_psi: number | null;
  /** Tyre pressure, rear right. Unit: pounds per square inch. */
  tyre_pressure_rear_right_psi: number | null;
  /** Tyre pressure, front left. Unit: pounds per square inch. */
  tyre_pressure_front_left_psi: number | null;
  /** Tyre pressure, front right. Unit: pounds per square inch. */
  tyre_pressure_front_right_psi: number | null;
  /** What the wheel is on, rear left. */
  surface_rear_left: "tarmac" | "rumble_strip" | "concrete" | "rock" | "gravel" | "mud" | "sand" | "grass" | "water" | "cobblestone" | "metal" | "ridged" | null;
  /** The game's number for surface_rear_left. */
  surface_rear_left_code: number | null;
  /** What the wheel is on, rear right. */
  surface_rear_right: "tarmac" | "rumble_strip" | "concrete" | "rock" | "gravel" | "mud" | "sand" | "grass" | "water" | "cobblestone" | "metal" | "ridged" | null;
  /** The game's number for surface_rear_right. */
  surface_rear_right_code: number | null;
  /** What the wheel is on, front left. */
  surface_front_left: "tarmac" | "rumble_strip" | "concrete" | "rock" | "gravel" | "mud" | "sand" | "grass" | "water" | "cobblestone" | "metal" | "ridged" | null;
  /** The game's number for surface_front_left. */
  surface_front_left_code: number | null;
  /** What the wheel is on, front right. */
  surface_front_right: "tarmac" | "rumble_strip" | "concrete" | "rock" | "gravel" | "mud" | "sand" | "grass" | "water" | "cobblestone" | "metal" | "ridged" | null;
  /** The game's number for surface_front_right. */
  surface_front_right_code: number | null;
  /** The buttons that are held, a bit each; an event from 2021. */
  player_buttons: bigint | null;
  /** The open panel of the player's display; null if it is closed. */
  player_mfd_panel_index: number | null;
  /** The same for the second player. */
  secondary_player_mfd_panel_index: number | null;
  /** The gear that is suggested to the player. */
  player_suggested_gear: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1CarStatusRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** Traction control. */
  traction_control: "off" | "medium" | "full" | null;
  /** The game's number for traction_control. */
  traction_control_code: number | null;
  /** Anti-lock brakes are on. */
  anti_lock_brakes: boolean | null;
  /** The fuel mix. */
  fuel_mix: "lean" | "standard" | "rich" | "max" | null;
  /** The game's number for fuel_mix. */
  fuel_mix_code: number | null;
  /** Brake bias to the front. Unit: percent. */
  front_brake_bias_percent: number | null;
  /** The pit limiter is on. */
  pit_limiter_on: boolean | null;
  /** Fuel left. Unit: kilograms. */
  fuel_in_tank_kg: number | null;
  /** What the tank holds. Unit: kilograms. */
  fuel_capacity_kg: number | null;
  /** Fuel in laps, as the car's display shows it. */
  fuel_remaining_laps: number | null;
  /** Where the rev limiter cuts in. Unit: revolutions per minute. */
  max_rpm: number | null;
  /** Engine speed at idle. Unit: revolutions per minute. */
  idle_rpm: number | null;
  /** How many gears the car has. */
  max_gears: number | null;
  /** DRS may be used. */
  drs_allowed: boolean | null;
  /** How far it is until DRS may be used. Unit: metres. */
  drs_activation_distance_metres: number | null;
  /** Tyre wear, rear left. Unit: percent. */
  tyre_wear_rear_left_percent: number | null;
  /** Tyre wear, rear right. Unit: percent. */
  tyre_wear_rear_right_percent: number | null;
  /** Tyre wear, front left. Unit: percent. */
  tyre_wear_front_left_percent: number | null;
  /** Tyre wear, front right. Unit: percent. */
  tyre_wear_front_right_percent: number | null;
  /** The rubber of the tyres. */
  actual_compound: "hyper_soft" | "ultra_soft" | "super_soft" | "soft" | "medium" | "hard" | "super_hard" | "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "c5" | "c4" | "c3" | "c2" | "c1" | "c0" | "c6" | null;
  /** The game's number for actual_compound. */
  actual_compound_code: number | null;
  /** What the tyres are marked as. */
  visual_compound: "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "soft" | "medium" | "hard" | null;
  /** The game's number for visual_compound. */
  visual_compound_code: number | null;
  /** The age of the tyres. */
  tyre_age_laps: number | null;
  /** Tyre damage, rear left. Unit: percent. */
  tyre_damage_rear_left_percent: number | null;
  /** Tyre damage, rear right. Unit: percent. */
  tyre_damage_rear_right_percent: number | null;
  /** Tyre damage, front left. Unit: percent. */
  tyre_damage_front_left_percent: number | null;
  /** Tyre damage, front right. Unit: percent. */
  tyre_damage_front_right_percent: number | null;
  /** Damage to the front left wing. Unit: percent. */
  front_left_wing_damage_percent: number | null;
  /** Damage to the front right wing. Unit: percent. */
  front_right_wing_damage_percent: number | null;
  /** Damage to the rear wing. Unit: percent. */
  rear_wing_damage_percent: number | null;
  /** DRS has failed. */
  drs_fault: boolean | null;
  /** Damage to the engine. Unit: percent. */
  engine_damage_percent: number | null;
  /** Damage to the gearbox. Unit: percent. */
  gearbox_damage_percent: number | null;
  /** Damage to the exhaust. Unit: percent. */
  exhaust_damage_percent: number | null;
  /** The flag that the car is shown. */
  fia_flag: "none" | "green" | "blue" | "yellow" | "red" | null;
  /** The game's number for fia_flag. */
  fia_flag_code: number | null;
  /** Power from the combustion engine. Unit: watts. */
  engine_power_ice_watts: number | null;
  /** Power from the MGU-K. Unit: watts. */
  engine_power_mguk_watts: number | null;
  /** Energy in the battery. Unit: joules. */
  ers_store_energy_joules: number | null;
  /** How ERS is deployed. */
  ers_deploy_mode: "none" | "low" | "medium" | "high" | "overtake" | "hotlap" | "boost" | null;
  /** The game's number for ers_deploy_mode. */
  ers_deploy_mode_code: number | null;
  /** Energy that the MGU-K has harvested on this lap. Unit: joules. */
  ers_harvested_this_lap_mguk_joules: number | null;
  /** Energy that the MGU-H has harvested on this lap. Unit: joules. */
  ers_harvested_this_lap_mguh_joules: number | null;
  /** The most that may be harvested on a lap. Unit: joules. */
  ers_harvest_limit_per_lap_joules: number | null;
  /** Energy deployed on this lap. Unit: joules. */
  ers_deployed_this_lap_joules: number | null;
  /** The car is paused in an online game. */
  network_paused: boolean | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1FinalClassificationRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** How many cars are classified. */
  num_cars: number | null;
  /** The place in the race. */
  car_position: number | null;
  /** Laps completed. */
  num_laps: number | null;
  /** The place on the starting grid. */
  grid_position: number | null;
  /** Points scored. */
  points: number | null;
  /** Pit stops made. */
  num_pit_stops: number | null;
  /** Whether the car is racing, and if not, why. */
  result_status: "invalid" | "inactive" | "active" | "finished" | "disqualified" | "not_classified" | "retired" | "did_not_finish" | null;
  /** The game's number for result_status. */
  result_status_code: number | null;
  /** Why the car has that status. */
  result_reason: "invalid" | "retired" | "finished" | "terminal_damage" | "inactive" | "not_enough_laps_completed" | "black_flagged" | "red_flagged" | "mechanical_failure" | "session_skipped" | "session_simulated" | null;
  /** The game's number for result_reason. */
  result_reason_code: number | null;
  /** The car's best lap of the session. Unit: seconds. */
  best_lap_time_seconds: number | null;
  /** The time of the race, without penalties. Unit: seconds. */
  total_race_time_seconds: number | null;
  /** Time penalties in all. Unit: seconds. */
  penalties_seconds: number | null;
  /** Penalties given. */
  num_penalties: number | null;
  /** Tyre stints so far; it can exceed the 8 that are listed. */
  num_tyre_stints: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1FinalTyreStintsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The stint's place in the race, from 0. */
  stint_index: number | null;
  /** The rubber of the tyres. */
  actual_compound: "hyper_soft" | "ultra_soft" | "super_soft" | "soft" | "medium" | "hard" | "super_hard" | "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "c5" | "c4" | "c3" | "c2" | "c1" | "c0" | "c6" | null;
  /** The game's number for actual_compound. */
  actual_compound_code: number | null;
  /** What the tyres are marked as. */
  visual_compound: "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "soft" | "medium" | "hard" | null;
  /** The game's number for visual_compound. */
  visual_compound_code: number | null;
  /** The lap on which the stint ended; null while it lasts. */
  end_lap_number: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1LobbyInfoRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** How many players are in the lobby. */
  num_players: number | null;
  /** The computer drives the car. */
  ai_controlled: boolean | null;
  /** The team. */
  team: "mercedes" | "ferrari" | "red_bull_racing" | "williams" | "force_india" | "renault" | "toro_rosso" | "haas" | "mclaren" | "sauber" | "mclaren_1988" | "mclaren_1991" | "williams_1992" | "ferrari_1995" | "williams_1996" | "mclaren_1998" | "ferrari_2002" | "ferrari_2004" | "renault_2006" | "ferrari_2007" | "mclaren_2008" | "red_bull_2010" | "ferrari_1976" | "mclaren_1976" | "lotus_1972" | "ferrari_1979" | "mclaren_1982" | "williams_2003" | "brawn_2009" | "lotus_1978" | "racing_point" | "alfa_romeo" | "art_grand_prix" | "campos_vexatec_racing" | "carlin" | "charouz_racing_system" | "dams" | "russian_time" | "mp_motorsport" | "pertamina" | "mclaren_1990" | "trident" | "bwt_arden" | "art_gp_2019" | "campos_2019" | "carlin_2019" | "sauber_junior_charouz_2019" | "dams_2019" | "uni_virtuosi_2019" | "mp_motorsport_2019" | "prema_2019" | "trident_2019" | "arden_2019" | "ferrari_1990" | "mclaren_2010" | "ferrari_2010" | "alpha_tauri" | "f1_generic" | "benetton_1994" | "benetton_1995" | "ferrari_2000" | "jordan_1991" | "my_team" | "aston_martin" | "alpine" | "art_gp_2020" | "campos_2020" | "carlin_2020" | "charouz_2020" | "dams_2020" | "uni_virtuosi_2020" | "mp_motorsport_2020" | "prema_2020" | "trident_2020" | "bwt_2020" | "hitech_2020" | "mercedes_2020" | "ferrari_2020" | "red_bull_2020" | "williams_2020" | "racing_point_2020" | "renault_2020" | "alpha_tauri_2020" | "haas_2020" | "mclaren_2020" | "alfa_romeo_2020" | "prema_2021" | "uni_virtuosi_2021" | "carlin_2021" | "hitech_2021" | "art_gp_2021" | "mp_motorsport_2021" | "charouz_2021" | "dams_2021" | "campos_2021" | "bwt_2021" | "trident_2021" | "aston_martin_db11_v12" | "aston_martin_vantage_f1_edition" | "aston_martin_vantage_safety_car" | "ferrari_f8_tributo" | "ferrari_roma" | "mclaren_720s" | "mclaren_artura" | "mercedes_amg_gt_black_series_safety_car" | "mercedes_amg_gtr_pro" | "f1_custom_team" | "mercedes_amg_gt_black_series" | "prema_2022" | "virtuosi_2022" | "carlin_2022" | "hitech_2022" | "art_gp_2022" | "mp_motorsport_2022" | "charouz_2022" | "dams_2022" | "campos_2022" | "van_amersfoort_racing_2022" | "trident_2022" | "mercedes_2022" | "ferrari_2022" | "red_bull_racing_2022" | "williams_2022" | "aston_martin_2022" | "alpine_2022" | "alpha_tauri_2022" | "haas_2022" | "mclaren_2022" | "alfa_romeo_2022" | "konnersport_2022" | "konnersport" | "rb" | "art_gp_2023" | "campos_2023" | "carlin_2023" | "phm_2023" | "dams_2023" | "hitech_2023" | "mp_motorsport_2023" | "prema_2023" | "trident_2023" | "van_amersfoort_racing_2023" | "virtuosi_2023" | "apxgp_2024" | "apxgp_2025" | "konnersport_2024" | "art_gp_2024" | "campos_2024" | "rodin_motorsport_2024" | "aix_racing_2024" | "dams_2024" | "hitech_2024" | "mp_motorsport_2024" | "prema_2024" | "trident_2024" | "van_amersfoort_racing_2024" | "invicta_2024" | "mercedes_2024" | "ferrari_2024" | "red_bull_racing_2024" | "williams_2024" | "aston_martin_2024" | "alpine_2024" | "rb_2024" | "haas_2024" | "mclaren_2024" | "sauber_2024" | "art_gp_2025" | "campos_2025" | "rodin_motorsport_2025" | "aix_racing_2025" | "dams_2025" | "hitech_2025" | "mp_motorsport_2025" | "prema_2025" | "trident_2025" | "van_amersfoort_racing_2025" | "invicta_2025" | "mercedes_2026" | "ferrari_2026" | "red_bull_racing_2026" | "williams_2026" | "aston_martin_2026" | "alpine_2026" | "rb_2026" | "haas_2026" | "mclaren_2026" | "audi_2026" | "cadillac_2026" | null;
  /** The game's number for team. */
  team_code: number | null;
  /** The driver's nationality. */
  nationality: "american" | "argentinean" | "australian" | "austrian" | "azerbaijani" | "bahraini" | "belgian" | "bolivian" | "brazilian" | "british" | "bulgarian" | "cameroonian" | "canadian" | "chilean" | "chinese" | "colombian" | "costa_rican" | "croatian" | "cypriot" | "czech" | "danish" | "dutch" | "ecuadorian" | "english" | "emirian" | "estonian" | "finnish" | "french" | "german" | "ghanaian" | "greek" | "guatemalan" | "honduran" | "hong_konger" | "hungarian" | "icelander" | "indian" | "indonesian" | "irish" | "israeli" | "italian" | "jamaican" | "japanese" | "jordanian" | "kuwaiti" | "latvian" | "lebanese" | "lithuanian" | "luxembourger" | "malaysian" | "maltese" | "mexican" | "monegasque" | "new_zealander" | "nicaraguan" | "north_korean" | "northern_irish" | "norwegian" | "omani" | "pakistani" | "panamanian" | "paraguayan" | "peruvian" | "polish" | "portuguese" | "qatari" | "romanian" | "russian" | "salvadoran" | "saudi" | "scottish" | "serbian" | "singaporean" | "slovakian" | "slovenian" | "south_korean" | "south_african" | "spanish" | "swedish" | "swiss" | "taiwanese" | "thai" | "turkish" | "uruguayan" | "ukrainian" | "venezuelan" | "welsh" | "barbadian" | "vietnamese" | "algerian" | "bosnian" | "filipino" | null;
  /** The game's number for nationality. */
  nationality_code: number | null;
  /** What the player plays on. */
  platform: "steam" | "playstation" | "xbox" | "origin" | "unknown" | null;
  /** The game's number for platform. */
  platform_code: number | null;
  /** The driver's name; often just Player online. */
  name: string | null;
  /** The number on the car. */
  race_number: number | null;
  /** If false, others get zeros for fuel, ERS, wear and damage. */
  telemetry_public: boolean | null;
  /** The player has online names shown. */
  show_online_names: boolean | null;
  /** The tech level in F1 World. */
  tech_level: number | null;
  /** Whether the player is ready. */
  ready_status: "not_ready" | "ready" | "spectating" | null;
  /** The game's number for ready_status. */
  ready_status_code: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1CarDamageRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** Tyre wear, rear left. Unit: percent. */
  tyre_wear_rear_left_percent: number | null;
  /** Tyre wear, rear right. Unit: percent. */
  tyre_wear_rear_right_percent: number | null;
  /** Tyre wear, front left. Unit: percent. */
  tyre_wear_front_left_percent: number | null;
  /** Tyre wear, front right. Unit: percent. */
  tyre_wear_front_right_percent: number | null;
  /** Tyre damage, rear left. Unit: percent. */
  tyre_damage_rear_left_percent: number | null;
  /** Tyre damage, rear right. Unit: percent. */
  tyre_damage_rear_right_percent: number | null;
  /** Tyre damage, front left. Unit: percent. */
  tyre_damage_front_left_percent: number | null;
  /** Tyre damage, front right. Unit: percent. */
  tyre_damage_front_right_percent: number | null;
  /** Brake damage, rear left. Unit: percent. */
  brake_damage_rear_left_percent: number | null;
  /** Brake damage, rear right. Unit: percent. */
  brake_damage_rear_right_percent: number | null;
  /** Brake damage, front left. Unit: percent. */
  brake_damage_front_left_percent: number | null;
  /** Brake damage, front right. Unit: percent. */
  brake_damage_front_right_percent: number | null;
  /** Blistering, rear left. Unit: percent. */
  tyre_blisters_rear_left_percent: number | null;
  /** Blistering, rear right. Unit: percent. */
  tyre_blisters_rear_right_percent: number | null;
  /** Blistering, front left. Unit: percent. */
  tyre_blisters_front_left_percent: number | null;
  /** Blistering, front right. Unit: percent. */
  tyre_blisters_front_right_percent: number | null;
  /** Damage to the front left wing. Unit: percent. */
  front_left_wing_damage_percent: number | null;
  /** Damage to the front right wing. Unit: percent. */
  front_right_wing_damage_percent: number | null;
  /** Damage to the rear wing. Unit: percent. */
  rear_wing_damage_percent: number | null;
  /** Damage to the floor. Unit: percent. */
  floor_damage_percent: number | null;
  /** Damage to the diffuser. Unit: percent. */
  diffuser_damage_percent: number | null;
  /** Damage to the sidepod. Unit: percent. */
  sidepod_damage_percent: number | null;
  /** DRS has failed. */
  drs_fault: boolean | null;
  /** ERS has failed. */
  ers_fault: boolean | null;
  /** Damage to the gearbox. Unit: percent. */
  gearbox_damage_percent: number | null;
  /** Damage to the engine. Unit: percent. */
  engine_damage_percent: number | null;
  /** Wear of the MGU-H. Unit: percent. */
  engine_mguh_wear_percent: number | null;
  /** Wear of the energy store. Unit: percent. */
  engine_es_wear_percent: number | null;
  /** Wear of the control electronics. Unit: percent. */
  engine_ce_wear_percent: number | null;
  /** Wear of the combustion engine. Unit: percent. */
  engine_ice_wear_percent: number | null;
  /** Wear of the MGU-K. Unit: percent. */
  engine_mguk_wear_percent: number | null;
  /** Wear of the turbocharger. Unit: percent. */
  engine_tc_wear_percent: number | null;
  /** The engine has blown. */
  engine_blown: boolean | null;
  /** The engine has seized. */
  engine_seized: boolean | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1SessionHistoryRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** Laps so far, with the one that the car is on. */
  num_laps: number | null;
  /** Tyre stints so far; it can exceed the 8 that are listed. */
  num_tyre_stints: number | null;
  /** The lap on which the best time was set. */
  best_lap_number: number | null;
  /** The lap of the best sector 1. */
  best_sector_1_lap_number: number | null;
  /** The lap of the best sector 2. */
  best_sector_2_lap_number: number | null;
  /** The lap of the best sector 3. */
  best_sector_3_lap_number: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1LapHistoryRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The lap, from 1. */
  lap_number: number | null;
  /** The time of the lap, once it is done. Unit: seconds. */
  lap_time_seconds: number | null;
  /** The time of sector 1, once it is done. Unit: seconds. */
  sector_1_time_seconds: number | null;
  /** The time of sector 2, once it is done. Unit: seconds. */
  sector_2_time_seconds: number | null;
  /** The time of sector 3, once it is done. Unit: seconds. */
  sector_3_time_seconds: number | null;
  /** Sector 1 counts. */
  sector_1_valid: boolean | null;
  /** Sector 2 counts. */
  sector_2_valid: boolean | null;
  /** Sector 3 counts. */
  sector_3_valid: boolean | null;
  /** The lap counts. */
  lap_valid: boolean | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1TyreStintsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The stint's place in the race, from 0. */
  stint_index: number | null;
  /** The lap on which the stint ended; null while it lasts. */
  end_lap_number: number | null;
  /** The rubber of the tyres. */
  actual_compound: "hyper_soft" | "ultra_soft" | "super_soft" | "soft" | "medium" | "hard" | "super_hard" | "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "c5" | "c4" | "c3" | "c2" | "c1" | "c0" | "c6" | null;
  /** The game's number for actual_compound. */
  actual_compound_code: number | null;
  /** What the tyres are marked as. */
  visual_compound: "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "soft" | "medium" | "hard" | null;
  /** The game's number for visual_compound. */
  visual_compound_code: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1TyreSetsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** The set's place in the list, from 0. */
  set_index: number | null;
  /** The rubber of the tyres. */
  actual_compound: "hyper_soft" | "ultra_soft" | "super_soft" | "soft" | "medium" | "hard" | "super_hard" | "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "c5" | "c4" | "c3" | "c2" | "c1" | "c0" | "c6" | null;
  /** The game's number for actual_compound. */
  actual_compound_code: number | null;
  /** What the tyres are marked as. */
  visual_compound: "inter" | "wet" | "classic_dry" | "classic_wet" | "f2_super_soft" | "f2_soft" | "f2_medium" | "f2_hard" | "f2_wet" | "soft" | "medium" | "hard" | null;
  /** The game's number for visual_compound. */
  visual_compound_code: number | null;
  /** Wear of the set. Unit: percent. */
  wear_percent: number | null;
  /** The set may be used. */
  is_available: boolean | null;
  /** The session that the set is meant for. */
  recommended_session: "unknown" | "practice_1" | "practice_2" | "practice_3" | "short_practice" | "qualifying_1" | "qualifying_2" | "qualifying_3" | "short_qualifying" | "one_shot_qualifying" | "race" | "race_2" | "time_trial" | "race_3" | "sprint_shootout_1" | "sprint_shootout_2" | "sprint_shootout_3" | "short_sprint_shootout" | "one_shot_sprint_shootout" | null;
  /** The game's number for recommended_session. */
  recommended_session_code: number | null;
  /** What is left in the set. */
  life_span_laps: number | null;
  /** The most that is recommended for the compound. */
  usable_life_laps: number | null;
  /** Lap time against the fitted set. Unit: seconds. */
  lap_delta_seconds: number | null;
  /** The set is on the car. */
  is_fitted: boolean | null;
  /** The set that is on the car. */
  fitted_set_index: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1TimeTrialRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** Whose lap it is. */
  data_set: "player_session_best" | "personal_best" | "rival" | null;
  /** The team. */
  team: "mercedes" | "ferrari" | "red_bull_racing" | "williams" | "force_india" | "renault" | "toro_rosso" | "haas" | "mclaren" | "sauber" | "mclaren_1988" | "mclaren_1991" | "williams_1992" | "ferrari_1995" | "williams_1996" | "mclaren_1998" | "ferrari_2002" | "ferrari_2004" | "renault_2006" | "ferrari_2007" | "mclaren_2008" | "red_bull_2010" | "ferrari_1976" | "mclaren_1976" | "lotus_1972" | "ferrari_1979" | "mclaren_1982" | "williams_2003" | "brawn_2009" | "lotus_1978" | "racing_point" | "alfa_romeo" | "art_grand_prix" | "campos_vexatec_racing" | "carlin" | "charouz_racing_system" | "dams" | "russian_time" | "mp_motorsport" | "pertamina" | "mclaren_1990" | "trident" | "bwt_arden" | "art_gp_2019" | "campos_2019" | "carlin_2019" | "sauber_junior_charouz_2019" | "dams_2019" | "uni_virtuosi_2019" | "mp_motorsport_2019" | "prema_2019" | "trident_2019" | "arden_2019" | "ferrari_1990" | "mclaren_2010" | "ferrari_2010" | "alpha_tauri" | "f1_generic" | "benetton_1994" | "benetton_1995" | "ferrari_2000" | "jordan_1991" | "my_team" | "aston_martin" | "alpine" | "art_gp_2020" | "campos_2020" | "carlin_2020" | "charouz_2020" | "dams_2020" | "uni_virtuosi_2020" | "mp_motorsport_2020" | "prema_2020" | "trident_2020" | "bwt_2020" | "hitech_2020" | "mercedes_2020" | "ferrari_2020" | "red_bull_2020" | "williams_2020" | "racing_point_2020" | "renault_2020" | "alpha_tauri_2020" | "haas_2020" | "mclaren_2020" | "alfa_romeo_2020" | "prema_2021" | "uni_virtuosi_2021" | "carlin_2021" | "hitech_2021" | "art_gp_2021" | "mp_motorsport_2021" | "charouz_2021" | "dams_2021" | "campos_2021" | "bwt_2021" | "trident_2021" | "aston_martin_db11_v12" | "aston_martin_vantage_f1_edition" | "aston_martin_vantage_safety_car" | "ferrari_f8_tributo" | "ferrari_roma" | "mclaren_720s" | "mclaren_artura" | "mercedes_amg_gt_black_series_safety_car" | "mercedes_amg_gtr_pro" | "f1_custom_team" | "mercedes_amg_gt_black_series" | "prema_2022" | "virtuosi_2022" | "carlin_2022" | "hitech_2022" | "art_gp_2022" | "mp_motorsport_2022" | "charouz_2022" | "dams_2022" | "campos_2022" | "van_amersfoort_racing_2022" | "trident_2022" | "mercedes_2022" | "ferrari_2022" | "red_bull_racing_2022" | "williams_2022" | "aston_martin_2022" | "alpine_2022" | "alpha_tauri_2022" | "haas_2022" | "mclaren_2022" | "alfa_romeo_2022" | "konnersport_2022" | "konnersport" | "rb" | "art_gp_2023" | "campos_2023" | "carlin_2023" | "phm_2023" | "dams_2023" | "hitech_2023" | "mp_motorsport_2023" | "prema_2023" | "trident_2023" | "van_amersfoort_racing_2023" | "virtuosi_2023" | "apxgp_2024" | "apxgp_2025" | "konnersport_2024" | "art_gp_2024" | "campos_2024" | "rodin_motorsport_2024" | "aix_racing_2024" | "dams_2024" | "hitech_2024" | "mp_motorsport_2024" | "prema_2024" | "trident_2024" | "van_amersfoort_racing_2024" | "invicta_2024" | "mercedes_2024" | "ferrari_2024" | "red_bull_racing_2024" | "williams_2024" | "aston_martin_2024" | "alpine_2024" | "rb_2024" | "haas_2024" | "mclaren_2024" | "sauber_2024" | "art_gp_2025" | "campos_2025" | "rodin_motorsport_2025" | "aix_racing_2025" | "dams_2025" | "hitech_2025" | "mp_motorsport_2025" | "prema_2025" | "trident_2025" | "van_amersfoort_racing_2025" | "invicta_2025" | "mercedes_2026" | "ferrari_2026" | "red_bull_racing_2026" | "williams_2026" | "aston_martin_2026" | "alpine_2026" | "rb_2026" | "haas_2026" | "mclaren_2026" | "audi_2026" | "cadillac_2026" | null;
  /** The game's number for team. */
  team_code: number | null;
  /** The time of the lap. Unit: seconds. */
  lap_time_seconds: number | null;
  /** The time of sector 1. Unit: seconds. */
  sector_1_time_seconds: number | null;
  /** The time of sector 2. Unit: seconds. */
  sector_2_time_seconds: number | null;
  /** The time of sector 3. Unit: seconds. */
  sector_3_time_seconds: number | null;
  /** Traction control was on. */
  traction_control_on: boolean | null;
  /** The gearbox assist was on. */
  gearbox_assist_on: boolean | null;
  /** Anti-lock brakes were on. */
  anti_lock_brakes: boolean | null;
  /** All cars performed alike. */
  equal_car_performance: boolean | null;
  /** The car had a custom setup. */
  custom_setup: boolean | null;
  /** The lap counts. */
  lap_valid: boolean | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1LapPositionsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** How many laps the packet holds. */
  num_laps: number | null;
  /** The packet's first lap, from 0. */
  first_lap_index: number | null;
  /** The lap, from 0. */
  lap_index: number | null;
  /** The place in the race. */
  car_position: number | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface F1CarTelemetry2Row {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The layout that the game was set to send, as a year. */
  packet_format: number;
  /** The session, in decimal; 0 in menus. */
  session_uid: string;
  /** Time since the session began; a flashback sets it back. Unit: seconds. */
  session_time_seconds: number;
  /** The game's frame; a flashback sets it back. */
  frame: bigint;
  /** The car's slot, which it keeps for the session. */
  car_index: number | null;
  /** The car is the player's. */
  is_player: boolean | null;
  /** The last two digits of the game's own year. */
  game_year: number | null;
  /** The game's version, before the point. */
  game_major_version: number | null;
  /** The game's version, after the point. */
  game_minor_version: number | null;
  /** The version of this packet type. */
  packet_version: number;
  /** The game's frame, which keeps rising through flashbacks. */
  overall_frame: bigint | null;
  /** The player's car; null for a spectator. */
  player_car_index: number | null;
  /** The second player's car on a split screen. */
  secondary_player_car_index: number | null;
  /** How the wings are set. */
  active_aero_mode: "corner_mode" | "straight_mode" | null;
  /** The game's number for active_aero_mode. */
  active_aero_mode_code: number | null;
  /** Active aero may be used. */
  active_aero_available: boolean | null;
  /** How far it is until active aero may be used. Unit: metres. */
  active_aero_activation_distance_metres: number | null;
  /** Overtake mode may be used. */
  overtake_available: boolean | null;
  /** Overtake mode is on. */
  overtake_active: boolean | null;
  /** How far it is until overtake mode may be used. Unit: metres. */
  overtake_activation_distance_metres: number | null;
  /** The car follows the regulations of 2026. */
  regulations_2026: boolean | null;
  /** The car is going the wrong way. */
  driving_wrong_way: boolean | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original frame or datagram; null on a message's later rows. Absent with --no-raw. */
  raw_bytes?: Uint8Array | null;
}

export interface AisReportsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The sender's identity; pad it to nine digits to show it. */
  mmsi: number;
  /** The type of the message that it came from, where the source says. */
  message_type: number | null;
  /** The kind of station, where the source says. */
  transceiver: "class_a" | "class_b" | "base_station" | "aton" | "sar_aircraft" | "sart" | "mob" | "epirb" | null;
  /** North is positive. Unit: degrees. */
  latitude: number | null;
  /** East is positive. Unit: degrees. */
  longitude: number | null;
  /** Over ground; 102.2 (1022 in type 9) means that or more. Unit: knots. */
  speed_knots: number | null;
  /** Over ground, from true north. Unit: degrees. */
  course_degrees: number | null;
  /** Where the bow points, from true north. Unit: degrees. */
  heading_degrees: number | null;
  /** As set by the crew. */
  navigation_status: "under_way_engine" | "at_anchor" | "not_under_command" | "restricted_manoeuvrability" | "constrained_by_draught" | "moored" | "aground" | "fishing" | "under_way_sailing" | "reserved_high_speed" | "reserved_wing_in_ground" | "towing_astern" | "pushing_or_towing_alongside" | "reserved" | "distress_beacon_active" | null;
  /** Rate of turn, positive to starboard. Unit: degrees per minute. */
  turn_degrees_per_minute: number | null;
  /** The position is within 10 m. */
  high_accuracy: boolean | null;
  /** The name of the ship or aid. */
  name: string | null;
  /** The radio call sign. */
  call_sign: string | null;
  /** The IMO number as sent; a real one has seven digits. */
  imo: number | null;
  /** The kind of ship. */
  ship_type: "reserved" | "wing_in_ground" | "fishing" | "towing" | "towing_large" | "dredging_or_underwater_work" | "diving" | "military" | "sailing" | "pleasure_craft" | "high_speed_craft" | "pilot" | "search_and_rescue" | "tug" | "port_tender" | "anti_pollution" | "law_enforcement" | "local_use" | "medical_transport" | "non_combatant" | "passenger" | "cargo" | "tanker" | "other" | "regional" | "research" | "training" | "government" | "icebreaker" | "buoy_tender" | "cable_layer" | "pipe_layer" | "special_purpose" | "fpso" | "fish_factory" | "fish_farm_support" | "offshore_support" | "construction" | "crew_boat" | "support" | "trawler" | "patrol" | null;
  /** The kind of ship and cargo as sent. */
  ship_type_code: number | null;
  /** A coarser grouping of ship_type. */
  ship_category: "reserved" | "wing_in_ground" | "fishing" | "tug" | "service" | "military" | "leisure" | "high_speed_craft" | "other" | "passenger" | "cargo" | "tanker" | null;
  /** The kind of passenger ship, cargo ship or tanker, where the code says. */
  ship_subtype: "cruise" | "ferry" | "excursion" | "bulk_carrier" | "container" | "ro_ro" | "landing_craft" | "tanker_non_hazardous" | "tug_and_tank_barge" | null;
  /** The dangerous cargo; null does not mean that there is none. */
  hazard: "category_x" | "category_y" | "category_z" | "category_os" | null;
  /** The ISO 3166-1 alpha-2 code of the country that issued the MMSI. */
  flag_country: string | null;
  /** What kind of station the form of the MMSI suggests. */
  mmsi_kind: "ship" | "coast_station" | "group" | "sar_aircraft" | "handheld" | "sart" | "mob" | "epirb" | "autonomous_device" | "craft" | "aton" | "unknown" | null;
  /** Bow to stern. Unit: metres. */
  length_metres: number | null;
  /** Port to starboard. Unit: metres. */
  beam_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_bow_metres: number | null;
  /** From the antenna; 511 means that or more. Unit: metres. */
  to_stern_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_port_metres: number | null;
  /** From the antenna; 63 means that or more. Unit: metres. */
  to_starboard_metres: number | null;
  /** 25.5 means that or more. Unit: metres. */
  draught_metres: number | null;
  /** As typed by the crew. */
  destination: string | null;
  /** Estimated arrival in UTC, which is sent with no year. */
  eta_month: number | null;
  /** Estimated arrival. */
  eta_day: number | null;
  /** Estimated arrival. */
  eta_hour: number | null;
  /** Estimated arrival. */
  eta_minute: number | null;
  /** What gives the position. */
  position_device: "gps" | "glonass" | "gps_glonass" | "loran_c" | "chayka" | "integrated" | "surveyed" | "galileo" | "beidou" | "reserved_10" | "reserved_11" | "integrated_pnt" | "inertial" | "terrestrial_radio" | "internal_gnss" | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface AdsbStatesRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The 24-bit address, as six upper-case hex digits. It names one aircraft only with address_type. */
  icao: string;
  /** Whether the address is one that ICAO assigned. */
  address_type: "icao" | "non_icao" | "anonymous" | "mode_ac" | "unknown" | null;
  /** From the publisher's database. */
  registration: string | null;
  /** The ICAO type designator, such as B738, from the publisher's database. */
  aircraft_type: string | null;
  /** The flight number or registration that the crew set, without padding. */
  callsign: string | null;
  /** Pressure altitude, against 1013.25 hPa. Unit: feet. */
  altitude_feet: number | null;
  /** Height by satellite navigation. Unit: feet. */
  gnss_altitude_feet: number | null;
  /** Speed over the ground. Unit: knots. */
  speed_knots: number | null;
  /** Direction over the ground, clockwise from true north. Unit: degrees. */
  track_degrees: number | null;
  /** WGS 84, north is positive. Unit: degrees. */
  latitude: number | null;
  /** WGS 84, east is positive. Unit: degrees. */
  longitude: number | null;
  /** Up is positive. Unit: feet per minute. */
  vertical_rate_feet_per_minute: number | null;
  /** What measured the vertical rate, where that is said. */
  vertical_rate_source: "gnss" | "barometric" | null;
  /** The transponder code, as four digits. */
  squawk: string | null;
  /** The squawk has changed, or is an emergency code. */
  alert: boolean | null;
  /** An emergency is declared. */
  emergency: boolean | null;
  /** The crew has pressed the ident button. */
  spi: boolean | null;
  /** The aircraft says that it is on the ground. */
  on_ground: boolean | null;
  /** The class of aircraft or vehicle, A0 to D7. */
  emitter_category: string | null;
  /** Indicated airspeed. Unit: knots. */
  indicated_airspeed_knots: number | null;
  /** Right wing down is positive. Unit: degrees. */
  roll_degrees: number | null;
  /** Traces: no position was heard in the 20 seconds before this one. */
  stale_position: boolean | null;
  /** Traces: the publisher's guess that a flight starts here. */
  new_leg: boolean | null;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Absent with --no-raw. Unit: bytes. */
  input_offset?: bigint;
  /** The original lines, joined by newlines; null on a message's later rows. Absent with --no-raw. */
  raw?: string | null;
  /** The position as a GeoParquet point: well-known binary, longitude first. Only with --geometry. */
  geometry?: Uint8Array | null;
  /** The position's H3 cell, in hex. Only with --h3. */
  h3?: string | null;
}

export interface RejectsRow {
  /** When the receiver or satellite heard it; null if the input does not say. Unit: milliseconds since 1970. */
  received_at: number | null;
  /** The receiving station: from the record, else from --source. */
  source: string | null;
  /** The format that it was read as. */
  format: string;
  /** Why it gave no row. */
  reason: "unrecognised" | "line_too_long" | "truncated" | "malformed" | "bad_checksum" | "bad_payload" | "too_short" | "unknown_type" | "orphan_fragment" | "wrong_length" | "unknown_link" | "ambiguous_date" | "comment" | "header" | "heartbeat" | "other_sentence" | "unused_metadata" | "other_traffic" | "no_active_car" | "empty_row" | "mode_ac" | "other_downlink" | "receiver_status";
  /** True for a line of text, false for binary data. */
  is_line: boolean;
  /** The file or feed that it came from. */
  input: string;
  /** Where the message's first record starts in the decompressed input. Unit: bytes. */
  input_offset: bigint;
  /** The record, without a line ending. */
  raw_bytes: Uint8Array;
}
