/** The packets about the state that each car is in. */
import { ERS_MODE, TRACTION_CONTROL } from '../codes/racing.ts';
import { FLAG, SESSION_TYPE } from '../codes/session.ts';
import { carIndex, cars, EVERY_SLOT, type Field, list, type Packet, since, until, wheels } from '../declare.ts';
import { coded, f32, flag, i8, i16, index, optional, scaled, u8, u16 } from '../wire.ts';
import { actualCompound, visualCompound } from './laps.ts';
import { activationDistance } from './telemetry.ts';

const damage = (part: string): Field => [`${part}_damage_percent`, u8, `Damage to the ${part.replaceAll('_', ' ')}`];
const wear = (part: string, meaning: string): Field => [`engine_${part}_wear_percent`, u8, `Wear of the ${meaning}`];

// Wear and damage are part of the status until 2020, and have a packet of their own from 2021.
const tyreWear = wheels('tyre_wear_*_percent', { 2018: { ...u8, type: 'float32' }, 2021: f32 }, 'Tyre wear');
const tyreDamage = wheels('tyre_damage_*_percent', u8, 'Tyre damage');
const wingDamage = ['front_left_wing', 'front_right_wing', 'rear_wing'].map(damage);
const drsFault: Field = ['drs_fault', flag, 'DRS has failed'];

export const CAR_STATUS: Packet = {
  id: 7,
  since: 2018,
  name: 'car_status',
  meaning: "Each car's fuel, tyres and ERS; until 2020, also its wear and damage",
  items: [
    cars(
      // From 2024 the first unused slot holds a leftover in this one field.
      { evidence: (field) => field !== 'fuel_remaining_laps' },
      ['traction_control', coded(TRACTION_CONTROL), 'Traction control'],
      ['anti_lock_brakes', flag, 'Anti-lock brakes are on'],
      ['fuel_mix', coded('lean standard rich max'), 'The fuel mix'],
      ['front_brake_bias_percent', u8, 'Brake bias to the front'],
      ['pit_limiter_on', flag, 'The pit limiter is on'],
      ['fuel_in_tank_kg', f32, 'Fuel left'],
      ['fuel_capacity_kg', f32, 'What the tank holds'],
      since(2019, ['fuel_remaining_laps', f32, "Fuel in laps, as the car's display shows it"]),
      ['max_rpm', u16, 'Where the rev limiter cuts in'],
      ['idle_rpm', u16, 'Engine speed at idle'],
      ['max_gears', u8, 'How many gears the car has'],
      ['drs_allowed', flag, 'DRS may be used'],
      since(2020, ['drs_activation_distance_metres', activationDistance, 'How far it is until DRS may be used']),
      until(2020, tyreWear),
      actualCompound,
      since(2019, visualCompound),
      since(2020, ['tyre_age_laps', u8, 'The age of the tyres']),
      until(2020, tyreDamage, ...wingDamage, since(2020, drsFault), damage('engine'), damage('gearbox')),
      until(2018, damage('exhaust')),
      ['fia_flag', coded(FLAG, i8), 'The flag that the car is shown'],
      since(2023, ['engine_power_ice_watts', f32, 'Power from the combustion engine']),
      since(2023, ['engine_power_mguk_watts', f32, 'Power from the MGU-K']),
      ['ers_store_energy_joules', f32, 'Energy in the battery'],
      ['ers_deploy_mode', coded(ERS_MODE), 'How ERS is deployed'],
      ['ers_harvested_this_lap_mguk_joules', f32, 'Energy that the MGU-K has harvested on this lap'],
      ['ers_harvested_this_lap_mguh_joules', f32, 'Energy that the MGU-H has harvested on this lap'],
      since(2026, ['ers_harvest_limit_per_lap_joules', f32, 'The most that may be harvested on a lap']),
      ['ers_deployed_this_lap_joules', f32, 'Energy deployed on this lap'],
      since(2021, ['network_paused', flag, 'The car is paused in an online game']),
    ),
  ],
};

export const CAR_DAMAGE: Packet = {
  id: 10,
  since: 2021,
  name: 'car_damage',
  meaning: "Each car's wear and damage; all zeros for a new car, a hidden one and an unused slot alike",
  items: [
    cars(
      EVERY_SLOT,
      tyreWear,
      tyreDamage,
      wheels('brake_damage_*_percent', u8, 'Brake damage'),
      since(2025, wheels('tyre_blisters_*_percent', u8, 'Blistering')),
      ...wingDamage,
      ...['floor', 'diffuser', 'sidepod'].map(damage),
      drsFault,
      since(2022, ['ers_fault', flag, 'ERS has failed']),
      damage('gearbox'),
      damage('engine'),
      wear('mguh', 'MGU-H'),
      wear('es', 'energy store'),
      wear('ce', 'control electronics'),
      wear('ice', 'combustion engine'),
      wear('mguk', 'MGU-K'),
      wear('tc', 'turbocharger'),
      since(2022, ['engine_blown', flag, 'The engine has blown'], ['engine_seized', flag, 'The engine has seized']),
    ),
  ],
};

export const TYRE_SETS: Packet = {
  id: 12,
  since: 2023,
  name: 'tyre_sets',
  meaning: "One car's sets of tyres",
  items: [
    carIndex(optional),
    list(
      { length: 20 },
      ['set_index', index, "The set's place in the list, from 0"],
      actualCompound,
      visualCompound,
      ['wear_percent', u8, 'Wear of the set'],
      ['is_available', flag, 'The set may be used'],
      ['recommended_session', coded(SESSION_TYPE), 'The session that the set is meant for'],
      ['life_span_laps', u8, 'What is left in the set'],
      ['usable_life_laps', u8, 'The most that is recommended for the compound'],
      ['lap_delta_seconds', scaled(i16, 1000), 'Lap time against the fitted set'],
      ['is_fitted', flag, 'The set is on the car'],
    ),
    ['fitted_set_index', optional, 'The set that is on the car'],
  ],
};
