/** A job is a run of input files that share units of work. Its loads are decoded side by side, and written in order. */
import type { MessagePort } from 'node:worker_threads';
import { explain, WakelineError } from '../errors.ts';
import { addCounts, addTallies, emptyCounts } from '../formats/counts.ts';
import { isDamage } from '../formats/rejects.ts';
import type { InputFile } from '../io/input.ts';
import { later } from './concurrency.ts';
import { remedyFor } from './input/guess.ts';
import { type Intake, type Load, loadsOf } from './input/loads.ts';
import { isRejects } from './layout.ts';
import type { Output, Unit } from './output/output.ts';
import { readingOptions } from './settings.ts';
import { Duplicates } from './shape/duplicates.ts';
import type { Summary } from './summary.ts';
import { UnitAccount } from './unit-account.ts';
import type { Decoded } from './worker/tasks.ts';
import type { Workers } from './workers.ts';

export interface JobContext extends Intake {
  readonly output: Output;
  readonly workers: Workers;
  readonly summary: Summary;
  /** Fail at the first damaged record. */
  readonly strict: boolean;
  /** Publish even if nothing but rejects came of the input. */
  readonly keepBarren: boolean;
  readonly signal: AbortSignal;
  /** Takes a job that gave nothing but rejects, to `release` it when it is known what the others gave. */
  hold(job: Job): void;
  /** How many of one job's loads may be under way. This is the back-pressure on reading. */
  depth(): number;
  report(): void;
}

const NOTHING: Decoded = { deliveries: [], counts: emptyCounts(), samples: {}, blocks: [], endings: [] };

export class Job {
  private readonly context: JobContext;
  private readonly duplicates: Duplicates | undefined;
  private unit: Unit;
  private account = new UnitAccount();
  /** The unit before, which is published while this one is written. */
  private publishing: Promise<void> | undefined;

  constructor(context: JobContext) {
    this.context = context;
    this.unit = context.output.begin();
    const { dedupe } = context.settings;
    this.duplicates = dedupe === undefined ? undefined : new Duplicates(dedupe, context.output);
  }

  async run(files: readonly InputFile[]): Promise<void> {
    const { context } = this;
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
    if (this.isBarren()) context.hold(this);
    else await this.release(true);
  }

  /** Ends the last unit. New inputs that give nothing but rejects are a mistake to report, not a dataset to keep. */
  async release(isKept: boolean): Promise<void> {
    const { pieces, finished, counts } = this.account;
    const hasNews = pieces.length > 0 || (finished.length > 0 && this.context.ledger.sequence > 0);
    try {
      if (isKept && hasNews) await this.publish();
      else if (counts.records > 0) this.context.fail(nothingDecoded(this.account, this.context.summary));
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
    const { settings, summary, strict, signal, output } = this.context;
    signal.throwIfAborted();
    const damage = strict && Object.entries(decoded.samples).find(([reason]) => isDamage(reason));
    if (damage) {
      const [reason, { input, offset, record }] = damage;
      throw new WakelineError('input', `--strict: ${input} has a bad record (${reason}) at byte ${offset}: ${record}`);
    }
    if (load.format && !this.isBarren() && this.account.isFullFor(decoded, settings.maxFileSize)) {
      await this.publish();
      this.unit = output.begin();
      this.account = new UnitAccount();
    }
    this.account.add(load, decoded);
    for (const delivery of decoded.deliveries) {
      if (!isRejects(delivery.table)) addTallies(summary.tables, { [delivery.table]: delivery.rows });
      await this.unit.add(delivery);
    }
    for (const { buffer } of load.slices) if (buffer) this.unit.written().then(() => this.context.buffers.give(buffer));
    addCounts(summary, decoded.counts);
    summary.samples = { ...decoded.samples, ...summary.samples };
    this.context.report();
  }

  /** All that it has read is new, and was rejected. */
  private isBarren(): boolean {
    const { pieces, counts } = this.account;
    if (this.context.keepBarren || this.publishing || counts.records > counts.rejected) return false;
    return pieces.length > 0 && pieces.every(({ start }) => start === 0);
  }

  /** Starts publishing the unit, once the one before is published. */
  private async publish(): Promise<void> {
    const { unit, context } = this;
    await this.publishing;
    const account = this.account.close(context.ledger);
    context.ledger.add({ ...account, reading: readingOptions(context.settings) });
    this.publishing = later(unit.publish(account).finally(() => unit.discard().catch(() => {})));
  }
}

function nothingDecoded({ pieces, counts }: UnitAccount, { samples }: Summary): WakelineError {
  const [{ format }] = pieces;
  const names = pieces.slice(0, 3).map(({ name }) => name);
  const reasons = Object.entries(counts.rejects).map(([reason, count]) => `${count} ${reason}`);
  const cause = `Nothing in ${names.join(', ')} can be decoded as ${format}`;
  const remedy = ` ${remedyFor(format, samples)}`.trimEnd();
  return new WakelineError('input', `${cause}. Every record was rejected: ${reasons.join(', ')}.${remedy}`);
}
