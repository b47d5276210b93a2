import { Dataset } from '../dataset/dataset.ts';
import { Ledger } from '../dataset/ledger.ts';
import { messageOf } from '../errors.ts';
import { PROBE_BYTES } from '../formats/format.ts';
import type { InputFile } from '../io/input.ts';
import { prepare } from './convert.ts';
import { identify } from './input/identify.ts';
import { BufferPool, Window } from './input/window.ts';
import type { ConvertOptions } from './options.ts';
import { refuseExisting } from './output/destination.ts';
import { datasetOptions, readingOptions, type Settings } from './settings.ts';

export interface PlannedInput {
  readonly input: string;
  readonly action: 'convert' | 'resume' | 'skip' | 'refuse';
  readonly format?: string;
  /** The offset from which it is resumed. */
  readonly from?: number;
  /** Why it is refused. */
  readonly reason?: string;
}

/** What `convert` would do with each input. It writes nothing. */
export async function plan(options: ConvertOptions): Promise<PlannedInput[]> {
  const { settings, files } = await prepare(options);
  const { output, overwrite } = options;
  const isResumable = typeof output === 'string' && settings.form === 'dataset' && !overwrite;
  const dataset = isResumable ? await Dataset.inspect(output) : undefined;
  await dataset?.checkFits(datasetOptions(settings));
  if (typeof output === 'string' && settings.form === 'file' && !overwrite) await refuseExisting(output);
  const ledger = new Ledger(dataset?.commits);
  const buffers = new BufferPool();
  const planned: PlannedInput[] = [];
  for (const file of files) {
    options.signal?.throwIfAborted();
    const isFinished = ledger.isFinished(file.name, file.stamp, readingOptions(settings));
    if (isFinished) planned.push({ input: file.name, action: 'skip' });
    else for await (const entry of planFile(file, ledger, settings, buffers)) planned.push(entry);
  }
  return planned;
}

async function* planFile(
  file: InputFile,
  ledger: Ledger,
  settings: Settings,
  buffers: BufferPool,
): AsyncGenerator<PlannedInput> {
  const refusal = (input: string, error: unknown) => ({ input, action: 'refuse', reason: messageOf(error) }) as const;
  try {
    for await (const stream of file.open()) {
      const input = stream.name;
      const window = new Window(stream, buffers, PROBE_BYTES);
      yield await identify(input, file, window, ledger, settings).then(
        (reading): PlannedInput => {
          if (!reading) return { input, action: 'skip' };
          const { format, consumed } = reading;
          return {
            input,
            format: format.name,
            ...(consumed > 0 ? { action: 'resume', from: consumed } : { action: 'convert' }),
          };
        },
        (error) => refusal(input, error),
      );
      window.close();
    }
  } catch (error) {
    yield refusal(file.name, error);
  }
}
