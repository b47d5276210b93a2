/** Turns the times of SBS-1 lines, which name no zone, into UTC. */
import { HOUR, MINUTE, Zone } from '../../clock.ts';
import type { SbsLine } from './line.ts';

type Times = Pick<SbsLine, 'prefix' | 'prefixIsUtc' | 'generated' | 'logged'>;

/** Producers buffer lines, so times can step back a little. A longer step back means that the clock was changed. */
const MAX_STEP_BACK = 5 * MINUTE;

/** Every zone's offset from UTC is a multiple of `OFFSET_STEP`, and at most `LARGEST_OFFSET`. */
const OFFSET_STEP = 15 * MINUTE;
const LARGEST_OFFSET = 14 * HOUR;

/** The UTC times of the line that was last read, NaN where it has none. */
export class SbsClock {
  received = Number.NaN;
  /** The line's own time. It is set only if `received` came from a logger's prefix instead. */
  generated = Number.NaN;
  logged = Number.NaN;
  /**
   * The time of the last line that had one. When summer time ends and an hour repeats, it shows which of the two the
   * next line is in.
   */
  previous = Number.NaN;
  /**
   * When the line arrived, if a recorder says so. It identifies the repeated hour better, unless an old log is being
   * replayed.
   */
  arrived = Number.NaN;
  /** Whether some line's time was unambiguous, so that `previous` no longer depends on its initial value. */
  settled = false;
  private readonly zone: Zone;
  /** A second `Zone`, because each caches only its last look-up, and a line's two times may be days apart. */
  private readonly loggedZone: Zone;

  constructor(timezone: string | undefined) {
    this.zone = new Zone(timezone);
    this.loggedZone = new Zone(timezone);
  }

  read(line: Times): void {
    if (line.prefixIsUtc) {
      this.readPrefixed(line);
    } else {
      this.received = this.toUtcInOrder(Number.isNaN(line.generated) ? line.prefix : line.generated);
      this.generated = Number.NaN;
      this.logged = this.toUtcNear(line.logged, this.received);
    }
    if (!Number.isNaN(this.received)) this.previous = this.received;
  }

  /** The prefix also shows the producer's offset from UTC, unless the line was logged long after it was written. */
  private readPrefixed({ prefix, generated, logged }: Times): void {
    const ahead = (Number.isNaN(logged) ? generated : logged) - prefix;
    const offset = Math.round(ahead / OFFSET_STEP) * OFFSET_STEP;
    const isShown = Math.abs(offset) <= LARGEST_OFFSET && Math.abs(ahead - offset) < MAX_STEP_BACK;
    this.received = prefix;
    this.generated = isShown ? generated - offset : this.toUtcNear(generated, prefix);
    this.logged = isShown ? logged - offset : this.toUtcNear(logged, prefix);
    this.settled = true;
  }

  /**
   * Converts a local time to UTC. In a repeated hour it takes the first occurrence, unless the log is already past
   * that.
   */
  private toUtcInOrder(local: number): number {
    const first = this.zone.toUtc(local);
    const second = this.zone.toUtc(local, true);
    if (first === second) this.settled = true;
    const reached = Math.abs(this.arrived - first) < 2 * HOUR ? this.arrived : this.previous;
    return reached > first + MAX_STEP_BACK && reached < second + HOUR ? second : first;
  }

  private toUtcNear(local: number, utc: number): number {
    const first = this.loggedZone.toUtc(local);
    const second = this.loggedZone.toUtc(local, true);
    return Math.abs(second - utc) < Math.abs(first - utc) ? second : first;
  }
}
