import { refuse, WakelineError } from '../errors.ts';
import { Conversion, openOutput } from './conversion.ts';
import { withDatasetOptions } from './fixed-options.ts';
import { findInputsAndDatasets } from './input/datasets.ts';
import type { ConvertOptions } from './options.ts';
import { type Settings, settingsOf } from './settings.ts';
import type { Summary } from './summary.ts';
import { checkInputs, checkOutput } from './validate-options.ts';

/** Checks a call's options, and finds its inputs. */
export async function prepare(options: ConvertOptions) {
  const { output, inputs, rejects, signal } = options;
  signal?.throwIfAborted();
  const form: Settings['form'] =
    typeof output !== 'string' ? 'stream' : /\.parquet$/i.test(output) ? 'file' : 'dataset';
  checkInputs(inputs);
  checkOutput(output);
  if (rejects !== undefined && form !== 'stream') {
    throw new WakelineError(
      'usage',
      '--rejects goes with -o -. A file or a dataset keeps its rejects beside its rows.',
    );
  }
  if (options.replace && form !== 'dataset')
    refuse('--replace swaps inputs in a dataset. For a file, use --overwrite.');
  const path = typeof output === 'string' ? output : undefined;
  const dataset = path !== undefined && form === 'dataset' ? await openOutput(path) : undefined;
  const settingsWith = (timezone: string | undefined) => {
    const named = { ...options, timezone };
    return settingsOf(dataset && !options.overwrite ? withDatasetOptions(named, dataset) : named, form);
  };
  // Check the options now, because the search for inputs can take long.
  settingsWith(options.timezone);
  const { files, timezone } = await findInputsAndDatasets(inputs, { ...options, output: path });
  return { settings: settingsWith(timezone), files, dataset };
}

/**
 * Converts raw telemetry to Parquet, on worker threads. Into a dataset it converts only what is missing, so the same
 * call again is safe. If some inputs cannot be read, it converts the rest and then throws `IncompleteError`.
 */
export async function convert(options: ConvertOptions): Promise<Summary> {
  const { settings, files, dataset } = await prepare(options);
  const conversion = await (dataset
    ? Conversion.intoDataset(dataset, settings, { overwrite: options.overwrite })
    : Conversion.intoFile(options, settings));
  try {
    const summary = await conversion.run(files, options);
    if (summary.records > 0 || summary.skipped > 0) return summary;
    const what = files.length === 1 ? `${files[0].name} is` : 'the inputs are';
    throw new WakelineError('input', `There is nothing to decode: ${what} empty.`);
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error;
  } finally {
    await conversion.close();
  }
}
