/** What the game would report of a car at one moment. */
import type { Car, Moment } from './car.ts';
import type { Values } from './packet.ts';

/** The player's car. */
export const PLAYER = 1;

const GRAVITY = 9.81;
const WHEELS = ['rear_left', 'rear_right', 'front_left', 'front_right'];

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Sets a column for each wheel. The names are made once, since this runs for every car in every frame. */
function wheelColumns(pattern: string) {
  const names = WHEELS.map((wheel) => pattern.replace('*', wheel));
  return (values: Record<string, Values[string]>, value: (wheel: number) => number): void => {
    for (let wheel = 0; wheel < names.length; wheel++) values[names[wheel]] = value(wheel);
  };
}

const brakeTemperatures = wheelColumns('brake_temperature_*_celsius');
const surfaceTemperatures = wheelColumns('tyre_surface_temperature_*_celsius');
const innerTemperatures = wheelColumns('tyre_inner_temperature_*_celsius');
const pressures = wheelColumns('tyre_pressure_*_psi');
const wears = wheelColumns('tyre_wear_*_percent');
const wheelSpeeds = wheelColumns('wheel_speed_*_mps');
const PHYSICS = ['suspension_position_*', 'suspension_velocity_*', 'suspension_acceleration_*', 'wheel_slip_*_ratio']
  .concat('wheel_slip_angle_*_radians', 'wheel_lateral_force_*_newtons', 'wheel_vertical_force_*_newtons')
  .map(wheelColumns);

/** A number from -1 to 1, for the jitter that real readings have. */
export type Noise = () => number;

export function motion({ car, spot }: Moment, noise: Noise): Values {
  const [forwardX, forwardZ] = [Math.sin(spot.yaw), Math.cos(spot.yaw)];
  const side = (car.index % 5) - 2;
  return {
    world_position_x_metres: spot.x - forwardZ * side,
    world_position_y_metres: 4 + spot.z / 60 + noise() / 100,
    world_position_z_metres: spot.z + forwardX * side,
    world_velocity_x_mps: forwardX * spot.speed,
    world_velocity_y_mps: (forwardZ * spot.speed) / 60,
    world_velocity_z_mps: forwardZ * spot.speed,
    world_forward_x: forwardX,
    world_forward_y: forwardZ / 60,
    world_forward_z: forwardZ,
    world_right_x: -forwardZ,
    world_right_y: noise() / 200,
    world_right_z: forwardX,
    lateral_g: (spot.speed ** 2 * spot.curvature) / GRAVITY,
    longitudinal_g: spot.acceleration / GRAVITY + noise() / 50,
    vertical_g: noise() / 5,
    yaw_radians: Math.atan2(forwardX, forwardZ),
    pitch_radians: spot.acceleration / 4000 + noise() / 1000,
    roll_radians: noise() / 200,
  };
}

export function playerMotion({ spot }: Moment, noise: Noise): Values {
  const values = {
    local_velocity_z_mps: spot.speed,
    angular_velocity_y_radians_per_second: spot.speed * spot.curvature,
  };
  wheelSpeeds(values, () => spot.speed + noise() / 5);
  for (const set of PHYSICS) set(values, noise);
  return values;
}

export function telemetry({ spot }: Moment, noise: Noise): Values {
  const kph = spot.speed * 3.6;
  const gear = clamp(Math.ceil(kph / 40), 1, 8);
  const revs = clamp(kph / 40 - gear + 1, 0, 1);
  const brake = clamp(-spot.acceleration / 32, 0, 1);
  const load = spot.speed ** 2 * spot.curvature;
  const values = {
    speed_kph: kph,
    throttle_ratio: brake > 0.05 ? 0 : clamp(0.45 + spot.acceleration / 4, 0, 1),
    steer_ratio: clamp(-spot.curvature * 25, -1, 1),
    brake_ratio: brake > 0.05 ? brake : 0,
    gear,
    engine_rpm: 9800 + 2200 * revs + 20 * noise(),
    drs_open: kph > 270 && brake === 0,
    rev_lights_percent: revs * 100,
    rev_lights_bits: 2 ** Math.floor(revs * 15) - 1,
    engine_temperature_celsius: 105 + kph / 50,
  };
  brakeTemperatures(values, (wheel) => 480 + 380 * brake + 20 * wheel + 3 * noise());
  surfaceTemperatures(values, (wheel) => 92 + (wheel % 2 ? load : -load) / 4 + noise());
  innerTemperatures(values, (wheel) => 96 + wheel + load / 20);
  pressures(values, (wheel) => (wheel < 2 ? 21.5 : 23.5) + noise() / 20);
  return values;
}

/** Soft and medium in turn. */
export const tyres = ({ index }: Car): Values => ({
  actual_compound_code: 17 + (index % 2),
  visual_compound_code: 16 + (index % 2),
});

export const participant = ({ car: { index } }: Moment): Values => ({
  ai_controlled: index !== PLAYER,
  driver: null,
  network_id: null,
  team_code: index % 10,
  race_number: 11 + index,
  nationality_code: 1 + index,
  name: index === PLAYER ? 'Player' : `Car ${11 + index}`,
  telemetry_public: true,
  platform: null,
});

export function status({ car, spot, lap, lapTime, totalDistance }: Moment): Values {
  const power = clamp(spot.acceleration / 8, 0, 1);
  return {
    fuel_mix: 'standard',
    front_brake_bias_percent: 56,
    fuel_in_tank_kg: 105 - totalDistance / 3000,
    fuel_capacity_kg: 110,
    fuel_remaining_laps: 1.5 + car.index / 10 - totalDistance / 1e6,
    max_rpm: 13_000,
    idle_rpm: 4000,
    max_gears: 8,
    drs_allowed: lap > 0 && spot.speed > 70,
    ...tyres(car),
    tyre_age_laps: lap,
    engine_power_ice_watts: 580_000 * power,
    engine_power_mguk_watts: 120_000 * power,
    ers_store_energy_joules: 4e6 - 25_000 * lapTime,
    ers_deploy_mode: 'medium',
    ers_harvested_this_lap_mguk_joules: 14_000 * lapTime,
    ers_harvested_this_lap_mguh_joules: 9000 * lapTime,
    ers_deployed_this_lap_joules: 48_000 * lapTime,
  };
}

export function damage({ totalDistance }: Moment): Values {
  const values = { engine_ice_wear_percent: totalDistance / 20_000 };
  wears(values, (wheel) => totalDistance / (4000 + 300 * wheel));
  return values;
}

/** `ahead` is the car in front, and `leader` the first. */
export function lapData(moment: Moment, place: number, ahead: Moment, leader: Moment): Values {
  const { car, spot, lap, lapTime, sector, totalDistance, finished } = moment;
  const [first, second] = car.sectorTimes(lap);
  const behind = (other: Moment) => Math.max(0, car.timeAt(totalDistance) - other.car.timeAt(totalDistance));
  return {
    last_lap_time_seconds: car.lapTimes[finished ? lap : lap - 1] ?? null,
    current_lap_time_seconds: lapTime,
    sector_1_time_seconds: sector > 0 ? first : null,
    sector_2_time_seconds: sector > 1 ? second : null,
    delta_to_car_in_front_seconds: behind(ahead),
    delta_to_race_leader_seconds: behind(leader),
    lap_distance_metres: spot.distance,
    total_distance_metres: totalDistance,
    car_position: place,
    lap_number: lap + 1,
    sector_code: sector,
    grid_position: car.index + 1,
    driver_status: 'on_track',
    result_status: finished ? 'finished' : 'active',
    speed_trap_fastest_lap: null,
  };
}
