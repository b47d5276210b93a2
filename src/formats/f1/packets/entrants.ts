/** The packets about who takes part. */
import { DRIVER, NATIONALITY, PLATFORM } from '../codes/entrants.ts';
import { cars, type Field, list, type Packet, since } from '../declare.ts';
import { coded, flag, index, nullAt, optional, u8, u16, utf8 } from '../wire.ts';
import { team } from './laps.ts';

const aiControlled: Field = ['ai_controlled', flag, 'The computer drives the car'];
const nationality: Field = ['nationality', coded(NATIONALITY), "The driver's nationality"];
const name: Field = ['name', { 2018: utf8(48), 2025: utf8(32) }, "The driver's name; often just Player online"];
const raceNumber: Field = ['race_number', u8, 'The number on the car'];
const telemetryPublic: Field = ['telemetry_public', flag, 'If false, others get zeros for fuel, ERS, wear and damage'];
const showOnlineNames: Field = ['show_online_names', flag, 'The player has online names shown'];
const techLevel: Field = ['tech_level', u16, 'The tech level in F1 World'];
const platform: Field = ['platform', coded(PLATFORM), 'What the player plays on'];

/**
 * Unused slots hold 255s, so only the name shows that a slot is in use. A ghost car has a name but is beyond the count.
 */
const evidence = (field: string): boolean => field === 'name';

export const PARTICIPANTS: Packet = {
  id: 4,
  since: 2018,
  name: 'participants',
  meaning: 'Who drives each car',
  items: [
    ['num_cars', u8, 'How many cars are active'],
    cars(
      { count: 'num_cars', evidence },
      aiControlled,
      [
        'driver',
        { 2018: coded(DRIVER), 2026: coded(DRIVER, u16) },
        "One of the game's drivers; null for other players",
      ],
      ['network_id', { 2021: optional, 2026: nullAt(65535, u16) }, "The player's number in an online session"],
      team,
      since(2021, ['my_team', flag, 'The car belongs to a My Team career']),
      raceNumber,
      nationality,
      name,
      since(2019, telemetryPublic),
      since(2023, showOnlineNames),
      since(2024, techLevel),
      since(2023, platform),
      since(
        2025,
        ['num_colours', u8, 'How many colours the livery has'],
        list(
          { length: 4, count: 'num_colours', table: { name: 'livery_colours', meaning: 'The colours of each car' } },
          ['colour_index', index, "The colour's place in the livery, from 0"],
          ['red', u8, 'Red, 0 to 255'],
          ['green', u8, 'Green, 0 to 255'],
          ['blue', u8, 'Blue, 0 to 255'],
        ),
      ),
    ),
  ],
};

export const LOBBY_INFO: Packet = {
  id: 9,
  since: 2020,
  name: 'lobby_info',
  meaning: 'Who waits in an online lobby',
  items: [
    ['num_players', u8, 'How many players are in the lobby'],
    cars(
      { count: 'num_players', evidence },
      aiControlled,
      team,
      nationality,
      since(2023, platform),
      name,
      since(2021, raceNumber),
      since(2024, telemetryPublic, showOnlineNames, techLevel),
      ['ready_status', coded('not_ready ready spectating'), 'Whether the player is ready'],
    ),
  ],
};
