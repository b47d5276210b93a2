/** However scattered their times are, this many of the last messages are remembered. */
const MIN_REMEMBERED = 2 ** 14;
/** However long the window is, no more are: with their index they take about 100 MB. */
const MAX_REMEMBERED = 2 ** 21;
/** So many of the newest messages tell what time it is. */
const CLOCK_SAMPLES = 8;
/** A hash of two words, and a time. */
const ENTRY_BYTES = 16;

/** The messages that one input has lately given, oldest first. What it holds depends only on their sequence. */
export class RecentMessages {
  /** How many were forgotten while still inside the window. */
  overflowed = 0;
  private readonly window: number;
  /** Entries are only appended, and move to a new buffer when this one is full, so a snapshot needs no copy. */
  private words = new Int32Array(0);
  private times = new Float64Array(0);
  private first = 0;
  private end = 0;
  /** Chains of entries by hash and period, newest first. A chain ends at the first entry that is forgotten. */
  private heads = new Int32Array(0);
  private older = new Int32Array(0);

  /** `window` is in microseconds, and `saved` a snapshot to go on from. */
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

  /** What it holds now. Later calls do not change these bytes. */
  snapshot(): Uint8Array {
    return new Uint8Array(this.words.buffer, this.first * ENTRY_BYTES, (this.end - this.first) * ENTRY_BYTES);
  }

  /** Whether the oldest message is far in time from all of the newest. One alone may have a wrong clock. */
  private isStale(): boolean {
    const { times, first, end, window } = this;
    for (let at = end - CLOCK_SAMPLES; at < end; at++) {
      if (Math.abs(times[2 * first + 1] - times[2 * at + 1]) <= 2 * window) return false;
    }
    return true;
  }

  /** Forgets two at the most, so that a burst from a station with a wrong clock cannot empty the list. */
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

  /** A period holds one kept copy of a message at the most, which keeps chains short however often it is sent. */
  private periodOf(time: number): number {
    return Math.floor(time / (this.window + 1));
  }

  /** Neighbouring periods have neighbouring slots, so the three that are searched share a cache line. */
  private slotOf(low: number, period: number): number {
    return (low + (period | 0) + ((period | 0) >>> 12)) & (this.heads.length - 1);
  }
}
