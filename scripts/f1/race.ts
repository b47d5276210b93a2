/** A made-up race, as the datagrams that the game would send. */
import { layoutsOf } from '../../src/formats/f1/catalogue.ts';
import { Random } from '../random.ts';
import type { Timed } from './capture.ts';
import { Car, type Moment } from './car.ts';
import { PacketBuilder, type Values } from './packet.ts';
import {
  damage,
  lapData,
  motion,
  type Noise,
  PLAYER,
  participant,
  playerMotion,
  status,
  telemetry,
  tyres,
} from './readings.ts';
import { Track } from './track.ts';

export interface RaceOptions {
  readonly year: number;
  readonly cars: number;
  readonly laps: number;
  /** Frames a second. */
  readonly rate: number;
  /** The size of the circuit. At 1 a lap takes under a minute. */
  readonly scale: number;
  /** Sends only motion, lap data and telemetry in every frame, and the rest seldom, to keep a file small. */
  readonly sparse?: boolean;

  readonly seed: number;
}

/** Above 2^63, as most real ones are. */
const SESSION_UID = '14167430529838291457';
const POINTS = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1];
const VALID_LAP = { lap_valid: true, sector_1_valid: true, sector_2_valid: true, sector_3_valid: true };
/** The player spins this far into the second lap, crawls for some seconds, and takes a flashback. */
const SPIN = { lapPart: 0.4, seconds: 4, slowing: 0.25 };

const byPlace = (a: Moment, b: Moment): number =>
  a.finished && b.finished ? a.car.finishTime - b.car.finishTime : b.totalDistance - a.totalDistance;

class Race {
  private readonly options: RaceOptions;
  private readonly track: Track;
  private readonly cars: Car[];
  private readonly noise: Noise;
  private readonly builders: Map<string, PacketBuilder>;
  private moments: Moment[] = [];
  private frame = 0;
  private overallFrame = 0;
  private sent: Timed[] = [];

  constructor(options: RaceOptions) {
    const { year, seed, laps } = options;
    const random = new Random(seed);
    this.options = options;
    this.track = new Track(options.scale);
    this.noise = () => random.between(-1, 1);
    this.cars = Array.from({ length: options.cars }, (_, index) => {
      const pace = 1.01 + 0.002 * index + 0.01 * random.next();
      const time = (lap: number) =>
        this.track.lapTime * (pace + 0.015 * random.next()) + (lap === 0 ? 2 + 0.3 * index : 0);
      const times = Array.from({ length: laps }, (_, lap) => Math.round(time(lap) * 1000) / 1000);
      return new Car(index, this.track, times);
    });
    const names = layoutsOf(year).map(({ rows }) => rows[0].table.name);
    this.builders = new Map(names.map((name) => [name, new PacketBuilder(year, name)]));
  }

  *datagrams(): Generator<Timed> {
    const { rate, laps } = this.options;
    const player = this.cars[PLAYER];
    const end = Math.max(...this.cars.map((car) => car.finishTime));
    let spin = laps > 1 ? Math.round((player.lapStarts[1] + SPIN.lapPart * player.lapTimes[1]) * rate) : Infinity;
    this.event({ event_code: 'SSTA' });
    this.event({ event_code: 'LGOT' });
    for (; (this.frame - 1) / rate < end; this.frame++, this.overallFrame++) {
      if (this.frame > spin + SPIN.seconds * rate) {
        this.event({ event_code: 'FLBK', flashback_frame: spin, flashback_session_time_seconds: spin / rate });
        [this.frame, spin] = [spin, Infinity];
      }
      const before = this.moments;
      this.moments = this.cars.map((car) => car.at(this.frame / rate));
      if (this.frame > spin)
        this.moments[PLAYER] = player.at((spin + (this.frame - spin) * SPIN.slowing) / rate, SPIN.slowing);
      this.sendFrame();
      this.sendPeriodic();
      this.sendLapEvents(before);
      yield* this.sent.splice(0);
    }
    this.sendResult();
    yield* this.sent;
  }

  /** Sends a packet, if the year has it. */
  private send(name: string, fill: (packet: PacketBuilder) => void): void {
    const { year, rate } = this.options;
    const packet = this.builders.get(name);
    if (!packet) return;
    packet.set({
      game_major_version: 1,
      session_uid: SESSION_UID,
      session_time_seconds: this.frame / rate,
      frame: this.frame,
      overall_frame: this.overallFrame,
      player_car_index: PLAYER,
    });
    fill(packet);
    const time = Date.UTC(year, 6, 6, 14) * 1000 + Math.round((this.overallFrame / rate) * 1e6) + 40 * this.sent.length;
    this.sent.push({ time, bytes: Buffer.from(packet.bytes) });
  }

  private sendCars(name: string, values: (moment: Moment, noise: Noise) => Values, shared: Values = {}): void {
    this.send(name, (packet) => {
      packet.set(shared);
      for (const moment of this.moments) packet.set(values(moment, this.noise), moment.car.index);
      if (name === 'motion') packet.setIn('motion_ex', playerMotion(this.moments[PLAYER], this.noise));
    });
  }

  private event(values: Values): void {
    this.send('event', (packet) => packet.set(values));
  }

  private sendFrame(): void {
    const order = this.moments.toSorted(byPlace);
    const placed = (moment: Moment) => {
      const place = order.indexOf(moment);
      return lapData(moment, place + 1, order[Math.max(0, place - 1)], order[0]);
    };
    this.sendCars('motion', motion);
    this.sendCars('lap_data', placed, { time_trial_personal_best_car_index: null, time_trial_rival_car_index: null });
    this.sendCars('car_telemetry', telemetry, { player_mfd_panel_index: null, secondary_player_mfd_panel_index: null });
  }

  /** At the game's own intervals, unless the race is sparse. */
  private sendPeriodic(): void {
    const { rate, sparse, cars } = this.options;
    const every = (seconds: number) => this.overallFrame % Math.ceil((sparse ? 30 : seconds) * rate) === 0;
    if (every(1 / rate)) {
      this.sendCars('car_status', status);
      this.send('motion_ex', (packet) => packet.set(playerMotion(this.moments[PLAYER], this.noise)));
    }
    if (every(0.1)) this.sendCars('car_damage', damage);
    if (every(0.5)) {
      this.sendSession();
      this.sendCars('car_setups', ({ car }) => ({ front_wing: 20 + car.index, rear_wing: 18, fuel_load_kg: 105 }));
    }
    if (every(5)) this.sendCars('participants', participant, { num_cars: cars });
    if (!sparse && every(0.05)) this.sendHistory(this.moments[Math.floor((this.overallFrame * 20) / rate) % cars]);
  }

  private sendSession(): void {
    this.send('session', (packet) => {
      packet.set({
        weather: 'light_cloud',
        track_temperature_celsius: 31,
        air_temperature_celsius: 22,
        total_laps: this.options.laps,
        track_length_metres: this.track.length,
        session_type: 'race',
        track_code: -1,
        session_duration_seconds: 7200,
        session_time_left_seconds: 7200 - this.frame / this.options.rate,
        pit_speed_limit_kph: 80,
        spectator_car_index: null,
        gearbox_assist: 'manual',
        num_marshal_zones: 8,
        num_weather_forecasts: 4,
      });
      for (let zone = 0; zone < 8; zone++) packet.setIn('marshal_zones', { zone_start_ratio: zone / 8 }, zone);
      for (let i = 0; i < 4; i++) {
        packet.setIn('weather_forecasts', { session_type: 'race', time_offset_minutes: 5 * i, rain_percent: 4 * i }, i);
      }
    });
  }

  private sendHistory({ car, lap, finished }: Moment): void {
    const done = car.lapTimes.slice(0, finished ? lap + 1 : lap);
    this.send('session_history', (packet) => {
      const best = done.indexOf(Math.min(...done)) + 1;
      packet.set({ car_index: car.index, num_laps: lap + 1, num_tyre_stints: 1, best_lap_number: best });
      packet.setIn('tyre_stints', { ...tyres(car), end_lap_number: null });
      for (let i = 0; i <= lap; i++) {
        const [first, second, third] = i < done.length ? car.sectorTimes(i) : [null, null, null];
        const times = { sector_1_time_seconds: first, sector_2_time_seconds: second, sector_3_time_seconds: third };
        packet.setIn('lap_history', { lap_time_seconds: done[i] ?? null, ...times, ...VALID_LAP }, i);
      }
    });
  }

  private sendLapEvents(before: readonly Moment[]): void {
    for (const [index, { car, lap, finished }] of before.entries()) {
      const now = this.moments[index];
      if (now.lap <= lap && now.finished === finished) continue;
      const crossed = car.lapStarts[lap + 1];
      const earlier = this.cars.flatMap(({ lapTimes, lapStarts }) =>
        lapTimes.filter((_, i) => lapStarts[i + 1] < crossed),
      );
      if (car.lapTimes[lap] < Math.min(...earlier)) {
        this.event({ event_code: 'FTLP', car_index: index, lap_time_seconds: car.lapTimes[lap] });
      }
      if (now.finished && this.cars.every(({ finishTime }) => finishTime >= crossed)) {
        this.event({ event_code: 'CHQF' });
        this.event({ event_code: 'RCWN', car_index: index });
      }
      this.sendHistory(now);
    }
  }

  private sendResult(): void {
    const { laps, cars } = this.options;
    this.send('final_classification', (packet) => {
      for (const [place, { car }] of this.moments.toSorted(byPlace).entries()) {
        const result = {
          num_cars: cars,
          car_position: place + 1,
          num_laps: laps,
          grid_position: car.index + 1,
          points: POINTS[place] ?? 0,
          result_status: 'finished',
          result_reason: 'finished',
          best_lap_time_seconds: Math.min(...car.lapTimes),
          total_race_time_seconds: car.finishTime,
          num_tyre_stints: 1,
        };
        packet.set(result, car.index).setIn('final_tyre_stints', { ...tyres(car), end_lap_number: laps }, car.index);
      }
    });
    this.event({ event_code: 'SEND' });
  }
}

export const race = (options: RaceOptions): Generator<Timed> => new Race(options).datagrams();
