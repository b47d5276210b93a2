import type { Dataset } from '../dataset/dataset.ts';
import { InputIndex } from '../dataset/input-index.ts';
import { messageOf, throwIfShortage } from '../errors.ts';
import { PROBE_BYTES } from '../formats/format.ts';
import type { InputFile } from '../io/input.ts';
import { prepare } from './convert.ts';
import { checkCompatible, matchesInputOptions, withDatasetColumns } from './fixed-options.ts';
import { ChangedInput, identify, type KnownInputs } from './input/identify.ts';
import { BufferPool, Window } from './input/window.ts';
import type { ConvertOptions } from './options.ts';
import { refuseExisting } from './output/destination.ts';
import { everythingIn, Removal } from './rewrite/removal.ts';
import { rewriteTarget } from './rewrite/rewriter.ts';
import type { Settings } from './settings.ts';
import type { Removed } from './summary.ts';

export interface PlannedInput {
  readonly input: string;
  readonly action: 'convert' | 'resume' | 'skip' | 'replace' | 'refuse';
  readonly format?: string;
  /** The offset from which it is resumed. */
  readonly from?: number;
  /** Why it is refused. */
  readonly reason?: string;
}

/** What `convert` would do with each input, and what it would take out of a dataset. It writes nothing. */
export async function plan(options: ConvertOptions): Promise<{ planned: PlannedInput[]; removed?: Removed }> {
  const { settings, files, dataset } = await prepare(options);
  const { output, overwrite } = options;
  const continued = overwrite ? undefined : dataset;
  if (continued) {
    await checkCompatible(continued, settings);
    withDatasetColumns(settings, continued);
  }
  if (typeof output === 'string' && settings.form === 'file' && !overwrite) await refuseExisting(output);
  const known: KnownInputs = {
    get index() {
      return continued?.snapshot.index ?? new InputIndex();
    },
    loadHistory: async () => continued?.loadHistory(),
  };
  const buffers = new BufferPool();
  const planned: PlannedInput[] = [];
  const replaced = options.replace ? new Set<string>() : undefined;
  for (const file of files) {
    options.signal?.throwIfAborted();
    const finished = known.index.finishedAs(file.name, file.stamp);
    if (finished && matchesInputOptions(finished.reading, settings)) planned.push({ input: file.name, action: 'skip' });
    else for await (const entry of planFile(file, known, settings, buffers, replaced)) planned.push(entry);
  }
  if (overwrite && dataset?.exists) return { planned, removed: everythingIn(dataset.snapshot) };
  return { planned, removed: dataset && replaced?.size ? await rowsOf(dataset, replaced, options) : undefined };
}

async function rowsOf(dataset: Dataset, ids: ReadonlySet<string>, options: ConvertOptions): Promise<Removed> {
  await dataset.describeOldFiles();
  const target = rewriteTarget(dataset, options);
  const removal = new Removal(target, { ids }, { signal: options.signal });
  await removal.count().finally(() => target.workers.close());
  return removal.removed;
}

/** Plans one file. With `--replace`, `replaced` is given, and collects the ids of the inputs that have changed. */
async function* planFile(
  file: InputFile,
  known: KnownInputs,
  settings: Settings,
  buffers: BufferPool,
  replaced: Set<string> | undefined,
): AsyncGenerator<PlannedInput> {
  const refusal = (input: string, error: unknown): PlannedInput => {
    throwIfShortage(error);
    const id = error instanceof ChangedInput && file.stamp !== undefined ? error.replaces : undefined;
    return id && replaced?.add(id)
      ? { input, action: 'replace' }
      : { input, action: 'refuse', reason: messageOf(error) };
  };
  try {
    for await (const stream of file.open()) {
      const input = stream.name;
      const window = new Window(stream, buffers, PROBE_BYTES);
      yield await identify(input, file, window, known, settings).then(
        (found): PlannedInput => {
          if (!found || 'skipped' in found) return { input, action: 'skip' };
          const { format, consumed } = found;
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
