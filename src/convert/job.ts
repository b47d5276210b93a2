/** A job is a run of input files that share units of work. Its loads are decoded side by side, and written in order. */
import type { MessagePort } from 'node:worker_threads';
import { later } from '../concurrency.ts';
import { explain, WakelineError } from '../errors.ts';
import { foundIn } from '../formats/columns/rows.ts';
import { emptyCounts } from '../formats/counts.ts';
import { isDamage } from '../formats/rejects.ts';
import type { InputFile } from '../io/input.ts';
import { remedyFor } from './input/guess.ts';
import { type Intake, type Load, loadsOf } from './input/loads.ts';
import type { Output, Unit } from './output/output.ts';
import { Duplicates } from './shape/duplicates.ts';
import { addColumns, addPassedOver, addSummary, type Summary } from './summary.ts';
import { UnitWork } from './unit-work.ts';
import type { Decoded } from './worker/tasks.ts';
import type { Workers } from './workers.ts';

export interface JobContext extends Intake {
  readonly output: Output;
  readonly workers: Workers;
  /** What has been published. */
  readonly summary: Summary;
  /** Fail at the first damaged record. */
  readonly strict: boolean;
  /** Publish even if nothing but rejects came of the input. */
  readonly keepOnlyRejects: boolean;
  /** Takes a job that gave nothing but rejects, to `release` it when it is known what the others gave. */
  hold(job: Job): void;
  /** How many of one job's loads may be under way. This is the back-pressure on reading. */
  depth(): number;
  report(): void;
}

const NOTHING: Decoded = { deliveries: [], counts: emptyCounts(), samples: {}, checksums: [], endings: [] };

export class Job {
  readonly files: readonly InputFile[];
  private readonly context: JobContext;
  private readonly duplicates: Duplicates | undefined;
  private unit: Unit;
  private work = new UnitWork();
  /** It counts only once the job is done, since one that loses a race starts again. */
  private skipped = 0;
  private passedOver = 0;
  /** The unit before, which is published while this one is written. */
  private publishing: Promise<void> | undefined;

  constructor(context: JobContext, files: readonly InputFile[]) {
    this.files = files;
    this.context = context;
    this.unit = context.output.begin();
    const { dedupe } = context.settings;
    this.duplicates = dedupe === undefined ? undefined : new Duplicates(dedupe, context.output);
  }

  async run(): Promise<void> {
    const { context, files } = this;
    const underWay: Promise<[Load, Decoded]>[] = [];
    const drain = async (keep: number) => {
      for (; underWay.length > keep; underWay.shift()) await this.write(...(await underWay[0]));
    };
    try {
      for await (const load of loadsOf(files, context)) {
        context.signal.throwIfAborted();
        if (load.format) context.output.admit(load.format);
        underWay.push(later(this.decode(load)));
        await drain(context.depth() - 1);
      }
      await drain(0);
    } catch (error) {
      await Promise.allSettled(underWay);
      await this.discard();
      throw this.failure(error);
    }
    if (this.hasOnlyRejects()) context.hold(this);
    else await this.release(true);
    context.summary.skipped += this.skipped;
    addPassedOver(context.summary, this.passedOver);
  }

  /** Ends the last unit. New inputs that give nothing but rejects are a mistake to report, not a dataset to keep. */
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
        context.fail({ file, input: ranges[0].name, error: nothingDecoded(work) });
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

  private failure(error: unknown): Error {
    return explain('output', `Cannot write ${this.context.output.name}`, error);
  }

  private async decode(load: Load): Promise<[Load, Decoded]> {
    const { workers } = this.context;
    if (!load.format) return [load, NOTHING];
    const task = { format: load.format.name, slices: load.slices.map(({ work }) => work) };
    const decode = (judge?: MessagePort) => workers.run('decode', { ...task, judge });
    const decoded = await (this.duplicates?.during(load.slices, decode) ?? decode());
    return [load, decoded];
  }

  private async write(load: Load, decoded: Decoded): Promise<void> {
    const { settings, strict, signal, output, meter } = this.context;
    signal.throwIfAborted();
    const damage = strict && Object.entries(decoded.samples).find(([reason]) => isDamage(reason));
    if (damage) {
      const [reason, { input, offset, record }] = damage;
      throw new WakelineError('input', `--strict: ${input} has a bad record (${reason}) at byte ${offset}: ${record}`);
    }
    const canEnd = settings.form === 'dataset' && load.format && !this.hasOnlyRejects();
    if (canEnd && this.work.isFullFor(load, decoded, settings.maxFileSize)) {
      await this.publish();
      this.unit = output.begin();
      this.work = new UnitWork();
    }
    this.work.add(load, decoded);
    for (const { work } of load.slices) addColumns(this.work.summary, foundIn(work.wholeState));
    this.skipped += load.skipped;
    this.passedOver += load.passedOver;
    for (const delivery of decoded.deliveries) await this.unit.add(delivery);
    if (load.format) await this.unit.endLoad?.(load.format);
    for (const { buffer } of load.slices) if (buffer) this.unit.written().then(() => this.context.buffers.give(buffer));
    meter.records += decoded.counts.records;
    this.context.report();
  }

  /** All that it has read is new, and was rejected. */
  private hasOnlyRejects(): boolean {
    const { ranges, summary } = this.work;
    if (this.context.keepOnlyRejects || this.publishing || summary.records > summary.rejected) return false;
    return ranges.length > 0 && ranges.every(({ start }) => start === 0);
  }

  /** Starts publishing the unit, once the one before is published. */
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
