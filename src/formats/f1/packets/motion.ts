/** The packets about where each car is and how it moves. */
import { axes, carIndex, cars, type Item, list, type Packet, since, UNLESS_BLANK, until, wheels } from '../declare.ts';
import { f32, i16, optional, scaled } from '../wire.ts';

const direction = scaled(i16, 32767);
const gForce = { 2018: f32, 2026: scaled(i16, 1000, 'float32') };

/** The end of the motion packet until 2022, and a packet of its own from 2023. */
const PLAYER_MOTION: readonly Item[] = [
  carIndex({ ...optional, from: 'player_car_index' }),
  wheels('suspension_position_*', f32, 'Suspension position, in a unit that is not published'),
  wheels('suspension_velocity_*', f32, 'Suspension velocity, in a unit that is not published'),
  wheels('suspension_acceleration_*', f32, 'Suspension acceleration, in a unit that is not published'),
  wheels('wheel_speed_*_mps', f32, 'Wheel speed'),
  wheels('wheel_slip_*_ratio', f32, 'Slip ratio'),
  since(
    2023,
    wheels('wheel_slip_angle_*_radians', f32, 'Slip angle'),
    wheels('wheel_lateral_force_*_newtons', f32, 'Lateral force'),
    wheels('wheel_longitudinal_force_*_newtons', f32, 'Longitudinal force'),
    ['centre_of_gravity_height_metres', f32, 'Height of the centre of gravity above the ground'],
  ),
  axes('local_velocity_*_mps', f32, "Velocity in the car's own axes"),
  axes('angular_velocity_*_radians_per_second', f32, 'Angular velocity'),
  axes('angular_acceleration_*_radians_per_second_squared', f32, 'Angular acceleration'),
  ['front_wheels_angle_radians', f32, 'Angle of the front wheels'],
  since(2023, wheels('wheel_vertical_force_*_newtons', f32, 'Vertical force')),
  since(
    2024,
    ['front_aero_height_metres', f32, "Height of the plank's front edge above the road"],
    ['rear_aero_height_metres', f32, "Height of the plank's rear edge above the road"],
    ['front_roll_angle_radians', f32, 'Roll of the front suspension'],
    ['rear_roll_angle_radians', f32, 'Roll of the rear suspension'],
    ['chassis_yaw_radians', f32, 'Yaw of the chassis against its direction of travel'],
  ),
  since(
    2025,
    ['chassis_pitch_radians', f32, 'Pitch of the chassis against its direction of travel'],
    wheels('wheel_camber_*_radians', f32, 'Camber'),
    wheels('wheel_camber_gain_*_radians', f32, 'Camber gain'),
  ),
];

export const MOTION_EX: Packet = {
  id: 13,
  since: 2023,
  name: 'motion_ex',
  meaning: "Suspension, wheels and rotation of the player's car",
  items: PLAYER_MOTION,
};

export const MOTION: Packet = {
  id: 0,
  since: 2018,
  name: 'motion',
  meaning: 'Where each car is and how it moves. The y axis points up',
  items: [
    cars(
      UNLESS_BLANK,
      axes('world_position_*_metres', f32, 'Position in the world'),
      axes('world_velocity_*_mps', f32, 'Velocity in the world'),
      axes('world_forward_*', direction, "The unit vector to the car's front"),
      axes('world_right_*', direction, "The unit vector to the car's right"),
      ['lateral_g', gForce, 'Sideways g-force'],
      ['longitudinal_g', gForce, 'Lengthwise g-force'],
      ['vertical_g', gForce, 'Vertical g-force'],
      ['yaw_radians', f32, 'Yaw'],
      ['pitch_radians', f32, 'Pitch'],
      ['roll_radians', f32, 'Roll'],
    ),
    until(2022, list({ length: 1, table: MOTION_EX }, ...PLAYER_MOTION)),
  ],
};
