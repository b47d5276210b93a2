/** Converts a journal's closed segments in order, and removes each one once its rows are in the output. */
import { EventEmitter, once } from 'node:events';
import { stat } from 'node:fs/promises';
import type { Conversion } from '../convert/conversion.ts';
import { ChangedInput } from '../convert/input/identify.ts';
import type { Settings } from '../convert/settings.ts';
import { IncompleteError, type Summary } from '../convert/summary.ts';
import type { DataFile } from '../dataset/commit.ts';
import { messageOf, WakelineError } from '../errors.ts';
import { findInputs } from '../io/find-inputs.ts';
import type { JournalFolder } from '../journal/folder.ts';
import type { Monitor } from '../recording/monitor.ts';
import { Backoff } from '../retry.ts';
import { type OwnCommits, summaryOf } from './own-commits.ts';
import { trialConvert } from './trial.ts';

/** Waiting segments are converted together, to give fewer Parquet files. These are the limits of one group. */
const GROUP_SEGMENTS = 256;
const GROUP_BYTES = 128 * 2 ** 20;

const BACKOFF = { firstMs: 1000, longestMs: 60_000 };

export interface ConverterOptions {
  open(): Promise<Conversion>;
  /**
   * Undefined when the output is a stream. A stream cannot be reopened after a failure, so nothing is retried. It also
   * rolls every second by default, which is too often to log each conversion.
   */
  readonly commits: OwnCommits | undefined;
  readonly settings: Settings;
  /** Whether the output is on the journal's disk. If that disk fills up, retrying cannot help. */
  readonly sharesDisk: boolean;
  readonly keep: boolean;
  /** Called with the files that the capture has added to the dataset. */
  added(files: readonly DataFile[]): void;
}

export class Converter {
  private readonly folder: JournalFolder;
  private readonly monitor: Monitor;
  private readonly options: ConverterOptions;
  private readonly events = new EventEmitter();
  /** Segments that cannot be converted, with the cause. They stay in the journal, and hold up no others. */
  private readonly setAside = new Map<string, string>();
  /**
   * The last segment that passed a trial conversion. While the output is down, the same segment fails on every retry,
   * and this saves repeating its trial each time.
   */
  private lastPassedTrial: string | undefined;
  private conversion: Conversion | undefined;
  private hasNewSegments = true;

  constructor(folder: JournalFolder, monitor: Monitor, options: ConverterOptions) {
    this.folder = folder;
    this.monitor = monitor;
    this.options = options;
  }

  /** Opens the output. `capture` calls it before recording, so that options which the output refuses fail early. */
  async open(): Promise<Conversion> {
    this.conversion ??= await this.options.open();
    return this.conversion;
  }

  /**
   * Tries each segment that an earlier capture left behind, and sets aside the bad ones. A stream needs this check in
   * advance, because its first failure ends it.
   */
  async tryLeftovers(): Promise<void> {
    for (const path of await this.folder.list('wlj')) {
      const fault = await this.trial(path);
      if (fault) this.putAside(path, fault);
    }
  }

  /** Tells the converter that a segment has been closed. */
  wake(): void {
    this.hasNewSegments = true;
    this.events.emit('segment');
  }

  /**
   * Converts segments until `ending` aborts, and then converts those that are left. Until then, it retries after a
   * failure that may be temporary.
   */
  async run(ending: AbortSignal): Promise<void> {
    const backoff = new Backoff(BACKOFF);
    for (;;) {
      const isLast = ending.aborted;
      try {
        await this.convertWaiting();
        if (isLast) break;
        backoff.reset();
        if (!this.hasNewSegments) await once(this.events, 'segment', { signal: ending }).catch(() => {});
      } catch (error) {
        if (isLast || !this.isRetryable(error)) throw error;
        await this.close();
        await backoff.wait(ending, (seconds) =>
          this.monitor.cannotWrite(messageOf(error), `Recording goes on; trying again in ${seconds} s.`),
        );
      }
    }
    if (this.setAside.size > 0) throw new WakelineError('input', [...this.setAside.values()].join('\n'));
  }

  async close(): Promise<void> {
    await this.conversion?.close();
    this.conversion = undefined;
  }

  private isRetryable(error: unknown): boolean {
    const { commits, sharesDisk } = this.options;
    const isWrongCall = error instanceof WakelineError && error.code === 'usage';
    return commits !== undefined && !(sharesDisk && isDiskFull(error)) && !isWrongCall;
  }

  private async convertWaiting(): Promise<void> {
    const { setAside } = this;
    for (;;) {
      this.hasNewSegments = false;
      const waiting = await this.folder.list('wlj');
      const present = new Set(waiting);
      for (const path of setAside.keys()) if (!present.has(path)) setAside.delete(path);
      this.monitor.backlog(waiting.length, setAside.size);
      const group = await firstGroup(waiting.filter((path) => !setAside.has(path)));
      if (group.length === 0) return;
      await this.convert(group);
    }
  }

  /**
   * Converts a group of segments. If that fails because of a segment, the segment is set aside. If it fails because of
   * the output, this throws.
   */
  private async convert(paths: readonly string[]): Promise<void> {
    const { commits, keep } = this.options;
    const conversion = await this.open();
    let summary: Summary;
    try {
      const segments = await findInputs(paths);
      commits?.expect(segments);
      summary = await conversion.run(segments, { keepOnlyRejects: true });
    } catch (error) {
      if (!commits || isDiskFull(error)) throw error;
      await this.close();
      if (paths.length === 1) return this.setAsideIfAtFault(paths[0], error);
      // Find the cause. The first segment is converted alone, which fails quickly if the output is down. The rest are
      // split in halves, again and again, until any bad segment is alone.
      const middle = Math.ceil(paths.length / 2);
      for (const part of [paths.slice(0, 1), paths.slice(1, middle), paths.slice(middle)]) {
        if (part.length > 0) await this.convert(part);
      }
      return;
    }
    if (commits) await this.count(commits, paths, summary.samples);
    else this.monitor.converted(summary, false);
    for (const path of paths) await this.folder.retire(path, keep);
  }

  /** Sets the segment aside if it caused `error`. Otherwise it throws `error`. */
  private async setAsideIfAtFault(path: string, error: unknown): Promise<void> {
    const { commits } = this.options;
    // A trial would miss a segment that has changed since it was partly converted, as only the real dataset knows that.
    const hasChanged = error instanceof IncompleteError && error.failures.every((one) => one instanceof ChangedInput);
    const fault = hasChanged ? error.message : await this.trial(path);
    if (!fault) throw error;
    // The segment's first part may have been committed before the failure, so count those rows.
    if (commits) await this.count(commits, [path]);
    this.putAside(path, fault);
  }

  /** Returns why the segment cannot be converted. Undefined if it can, or if the trial itself could not run. */
  private async trial(path: string): Promise<string | undefined> {
    if (path === this.lastPassedTrial) return undefined;
    try {
      const fault = await trialConvert(path, this.options.settings, this.folder.scratch);
      if (!fault) this.lastPassedTrial = path;
      return fault;
    } catch {
      return undefined;
    }
  }

  private async count(commits: OwnCommits, done: readonly string[], samples?: Summary['samples']): Promise<void> {
    const own = await commits.take(done);
    if (samples || own.length > 0) this.monitor.converted({ ...summaryOf(own), samples: samples ?? {} }, true);
    this.options.added(own.flatMap(({ added = [] }) => added));
  }

  private putAside(path: string, fault: string): void {
    const cause = `${fault.includes(path) ? '' : `Cannot convert ${path}: `}${fault.replace(/\.$/, '')}.`;
    this.setAside.set(path, cause);
    this.monitor.warn(`${cause} It stays in the journal, and the next start tries it again.`);
  }
}

const isDiskFull = (error: unknown): boolean => /no space left|quota exceeded/i.test(messageOf(error));

async function firstGroup(paths: readonly string[]): Promise<string[]> {
  const group: string[] = [];
  let bytes = 0;
  for (const path of paths.slice(0, GROUP_SEGMENTS)) {
    // A file that cannot be read counts as empty here. The conversion will report it.
    bytes += (await stat(path).catch(() => undefined))?.size ?? 0;
    if (group.length > 0 && bytes > GROUP_BYTES) break;
    group.push(path);
  }
  return group;
}
