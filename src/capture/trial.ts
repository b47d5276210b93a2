/**
 * Finds out whether a failed conversion was the fault of the segment or of the output. The error does not tell, since a
 * decoder and a bucket can both throw anything. So the segment is converted alone into a scratch dataset. If that fails
 * too, the segment is at fault.
 */

import { Conversion } from '../convert/conversion.ts';
import type { Settings } from '../convert/settings.ts';
import { Dataset } from '../dataset/dataset.ts';
import { messageOf, throwIfShortage, WakelineError } from '../errors.ts';
import { removeFolder } from '../io/busy-files.ts';
import { findInputs } from '../io/find-inputs.ts';

/**
 * An error from a worker thread loses its `errno`, so the message is checked too: "ENOSPC: no space left on device".
 */
const isSystemError = (error: unknown): boolean =>
  error instanceof Error && ('errno' in error || /\bE[A-Z]{2,}: /.test(error.message) || isSystemError(error.cause));

/** Says why a segment cannot be converted, or nothing if it can. Throws if the `scratch` folder cannot be written. */
export async function trialConvert(segment: string, settings: Settings, scratch: string): Promise<string | undefined> {
  const clear = () => removeFolder(scratch);
  await clear();
  const conversion = await Conversion.intoDataset(await Dataset.open(scratch), { ...settings, form: 'dataset' }, {});
  try {
    await conversion.run(await findInputs([segment]), { keepOnlyRejects: true });
    return undefined;
  } catch (error) {
    throwIfShortage(error);
    const code = error instanceof WakelineError ? error.code : undefined;
    if (code !== 'input' && isSystemError(error)) throw error;
    // A worker's error arrives wrapped as a failure to write the scratch folder. Report the original.
    return messageOf(code === 'output' && error instanceof Error ? (error.cause ?? error) : error);
  } finally {
    await conversion.close();
    await clear();
  }
}
