/** A made-up circuit, and the fastest way round it. */

/** The points that the track passes through, as x and z in metres, from the start line on. */
const OUTLINE = `0,0 200,0 400,0 520,25 545,105 470,150 385,165 370,240 440,320 400,395 290,380 200,290 110,225
  20,260 -50,340 -150,350 -200,270 -150,190 -190,130 -275,95 -270,20 -170,0`
  .split(/\s+/)
  .map((point) => point.split(',').map(Number));

const STEPS_A_SEGMENT = 40;
const TOP_SPEED = 88;
/** Metres per second squared. */
const CORNERING = 24;
const BRAKING = 32;
const DRIVING = 13;

/** Where a car is on the lap, and what it does there. Metres, seconds and radians. */
export interface Spot {
  x: number;
  z: number;
  distance: number;
  time: number;
  speed: number;
  acceleration: number;
  /** The direction of travel, from the z axis towards x. It grows without wrapping. */
  yaw: number;
  curvature: number;
}

/** A closed Catmull-Rom spline through the outline. */
function pointAt(step: number, scale: number): number[] {
  const t = (step % STEPS_A_SEGMENT) / STEPS_A_SEGMENT;
  const segment = Math.floor(step / STEPS_A_SEGMENT) + OUTLINE.length;
  return [0, 1].map((axis) => {
    const [a, b, c, d] = [-1, 0, 1, 2].map((i) => OUTLINE[(segment + i) % OUTLINE.length][axis] * scale);
    return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  });
}

export class Track {
  readonly length: number;
  /** The time of a perfect lap. */
  readonly lapTime: number;
  /** The last is the first again, a lap later. */
  private readonly spots: Spot[] = [];

  /** At `scale` 1 a lap is about 2.4 km. */
  constructor(scale: number) {
    const steps = OUTLINE.length * STEPS_A_SEGMENT;
    const { spots } = this;
    for (let i = 0, distance = 0, yaw = Math.PI / 2; i <= steps; i++) {
      const [[x, z], [nextX, nextZ]] = [pointAt(i, scale), pointAt(i + 1, scale)];
      const gap = Math.hypot(nextX - x, nextZ - z);
      const turn = Math.asin(Math.sin(Math.atan2(nextX - x, nextZ - z) - yaw));
      const speed = Math.min(TOP_SPEED, Math.sqrt((CORNERING * gap) / Math.abs(turn)));
      yaw += turn;
      spots.push({ x, z, distance, time: 0, speed, acceleration: 0, yaw, curvature: turn / gap });
      distance += gap;
    }
    // Twice round, so that the limits carry over the start line.
    for (let lap = 0; lap < 2; lap++) {
      for (let i = 1; i <= steps; i++) this.limit(i, i - 1, DRIVING * (1.15 - spots[i - 1].speed / TOP_SPEED));
      spots[0].speed = spots[steps].speed;
      for (let i = steps - 1; i >= 0; i--) this.limit(i, i + 1, BRAKING);
      spots[steps].speed = spots[0].speed;
    }
    for (let i = 0; i < steps; i++) {
      const [from, to] = [spots[i], spots[i + 1]];
      to.time = from.time + (2 * (to.distance - from.distance)) / (from.speed + to.speed);
      from.acceleration = (to.speed - from.speed) / (to.time - from.time);
    }
    this.length = spots[steps].distance;
    this.lapTime = spots[steps].time;
  }

  /** The spot where `key` has this value. */
  at(key: 'time' | 'distance', value: number): Spot {
    let [low, high] = [0, this.spots.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.spots[middle][key] <= value) low = middle;
      else high = middle;
    }
    const [a, b] = [this.spots[low], this.spots[high]];
    const part = (value - a[key]) / (b[key] - a[key]);
    const mix = (from: number, to: number) => from + (to - from) * part;
    return {
      x: mix(a.x, b.x),
      z: mix(a.z, b.z),
      distance: mix(a.distance, b.distance),
      time: mix(a.time, b.time),
      speed: mix(a.speed, b.speed),
      acceleration: mix(a.acceleration, b.acceleration),
      yaw: mix(a.yaw, b.yaw),
      curvature: mix(a.curvature, b.curvature),
    };
  }

  /** Holds a spot's speed to what `rate` of change allows from its neighbour's. */
  private limit(index: number, neighbour: number, rate: number): void {
    const [spot, other] = [this.spots[index], this.spots[neighbour]];
    spot.speed = Math.min(
      spot.speed,
      Math.sqrt(other.speed ** 2 + 2 * rate * Math.abs(spot.distance - other.distance)),
    );
  }
}
