/** At least this many of the latest messages are remembered, however far apart their times are. */
const MIN_REMEMBERED = 2 ** 14;
/** At most this many are remembered, however long the window is. With their index they take about 100 MB. */
const MAX_REMEMBERED = 2 ** 21;
/** The current time is judged from this many of the newest messages. */
const CLOCK_SAMPLES = 8;
/** An entry is a 64-bit hash, as two words, followed by the time as a float64. */
const ENTRY_BYTES = 16;

/**
 * The recent messages of one input, oldest first, for `--dedupe`. Its contents depend only on the sequence of messages,
 * and not on where slices or runs end.
 */
export class RecentMessages {
  /** How many messages had to be forgotten while still inside the window, because the list was full. */
  overflowed = 0;
  private readonly window: number;
  /**
   * `words` and `times` are two views of the entries. Entries are only appended, and are moved to a new buffer when
   * this one is full, so a snapshot needs no copy.
   */
  private words = new Int32Array(0);
  private times = new Float64Array(0);
  private first = 0;
  private end = 0;
  /**
   * A hash table with chaining, keyed by hash and period. `heads` has each slot's newest entry, and `older` links each
   * entry to the next older one. A chain ends at the first forgotten entry, whose index is below `first`.
   */
  private heads = new Int32Array(0);
  private older = new Int32Array(0);

  /** `window` is in microseconds. `saved` is an earlier `snapshot` to continue from. */
  constructor(window: number, saved: Uint8Array = new Uint8Array(0)) {
    this.window = window;
    this.moveIn(saved);
  }

  /** Whether this message repeats one that was kept. If not, it counts as kept from now on. */
  isRepeat(low: number, high: number, time: number): boolean {
    const { words, times, older, window } = this;
    const period = this.periodOf(time);
    for (let near = period - 1; near <= period + 1; near++) {
      for (let at = this.heads[this.slotOf(low, near)]; at >= this.first; at = older[at]) {
        const isSame = words[4 * at] === low && words[4 * at + 1] === high;
        if (isSame && Math.abs(times[2 * at + 1] - time) <= window) return true;
      }
    }
    this.forget(time);
    if (this.end === older.length) this.moveIn(this.snapshot());
    this.words[4 * this.end] = low;
    this.words[4 * this.end + 1] = high;
    this.times[2 * this.end + 1] = time;
    this.link(this.end++);
    return false;
  }

  /** The current entries, as bytes. Later calls do not change them. */
  snapshot(): Uint8Array {
    return new Uint8Array(this.words.buffer, this.first * ENTRY_BYTES, (this.end - this.first) * ENTRY_BYTES);
  }

  /**
   * Whether the oldest message is over two windows away from each of the newest few. Several are checked because any
   * one may come from a station with a wrong clock.
   */
  private isStale(): boolean {
    const { times, first, end, window } = this;
    for (let at = end - CLOCK_SAMPLES; at < end; at++) {
      if (Math.abs(times[2 * first + 1] - times[2 * at + 1]) <= 2 * window) return false;
    }
    return true;
  }

  /**
   * Makes room for a new message. It drops at most two stale ones, so that a burst from a station with a wrong clock
   * cannot empty the list.
   */
  private forget(now: number): void {
    for (let i = 0; i < 2 && this.end - this.first >= MIN_REMEMBERED && this.isStale(); i++) this.first++;
    if (this.end - this.first < MAX_REMEMBERED) return;
    if (Math.abs(this.times[2 * this.first++ + 1] - now) <= this.window) this.overflowed++;
  }

  private moveIn(entries: Uint8Array): void {
    const count = entries.length / ENTRY_BYTES;
    const capacity = Math.max(256, Math.ceil(1.5 * count));
    const bytes = new Uint8Array(capacity * ENTRY_BYTES);
    bytes.set(entries);
    this.words = new Int32Array(bytes.buffer);
    this.times = new Float64Array(bytes.buffer);
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(capacity))).fill(-1);
    this.older = new Int32Array(capacity);
    this.first = 0;
    this.end = count;
    for (let at = 0; at < count; at++) this.link(at);
  }

  private link(at: number): void {
    const slot = this.slotOf(this.words[4 * at], this.periodOf(this.times[2 * at + 1]));
    this.older[at] = this.heads[slot];
    this.heads[slot] = at;
  }

  /**
   * Divides time into periods of one window. A period has at most one kept copy of a message, so chains stay short
   * however often the message is sent.
   */
  private periodOf(time: number): number {
    return Math.floor(time / (this.window + 1));
  }

  /** Neighbouring periods have neighbouring slots, so the three that are searched share a cache line. */
  private slotOf(low: number, period: number): number {
    return (low + (period | 0) + ((period | 0) >>> 12)) & (this.heads.length - 1);
  }
}
