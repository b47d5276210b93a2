/** Turns a run of input files into loads: what one worker takes at a time. Small inputs share a load. */
import type { Finished } from '../../dataset/commit.ts';
import type { Ledger } from '../../dataset/ledger.ts';
import { explain } from '../../errors.ts';
import { type Format, MAX_RECORD_BYTES } from '../../formats/format.ts';
import type { InputFile, InputStream } from '../../io/input.ts';
import { onlyTable } from '../layout.ts';
import type { Settings } from '../settings.ts';
import { identify, isEmpty } from './identify.ts';
import type { Meter } from './meter.ts';
import { type Slice, slicesOf } from './slices.ts';
import { type BufferPool, Window } from './window.ts';

export interface Load {
  /** Undefined if there are no slices. */
  format: Format | undefined;
  /** Only the first may have a lookback, since replaying one clears the worker's rows. */
  readonly slices: Slice[];
  /** The files that are wholly converted once this load is. */
  readonly finished: Finished[];
  bytes: number;
}

/** What the jobs of one round share. */
export interface Intake {
  readonly settings: Settings;
  readonly ledger: Ledger;
  readonly buffers: BufferPool;
  /** The inputs that are being converted, by id. A second file with the same start waits for the next round. */
  readonly claimed: Set<string>;
  readonly meter: Meter;
  postpone(file: InputFile): void;
  /** An input had nothing new. */
  skip(name: string): void;
  /** An input cannot be read, or only in part. The others go on. */
  fail(error: Error): void;
}

const newLoad = (): Load => ({ format: undefined, slices: [], finished: [], bytes: 0 });

export async function* loadsOf(files: readonly InputFile[], intake: Intake): AsyncGenerator<Load> {
  let load = newLoad();
  for (const file of files) {
    for await (const item of readFile(file, intake)) {
      if (!('work' in item)) {
        load.finished.push(item);
        continue;
      }
      const { format } = item.reading;
      const { replay, start, end, last } = item.work;
      if (load.format && (load.format !== format || replay < start || load.bytes + end > format.sliceBytes)) {
        yield load;
        load = newLoad();
      }
      load.format = format;
      load.slices.push(item);
      load.bytes += end;
      if (last) continue;
      yield load;
      load = newLoad();
    }
  }
  if (load.format || load.finished.length > 0) yield load;
}

async function* readFile(file: InputFile, intake: Intake): AsyncGenerator<Slice | Finished> {
  const { name, stamp } = file;
  let isWhole = true;
  const fail = (error: unknown) => {
    isWhole = false;
    if (error instanceof Error && 'code' in error && error.code === 'usage') throw error;
    intake.fail(explain('input', `Cannot read ${name}`, error));
  };
  intake.meter.start(file);
  try {
    for await (const stream of file.open()) {
      const window = new Window(stream, intake.buffers, 2 * MAX_RECORD_BYTES);
      try {
        if (!(yield* readStream(stream, file, window, intake))) isWhole = false;
      } catch (error) {
        if (error !== window.failure) fail(error);
      } finally {
        window.close();
      }
      if (window.failure) throw window.failure;
    }
  } catch (error) {
    fail(error);
  }
  intake.meter.stop(file);
  if (isWhole && stamp !== undefined) yield { name, stamp };
}

/** Gives false if the stream has to wait. */
async function* readStream(stream: InputStream, file: InputFile, window: Window, intake: Intake) {
  const reading = await identify(stream.name, file, window, intake.ledger, intake.settings);
  if (!reading) {
    if (!isEmpty(window)) intake.skip(stream.name);
    return true;
  }
  onlyTable(reading.format, intake.settings);
  if (intake.settings.form === 'dataset' && intake.claimed.has(reading.identity.id)) {
    intake.postpone(file);
    return false;
  }
  intake.claimed.add(reading.identity.id);
  yield* slicesOf(reading, window, intake.settings);
  return true;
}
