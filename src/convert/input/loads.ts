/** Turns a run of input files into loads: what one worker takes at a time. Small inputs share a load. */
import type { FinishedFile, InputIdentity } from '../../dataset/commit.ts';
import { explain, throwIfShortage, WakelineError } from '../../errors.ts';
import { type Format, MAX_RECORD_BYTES, PROBE_BYTES } from '../../formats/format.ts';
import { formatNamed, recognise } from '../../formats/registry.ts';
import { wasOverwritten } from '../../io/damage.ts';
import type { InputFile, InputStream } from '../../io/input.ts';
import { isByProduct } from '../../io/traces.ts';
import { onlyTable } from '../layout.ts';
import type { Settings } from '../settings.ts';
import { identify, type KnownInputs, UnknownInput } from './identify.ts';
import { MAX_LINES } from './line-count.ts';
import { LivePipe } from './live-pipe.ts';
import type { Meter } from './meter.ts';
import { type Slice, slicesOf } from './slices.ts';
import { type BufferPool, Window } from './window.ts';

type Finished = Omit<FinishedFile, 'reading'>;

export interface Load {
  /** Undefined if there are no slices. */
  format: Format | undefined;
  /** Only the first may have a lookback, since replaying one clears the worker's rows. */
  readonly slices: Slice[];
  /** The files that are wholly converted once this load is. */
  readonly finished: Finished[];
  /** How many inputs had nothing new. */
  skipped: number;
  /** How many files lay beside the traces of an archive, and were not read. */
  passedOver: number;
  bytes: number;
  lines: number;
}

/** An input that cannot be read, or only in part. The others go on. */
export interface InputFailure {
  readonly file: InputFile;
  /** The file's name, or that of a member if it is an archive. */
  readonly input: string;
  readonly error: Error;
}

/** A file was overwritten while a job read it. What the job holds of it is a version that no longer exists. */
export class SpoiltJob extends WakelineError {
  readonly file: InputFile;

  constructor(file: InputFile) {
    super('input', `${file.name} was overwritten while it was being read.`);
    this.file = file;
  }
}

/** What the jobs of one round share. */
export interface Intake {
  readonly settings: Settings;
  readonly output: KnownInputs;
  readonly buffers: BufferPool;
  /** The inputs that are being converted, by id. A second file with the same start waits for the next round. */
  readonly claimed: Set<string>;
  readonly meter: Meter;
  readonly signal: AbortSignal;
  postpone(file: InputFile): void;
  fail(failure: InputFailure): void;
}

/** `publish` sends what a pipe gives as it comes. */
export const isLive = (file: InputFile, { form }: Settings): boolean => form === 'messages' && file.stamp === undefined;

const newLoad = (): Load => ({
  format: undefined,
  slices: [],
  finished: [],
  skipped: 0,
  passedOver: 0,
  bytes: 0,
  lines: 0,
});

export async function* loadsOf(files: readonly InputFile[], intake: Intake): AsyncGenerator<Load> {
  let load = newLoad();
  const names = new Set<string>();
  for (const file of files) {
    for await (const item of readFile(file, intake)) {
      if (typeof item === 'string') load[item]++;
      else if (!('work' in item)) load.finished.push(item);
      if (typeof item === 'string' || !('work' in item)) continue;
      const { format, identity } = item.input;
      const { replay, start, end, last } = item.work;
      const hasRoom = load.bytes + end <= format.sliceBytes && load.lines + item.lines <= MAX_LINES;
      const fits = load.format === format && replay === start && hasRoom;
      // Inputs of one name are kept apart, so that a unit of work can end between them.
      if (load.format && (!fits || names.has(identity.name))) {
        yield load;
        load = newLoad();
        names.clear();
      }
      names.add(identity.name);
      load.format = format;
      load.slices.push(item);
      load.bytes += end;
      load.lines += item.lines;
      // Messages are put in order by their offsets, which two inputs cannot share.
      if (last && intake.settings.form !== 'messages') continue;
      yield load;
      load = newLoad();
      names.clear();
    }
  }
  if (load.format || load.finished.length + load.skipped + load.passedOver > 0) yield load;
}

async function* readFile(file: InputFile, intake: Intake): AsyncGenerator<Slice | Finished | 'skipped' | 'passedOver'> {
  const { name, stamp } = file;
  const held: InputIdentity[] = [];
  /** Whether these members are failures depends on what else their archive turns out to hold. */
  const unknown: { name: string; archive: InputStream['archive']; error: UnknownInput }[] = [];
  let isWhole = true;
  const fail = (input: string, error: unknown) => {
    isWhole = false;
    throwIfShortage(error);
    if (error instanceof Error && 'code' in error && error.code === 'usage') throw error;
    intake.fail({ file, input, error: explain('input', `Cannot read ${name}`, error) });
  };
  intake.meter.start(file);
  try {
    for await (const stream of file.open()) {
      const pipe = isLive(file, intake.settings) ? new LivePipe(stream, intake.signal) : undefined;
      const window = new Window(stream, intake.buffers, 2 * MAX_RECORD_BYTES, pipe);
      try {
        if (!(yield* readStream(stream, file, window, intake, held))) isWhole = false;
      } catch (error) {
        const { archive } = stream;
        if (error instanceof UnknownInput && archive) unknown.push({ name: stream.name, archive, error });
        else if (error !== window.failure) fail(stream.name, error);
      } finally {
        window.close();
      }
      if (window.failure) throw window.failure;
    }
  } catch (error) {
    fail(name, error);
    if (wasOverwritten(error) && intake.settings.form === 'dataset') throw new SpoiltJob(file);
  }
  for (const { name, archive, error } of unknown) {
    if (archive?.hasTraces) yield 'passedOver';
    else fail(name, error);
  }
  intake.meter.stop(file);
  // A segment of a journal is deleted once it is converted, so its stamp would only pile up.
  if (isWhole && stamp !== undefined && held.every(({ feed }) => feed === undefined)) {
    yield { name, stamp, inputs: held.map(({ id }) => id) };
  }
}

/** Throws for a member that readsb writes beside its traces, or that is none where `--format` asks for traces. */
async function refuseNonTrace(name: string, window: Window, { format }: Settings): Promise<void> {
  if (isByProduct(name)) throw new UnknownInput(name, "it is one of readsb's heatmaps or logs of collision alerts.");
  if (format !== 'readsb-trace') return;
  await window.fill(PROBE_BYTES);
  const { score } = formatNamed(format).recognise(window.view(0, PROBE_BYTES));
  if (score === 0 && !window.failure) throw new UnknownInput(name, 'it is not a trace.');
}

/** Reads a live pipe until it shows its format, or has given as much as is probed of any input. */
async function awaitFormat(window: Window, settings: Settings): Promise<void> {
  // A column can be called missing only when the whole header has come.
  const namesColumns = (settings.rawColumn ?? settings.timeColumn) !== undefined;
  for (;;) {
    await window.fill(PROBE_BYTES);
    if (window.ended || window.end >= PROBE_BYTES) return;
    if (!namesColumns && recognise(window.view(0, PROBE_BYTES), settings.format, settings)?.score) return;
    window.pipe?.linger();
  }
}

/** Adds the stream's input to `held`. Gives false if the stream has to wait. */
async function* readStream(
  stream: InputStream,
  file: InputFile,
  window: Window,
  intake: Intake,
  held: InputIdentity[],
) {
  if (stream.archive) await refuseNonTrace(stream.name, window, intake.settings);
  if (window.pipe) await awaitFormat(window, intake.settings);
  const input = await identify(stream.name, file, window, intake.output, intake.settings);
  if (!input) return true;
  if ('skipped' in input) {
    held.push(input.skipped);
    yield 'skipped' as const;
    return true;
  }
  onlyTable(input.format, intake.settings);
  const { format, framing } = input.identity;
  intake.meter.readings.set(`${format} ${framing}`, { format, framing });
  if (intake.settings.form === 'dataset' && intake.claimed.has(input.identity.id)) {
    intake.postpone(file);
    return false;
  }
  intake.claimed.add(input.identity.id);
  held.push(input.identity);
  yield* slicesOf(input, window, intake.settings);
  return true;
}
