/** One pass over some input files. It converts what an output lacks of them, in jobs that run side by side. */
import { forEachConcurrently } from '../concurrency.ts';
import { CommitConflict } from '../dataset/transaction.ts';
import type { InputFile } from '../io/input.ts';
import { matchesInputOptions } from './fixed-options.ts';
import { ChangedInput } from './input/identify.ts';
import type { ProgressMeter } from './input/meter.ts';
import { InputOverwritten } from './input/slice-groups.ts';
import type { BufferPool } from './input/window.ts';
import type { RunOptions } from './job.ts';
import { Job, type JobContext } from './job.ts';
import type { Output } from './output/output.ts';
import type { InputFailure } from './schedule.ts';
import { Schedule } from './schedule.ts';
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

/** Files share a job, and so output files, until they reach this much stored input. */
const JOB_BYTES = 256 * 2 ** 20;
/** One job keeps about four workers busy on gzip, and far fewer on slower codecs. Each job takes memory. */
const MAX_JOBS = 8;
/** Each lost race means that another process has got further, so only a fault could use these up. */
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

  /** The files that `--replace` can swap, and the ids of the inputs that they were. */
  get changed(): { files: InputFile[]; ids: string[] } {
    const pairs = this.failures.flatMap(({ file, error }) =>
      error instanceof ChangedInput && error.replaces && file.stamp ? { file, id: error.replaces } : [],
    );
    return { files: [...new Set(pairs.map(({ file }) => file))], ids: [...new Set(pairs.map(({ id }) => id))] };
  }

  /** A file waits for another round if a copy of it is being converted, here or by a process that commits first. */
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
        // A pipe cannot be read a second time.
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
        // Inputs of only rejects are kept if any other input of the run is sound, or may yet turn out to be.
        const keepsRejects = summary.records > summary.rejected || summary.skipped > 0 || schedule.hasPostponed;
        for (; undecided.length > 0; undecided.shift())
          await attempt(undecided[0], () => undecided[0].release(keepsRejects));
      }
    } finally {
      await Promise.all(undecided.map((job) => job.discard()));
    }
    return this;
  }

  /** The jobs, less the files that are done. They are formed first, so that a rerun forms the same ones. */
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
