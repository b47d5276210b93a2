/**
 * Tells whether a failure is a segment's own. An error does not show that, since a decoder and a bucket can both throw
 * anything. So the segment is converted alone, into a scratch dataset: if it fails there too, the output is not to blame.
 */

import { Conversion } from '../convert/conversion.ts';
import type { Settings } from '../convert/settings.ts';
import { Dataset } from '../dataset/dataset.ts';
import { messageOf, throwIfShortage, WakelineError } from '../errors.ts';
import { removeFolder } from '../io/busy-files.ts';
import { findInputs } from '../io/find-inputs.ts';

/** An error from a worker has only its words left, such as "ENOSPC: no space left on device". */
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
    // What a worker throws is worded as a failure to write the scratch folder.
    return messageOf(code === 'output' && error instanceof Error ? (error.cause ?? error) : error);
  } finally {
    await conversion.close();
    await clear();
  }
}
