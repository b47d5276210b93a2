import type { Writable } from 'node:stream';
import { InputIndex } from '../../dataset/input-index.ts';
import { WakelineError } from '../../errors.ts';
import type { Format } from '../../formats/format.ts';
import { rejectsBeside } from '../../io/names.ts';
import { isRejects, layoutOf, onlyTable } from '../layout.ts';
import type { ConvertOptions } from '../options.ts';
import type { Settings } from '../settings.ts';
import type { TableChunk } from '../worker/tasks.ts';
import type { Workers } from '../workers.ts';
import type { ArrowStream } from './arrow-stream.ts';
import { type Destination, openDestination } from './destination.ts';
import { DraftSet } from './draft-set.ts';
import type { Output, Unit } from './output.ts';

/** One table in one Parquet file or Arrow stream, with its rejects in a file beside it. */
export class SingleOutput implements Output, Unit {
  readonly name: string;
  readonly index = new InputIndex();
  private readonly settings: Settings;
  private readonly drafts: DraftSet;
  private readonly target: Writable | undefined;
  private file: Destination | undefined;
  private rejects: Destination | undefined;
  private stream: ArrowStream | undefined;
  private table = '';

  private constructor(output: string | Writable, settings: Settings, workers: Workers) {
    this.name = typeof output === 'string' ? output : 'the stream';
    this.target = typeof output === 'string' ? undefined : output;
    this.settings = settings;
    this.drafts = new DraftSet(settings, workers, async (table) => this.destinationOf(table)?.draft ?? '');
  }

  static async open(
    { output, rejects, overwrite = false }: Pick<ConvertOptions, 'output' | 'rejects' | 'overwrite'>,
    settings: Settings,
    workers: Workers,
  ) {
    const single = new SingleOutput(output, settings, workers);
    const rejectsPath = typeof output === 'string' ? rejectsBeside(output) : rejects;
    try {
      if (typeof output === 'string') single.file = await openDestination(output, overwrite);
      if (rejectsPath !== undefined) single.rejects = await openDestination(rejectsPath, overwrite);
    } catch (error) {
      await single.discard();
      throw error;
    }
    return single;
  }

  admit(format: Format): void {
    const table = onlyTable(format, this.settings) ?? '';
    this.table ||= table;
    if (table === this.table) return;
    const cause = `The inputs give both ${this.table} and ${table}, but ${this.name} holds one table`;
    throw new WakelineError('usage', `${cause}. Give a folder as the output.`);
  }

  begin(): Unit {
    return this;
  }

  async add(chunk: TableChunk): Promise<void> {
    if (this.destinationOf(chunk.table)) await this.drafts.add(chunk);
    else if ('arrow' in chunk) await (await this.openStream())?.write(chunk.arrow);
  }

  written(): Promise<void> {
    return this.drafts.written();
  }

  async publish(): Promise<number> {
    await this.drafts.finish(this.file ? [this.table] : []);
    // Publish the rejects first. Once the main file exists, everything is complete.
    if (this.drafts.files.some(({ table }) => isRejects(table))) await this.rejects?.publish();
    else await this.rejects?.removeOld();
    await this.file?.publish();
    await (await this.openStream())?.end();
    return this.drafts.files.reduce((sum, { bytes }) => sum + bytes, this.stream?.bytes ?? 0);
  }

  async discard(): Promise<void> {
    await this.drafts.settle();
    await Promise.all([this.file?.discard(), this.rejects?.discard()]);
  }

  private destinationOf(table: string): Destination | undefined {
    return isRejects(table) ? this.rejects : this.file;
  }

  private async openStream(): Promise<ArrowStream | undefined> {
    if (!this.target) return undefined;
    const { ArrowStream } = await import('./arrow-stream.ts');
    this.stream ??= new ArrowStream(layoutOf(this.table, this.settings), this.target);
    return this.stream;
  }
}
