/** Checks a capture's options, before anything is opened. */
import { join } from 'node:path';
import { onlyTable } from '../convert/layout.ts';
import { type Settings, settingsOf } from '../convert/settings.ts';
import { checkOutput } from '../convert/validate-options.ts';
import { META_FOLDER } from '../dataset/paths.ts';
import { refuse } from '../errors.ts';
import { type Address, addressOf } from '../feeds/address.ts';
import { formatNamed } from '../formats/registry.ts';
import { isS3 } from '../io/names.ts';
import type { Roll } from '../journal/writer.ts';
import type { CaptureOptions } from './options.ts';

export interface CaptureSettings {
  readonly settings: Settings;
  readonly roll: Roll;
  /** The journal's folder. Undefined means that a temporary folder is used. */
  readonly journal: string | undefined;
  readonly metrics: Address | undefined;
}

export function validateOptions(options: CaptureOptions): CaptureSettings {
  const { output, rejects, keepJournal, metrics } = options;
  const isStream = typeof output !== 'string';
  checkOutput(output);
  if (!isStream && /\.parquet$/i.test(output)) {
    refuse('A capture writes new files as it goes, so it needs a dataset. Give a folder as the output.');
  }
  if (!isStream && rejects !== undefined)
    refuse('--rejects goes with -o -. A dataset keeps its rejects beside its rows, so leave it out.');
  if (isStream && options.compact) refuse('--compact merges the files of a dataset. Give a folder as the output.');

  const journal =
    options.journal ?? (isStream ? undefined : isS3(output) ? output : join(output, META_FOLDER, 'journal'));
  if (journal === '' || (journal && isS3(journal)))
    refuse('The journal must be on a local disk. Add --journal FOLDER.');
  if (keepJournal && !journal) refuse('With -o -, --keep-journal needs --journal FOLDER.');

  const roll = options.roll ?? { seconds: isStream ? 1 : 300 };
  const limits = [roll.seconds, roll.bytes].filter((limit) => limit !== undefined);
  if (limits.length === 0 || !limits.every((limit) => limit > 0))
    refuse('--roll takes a time or a size above 0. Try --roll 5m or --roll 256MB.');

  // Leave --source out of the conversion's settings. Each segment's header has the source that it was recorded with, so
  // a restart with another --source does not relabel older segments.
  const settings = settingsOf({ ...options, source: undefined }, isStream ? 'stream' : 'dataset');
  if (settings.format) onlyTable(formatNamed(settings.format), settings);
  return { settings, roll, journal, metrics: metrics === undefined ? undefined : addressOf(metrics, '127.0.0.1:9464') };
}
