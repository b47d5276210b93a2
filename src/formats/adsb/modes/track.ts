/**
 * Decides which decoded positions to trust. CPR gives a plausible but wrong answer whenever its assumptions fail, so
 * each answer must be checked against other evidence.
 *
 * Everything remembered here carries the input offset of the oldest frame that it depends on, and is ignored once that
 * is before the caller's `oldestOffset`. So a position depends only on the frames since `oldestOffset`, and comes out
 * the same wherever slices are cut.
 */
import { HOUR, SECOND } from '../../clock.ts';
import { NO_ALTITUDE, squitterFeet } from './codes.ts';
import { type CprPosition, DecodedPosition, type Position } from './cpr.ts';
import type { Frame } from './frame.ts';
import { isSurfacePosition, movementKnots } from './squitter.ts';

const NEVER = Number.NEGATIVE_INFINITY;
const CPR_STEPS = 2 ** 17;

/**
 * The even and odd grids drift apart by 6 NM a zone in the air, and 1.5 NM on the surface. A pair decodes wrongly if
 * the aircraft moved half of that (`pairMiles`) between its frames. `slack` is extra miles to allow for coarse times.
 * If a frame decodes to within `local` miles of the receiver, every other solution is beyond the receiver's range.
 */
const AIRBORNE = { span: 360, pairAge: 10 * SECOND, pairMiles: 3, slack: 1, local: 60 };
const SURFACE = { span: 90, pairAge: 25 * SECOND, pairMiles: 0.75, slack: 0.25, local: 15 };

const TOP_KNOTS = 1000;
const TOP_SURFACE_KNOTS = 200;
/** How much an aircraft on the ground may have accelerated since it reported its speed. */
const SURFACE_MARGIN_KNOTS = 30;
const TOP_FEET_PER_SECOND = 300;
const SLACK_FEET = 1000;

/** How long a fix can be used to check later positions. */
const FIX_AGE = 60 * SECOND;
/**
 * The age assumed for a fix that has no time. In this time, an aircraft moves less than the distance that would make
 * two wrongly decoded pairs agree.
 */
const UNTIMED_AGE = 10 * SECOND;
/** The radio horizon of an aircraft at 60,000 ft. */
const RANGE_MILES = 300;

/** A decoded position of an aircraft, with its time. */
class Fix extends DecodedPosition {
  time = Number.NaN;
  /** The input offset of the oldest frame that this fix depends on. */
  since = NEVER;

  take({ latitude, longitude }: Position, time: number, since: number): void {
    this.latitude = latitude;
    this.longitude = longitude;
    this.time = time;
    this.since = since;
  }
}

/** One position frame. */
class PositionFrame implements CprPosition {
  y = Number.NaN;
  x = Number.NaN;
  odd = 0;
  span = 0;
  rules = AIRBORNE;
  knots = Number.NaN;
  feet = NO_ALTITUDE;
  time = Number.NaN;
  offset = NEVER;
  /** The last fix before this frame. It does not depend on this frame, so it can confirm a pair that includes it. */
  readonly previousFix = new Fix();

  read(frame: Frame, time: number, offset: number): void {
    const isSurface = isSurfacePosition(frame.field(1, 5));
    this.rules = isSurface ? SURFACE : AIRBORNE;
    this.span = this.rules.span;
    this.odd = frame.field(22);
    this.y = frame.field(23, 39) / CPR_STEPS;
    this.x = frame.field(40, 56) / CPR_STEPS;
    this.knots = isSurface ? movementKnots(frame) + SURFACE_MARGIN_KNOTS || TOP_SURFACE_KNOTS : TOP_KNOTS;
    this.feet = isSurface ? NO_ALTITUDE : squitterFeet(frame.field(9, 20));
    this.time = time;
    this.offset = offset;
  }

  /** The time since `fix`. Infinite if the fix depends on a frame before `oldestOffset`. */
  ageOf(fix: Fix, oldestOffset: number): number {
    const age = Math.abs(this.time - fix.time);
    return fix.since < oldestOffset ? Number.POSITIVE_INFINITY : Number.isNaN(age) ? UNTIMED_AGE : age;
  }

  /** How many nautical miles the aircraft can have moved since a fix of that age. */
  reach(age: number): number {
    return this.rules.slack + ((this.rules === SURFACE ? TOP_SURFACE_KNOTS : TOP_KNOTS) * age) / HOUR;
  }
}

/** A fault of some transponders: type code 15, with zeros for altitude, longitude and the end of the latitude. */
const isBlank = (frame: Frame): boolean =>
  frame.field(1, 5) === 15 && frame.field(9, 20) === 0 && frame.field(28, 39) === 0 && frame.field(40, 56) === 0;

const NOWHERE: Position = new DecodedPosition();
const solution = new DecodedPosition();
const partnerSolution = new DecodedPosition();

/** What is known of one aircraft's movement. */
export class Track {
  /** The last even and the last odd frame. */
  private readonly reports = [new PositionFrame(), new PositionFrame()];
  /** The last fix from a pair, whether or not it was confirmed. */
  private readonly latest = new Fix();
  /** The last fix that an earlier fix confirmed. It is the reference for local decoding. */
  private readonly anchor = new Fix();

  /** Returns a frame's position, or undefined if it is doubtful. The next call on any track overwrites the result. */
  locate(
    frame: Frame,
    time: number,
    offset: number,
    oldestOffset: number,
    receiver: Position | undefined,
  ): Position | undefined {
    if (isBlank(frame)) return undefined;
    const { latest, anchor } = this;
    const own = this.reports[frame.field(22)];
    const partner = this.reports[1 - frame.field(22)];
    own.read(frame, time, offset);
    own.previousFix.take(latest, latest.time, latest.since);

    const hasPartner = partner.offset >= oldestOffset && canPair(own, partner, receiver);
    const isPaired = hasPartner && solvePair(own, partner, receiver ?? NOWHERE);
    if (isPaired) latest.take(solution, time, partner.offset);

    const { previousFix } = isPaired ? partner : own;
    const age = own.ageOf(previousFix, oldestOffset);
    if (isPaired && age <= FIX_AGE && solution.isWithin(own.reach(age), previousFix)) {
      anchor.take(solution, time, previousFix.since);
      return solution;
    }
    if (own.ageOf(anchor, oldestOffset) <= FIX_AGE) return this.fromAnchor(own, oldestOffset);
    // There is a recent fix, and it did not confirm this position, so the position is doubtful.
    if (age <= FIX_AGE) return undefined;
    if (isPaired) return isFirstFix(own, partner, receiver) ? solution : undefined;
    // The receiver's position is the weakest evidence, since a feed may merge several receivers. Use it only as a last
    // resort.
    return partner.offset < oldestOffset && receiver !== undefined ? fromReceiver(own, receiver) : undefined;
  }

  private fromAnchor(own: PositionFrame, oldestOffset: number): Position | undefined {
    const { anchor } = this;
    const reach = own.reach(own.ageOf(anchor, oldestOffset));
    return solution.fromNearby(own, anchor) && solution.isWithin(reach, anchor) ? solution : undefined;
  }
}

/** The time between two frames. Without times it is 0, which allows the least movement and so is the strictest test. */
const gapOf = (own: PositionFrame, partner: PositionFrame): number => Math.abs(own.time - partner.time) || 0;

const milesBetween = (own: PositionFrame, partner: PositionFrame): number =>
  (Math.max(own.knots, partner.knots) * gapOf(own, partner)) / HOUR;

function canPair(own: PositionFrame, partner: PositionFrame, receiver: Position | undefined): boolean {
  const { rules } = own;
  if (rules !== partner.rules || (rules === SURFACE && receiver === undefined)) return false;
  return gapOf(own, partner) <= rules.pairAge && milesBetween(own, partner) < rules.pairMiles;
}

/** Solves a pair, and checks that one aircraft could have sent both frames. */
function solvePair(own: PositionFrame, partner: PositionFrame, near: Position): boolean {
  const climb = own.feet === NO_ALTITUDE || partner.feet === NO_ALTITUDE ? 0 : Math.abs(own.feet - partner.feet);
  if (climb > SLACK_FEET + (TOP_FEET_PER_SECOND * gapOf(own, partner)) / SECOND) return false;
  if (!solution.fromPair(own, partner, near) || !partnerSolution.fromNearby(partner, solution)) return false;
  return solution.isWithin(own.rules.slack + milesBetween(own, partner), partnerSolution);
}

/**
 * Whether to trust a pair when there is no earlier fix to confirm it. Frames without times may be far apart, across a
 * gap in reception, so they must also decode close to the receiver.
 */
function isFirstFix(own: PositionFrame, partner: PositionFrame, receiver: Position | undefined): boolean {
  const isTimed = !Number.isNaN(own.time + partner.time);
  return receiver === undefined ? isTimed : solution.isWithin(isTimed ? RANGE_MILES : own.rules.local, receiver);
}

/**
 * Local decoding from the receiver's position. Only for airborne frames: a surface zone is just 90 NM across, and a
 * receiver on a hill can hear further than that.
 */
function fromReceiver(own: PositionFrame, receiver: Position): Position | undefined {
  const isNear = own.rules === AIRBORNE && solution.fromNearby(own, receiver);
  return isNear && solution.isWithin(AIRBORNE.local, receiver) ? solution : undefined;
}
