import { type Item, since } from '../declare.ts';
import { f32, optional, u8, u16, u32 } from '../wire.ts';

const required = true;

/** What every packet starts with. */
export const HEADER: readonly Item[] = [
  ['packet_format', { ...u16, required }, 'The layout that the game was set to send, as a year'],
  since(2023, ['game_year', u8, "The last two digits of the game's own year"]),
  since(2019, ['game_major_version', u8, "The game's version, before the point"]),
  since(2019, ['game_minor_version', u8, "The game's version, after the point"]),
  ['packet_version', { ...u8, required }, 'The version of this packet type'],
  ['packet_id', u8, 'The packet type'],
  ['session_uid', { encoding: 'uid', bytes: 8, type: 'text', required }, 'The session, in decimal; 0 in menus'],
  ['session_time_seconds', { ...f32, required }, 'Time since the session began; a flashback sets it back'],
  ['frame', { ...u32, required }, "The game's frame; a flashback sets it back"],
  since(2023, ['overall_frame', u32, "The game's frame, which keeps rising through flashbacks"]),
  ['player_car_index', optional, "The player's car; null for a spectator"],
  since(2020, ['secondary_player_car_index', optional, "The second player's car on a split screen"]),
];
