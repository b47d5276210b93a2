/** The packet about the session: its track, weather and settings. */
import { codes } from '../codes/codes.ts';
import { TRACTION_CONTROL } from '../codes/racing.ts';
import { FLAG, FORMULA, GAME_MODE, RULE_SET, SAFETY_CAR, SESSION_TYPE, TRACK, WEATHER } from '../codes/session.ts';
import { type Field, type Item, list, type Packet, since } from '../declare.ts';
import { coded, constant, f32, flag, i8, index, invertedFlag, nullIfZero, optional, u8, u16, u32 } from '../wire.ts';

const weather: Field = ['weather', coded(WEATHER), 'The weather'];
const trackTemperature: Field = ['track_temperature_celsius', i8, 'Temperature of the track'];
const airTemperature: Field = ['air_temperature_celsius', i8, 'Temperature of the air'];
const zoneIndex: Field = ['zone_index', index, "The zone's place in its list, from 0"];
const zoneStart: Field = ['zone_start_ratio', f32, 'Where the zone starts, as a part of the lap'];
const zoneEnd: Field = ['zone_end_ratio', f32, 'Where the zone ends, as a part of the lap'];

const trend = coded('up down no_change', i8);
const speedUnit = coded('mph kph');
const temperatureUnit = coded('celsius fahrenheit');
const frequency = coded('off reduced standard increased');
const experience = coded('broadcast immersive');

const MARSHAL_ZONES = list(
  {
    length: 21,
    count: 'num_marshal_zones',
    table: { name: 'marshal_zones', meaning: 'The flag in each marshal zone' },
  },
  zoneIndex,
  zoneStart,
  ['zone_flag', coded(FLAG, i8), 'The flag that is shown'],
);

const FORECASTS = list(
  {
    length: { 2020: 20, 2021: 56, 2024: 64 },
    count: 'num_weather_forecasts',
    table: { name: 'weather_forecasts', meaning: 'The weather that is forecast for each session' },
  },
  ['forecast_index', index, "The forecast's place in its list, from 0"],
  ['session_type', coded(SESSION_TYPE), 'The session that it is for'],
  ['time_offset_minutes', u8, 'How far ahead it looks'],
  weather,
  trackTemperature,
  since(2021, ['track_temperature_change', trend, "The trend of the track's temperature"]),
  airTemperature,
  since(2021, ['air_temperature_change', trend, "The trend of the air's temperature"]),
  since(2021, ['rain_percent', u8, 'The chance of rain']),
);

const WEEKEND = list(
  {
    length: 12,
    count: 'num_sessions_in_weekend',
    table: { name: 'weekend_sessions', meaning: 'The sessions of the race weekend, in order' },
  },
  ['session_index', index, "The session's place in the weekend, from 0"],
  ['session_type', coded(SESSION_TYPE), 'The kind of session'],
);

const ZONE_TYPE = codes('active_aero_full active_aero_partial drs');
const TRACK_ZONES = { name: 'track_zones', meaning: 'The zones for DRS and for active aerodynamics' };

function zones(type: string, length: number): Item[] {
  const count = `num_${type}_zones`;
  const zoneType: Field = ['zone_type', constant(ZONE_TYPE, type), 'What the zone allows'];
  return [
    [count, u8, `How many ${type} zones f1_track_zones has`],
    list({ length, count, table: TRACK_ZONES }, zoneType, zoneIndex, zoneStart, zoneEnd),
  ];
}

export const SESSION: Packet = {
  id: 1,
  since: 2018,
  name: 'session',
  meaning: 'The session: its track, weather, clock and settings',
  items: [
    weather,
    trackTemperature,
    airTemperature,
    ['total_laps', u8, 'The length of the race'],
    ['track_length_metres', u16, 'The length of a lap'],
    ['session_type', coded(SESSION_TYPE), 'The kind of session'],
    ['track', coded(TRACK, i8), 'The circuit'],
    ['formula', coded(FORMULA), 'The class of car'],
    ['session_time_left_seconds', u16, 'Time left in the session'],
    ['session_duration_seconds', u16, 'The length of the session'],
    ['pit_speed_limit_kph', u8, 'The speed limit in the pit lane'],
    ['game_paused', flag, 'The game is paused'],
    ['is_spectating', flag, 'The player is a spectator'],
    ['spectator_car_index', optional, 'The car that is being watched'],
    ['sli_pro_native_support', flag, 'Support for the SLI Pro display is active'],
    ['num_marshal_zones', u8, 'How many marshal zones the track has'],
    MARSHAL_ZONES,
    ['safety_car_status', coded(SAFETY_CAR), 'The safety car that is out'],
    ['network_game', flag, 'The game is online'],
    since(2020, ['num_weather_forecasts', u8, 'How many forecasts there are'], FORECASTS),
    since(
      2021,
      ['forecast_accuracy', coded('perfect approximate'), 'How true the forecasts are'],
      ['ai_difficulty', u8, 'The strength of computer drivers, 0 to 110'],
      ['season_link_identifier', u32, 'Identifies the season across saves'],
      ['weekend_link_identifier', u32, 'Identifies the weekend across saves'],
      ['session_link_identifier', u32, 'Identifies the session across saves'],
      ['pit_stop_window_ideal_lap', nullIfZero(u8), "The best lap for the player's stop"],
      ['pit_stop_window_latest_lap', nullIfZero(u8), "The last lap for the player's stop"],
      ['pit_stop_rejoin_position', nullIfZero(u8), 'Where the player would rejoin after a stop'],
      ['steering_assist', flag, 'The steering assist is on'],
      ['braking_assist', coded('off low medium high'), 'The braking assist'],
      ['gearbox_assist', coded('- manual manual_and_suggested_gear auto'), 'The gearbox assist'],
      ['pit_assist', flag, 'The pit assist is on'],
      ['pit_release_assist', flag, 'The pit release assist is on'],
      ['ers_assist', flag, 'The ERS assist is on'],
      ['drs_assist', flag, 'The DRS assist is on'],
      ['dynamic_racing_line', coded('off corners_only full'), 'Where the racing line is drawn'],
      ['dynamic_racing_line_type', coded('line_2d line_3d'), 'How the racing line is drawn'],
    ),
    since(
      2022,
      ['game_mode', coded(GAME_MODE), 'The mode of play'],
      ['rule_set', coded(RULE_SET), 'The rules in force'],
      ['time_of_day_minutes', u32, 'Local time at the track, since midnight'],
      ['session_length', coded('none - very_short short medium medium_long long full'), 'The chosen length'],
    ),
    since(
      2023,
      ['speed_units_lead_player', speedUnit, "The unit of speed on the player's display"],
      ['temperature_units_lead_player', temperatureUnit, "The unit of temperature on the player's display"],
      ['speed_units_secondary_player', speedUnit, "The unit of speed on the second player's display"],
      ['temperature_units_secondary_player', temperatureUnit, "The unit of temperature on the second player's display"],
      ['num_safety_car_periods', u8, 'Safety cars so far'],
      ['num_virtual_safety_car_periods', u8, 'Virtual safety cars so far'],
      ['num_red_flag_periods', u8, 'Red flags so far'],
    ),
    since(
      2024,
      ['equal_car_performance', flag, 'All cars perform alike'],
      ['recovery_mode', coded('none flashbacks auto_recovery'), 'How the player recovers from a crash'],
      ['flashback_limit', coded('low medium high unlimited'), 'How many flashbacks are allowed'],
      ['surface_simulation', coded('simplified realistic'), 'How surfaces are simulated'],
      ['low_fuel_mode', coded('easy hard'), 'How running low on fuel is treated'],
      ['race_starts', coded('manual assisted'), 'How races are started'],
      ['tyre_temperature_simulation', coded('surface_only surface_and_carcass'), 'Which temperatures are simulated'],
      ['pit_lane_tyre_simulation', invertedFlag, 'Tyres are simulated in the pit lane'],
      ['car_damage', coded('off reduced standard simulation'), 'How much damage is simulated'],
      ['car_damage_rate', coded('reduced standard simulation'), 'How easily cars are damaged'],
      ['collisions', coded('off player_to_player_off on'), 'Which cars can collide'],
      ['collisions_off_for_first_lap_only', flag, 'Collisions are off for the first lap only'],
      ['multiplayer_unsafe_pit_release', invertedFlag, 'Unsafe pit release is on in online games'],
      ['multiplayer_off_for_griefing', flag, 'Collisions are turned off for players who crash on purpose'],
      ['corner_cutting_stringency', coded('regular strict'), 'How corner cutting is judged'],
      ['parc_ferme_rules', flag, 'Parc fermé rules apply'],
      ['pit_stop_experience', coded('automatic broadcast immersive'), 'How pit stops are played'],
      ['safety_car_frequency', frequency, 'How often the safety car comes out'],
      ['safety_car_experience', experience, 'How safety car periods are played'],
      ['formation_lap', flag, 'There is a formation lap'],
      ['formation_lap_experience', experience, 'How the formation lap is played'],
      ['red_flag_frequency', frequency, 'How often red flags are shown'],
      ['affects_licence_level_solo', flag, 'Solo play counts towards the licence level'],
      ['affects_licence_level_multiplayer', flag, 'Online play counts towards the licence level'],
      ['num_sessions_in_weekend', u8, 'How many sessions the weekend has'],
      WEEKEND,
      ['sector_2_start_metres', f32, 'How far round the lap sector 2 starts'],
      ['sector_3_start_metres', f32, 'How far round the lap sector 3 starts'],
    ),
    since(
      2026,
      ['active_aero_track_status', coded('full partial'), 'Which active aero zones apply'],
      ...zones('active_aero_full', 8),
      ...zones('active_aero_partial', 8),
      ...zones('drs', 4),
      ['start_reaction_time_seconds', f32, "The player's reaction at the start"],
      ['anti_lock_brakes_assist', flag, 'The anti-lock brakes assist is on'],
      ['traction_control_assist', coded(TRACTION_CONTROL), 'The traction control assist'],
      ['dynamic_racing_line_high_visibility', flag, 'The racing line is drawn for high visibility'],
      ['dynamic_racing_line_colour_blind', coded('off protanopia deuteranopia tritanopia'), "The line's palette"],
      ['recurring_rewind_prompt', flag, 'The offer to rewind recurs'],
    ),
  ],
};
