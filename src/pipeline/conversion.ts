import { Dataset } from '../dataset/dataset.ts';
import type { InputFile } from '../io/input.ts';
import { inTurns } from './concurrency.ts';
import { Meter } from './input/meter.ts';
import { BufferPool } from './input/window.ts';
import { Job, type JobContext } from './job.ts';
import type { ConvertOptions } from './options.ts';
import { DatasetOutput } from './output/dataset-output.ts';
import type { Output } from './output/output.ts';
import { SingleOutput } from './output/single-output.ts';
import { datasetOptions, readingOptions, type Settings } from './settings.ts';
import { emptySummary, IncompleteError, type Summary } from './summary.ts';
import { Workers } from './workers.ts';

export interface RunOptions extends Pick<ConvertOptions, 'strict' | 'signal' | 'onProgress'> {
  /** Publish even if nothing but rejects came of the input. */
  readonly keepBarren?: boolean;
}

/** Files share a job, and so output files, until they reach this much stored input. */
const JOB_BYTES = 256 * 2 ** 20;
/** One job keeps about four workers busy on gzip, and far fewer on slower codecs. Each job takes memory. */
const MAX_JOBS = 8;

/** An open output with its workers. After a failed `run`, open it anew. */
export class Conversion {
  private readonly settings: Settings;
  private readonly workers: Workers;
  private readonly output: Output;
  private readonly buffers = new BufferPool();

  private constructor(settings: Settings, workers: Workers, output: Output) {
    this.settings = settings;
    this.workers = workers;
    this.output = output;
  }

  static open(options: Pick<ConvertOptions, 'output' | 'rejects' | 'overwrite'>, settings: Settings) {
    const { output, overwrite } = options;
    return Conversion.into(settings, async (workers) => {
      if (typeof output !== 'string' || settings.form === 'file') return SingleOutput.open(options, settings, workers);
      const dataset = await Dataset.open(output);
      if (!overwrite) await dataset.checkFits(datasetOptions(settings));
      return new DatasetOutput(dataset, settings, workers, overwrite);
    });
  }

  /** As `open`, for an output of the caller's own. */
  static async into(settings: Settings, open: (workers: Workers) => Promise<Output>): Promise<Conversion> {
    const workers = new Workers(settings);
    try {
      return new Conversion(settings, workers, await open(workers));
    } catch (error) {
      await workers.close();
      throw error;
    }
  }

  /** Converts what the output lacks of these files. Throws `IncompleteError` if some could not be read. */
  async run(files: readonly InputFile[], options: RunOptions = {}): Promise<Summary> {
    const { settings, workers, output, buffers } = this;
    const started = performance.now();
    const summary = emptySummary();
    const failures = new Map<string, Error>();
    const reading = readingOptions(settings);
    const isNew = ({ name, stamp }: InputFile) => !output.ledger.isFinished(name, stamp, reading);
    // Jobs are formed before anything is skipped, so that a rerun forms the same ones.
    let jobs = (settings.form === 'dataset' ? jobsOf(files) : [files]).map((job) => job.filter(isNew));
    const wanted = jobs.flat();
    summary.skipped = files.length - wanted.length;
    const totalBytes = wanted.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0) || undefined;

    const stop = new AbortController();
    const postponed = new Set<InputFile>();
    const barren: Job[] = [];
    let running = 0;
    const context: JobContext = {
      settings,
      workers,
      output,
      buffers,
      summary,
      ledger: output.ledger,
      strict: options.strict === true,
      keepBarren: options.keepBarren === true,
      signal: AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]),
      claimed: new Set(),
      meter: new Meter(),
      hold: (job) => barren.push(job),
      postpone: (file) => postponed.add(file),
      skip: () => summary.skipped++,
      fail: (error) => failures.set(error.message, error),
      depth: () => Math.ceil(settings.threads / running) + 2,
      report: () => options.onProgress?.({ bytes: context.meter.bytes, totalBytes, records: summary.records }),
    };
    const runJob = async (job: readonly InputFile[]) => {
      running++;
      try {
        await new Job(context).run(job);
      } catch (error) {
        stop.abort(error);
        throw error;
      } finally {
        running--;
      }
    };
    try {
      while (jobs.length > 0) {
        await inTurns(jobs, Math.min(settings.threads, MAX_JOBS), runJob);
        const isFruitful = summary.records > summary.rejected || summary.skipped > 0;
        for (; barren.length > 0; barren.shift()) await barren[0].release(isFruitful);
        jobs = jobsOf(files.filter((file) => postponed.delete(file)));
        context.claimed.clear();
      }
      await output.finish?.();
    } finally {
      await Promise.all(barren.map((job) => job.discard()));
      // Whatever else an abort has caused, it is the cause to report.
      options.signal?.throwIfAborted();
    }

    summary.seconds = (performance.now() - started) / 1000;
    if (failures.size > 0) throw new IncompleteError(summary, [...failures.values()]);
    return summary;
  }

  close(): Promise<void> {
    return this.workers.close();
  }
}

function jobsOf(files: readonly InputFile[]): InputFile[][] {
  const jobs: InputFile[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const file of files) {
    if (bytes + (file.size ?? 0) > JOB_BYTES) {
      jobs.push([]);
      bytes = 0;
    }
    jobs[jobs.length - 1].push(file);
    bytes += file.size ?? 0;
  }
  return jobs;
}
