/**
 * Reads input files and yields slice groups. A slice group is what a worker decodes in one task: one slice of a large
 * input, or the slices of several small inputs.
 */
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
  /** Only the first slice may have a lookback, because replaying a lookback clears the worker's rows. */
  readonly slices: Slice[];
  /** The files that are completely converted once this group has been written. */
  readonly finished: Finished[];
  /** How many inputs had nothing new. */
  skipped: number;
  /** How many files in an archive of readsb traces were ignored because they are not traces. */
  passedOver: number;
  bytes: number;
  lines: number;
}

/** A file was overwritten while a job read it. The job must be dropped, as it has rows of the file's old contents. */
export class InputOverwritten extends WakelineError {
  readonly file: InputFile;

  constructor(file: InputFile) {
    super('input', `${file.name} was overwritten while it was being read.`);
    this.file = file;
  }
}

/** What reading needs. All jobs of a pass share it. */
export interface ReadContext {
  readonly settings: Settings;
  readonly output: KnownInputs;
  readonly buffers: BufferPool;
  readonly meter: ProgressMeter;
  readonly schedule: Schedule;
  readonly signal: AbortSignal;
}

/** Whether this is a pipe that `publish` reads. Its records are sent as they arrive. */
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
      // Two inputs with one name never share a group, so that a unit of work can end between them.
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
      // `publish` orders a group's messages by their offsets, which works only within one input.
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
  /** Unrecognised members of an archive. They count as failures unless the archive turns out to hold readsb traces. */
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
  // Journal segments are deleted once converted. Recording them as finished files would only make the log grow.
  if (isWhole && stamp !== undefined && held.every(({ feed }) => feed === undefined)) {
    yield { name, stamp, inputs: held.map(({ id }) => id) };
  }
}

/**
 * Throws `UnknownInput` for an archive member that is one of the other files which readsb writes beside its traces, or
 * that is not a trace although `--format readsb-trace` was given.
 */
async function refuseNonTrace(name: string, window: Window, { format }: Settings): Promise<void> {
  if (isByProduct(name)) throw new UnknownInput(name, "it is one of readsb's heatmaps or logs of collision alerts.");
  if (format !== 'readsb-trace') return;
  await window.fill(PROBE_BYTES);
  const { score } = formatNamed(format).recognise(window.view(0, PROBE_BYTES));
  if (score === 0 && !window.failure) throw new UnknownInput(name, 'it is not a trace.');
}

/** Reads a live pipe until its format can be recognised, it has given `PROBE_BYTES`, or it ends. */
async function awaitFormat(window: Window, settings: Settings): Promise<void> {
  // With named columns, wait for all the bytes. A header that has only partly arrived would seem to lack them.
  const namesColumns = (settings.rawColumn ?? settings.timeColumn) !== undefined;
  for (;;) {
    await window.fill(PROBE_BYTES);
    if (window.ended || window.end >= PROBE_BYTES) return;
    if (!namesColumns && recognise(window.view(0, PROBE_BYTES), settings.format, settings)?.score) return;
    window.pipe?.linger();
  }
}

/** Yields a stream's slices, and adds its identity to `held`. Returns false if it was postponed to the next round. */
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
