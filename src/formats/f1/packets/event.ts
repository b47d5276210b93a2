/** The event packet. Its four-letter code says which details follow. */
import { codes } from '../codes/codes.ts';
import { INFRINGEMENT, PENALTY, RESULT_REASON } from '../codes/racing.ts';
import { SAFETY_CAR } from '../codes/session.ts';
import { carIndex, type Field, type Item, type Packet, since } from '../declare.ts';
import { coded, constant, f32, flag, optional, seconds, u8, u32, utf8 } from '../wire.ts';

const car = carIndex(optional);
const otherCar: Field = ['other_car_index', optional, 'The other car in a penalty or collision, or the one overtaken'];

/** Each event's letters, its label and its details. */
const EVENTS: Readonly<Record<string, readonly [label: string, ...details: Item[]]>> = {
  SSTA: ['session_started'],
  SEND: ['session_ended'],
  FTLP: ['fastest_lap', since(2019, car, ['lap_time_seconds', seconds, 'The time of the fastest lap'])],
  RTMT: ['retirement', since(2019, car), since(2025, ['result_reason', coded(RESULT_REASON), 'Why the car retired'])],
  DRSE: ['drs_enabled'],
  DRSD: [
    'drs_disabled',
    since(2025, [
      'drs_off_reason',
      coded('wet_track safety_car_deployed red_flag min_lap_not_reached'),
      'Why DRS is off',
    ]),
  ],
  TMPT: ['team_mate_in_pits', since(2019, car)],
  CHQF: ['chequered_flag'],
  RCWN: ['race_winner', since(2019, car)],
  PENA: [
    'penalty',
    since(
      2020,
      ['penalty_type', coded(PENALTY), 'The penalty'],
      ['infringement_type', coded(INFRINGEMENT), 'What the penalty is for'],
      car,
      otherCar,
      ['penalty_time_seconds', optional, 'The time gained, or spent on the offence'],
      ['lap_number', u8, 'The lap of the offence'],
      ['places_gained', optional, 'The places gained by the offence'],
    ),
  ],
  SPTP: [
    'speed_trap',
    since(2020, car, ['trap_speed_kph', f32, 'The speed through the trap']),
    since(2021, ['is_overall_fastest', flag, 'No car has been faster through the trap in this session']),
    since(2021, ['is_driver_fastest', flag, 'This car has not been faster through the trap in this session']),
    since(2022, ['fastest_car_index', optional, 'The fastest car through the trap in this session']),
    since(2022, ['fastest_speed_kph', f32, "That car's speed"]),
  ],
  STLG: ['start_lights', since(2021, ['num_lights', u8, 'How many start lights are lit'])],
  LGOT: ['lights_out'],
  DTSV: ['drive_through_served', since(2021, car)],
  SGSV: ['stop_go_served', since(2021, car), since(2025, ['stop_time_seconds', f32, 'Time spent serving a stop-go'])],
  FLBK: [
    'flashback',
    since(2021, ['flashback_frame', u32, 'The frame that a flashback returns to']),
    since(2021, ['flashback_session_time_seconds', f32, 'The session time that a flashback returns to']),
  ],
  BUTN: ['buttons', since(2021, ['player_buttons', u32, 'The buttons that are held, a bit each'])],
  RDFL: ['red_flag'],
  OVTK: ['overtake', since(2023, car, otherCar)],
  SCAR: [
    'safety_car',
    since(2024, ['safety_car_type', coded(SAFETY_CAR), 'The kind of safety car']),
    since(2024, ['safety_car_event', coded('deployed returning returned resume_race'), 'What the safety car does']),
  ],
  COLL: [
    'collision',
    since(2024, car, otherCar),
    since(2026, ['collision_severity', coded('low medium high'), 'How hard the collision was']),
  ],
};

const LABELS = codes(
  Object.values(EVENTS)
    .map(([label]) => label)
    .join(' '),
);

const variants = Object.entries(EVENTS).map(([letters, [label, ...details]]): [string, Item[]] => [
  letters,
  [['event', constant(LABELS, label), 'What happened; null if its letters are not known'], ...details],
]);

export const EVENT: Packet = {
  id: 3,
  since: 2018,
  name: 'event',
  meaning: 'What happens in a session. Each kind of event fills its own columns',
  items: [
    ['event_code', utf8(4), "The game's four letters for the event"],
    { is: 'union', variants: Object.fromEntries(variants) },
  ],
};
