/** `capture --compact`: merges the files of each finished UTC day, while the capture keeps running. */
import { statfsSync } from 'node:fs';
import { isRejects } from '../convert/layout.ts';
import type { Settings } from '../convert/settings.ts';
import type { DataFile } from '../dataset/commit.ts';
import { messageOf } from '../errors.ts';
import { DAY } from '../formats/clock.ts';
import { plural, size } from '../number-text.ts';
import type { Monitor } from '../recording/monitor.ts';

/** How often to check whether a day has ended. A timer is needed because an idle feed commits nothing. */
const CHECK_MS = 60_000;
/**
 * A late file has rows of a day that has ended. Merging it rewrites that whole day, so late files are merged only when
 * this long has passed since the last merge.
 */
const LATE_MS = 3_600_000;
/** A merge needs room for a second copy of its files. It gives up if the journal's disk has less than this free. */
const RESERVE_BYTES = 128e6;

const dayOf = (micros: number): number => Math.floor(micros / DAY);
const today = (): number => dayOf(Date.now() * 1000);

export class Compactor {
  private readonly dataset: string;
  private readonly journal: string;
  private readonly settings: Settings;
  private readonly monitor: Monitor;
  private readonly stopped = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  /** When the last merge began: the day by the clock, and the time by `performance.now`. */
  private last = { day: Number.NaN, time: 0 };
  /** The latest day that the feed's rows have reached. */
  private dataDay: number | undefined;
  private hasNewDataDay = false;
  private hasLateFiles = false;

  constructor(dataset: string, journal: string, settings: Settings, monitor: Monitor) {
    this.dataset = dataset;
    this.journal = journal;
    this.settings = settings;
    this.monitor = monitor;
  }

  start(): void {
    this.timer = setInterval(() => this.check(), CHECK_MS);
    this.check();
  }

  /** Called with the files that the capture has just committed. */
  added(files: readonly DataFile[]): void {
    const lastDays = (some: readonly DataFile[]) =>
      some.flatMap(({ times }) => (typeof times?.last === 'number' ? dayOf(times.last) : []));
    this.hasLateFiles ||= lastDays(files).some((day) => day < today());
    // Two kinds of row must not move the feed's day forward: rejects, which are dated by their arrival, and rows from a
    // sender whose clock is in the future.
    const days = lastDays(files.filter(({ table }) => !isRejects(table))).filter((day) => day <= today());
    for (const day of days.sort((a, b) => a - b)) {
      this.dataDay ??= day;
      this.hasNewDataDay ||= day > this.dataDay;
      this.dataDay = Math.max(this.dataDay, day);
    }
    this.check();
  }

  /** Called when the capture ends normally. Waits for a running merge, and then does one more if it is due. */
  async finish(): Promise<void> {
    await this.settle();
    if (this.hasLateFiles || this.hasNewDay()) await this.merge();
  }

  /** Stops a merge. It keeps what it has committed. */
  close(): Promise<void> {
    this.stopped.abort();
    return this.settle();
  }

  private async settle(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    await this.running;
  }

  private hasNewDay(): boolean {
    return this.hasNewDataDay || this.last.day !== today();
  }

  private check(): void {
    const isDue = this.hasNewDay() || (this.hasLateFiles && performance.now() - this.last.time >= LATE_MS);
    if (!isDue || this.running || !this.timer) return;
    this.running = this.merge().then(() => {
      this.running = undefined;
      this.check();
    });
  }

  /** A failure is only a warning, because the rows are just as safe in the small files. */
  private async merge(): Promise<void> {
    const { rowGroupSize, maxFileSize, writer, verify } = this.settings;
    const { signal } = this.stopped;
    this.last = { day: today(), time: performance.now() };
    this.hasNewDataDay = this.hasLateFiles = false;
    try {
      const { compactDays } = await import('../compact/compact.ts');
      const onProgress = () => this.checkRoom();
      // One thread leaves the others to the feed.
      const options = { rowGroupSize, maxFileSize, writer, verify, threads: 1, signal, onProgress };
      const { replaced, seconds } = await compactDays(this.dataset, options, this.last.day * DAY);
      if (replaced === 0) return;
      const before = new Date((this.last.day * DAY) / 1000).toISOString().slice(0, 10);
      this.monitor.info(`Merged ${plural(replaced, 'file')} of the days before ${before} in ${seconds.toFixed(1)} s`);
    } catch (error) {
      if (signal.aborted) return;
      this.hasLateFiles = true;
      const cause = messageOf(error).replace(/\.$/, '');
      this.monitor.warn(`${cause}. The files stay as they are, and merging is tried again within an hour.`);
    }
  }

  private checkRoom(): void {
    const { bavail, bsize } = statfsSync(this.journal);
    if (bavail * bsize < RESERVE_BYTES) throw new Error(`the journal's disk has only ${size(bavail * bsize)} left`);
  }
}
