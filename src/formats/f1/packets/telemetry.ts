/** The packets about how each car is driven and set up. */
import { SURFACE } from '../codes/racing.ts';
import { cars, EVERY_SLOT, type Packet, since, UNLESS_BLANK, until, wheels } from '../declare.ts';
import { coded, f32, flag, i8, nullAt, optional, scaled, shared, u8, u16, u32 } from '../wire.ts';

const pedal = { 2018: scaled(u8, 100, 'float32'), 2019: f32 };
const tyreTemperature = { 2018: u16, 2020: u8 };
const tyrePressure = wheels('tyre_pressure_*_psi', f32, 'Tyre pressure');

/** 0 means that it will not be available. */
export const activationDistance = nullAt(0, u16);

export const CAR_TELEMETRY: Packet = {
  id: 6,
  since: 2018,
  name: 'car_telemetry',
  meaning: "Each car's speed, controls and temperatures",
  items: [
    cars(
      UNLESS_BLANK,
      ['speed_kph', u16, 'Speed'],
      ['throttle_ratio', pedal, 'Throttle, 0 to 1'],
      ['steer_ratio', { 2018: scaled(i8, 100, 'float32'), 2019: f32 }, 'Steering, from -1 for full left to 1'],
      ['brake_ratio', pedal, 'Brake, 0 to 1'],
      ['clutch_percent', u8, 'Clutch'],
      ['gear', i8, 'The gear: -1 is reverse and 0 neutral'],
      ['engine_rpm', u16, 'Engine speed'],
      ['drs_open', flag, 'DRS is open'],
      ['rev_lights_percent', u8, 'How many of the rev lights are lit'],
      since(2021, ['rev_lights_bits', u16, 'The 15 rev lights, a bit each, with the leftmost in bit 0']),
      wheels('brake_temperature_*_celsius', u16, 'Brake temperature'),
      wheels('tyre_surface_temperature_*_celsius', tyreTemperature, "Temperature of the tyre's surface"),
      wheels('tyre_inner_temperature_*_celsius', tyreTemperature, 'Temperature inside the tyre'),
      ['engine_temperature_celsius', { 2018: u16, 2026: u8 }, 'Engine temperature'],
      tyrePressure,
      since(2019, wheels('surface_*', coded(SURFACE), 'What the wheel is on')),
    ),
    until(2020, ['player_buttons', u32, 'The buttons that are held, a bit each; an event from 2021']),
    since(
      2020,
      ['player_mfd_panel_index', optional, "The open panel of the player's display; null if it is closed"],
      ['secondary_player_mfd_panel_index', optional, 'The same for the second player'],
      ['player_suggested_gear', nullAt(0, i8), 'The gear that is suggested to the player'],
    ),
  ],
};

export const CAR_TELEMETRY_2: Packet = {
  id: 16,
  since: 2026,
  name: 'car_telemetry_2',
  meaning: "Each car's active aerodynamics and overtake mode",
  items: [
    cars(
      EVERY_SLOT,
      ['active_aero_mode', coded('corner_mode straight_mode'), 'How the wings are set'],
      ['active_aero_available', flag, 'Active aero may be used'],
      ['active_aero_activation_distance_metres', activationDistance, 'How far it is until active aero may be used'],
      ['overtake_available', flag, 'Overtake mode may be used'],
      ['overtake_active', flag, 'Overtake mode is on'],
      ['overtake_activation_distance_metres', activationDistance, 'How far it is until overtake mode may be used'],
      ['regulations_2026', flag, 'The car follows the regulations of 2026'],
      ['driving_wrong_way', flag, 'The car is going the wrong way'],
    ),
  ],
};

export const CAR_SETUPS: Packet = {
  id: 5,
  since: 2018,
  name: 'car_setups',
  meaning: "Each car's setup; all zeros where the game hides it or the slot is unused",
  items: [
    cars(
      EVERY_SLOT,
      ['front_wing', u8, 'The setting of the front wing'],
      ['rear_wing', u8, 'The setting of the rear wing'],
      ['differential_on_throttle_percent', u8, 'The differential on throttle'],
      ['differential_off_throttle_percent', u8, 'The differential off throttle'],
      ['front_camber_degrees', f32, 'Front camber'],
      ['rear_camber_degrees', f32, 'Rear camber'],
      ['front_toe_degrees', f32, 'Front toe'],
      ['rear_toe_degrees', f32, 'Rear toe'],
      ['front_suspension', u8, 'The setting of the front suspension'],
      ['rear_suspension', u8, 'The setting of the rear suspension'],
      ['front_anti_roll_bar', u8, 'The setting of the front anti-roll bar'],
      ['rear_anti_roll_bar', u8, 'The setting of the rear anti-roll bar'],
      ['front_suspension_height', u8, 'The setting of the front ride height'],
      ['rear_suspension_height', u8, 'The setting of the rear ride height'],
      ['brake_pressure_percent', u8, 'Brake pressure'],
      ['brake_bias_percent', u8, 'Brake bias'],
      since(2024, ['engine_braking_percent', u8, 'Engine braking']),
      since(2020, tyrePressure),
      // The first games set one pressure an axle.
      until(
        2019,
        ['tyre_pressure_front_left_psi', shared(f32), 'Tyre pressure, front left'],
        ['tyre_pressure_front_right_psi', f32, 'Tyre pressure, front right'],
        ['tyre_pressure_rear_left_psi', shared(f32), 'Tyre pressure, rear left'],
        ['tyre_pressure_rear_right_psi', f32, 'Tyre pressure, rear right'],
      ),
      ['ballast', u8, 'The setting of the ballast'],
      ['fuel_load_kg', f32, 'Fuel at the start'],
    ),
    since(2024, ['player_next_front_wing', f32, "The player's front wing after the next stop"]),
  ],
};
