/** One pass over some input files. It converts whatever the output does not have yet, in jobs that run in parallel. */
import { forEachConcurrently } from '../concurrency.ts';
import { CommitConflict } from '../dataset/transaction.ts';
import type { InputFile } from '../io/input.ts';
import { matchesInputOptions } from './fixed-options.ts';
import { ChangedInput } from './input/identify.ts';
import type { ProgressMeter } from './input/meter.ts';
import { InputOverwritten } from './input/slice-groups.ts';
import type { BufferPool } from './input/window.ts';
import { Job, type JobContext, type RunOptions } from './job.ts';
import type { Output } from './output/output.ts';
import { type InputFailure, Schedule } from './schedule.ts';
import type { Settings } from './settings.ts';
import { emptySummary, type Summary } from './summary.ts';
import type { Workers } from './workers.ts';

/** What all passes of one run share. */
export interface PassContext {
  readonly settings: Settings;
  readonly workers: Workers;
  readonly buffers: BufferPool;
  readonly meter: ProgressMeter;
  readonly options: RunOptions;
}

/** What was published, and which inputs failed. */
export interface Outcome {
  readonly summary: Summary;
  readonly failures: readonly InputFailure[];
}

/** Files are put in one job, and so share output files, up to this many stored bytes. */
const JOB_BYTES = 256 * 2 ** 20;
/**
 * The most jobs that run at once, since each takes memory. One job keeps about four workers busy on gzip, and far fewer
 * on slower codecs.
 */
const MAX_JOBS = 8;
/**
 * How often to retry after a commit conflict. Each means that another process made progress, so only a bug should reach
 * this.
 */
export const MAX_CONFLICTS = 100;

export class Pass {
  /** What has been published. */
  readonly summary = emptySummary();
  private readonly schedule = new Schedule();
  private readonly shared: PassContext;
  private readonly output: Output;

  constructor(shared: PassContext, output: Output) {
    this.shared = shared;
    this.output = output;
  }

  get failures(): InputFailure[] {
    return this.schedule.failures;
  }

  /** The changed files that `--replace` can convert again, and the ids of the inputs that they would replace. */
  get changed(): { files: InputFile[]; ids: string[] } {
    const pairs = this.failures.flatMap(({ file, error }) =>
      error instanceof ChangedInput && error.replaces && file.stamp ? { file, id: error.replaces } : [],
    );
    return { files: [...new Set(pairs.map(({ file }) => file))], ids: [...new Set(pairs.map(({ id }) => id))] };
  }

  /**
   * Converts the files, in as many rounds as needed. A file is postponed to the next round if a copy of it is being
   * converted in this one, or if another process commits first.
   */
  async run(files: readonly InputFile[]): Promise<this> {
    const { settings, options } = this.shared;
    const { output, summary, schedule } = this;
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
    const context: JobContext = { ...this.shared, output, summary, schedule, signal };
    const undecided: Job[] = [];
    let conflicts = 0;
    const attempt = async (job: Job, step: () => Promise<void>) => {
      schedule.runningJobs++;
      try {
        await step();
      } catch (error) {
        if (error instanceof InputOverwritten) {
          for (const file of job.files) if (file !== error.file) schedule.postpone(file);
          return;
        }
        // Retry only if the job has no pipe, which cannot be read a second time. Pipes have no stamp.
        const canRepeat = error instanceof CommitConflict && job.files.every(({ stamp }) => stamp !== undefined);
        if (canRepeat && ++conflicts < MAX_CONFLICTS * files.length) {
          for (const file of job.files) schedule.postpone(file);
          return;
        }
        stop.abort(error);
        throw error;
      } finally {
        schedule.runningJobs--;
      }
    };
    try {
      for (let waiting = files; waiting.length > 0; waiting = schedule.takePostponed(files)) {
        await output.refresh?.();
        schedule.startRound(waiting);
        const jobs = this.unfinished(waiting).map((some) => new Job(context, some));
        await forEachConcurrently(jobs, Math.min(settings.threads, MAX_JOBS), (job) =>
          attempt(job, async () => {
            if ((await job.run()) === 'undecided') undecided.push(job);
          }),
        );
        // Keep inputs that gave only rejects if another input of the run was decoded or skipped, or is still to be
        // tried.
        const keepsRejects = summary.records > summary.rejected || summary.skipped > 0 || schedule.hasPostponed;
        for (; undecided.length > 0; undecided.shift())
          await attempt(undecided[0], () => undecided[0].release(keepsRejects));
      }
    } finally {
      await Promise.all(undecided.map((job) => job.discard()));
    }
    return this;
  }

  /**
   * Groups files into jobs, and then drops the files that are already converted. Grouping comes first so that a rerun
   * forms the same jobs.
   */
  private unfinished(files: readonly InputFile[]): InputFile[][] {
    const { settings, meter } = this.shared;
    const isNew = (file: InputFile) => {
      const finished = this.output.index.finishedAs(file.name, file.stamp);
      return !finished || !matchesInputOptions(finished.reading, settings);
    };
    const jobs = (settings.form === 'dataset' ? jobsOf(files) : [files]).map((job) => job.filter(isNew));
    this.summary.skipped += files.length - jobs.flat().length;
    meter.expect(jobs.flat());
    return jobs;
  }
}

/**
 * Groups files into jobs. A pipe gets a job of its own, because a job that meets a commit conflict must read its files
 * again, and a pipe cannot be read twice.
 */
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
