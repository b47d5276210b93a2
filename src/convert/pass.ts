/** One pass over some input files. It converts what an output lacks of them, in jobs that run side by side. */
import { forEachConcurrently } from '../concurrency.ts';
import { CommitConflict } from '../dataset/transaction.ts';
import type { InputFile } from '../io/input.ts';
import { fitsReading } from './fixed-options.ts';
import { ChangedInput } from './input/identify.ts';
import { type InputFailure, isLive, SpoiltJob } from './input/loads.ts';
import type { Meter } from './input/meter.ts';
import type { BufferPool } from './input/window.ts';
import { Job, type JobContext } from './job.ts';
import type { ConvertOptions } from './options.ts';
import type { Output } from './output/output.ts';
import type { Settings } from './settings.ts';
import { emptySummary } from './summary.ts';
import type { Workers } from './workers.ts';

export interface RunOptions extends Pick<ConvertOptions, 'strict' | 'signal' | 'onProgress' | 'replace'> {
  /** Publish even if nothing but rejects came of the input. */
  readonly keepOnlyRejects?: boolean;
}

/** What all passes of one run share. */
export interface PassContext {
  readonly settings: Settings;
  readonly workers: Workers;
  readonly buffers: BufferPool;
  readonly meter: Meter;
  readonly options: RunOptions;
}

/** Files share a job, and so output files, until they reach this much stored input. */
const JOB_BYTES = 256 * 2 ** 20;
/** One job keeps about four workers busy on gzip, and far fewer on slower codecs. Each job takes memory. */
const MAX_JOBS = 8;
/** Each lost race means that another process has got further, so only a fault could use these up. */
export const MAX_CONFLICTS = 100;

export class Pass {
  /** What has been published. */
  readonly summary = emptySummary();
  private readonly failed = new Map<InputFile, InputFailure[]>();
  private readonly shared: PassContext;
  private readonly output: Output;

  constructor(shared: PassContext, output: Output) {
    this.shared = shared;
    this.output = output;
  }

  get failures(): InputFailure[] {
    return [...this.failed.values()].flat();
  }

  /** The files that `--replace` can swap, and the ids of the inputs that they were. */
  get changed(): { files: InputFile[]; ids: string[] } {
    const pairs = this.failures.flatMap(({ file, error }) =>
      error instanceof ChangedInput && error.replaces && file.stamp ? { file, id: error.replaces } : [],
    );
    return { files: [...new Set(pairs.map(({ file }) => file))], ids: [...new Set(pairs.map(({ id }) => id))] };
  }

  /** A file waits for another round if a copy of it is being converted, here or by a process that commits first. */
  async run(files: readonly InputFile[]): Promise<this> {
    const { settings, options, meter } = this.shared;
    const { output, summary, failed } = this;
    const stop = new AbortController();
    const postponed = new Set<InputFile>();
    const held: Job[] = [];
    let [running, conflicts] = [0, 0];
    // Otherwise a decoded load would wait for later ones, which a pipe may not give for hours.
    const hasLivePipe = files.some((file) => isLive(file, settings));
    const context: JobContext = {
      ...this.shared,
      output,
      summary,
      strict: options.strict === true,
      keepOnlyRejects: options.keepOnlyRejects === true,
      signal: AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]),
      claimed: new Set(),
      hold: (job) => held.push(job),
      postpone: (file) => postponed.add(file),
      fail: (failure) => failed.set(failure.file, [...(failed.get(failure.file) ?? []), failure]),
      depth: () => (hasLivePipe ? 1 : Math.ceil(settings.threads / running) + 2),
      report: () => options.onProgress?.(meter.progress),
    };
    const attempt = async (job: Job, step: () => Promise<void>) => {
      running++;
      try {
        await step();
      } catch (error) {
        if (error instanceof SpoiltJob) {
          for (const file of job.files) if (file !== error.file) postponed.add(file);
          return;
        }
        // A pipe cannot be read a second time.
        const canRepeat = error instanceof CommitConflict && job.files.every(({ stamp }) => stamp !== undefined);
        if (canRepeat && ++conflicts < MAX_CONFLICTS * files.length) {
          for (const file of job.files) postponed.add(file);
          return;
        }
        stop.abort(error);
        throw error;
      } finally {
        running--;
      }
    };
    try {
      for (let waiting = files; waiting.length > 0; waiting = files.filter((file) => postponed.delete(file))) {
        await output.refresh?.();
        context.claimed.clear();
        for (const file of waiting) failed.delete(file);
        const jobs = this.unfinished(waiting).map((some) => new Job(context, some));
        await forEachConcurrently(jobs, Math.min(settings.threads, MAX_JOBS), (job) => attempt(job, () => job.run()));
        // Inputs of only rejects are kept if any other input of the run is sound, or may yet turn out to be.
        const keepsRejects = summary.records > summary.rejected || summary.skipped > 0 || postponed.size > 0;
        for (; held.length > 0; held.shift()) await attempt(held[0], () => held[0].release(keepsRejects));
      }
    } finally {
      await Promise.all(held.map((job) => job.discard()));
    }
    return this;
  }

  /** The jobs, less the files that are done. They are formed first, so that a rerun forms the same ones. */
  private unfinished(files: readonly InputFile[]): InputFile[][] {
    const { settings, meter } = this.shared;
    const isNew = (file: InputFile) => {
      const finished = this.output.index.finishedAs(file.name, file.stamp);
      return !finished || !fitsReading(finished.reading, settings);
    };
    const jobs = (settings.form === 'dataset' ? jobsOf(files) : [files]).map((job) => job.filter(isNew));
    this.summary.skipped += files.length - jobs.flat().length;
    meter.expect(jobs.flat());
    return jobs;
  }
}

/** A pipe has a job of its own, so that it is not lost with a file that another process commits first. */
function jobsOf(files: readonly InputFile[]): InputFile[][] {
  const jobs: InputFile[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const file of files) {
    const size = file.stamp === undefined ? Number.POSITIVE_INFINITY : (file.size ?? 0);
    if (bytes + size > JOB_BYTES) {
      jobs.push([]);
      bytes = 0;
    }
    jobs[jobs.length - 1].push(file);
    bytes += size;
  }
  return jobs;
}
