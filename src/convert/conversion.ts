import { isDeepStrictEqual } from 'node:util';
import { Dataset } from '../dataset/dataset.ts';
import { explain, systemCode, WakelineError } from '../errors.ts';
import type { DecodeOptions } from '../formats/format.ts';
import { ignoresTimes } from '../formats/time-text.ts';
import { unusedOptions } from '../formats/unused-options.ts';
import type { InputFile } from '../io/input.ts';
import { checkCompatible, datasetOptions, withDatasetColumns } from './fixed-options.ts';
import { ProgressMeter } from './input/meter.ts';
import { BufferPool } from './input/window.ts';
import type { RunOptions } from './job.ts';
import type { ConvertOptions } from './options.ts';
import { DatasetOutput, type DatasetTarget } from './output/dataset-output.ts';
import type { Output } from './output/output.ts';
import { SingleOutput } from './output/single-output.ts';
import { type Outcome, Pass, type PassContext } from './pass.ts';
import type { Settings } from './settings.ts';
import { IncompleteError, type Summary } from './summary.ts';
import { Workers } from './workers.ts';

type Convert = (files: readonly InputFile[], context: PassContext) => Promise<Outcome>;

/** Opens a dataset to write to. A system error is reported as a problem with the output, not with an input. */
export const openOutput = (location: string): Promise<Dataset> =>
  Dataset.open(location).catch((error) => {
    const isUnreadable = error instanceof WakelineError && error.cause instanceof Error && 'errno' in error.cause;
    throw explain('output', `Cannot use ${location}`, isUnreadable ? error.cause : error);
  });

/** An open output and the workers that write to it. If `run` fails, close it and open a new one. */
export class Conversion {
  private readonly settings: Settings;
  private readonly workers: Workers;
  private readonly convert: Convert;
  private readonly buffers = new BufferPool();

  private constructor(settings: Settings, workers: Workers, convert: Convert) {
    this.settings = settings;
    this.workers = workers;
    this.convert = convert;
  }

  /** Converts into whatever output `open` returns: a file, a stream, or one that the caller implements. */
  static async into(settings: Settings, open: (workers: Workers) => Promise<Output>): Promise<Conversion> {
    const workers = new Workers(settings);
    try {
      const output = await open(workers);
      return new Conversion(settings, workers, (files, context) => new Pass(context, output).run(files));
    } catch (error) {
      await workers.close();
      throw error;
    }
  }

  static intoFile(options: Pick<ConvertOptions, 'output' | 'rejects' | 'overwrite'>, settings: Settings) {
    return Conversion.into(settings, (workers) => SingleOutput.open(options, settings, workers));
  }

  /** With `create`, the dataset is created at once. Otherwise it is created by the commit of its first rows. */
  static async intoDataset(
    dataset: Dataset,
    given: Settings,
    { overwrite, create }: { overwrite?: boolean; create?: boolean },
  ) {
    const options = overwrite ? datasetOptions(given) : await checkCompatible(dataset, given);
    await dataset.recover();
    const settings = overwrite ? given : withDatasetColumns(given, dataset);
    if (create && dataset.snapshot.isBlank && !isDeepStrictEqual(dataset.snapshot.options, options)) {
      await dataset.commit({ kind: 'create', options }).catch((error) => {
        throw explain('output', `Cannot write ${dataset.store.location}`, error);
      });
    }
    const target = { dataset, options, settings, workers: new Workers(settings) };
    return new Conversion(settings, target.workers, async (files, context) =>
      overwrite ? (await import('./swap.ts')).overwrite(target, files, context) : append(target, files, context),
    );
  }

  /**
   * Converts the parts of these files that the output does not have yet. Throws `IncompleteError` if some could not be
   * read.
   */
  async run(files: readonly InputFile[], options: RunOptions & DecodeOptions = {}): Promise<Summary> {
    const { settings, workers, buffers } = this;
    const started = performance.now();
    const context = { settings, workers, buffers, meter: new ProgressMeter(), options };
    // An abort can cause other errors. Report the abort rather than those.
    const { summary, failures } = await this.convert(files, context).finally(() => options.signal?.throwIfAborted());
    const distinct = [...new Map(failures.map((failure) => [failure.error.message, failure])).values()];
    summary.failed = distinct.map(({ input, error }) => ({ input, message: error.message }));
    for (const warning of unusedOptions(options, [...context.meter.readings.values()])) summary.warnings[warning] = 1;
    const lacksTimes = summary.undated > 0 && summary.columns?.some(({ time }) => time === null);
    if (lacksTimes && !ignoresTimes(settings)) summary.warnings.no_time_column = summary.undated;
    summary.seconds = (performance.now() - started) / 1000;
    if (distinct.length === 0) return summary;
    throw new IncompleteError(
      summary,
      distinct.map(({ error }) => error),
    );
  }

  close(): Promise<void> {
    return this.workers.close();
  }
}

/** Adds new rows to a dataset. The modules that rewrite files are slow to load, so they are imported only if needed. */
async function append(target: DatasetTarget, files: readonly InputFile[], context: PassContext): Promise<Outcome> {
  const pass = await new Pass(context, new DatasetOutput(target)).run(files).catch(async (error) => {
    // If another process created the dataset meanwhile with other options, this throws an error that names them.
    if (systemCode(error) === 'conflict') await checkCompatible(target.dataset, target.settings);
    throw error;
  });
  const isSwapped = context.options.replace && pass.changed.files.length > 0;
  const outcome = isSwapped ? await (await import('./swap.ts')).replaceChanged(target, pass, context) : pass;
  if (target.dataset.snapshot.index.stale.size > 0) {
    await (await import('./rewrite/stale-rejects.ts')).retractStaleRejects(target).catch((error) => {
      throw explain('output', `Cannot write ${target.dataset.store.location}`, error);
    });
  }
  return outcome;
}
