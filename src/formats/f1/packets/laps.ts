/** The packets about laps and their times. */
import { codes } from '../codes/codes.ts';
import { TEAM } from '../codes/entrants.ts';
import { ACTUAL_COMPOUND, RESULT_REASON, RESULT_STATUS, VISUAL_COMPOUND } from '../codes/racing.ts';
import { between, carIndex, cars, type Field, list, type Packet, since, UNLESS_BLANK, until } from '../declare.ts';
import {
  bit,
  coded,
  f32,
  f64,
  flag,
  index,
  millis16,
  millis32,
  minutesAndMillis,
  nullIfZero,
  optional,
  seconds,
  shared,
  u8,
  u16,
} from '../wire.ts';

const SECTORS = [1, 2, 3];

const lapTime = { 2018: nullIfZero(seconds), 2021: nullIfZero(millis32) };
const sectorTime = { 2018: nullIfZero(seconds), 2020: nullIfZero(millis16), 2023: nullIfZero(minutesAndMillis) };
const gap = { 2023: millis16, 2024: minutesAndMillis };

const bestLapTime: Field = ['best_lap_time_seconds', lapTime, "The car's best lap of the session"];
const bestLapNumber: Field = ['best_lap_number', nullIfZero(u8), 'The lap on which the best time was set'];
const bestSectorLap = (n: number): Field => [
  `best_sector_${n}_lap_number`,
  nullIfZero(u8),
  `The lap of the best sector ${n}`,
];
const carPosition: Field = ['car_position', nullIfZero(u8), 'The place in the race'];
const gridPosition: Field = ['grid_position', nullIfZero(u8), 'The place on the starting grid'];
const pitStops: Field = ['num_pit_stops', u8, 'Pit stops made'];
const penalties: Field = ['penalties_seconds', u8, 'Time penalties in all'];
const resultStatus: Field = ['result_status', coded(RESULT_STATUS), 'Whether the car is racing, and if not, why'];
const numStints: Field = ['num_tyre_stints', u8, 'Tyre stints so far; it can exceed the 8 that are listed'];
const stintIndex: Field = ['stint_index', index, "The stint's place in the race, from 0"];
const stintEnd: Field = ['end_lap_number', optional, 'The lap on which the stint ended; null while it lasts'];

export const actualCompound: Field = ['actual_compound', coded(ACTUAL_COMPOUND), 'The rubber of the tyres'];
export const visualCompound: Field = ['visual_compound', coded(VISUAL_COMPOUND), 'What the tyres are marked as'];
export const team: Field = ['team', { 2018: coded(TEAM), 2026: coded(TEAM, u16) }, 'The team'];

export const LAP_DATA: Packet = {
  id: 2,
  since: 2018,
  name: 'lap_data',
  meaning: "Each car's progress round the lap and through the race",
  items: [
    cars(
      UNLESS_BLANK,
      ['last_lap_time_seconds', lapTime, 'The time of the last whole lap'],
      ['current_lap_time_seconds', { 2018: seconds, 2021: millis32 }, 'Time on this lap so far'],
      until(2019, bestLapTime),
      ['sector_1_time_seconds', sectorTime, 'The time of sector 1 on this lap, once it is done'],
      ['sector_2_time_seconds', sectorTime, 'The time of sector 2 on this lap, once it is done'],
      between(
        2020,
        2020,
        bestLapTime,
        bestLapNumber,
        ...SECTORS.map((n): Field => [`best_lap_sector_${n}_time_seconds`, sectorTime, `Sector ${n} of the best lap`]),
        ...SECTORS.flatMap((n): Field[] => [
          [`best_sector_${n}_time_seconds`, sectorTime, `The best sector ${n} of any lap`],
          bestSectorLap(n),
        ]),
      ),
      ['delta_to_car_in_front_seconds', gap, 'The gap to the car in front'],
      ['delta_to_race_leader_seconds', gap, 'The gap to the leader'],
      ['lap_distance_metres', f32, 'Distance round this lap; negative before the line is first crossed'],
      ['total_distance_metres', f32, 'Distance in the session; negative before the line is first crossed'],
      ['safety_car_delta_seconds', f32, "The gap to the safety car's pace"],
      carPosition,
      ['lap_number', u8, 'The lap that the car is on, from 1'],
      ['pit_status', coded('none pitting in_pit_area'), 'Whether the car is in the pits'],
      since(2021, pitStops),
      ['sector', coded('sector_1 sector_2 sector_3'), 'The sector that the car is in'],
      ['current_lap_invalid', flag, 'This lap does not count'],
      penalties,
      since(2021, ['total_warnings', u8, 'Warnings given']),
      since(2023, ['corner_cutting_warnings', u8, 'Warnings for cutting corners']),
      since(2021, ['num_unserved_drive_through_penalties', u8, 'Drive-through penalties left to serve']),
      since(2021, ['num_unserved_stop_go_penalties', u8, 'Stop-go penalties left to serve']),
      gridPosition,
      ['driver_status', coded('in_garage flying_lap in_lap out_lap on_track'), 'What the driver is doing'],
      resultStatus,
      since(
        2021,
        ['pit_lane_timer_active', flag, 'Time in the pit lane is being counted'],
        ['pit_lane_time_seconds', millis16, 'Time in the pit lane, while it is counted'],
        ['pit_stop_time_seconds', millis16, 'Time standing at the stop'],
        ['pit_stop_should_serve_penalty', flag, 'A penalty is to be served at this stop'],
      ),
      since(2024, ['speed_trap_fastest_speed_kph', nullIfZero(f32), "The car's best speed through the trap"]),
      since(2024, ['speed_trap_fastest_lap', optional, 'The lap of that speed']),
    ),
    since(2022, ['time_trial_personal_best_car_index', optional, "The ghost of the player's best lap"]),
    since(2022, ['time_trial_rival_car_index', optional, "The ghost of the player's rival"]),
  ],
};

export const FINAL_CLASSIFICATION: Packet = {
  id: 8,
  since: 2020,
  name: 'final_classification',
  meaning: "Each car's result at the end of a session",
  items: [
    ['num_cars', u8, 'How many cars are classified'],
    cars(
      { count: 'num_cars', ...UNLESS_BLANK },
      carPosition,
      ['num_laps', u8, 'Laps completed'],
      gridPosition,
      ['points', u8, 'Points scored'],
      pitStops,
      resultStatus,
      since(2025, ['result_reason', coded(RESULT_REASON), 'Why the car has that status']),
      bestLapTime,
      ['total_race_time_seconds', nullIfZero(f64), 'The time of the race, without penalties'],
      penalties,
      ['num_penalties', u8, 'Penalties given'],
      numStints,
      list(
        {
          length: 8,
          count: 'num_tyre_stints',
          columnar: true,
          table: { name: 'final_tyre_stints', meaning: "Each car's tyre stints at the end of a session" },
        },
        stintIndex,
        actualCompound,
        visualCompound,
        since(2022, stintEnd),
      ),
    ),
  ],
};

export const SESSION_HISTORY: Packet = {
  id: 11,
  since: 2021,
  name: 'session_history',
  meaning: "One car's best laps so far. Its lists are in f1_lap_history and f1_tyre_stints",
  items: [
    carIndex(optional),
    ['num_laps', u8, 'Laps so far, with the one that the car is on'],
    numStints,
    bestLapNumber,
    ...SECTORS.map(bestSectorLap),
    list(
      { length: 100, count: 'num_laps', table: { name: 'lap_history', meaning: "One car's laps so far" } },
      ['lap_number', { ...index, first: 1 }, 'The lap, from 1'],
      ['lap_time_seconds', lapTime, 'The time of the lap, once it is done'],
      ...SECTORS.map(
        (n): Field => [`sector_${n}_time_seconds`, sectorTime, `The time of sector ${n}, once it is done`],
      ),
      ...SECTORS.map((n): Field => [`sector_${n}_valid`, shared(bit(n)), `Sector ${n} counts`]),
      ['lap_valid', bit(0), 'The lap counts'],
    ),
    list(
      { length: 8, count: 'num_tyre_stints', table: { name: 'tyre_stints', meaning: "One car's tyre stints so far" } },
      stintIndex,
      stintEnd,
      actualCompound,
      visualCompound,
    ),
  ],
};

export const TIME_TRIAL: Packet = {
  id: 14,
  since: 2024,
  name: 'time_trial',
  meaning: "The player's best laps in a time trial, and the rival's",
  items: [
    list(
      { length: 3 },
      ['data_set', coded(codes('player_session_best personal_best rival'), index), 'Whose lap it is'],
      carIndex(optional),
      team,
      ['lap_time_seconds', lapTime, 'The time of the lap'],
      ...SECTORS.map((n): Field => [`sector_${n}_time_seconds`, nullIfZero(millis32), `The time of sector ${n}`]),
      ['traction_control_on', flag, 'Traction control was on'],
      ['gearbox_assist_on', flag, 'The gearbox assist was on'],
      ['anti_lock_brakes', flag, 'Anti-lock brakes were on'],
      ['equal_car_performance', flag, 'All cars performed alike'],
      ['custom_setup', flag, 'The car had a custom setup'],
      ['lap_valid', flag, 'The lap counts'],
    ),
  ],
};

export const LAP_POSITIONS: Packet = {
  id: 15,
  since: 2025,
  name: 'lap_positions',
  meaning: "Each car's place on each lap",
  items: [
    ['num_laps', u8, 'How many laps the packet holds'],
    ['first_lap_index', u8, "The packet's first lap, from 0"],
    list(
      { length: 50, count: 'num_laps' },
      ['lap_index', { ...index, from: 'first_lap_index' }, 'The lap, from 0'],
      cars(UNLESS_BLANK, carPosition),
    ),
  ],
};
