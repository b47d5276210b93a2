/** What fixed stations send: their clock, aids to navigation, weather, slot reservations and binary data. */
import type { Random } from '../random.ts';
import type { Message } from './encoder.ts';
import { SHORE } from './waters.ts';

export const stationMmsi = (station: number): number => 2_573_105 + station * 20;

const randomBits = (random: Random, count: number) => Array.from({ length: count }, () => random.int(0, 1)).join('');

function weather(random: Random, station: number, date: Date): Record<string, number> {
  const [lat, lon] = SHORE[station][1];
  const swing = Math.sin(date.getTime() / 2e7 + station / 4);
  const [wind, direction] = [Math.round(16 + 8 * swing) + random.int(-2, 2), Math.round(230 + 40 * swing)];
  const absent = { current_speed: 255, current_dir: 360, current_speed_2: 255, current_dir_2: 360 };
  return {
    ...absent,
    ...{ current_depth_2: 31, current_speed_3: 255, current_dir_3: 360, current_depth_3: 31, level_trend: 3 },
    ...{ swell_height: 255, swell_period: 63, swell_dir: 360, precipitation: 7, salinity: 510, ice: 0 },
    ...{ dac: 1, fi: 31, lon: Math.round(lon * 60_000), lat: Math.round(lat * 60_000) },
    ...{ day: date.getUTCDate(), hour: date.getUTCHours(), minute: date.getUTCMinutes() },
    ...{ wind_speed: wind, gust_speed: wind + random.int(2, 8), wind_dir: direction, gust_dir: direction + 5 },
    ...{ air_temp: Math.round(110 - 20 * swing), humidity: random.int(70, 85), dew_point: 62, visibility: 110 },
    ...{ pressure: Math.round(210 - 6 * swing), water_level: Math.round(1040 + 20 * swing), water_temp: 98 },
    ...{ wave_height: wind, wave_period: 6, wave_dir: direction, sea_state: Math.round(wind / 4) },
  };
}

/** One message of a station, at a time in seconds. */
export function shoreMessage(random: Random, station: number, time: number): Message {
  const [name, [lat, lon]] = SHORE[station];
  const [mmsi, date, choice] = [stationMmsi(station), new Date(time * 1000), random.next()];
  const place = { accuracy: 1, lon: Math.round(lon * 600_000), lat: Math.round(lat * 600_000), epfd: 7 };
  const second = date.getUTCSeconds();
  if (choice < 0.45) {
    const day = { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
    const clock = { hour: date.getUTCHours(), minute: date.getUTCMinutes(), second };
    return { type: 4, mmsi, ...day, ...clock, ...place, radio: random.int(0, 131_071) };
  }
  if (choice < 0.7) {
    const mark = random.int(1, 9);
    const buoy = { lat: place.lat - 12_000 - mark * 900, name: `${name} ${mark}`, aid_type: 19 + mark };
    return { type: 21, mmsi: 992_571_000 + station * 10 + mark, ...place, ...buoy, second, virtual: mark & 1 };
  }
  if (choice < 0.78) return { type: 8, mmsi, ...weather(random, station, date) };
  if (choice < 0.88) return { type: 8, mmsi, dac: 257, fi: 1, data: randomBits(random, 8 * random.int(6, 24)) };
  if (choice < 0.92) {
    const to = { seq: random.int(0, 3), dest_mmsi: mmsi };
    return { type: 6, mmsi: 992_571_001 + station * 10, ...to, dac: 257, fi: 10, data: randomBits(random, 48) };
  }
  if (choice < 0.998) {
    return { type: 20, mmsi, offset_1: random.int(1, 2249), slots_1: 1, timeout_1: 7, increment_1: 750, bits: 72 };
  }
  return { type: 14, mmsi, text: `GALE WARNING OFF ${name}` };
}
