/** An invented ship that sails to and fro in a lane, or lies at anchor. */
import type { Random } from '../random.ts';
import type { Message } from './encoder.ts';
import { ANCHORAGES, EASTING, FERRY_LANES, FISHING_LANES, LANES, type Lane } from './waters.ts';

const FLAGS = [257, 257, 258, 259, 219, 219, 265, 211, 244, 235, 230, 248, 255, 305, 311, 353, 477, 538, 563, 636];
const FIRST = 'NORD SKAGEN POLAR BALTIC FJORD HAV STORM SILVER ARCTIC VEST OCEAN KYST AMBER BOREAL GRANITE'.split(' ');
const SECOND = 'TERN STAR TRADER BRIS SPIRIT EIDER WAVE CARRIER SOL PETREL DAWN VIND SKUA PEARL HERON'.split(' ');
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

const TRADES = [
  { types: [70, 70, 71, 79], lanes: LANES, knots: [9, 19], metres: [80, 300] },
  { types: [70, 74, 80, 82, 89], lanes: LANES, knots: [9, 15], metres: [90, 250] },
  { types: [52, 31, 90, 70], lanes: LANES, knots: [6, 12], metres: [25, 90] },
  { types: [60, 69], lanes: FERRY_LANES, knots: [17, 27], metres: [130, 220] },
  { types: [30], lanes: FISHING_LANES, knots: [3, 9], metres: [15, 60] },
];
const LEISURE = { types: [36, 37], lanes: LANES, knots: [4, 8], metres: [8, 18] };

/** Six digits with their IMO check digit after them. */
function imoNumber(base: number): number {
  const sum = [...String(base)].reduce((total, digit, i) => total + Number(digit) * (7 - i), 0);
  return base * 10 + (sum % 10);
}

export class Vessel {
  readonly mmsi: number;
  lat: number;
  lon: number;
  private readonly particulars: Record<string, number | string>;
  private readonly lane: Lane;
  /** Degrees north of the lane's middle. */
  private readonly offset: number;
  private readonly knots: number;
  private readonly status: number;
  private readonly accuracy: number;
  private course: number;
  private target: number;
  private step: number;

  constructor(
    private readonly random: Random,
    index: number,
    readonly isClassB: boolean,
    private time: number,
  ) {
    const trade = isClassB ? LEISURE : random.pick(TRADES);
    this.mmsi = random.pick(FLAGS) * 1e6 + ((index * 7919 + 100_000) % 1e6);
    this.lane = random.pick(trade.lanes);
    this.offset = random.between(-0.02, 0.02);
    this.step = random.pick([-1, 1]);
    this.course = random.between(0, 360);
    this.accuracy = random.int(0, 1);
    const leg = random.int(1, this.lane.points.length - 1);
    const [from, to, along] = [this.lane.points[leg - 1], this.lane.points[leg], random.next()];
    this.target = this.step > 0 ? leg : leg - 1;
    const anchorage = random.chance(0.2) ? random.pick(ANCHORAGES) : undefined;
    this.lat = (anchorage?.[0] ?? from[0] + (to[0] - from[0]) * along) + this.offset;
    this.lon = (anchorage?.[1] ?? from[1] + (to[1] - from[1]) * along) + random.between(-0.02, 0.02);
    this.knots = anchorage ? 0 : random.between(trade.knots[0], trade.knots[1]);
    this.status = anchorage ? 1 : trade.lanes === FISHING_LANES ? 7 : 0;

    const length = random.int(trade.metres[0], trade.metres[1]);
    const [stern, half] = [Math.ceil(length * random.between(0.1, 0.5)), Math.ceil(length / 13)];
    const suffix = index < 50 ? '' : ` ${index % 97}`;
    this.particulars = {
      mmsi: this.mmsi,
      name: `${FIRST[index % FIRST.length]} ${SECOND[(index + Math.floor(index / FIRST.length)) % SECOND.length]}${suffix}`,
      callsign: `${random.pick(LETTERS)}${random.pick(LETTERS)}${random.pick(LETTERS)}${random.pick(LETTERS)}${random.int(2, 9)}`,
      imo: imoNumber(random.int(900_000, 989_999)),
      ship_type: random.pick(trade.types),
      to_bow: length - stern,
      to_stern: stern,
      to_port: half,
      to_starboard: half + random.int(0, 1),
      epfd: 1,
      draught: 20 + Math.round(length * random.between(0.3, 0.45)),
      eta_hour: random.int(0, 23),
      eta_minute: random.pick([0, 30]),
      serial: random.int(1, 999_999),
    };
  }

  /** Sails on until `time`, in seconds, turning back at the end of the lane. */
  sail(time: number): void {
    let degrees = (this.knots * (time - this.time)) / 3600 / 60;
    this.time = time;
    while (degrees > 0) {
      const point = this.lane.points[this.target];
      const [north, east] = [point[0] + this.offset - this.lat, (point[1] - this.lon) * EASTING];
      const distance = Math.sqrt(north * north + east * east);
      const share = Math.min(1, degrees / distance);
      this.lat += north * share;
      this.lon += (east * share) / EASTING;
      this.course = (Math.atan2(east, north) * 180) / Math.PI;
      degrees -= distance;
      if (share < 1) return;
      if (!this.lane.points[this.target + this.step]) this.step = -this.step;
      this.target += this.step;
    }
  }

  position(): Message {
    const { random, isClassB, knots } = this;
    const course = this.course + 720 + (knots ? random.between(-2, 2) : random.between(-180, 180));
    const hasGyro = !isClassB && this.mmsi % 7 > 0;
    return {
      type: isClassB ? 18 : random.chance(knots ? 0.1 : 0.6) ? 3 : 1,
      mmsi: this.mmsi,
      nav_status: this.status,
      rot: hasGyro ? (random.chance(0.7) ? 0 : random.int(-12, 12)) : -128,
      sog: Math.max(0, Math.round(knots * 10) + random.int(-2, 2)),
      accuracy: this.accuracy,
      lon: Math.round(this.lon * 600_000) + random.int(-20, 20),
      lat: Math.round(this.lat * 600_000) + random.int(-10, 10),
      cog: Math.round(course * 10) % 3600,
      heading: hasGyro ? Math.round(this.course + 360 + random.between(-3, 3)) % 360 : 511,
      second: Math.floor(this.time) % 60,
      carrier_sense: 1,
      radio: isClassB ? 917_510 : (random.int(0, 7) << 14) | random.int(0, 2249),
    };
  }

  /** Type 5, or one of the two parts of type 24. */
  description(): Message {
    const own = { ...this.particulars, mmsi: this.mmsi };
    if (this.isClassB) return { ...own, type: 24, part: this.random.int(0, 1), vendor: 'WKL', model: 1 };
    const eta = new Date((this.time + 86_400) * 1000);
    const destination = this.lane.ends[this.step > 0 ? 1 : 0];
    return {
      ...own,
      type: 5,
      ais_version: 2,
      destination,
      eta_month: eta.getUTCMonth() + 1,
      eta_day: eta.getUTCDate(),
    };
  }
}
