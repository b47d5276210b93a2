/** Turns a run of input files into loads: what one worker takes at a time. Small inputs share a load. */
import type { FinishedFile, InputIdentity } from '../../dataset/commit.ts';
import { explain, throwIfShortage, WakelineError } from '../../errors.ts';
import { type Format, MAX_RECORD_BYTES, PROBE_BYTES } from '../../formats/format.ts';
import { formatNamed, recognise } from '../../formats/registry.ts';
import { wasOverwritten } from '../../io/damage.ts';
import type { InputFile, InputStream } from '../../io/input.ts';
import { isByProduct } from '../../io/traces.ts';
import { onlyTable } from '../layout.ts';
import type { Schedule } from '../schedule.ts';
import type { Settings } from '../settings.ts';
import { identify, type KnownInputs, UnknownInput } from './identify.ts';
import { LivePipe } from './live-pipe.ts';
import type { ProgressMeter } from './meter.ts';
import { MAX_LINES, type Slice, slicesOf } from './slices.ts';
import { type BufferPool, Window } from './window.ts';

type Finished = Omit<FinishedFile, 'reading'>;

export interface SliceGroup {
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

/** A file was overwritten while a job read it. What the job holds of it is a version that no longer exists. */
export class InputOverwritten extends WakelineError {
  readonly file: InputFile;

  constructor(file: InputFile) {
    super('input', `${file.name} was overwritten while it was being read.`);
    this.file = file;
  }
}

/** What the jobs of one round share. */
export interface ReadContext {
  readonly settings: Settings;
  readonly output: KnownInputs;
  readonly buffers: BufferPool;
  readonly meter: ProgressMeter;
  readonly schedule: Schedule;
  readonly signal: AbortSignal;
}

/** `publish` sends what a pipe gives as it comes. */
export const isLive = (file: InputFile, { form }: Settings): boolean => form === 'messages' && file.stamp === undefined;

const newSliceGroup = (): SliceGroup => ({
  format: undefined,
  slices: [],
  finished: [],
  skipped: 0,
  passedOver: 0,
  bytes: 0,
  lines: 0,
});

export async function* sliceGroupsOf(files: readonly InputFile[], context: ReadContext): AsyncGenerator<SliceGroup> {
  let group = newSliceGroup();
  const names = new Set<string>();
  for (const file of files) {
    for await (const item of readFile(file, context)) {
      if (typeof item === 'string') group[item]++;
      else if (!('work' in item)) group.finished.push(item);
      if (typeof item === 'string' || !('work' in item)) continue;
      const { format, identity } = item.input;
      const { replay, start, end, last } = item.work;
      const hasRoom = group.bytes + end <= format.sliceBytes && group.lines + item.lines <= MAX_LINES;
      const fits = group.format === format && replay === start && hasRoom;
      // Inputs of one name are kept apart, so that a unit of work can end between them.
      if (group.format && (!fits || names.has(identity.name))) {
        yield group;
        group = newSliceGroup();
        names.clear();
      }
      names.add(identity.name);
      group.format = format;
      group.slices.push(item);
      group.bytes += end;
      group.lines += item.lines;
      // Messages are put in order by their offsets, which two inputs cannot share.
      if (last && context.settings.form !== 'messages') continue;
      yield group;
      group = newSliceGroup();
      names.clear();
    }
  }
  if (group.format || group.finished.length + group.skipped + group.passedOver > 0) yield group;
}

async function* readFile(
  file: InputFile,
  context: ReadContext,
): AsyncGenerator<Slice | Finished | 'skipped' | 'passedOver'> {
  const { name, stamp } = file;
  const held: InputIdentity[] = [];
  /** Whether these members are failures depends on what else their archive turns out to hold. */
  const unknown: { name: string; archive: InputStream['archive']; error: UnknownInput }[] = [];
  let isWhole = true;
  const fail = (input: string, error: unknown) => {
    isWhole = false;
    throwIfShortage(error);
    if (error instanceof Error && 'code' in error && error.code === 'usage') throw error;
    context.schedule.fail({ file, input, error: explain('input', `Cannot read ${name}`, error) });
  };
  context.meter.start(file);
  try {
    for await (const stream of file.open()) {
      const pipe = isLive(file, context.settings) ? new LivePipe(stream, context.signal) : undefined;
      const window = new Window(stream, context.buffers, 2 * MAX_RECORD_BYTES, pipe);
      try {
        if (!(yield* readStream(stream, file, window, context, held))) isWhole = false;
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
    if (wasOverwritten(error) && context.settings.form === 'dataset') throw new InputOverwritten(file);
  }
  for (const { name, archive, error } of unknown) {
    if (archive?.hasTraces) yield 'passedOver';
    else fail(name, error);
  }
  context.meter.stop(file);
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
  context: ReadContext,
  held: InputIdentity[],
) {
  if (stream.archive) await refuseNonTrace(stream.name, window, context.settings);
  if (window.pipe) await awaitFormat(window, context.settings);
  const input = await identify(stream.name, file, window, context.output, context.settings);
  if (!input) return true;
  if ('skipped' in input) {
    held.push(input.skipped);
    yield 'skipped' as const;
    return true;
  }
  onlyTable(input.format, context.settings);
  const { format, framing } = input.identity;
  context.meter.readings.set(`${format} ${framing}`, { format, framing });
  // Two files that start with the same bytes are one input. The second waits until the first is committed.
  if (!context.schedule.claim(input.identity.id) && context.settings.form === 'dataset') {
    context.schedule.postpone(file);
    return false;
  }
  held.push(input.identity);
  yield* slicesOf(input, window, context.settings);
  return true;
}
