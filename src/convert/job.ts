/**
 * A job converts a list of input files whose rows may share output files. Its slice groups are decoded in parallel and
 * written in input order. The output is divided into units of work, each of which is published all at once.
 */
import type { MessagePort } from 'node:worker_threads';
import { later } from '../concurrency.ts';
import { explain, WakelineError } from '../errors.ts';
import { foundIn } from '../formats/columns/rows.ts';
import { emptyCounts } from '../formats/counts.ts';
import { isDamage } from '../formats/rejects.ts';
import type { InputFile } from '../io/input.ts';
import { remedyFor } from './input/guess.ts';
import { isLive, type ReadContext, type SliceGroup, sliceGroupsOf } from './input/slice-groups.ts';
import type { ConvertOptions } from './options.ts';
import type { Output, Unit } from './output/output.ts';
import { Deduplicator } from './shape/duplicates.ts';
import { addColumns, addPassedOver, addSummary, type Summary } from './summary.ts';
import { UnitWork } from './unit-work.ts';
import type { Decoded } from './worker/tasks.ts';
import type { Workers } from './workers.ts';

export interface RunOptions extends Pick<ConvertOptions, 'strict' | 'signal' | 'onProgress' | 'replace'> {
  /** Publish the output even if every record was rejected. */
  readonly keepOnlyRejects?: boolean;
}

/** What all jobs of one pass share. */
export interface JobContext extends ReadContext {
  readonly output: Output;
  readonly workers: Workers;
  /** The totals of what the pass has published so far. */
  readonly summary: Summary;
  readonly options: RunOptions;
}

const NOTHING: Decoded = { chunks: [], counts: emptyCounts(), samples: {}, checksums: [], endings: [] };

export class Job {
  readonly files: readonly InputFile[];
  private readonly context: JobContext;
  private readonly deduplicator: Deduplicator | undefined;
  private readonly hasLivePipe: boolean;
  private unit: Unit;
  private work = new UnitWork();
  /** Added to the summary only when the job ends, because a job that meets a commit conflict starts again. */
  private skipped = 0;
  private passedOver = 0;
  /** The publishing of the previous unit, which goes on while the current one is written. */
  private publishing: Promise<void> | undefined;

  constructor(context: JobContext, files: readonly InputFile[]) {
    this.files = files;
    this.context = context;
    this.hasLivePipe = files.some((file) => isLive(file, context.settings));
    this.unit = context.output.begin();
    const { dedupe } = context.settings;
    this.deduplicator = dedupe === undefined ? undefined : new Deduplicator(dedupe, context.output);
  }

  /**
   * Converts the job's files. If they gave nothing but rejects, the last unit is left unpublished and the result is
   * `undecided`: the caller must call `release` once it knows what the other jobs gave.
   */
  async run(): Promise<'done' | 'undecided'> {
    const { context, files } = this;
    const inFlight: Promise<[SliceGroup, Decoded]>[] = [];
    const drain = async (keep: number) => {
      for (; inFlight.length > keep; inFlight.shift()) await this.write(...(await inFlight[0]));
    };
    try {
      for await (const group of sliceGroupsOf(files, context)) {
        context.signal.throwIfAborted();
        if (group.format) context.output.admit(group.format);
        inFlight.push(later(this.decode(group)));
        await drain(this.maxInFlight() - 1);
      }
      await drain(0);
    } catch (error) {
      await Promise.allSettled(inFlight);
      await this.discard();
      throw this.failure(error);
    }
    const isUndecided = this.hasOnlyRejects();
    if (!isUndecided) await this.release(true);
    context.summary.skipped += this.skipped;
    addPassedOver(context.summary, this.passedOver);
    return isUndecided ? 'undecided' : 'done';
  }

  /**
   * Ends the job, and publishes its last unit if `isKept`. Otherwise the input is reported as failed: a new input that
   * gives nothing but rejects is probably a mistake, and should not become a dataset.
   */
  async release(isKept: boolean): Promise<void> {
    const { context, work } = this;
    const { ranges, finished, summary } = work;
    const hasChanges = ranges.length > 0 || (finished.length > 0 && context.output.index.inputs.size > 0);
    try {
      if (isKept && hasChanges) {
        await this.publish();
      } else if (summary.records > 0) {
        addSummary(context.summary, summary);
        const file = this.files.find(({ name }) => ranges[0].name.startsWith(name)) ?? this.files[0];
        context.schedule.fail({ file, input: ranges[0].name, error: nothingDecoded(work) });
      }
      await this.publishing;
    } catch (error) {
      throw this.failure(error);
    } finally {
      await this.discard();
    }
  }

  async discard(): Promise<void> {
    await Promise.allSettled([this.publishing]);
    await this.unit.discard().catch(() => {});
  }

  /** How many slice groups may be at the workers or waiting to be written. Reading pauses at this limit. */
  private maxInFlight(): number {
    const { settings, schedule } = this.context;
    // With more than one, decoded rows would wait for later input, which a live pipe may not give for hours.
    return this.hasLivePipe ? 1 : Math.ceil(settings.threads / schedule.runningJobs) + 2;
  }

  private failure(error: unknown): Error {
    return explain('output', `Cannot write ${this.context.output.name}`, error);
  }

  private async decode(group: SliceGroup): Promise<[SliceGroup, Decoded]> {
    const { workers } = this.context;
    if (!group.format) return [group, NOTHING];
    const task = { format: group.format.name, slices: group.slices.map(({ work }) => work) };
    const decode = (dedupePort?: MessagePort) => workers.run('decode', { ...task, dedupePort });
    const decoded = await (this.deduplicator?.decodeWith(group.slices, decode) ?? decode());
    return [group, decoded];
  }

  private async write(group: SliceGroup, decoded: Decoded): Promise<void> {
    const { settings, options, signal, output, meter } = this.context;
    signal.throwIfAborted();
    const damage = options.strict === true && Object.entries(decoded.samples).find(([reason]) => isDamage(reason));
    if (damage) {
      const [reason, { input, offset, record }] = damage;
      throw new WakelineError('input', `--strict: ${input} has a bad record (${reason}) at byte ${offset}: ${record}`);
    }
    const canEnd = settings.form === 'dataset' && group.format && !this.hasOnlyRejects();
    if (canEnd && this.work.isFullFor(group, decoded, settings.maxFileSize)) {
      await this.publish();
      this.unit = output.begin();
      this.work = new UnitWork();
    }
    this.work.add(group, decoded);
    for (const { work } of group.slices) addColumns(this.work.summary, foundIn(work.wholeState));
    this.skipped += group.skipped;
    this.passedOver += group.passedOver;
    for (const chunk of decoded.chunks) await this.unit.add(chunk);
    if (group.format) await this.unit.endSliceGroup?.(group.format);
    for (const { buffer } of group.slices)
      if (buffer) this.unit.written().then(() => this.context.buffers.give(buffer));
    meter.records += decoded.counts.records;
    options.onProgress?.(meter.progress);
  }

  /** Whether the job has read only new inputs, and every record was rejected. */
  private hasOnlyRejects(): boolean {
    const { ranges, summary } = this.work;
    if (this.context.options.keepOnlyRejects || this.publishing || summary.records > summary.rejected) return false;
    return ranges.length > 0 && ranges.every(({ start }) => start === 0);
  }

  /** Waits until the previous unit is published, and then starts publishing the current one. */
  private async publish(): Promise<void> {
    const { unit, work, context } = this;
    await this.publishing;
    const published = unit.publish(work).then((bytesOut) => addSummary(context.summary, { ...work.summary, bytesOut }));
    this.publishing = later(published.finally(() => unit.discard().catch(() => {})));
  }
}

function nothingDecoded({ ranges, summary }: UnitWork): WakelineError {
  const [{ format }] = ranges;
  const names = ranges.slice(0, 3).map(({ name }) => name);
  const reasons = Object.entries(summary.rejects).map(([reason, count]) => `${count} ${reason}`);
  const cause = `Nothing in ${names.join(', ')} can be decoded as ${format}`;
  const remedy = ` ${remedyFor(format, summary.samples)}`.trimEnd();
  return new WakelineError('input', `${cause}. Every record was rejected: ${reasons.join(', ')}.${remedy}`);
}
