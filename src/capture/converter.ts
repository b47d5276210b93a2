/** Converts a journal's closed segments in order, and takes each away once its rows are published. */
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

/** Segments that have piled up share their Parquet files, up to so many of them and so many bytes. */
const GROUP_SEGMENTS = 256;
const GROUP_BYTES = 128 * 2 ** 20;

const BACKOFF = { firstMs: 1000, longestMs: 60_000 };

export interface ConverterOptions {
  open(): Promise<Conversion>;
  /** Undefined for a stream, which cannot be opened again after a failure, and whose segments are too many to log. */
  readonly commits: OwnCommits | undefined;
  readonly settings: Settings;
  /** The output lies on the journal's disk, so only deleting something can make room for it. */
  readonly sharesDisk: boolean;
  readonly keep: boolean;
  /** Told of the files that the capture has added to a dataset. */
  added(files: readonly DataFile[]): void;
}

export class Converter {
  private readonly folder: JournalFolder;
  private readonly monitor: Monitor;
  private readonly options: ConverterOptions;
  private readonly events = new EventEmitter();
  /** Segments that cannot be converted, with the cause. They stay in the journal, and hold up no others. */
  private readonly setAside = new Map<string, string>();
  /** The segment that last passed a trial. While the output is down, the same one fails again and again. */
  private sound: string | undefined;
  private conversion: Conversion | undefined;
  private hasNewSegments = true;

  constructor(folder: JournalFolder, monitor: Monitor, options: ConverterOptions) {
    this.folder = folder;
    this.monitor = monitor;
    this.options = options;
  }

  /** Finds out at once whether the output can take these options. */
  async open(): Promise<Conversion> {
    this.conversion ??= await this.options.open();
    return this.conversion;
  }

  /** A stream ends at its first failure, so what an earlier capture left is tried before any of it is sent. */
  async tryLeftovers(): Promise<void> {
    for (const path of await this.folder.list('wlj')) {
      const fault = await this.trial(path);
      if (fault) this.putAside(path, fault);
    }
  }

  /** A segment has been closed. */
  wake(): void {
    this.hasNewSegments = true;
    this.events.emit('news');
  }

  /** Converts until `ending` aborts, and then what is left. A failure that may pass is tried again until then. */
  async run(ending: AbortSignal): Promise<void> {
    const backoff = new Backoff(BACKOFF);
    for (;;) {
      const isLast = ending.aborted;
      try {
        await this.convertWaiting();
        if (isLast) break;
        backoff.reset();
        if (!this.hasNewSegments) await once(this.events, 'news', { signal: ending }).catch(() => {});
      } catch (error) {
        if (isLast || !this.mayPass(error)) throw error;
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

  private mayPass(error: unknown): boolean {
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

  /** Sets aside the segments that are at fault, and throws if the output is. */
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
      if (paths.length === 1) return this.blame(paths[0], error);
      // The first goes alone, which soon shows an output that is down. Halving the rest finds a bad segment.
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

  /** Sets a segment aside if this failure is its own, and throws the failure if not. */
  private async blame(path: string, error: unknown): Promise<void> {
    const { commits } = this.options;
    // Only the real dataset can know that a segment differs from what it converted before.
    const hasChanged = error instanceof IncompleteError && error.failures.every((one) => one instanceof ChangedInput);
    const fault = hasChanged ? error.message : await this.trial(path);
    if (!fault) throw error;
    // Its first part may have been committed.
    if (commits) await this.count(commits, [path]);
    this.putAside(path, fault);
  }

  /** Gives the segment's own fault, if it has one. A trial that cannot be held shows none. */
  private async trial(path: string): Promise<string | undefined> {
    if (path === this.sound) return undefined;
    try {
      const fault = await trialConvert(path, this.options.settings, this.folder.scratch);
      if (!fault) this.sound = path;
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
    // Converting it reports a file that cannot be read.
    bytes += (await stat(path).catch(() => undefined))?.size ?? 0;
    if (group.length > 0 && bytes > GROUP_BYTES) break;
    group.push(path);
  }
  return group;
}
