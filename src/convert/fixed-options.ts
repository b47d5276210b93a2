/**
 * Options that cannot change once they have been used. Some hold for all rows of a dataset (`DATASET_OPTIONS`), and
 * others for all rows of one input (`INPUT_OPTIONS`).
 */
import { isDeepStrictEqual } from 'node:util';
import type { Options } from '../dataset/commit.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { sha256 } from '../dataset/hash.ts';
import { refuse, WakelineError } from '../errors.ts';
import { TABLES } from '../formats/registry.ts';
import { describeChanges } from './flags.ts';
import { layoutOf, storedColumns } from './layout.ts';
import type { ShapeOptions, WriteOptions } from './options.ts';
import { DATASET_OPTIONS, INPUT_OPTIONS, type Settings } from './settings.ts';

/** The named settings in the form that the log stores: JSON, with unset options left out. */
const stored = (settings: Settings, names: readonly (keyof Settings)[]): Options =>
  JSON.parse(JSON.stringify(Object.fromEntries(names.map((name) => [name, settings[name]]))));

export const datasetOptions = (settings: Settings): Options => stored(settings, DATASET_OPTIONS);
export const inputOptions = (settings: Settings): Options => stored(settings, INPUT_OPTIONS);

/** Whether every input option that this run sets has the value in `reading`, which an input was converted with. */
export const matchesInputOptions = (reading: Options, settings: Settings): boolean =>
  isDeepStrictEqual(reading, { ...reading, ...inputOptions(settings) });

/** Format version 1 stored a list of over 100 ids only as this digest. */
const digestOf = (ids: unknown) => Array.isArray(ids) && `${ids.length} ids, SHA-256 ${sha256(ids.join())}`;

/** Fills in the options that a call leaves out with those that the dataset was made with. */
export function withDatasetOptions<T extends ShapeOptions & WriteOptions>(options: T, { snapshot, store }: Dataset): T {
  const taken = DATASET_OPTIONS.filter((name) => options[name] === undefined && snapshot.options?.[name] !== undefined);
  if (taken.includes('ids') && typeof snapshot.options?.ids === 'string') {
    refuse(`${store.location} was made with a list of ids that it did not keep. Give the same list with --ids.`);
  }
  return { ...options, ...Object.fromEntries(taken.map((name) => [name, snapshot.options?.[name]])) };
}

/** Settings for writing to a dataset. Its tables keep the columns that they were made with. */
export function withDatasetColumns(settings: Settings, { snapshot, store }: Dataset): Settings {
  const fitted = { ...settings, schemas: snapshot.isBlank ? {} : snapshot.schemas };
  for (const { name } of TABLES.filter((table) => fitted.schemas[table.name])) {
    const written = storedColumns(layoutOf(name, fitted));
    const other = fitted.schemas[name].find((column) => !written.some((one) => isDeepStrictEqual(one, column)));
    if (!other) continue;
    const cause = `${store.location} has a column that this release does not write: ${name}.${other.name} of type ${other.type}`;
    const remedy = `Upgrade Wakeline, or make a new dataset with "wakeline convert ${store.location} -o NEW".`;
    throw new WakelineError('conflict', `${cause}. ${remedy}`);
  }
  return fitted;
}

/**
 * Throws if the dataset was made with other options, or if its table folders hold files that no commit lists. Returns
 * the options to store in the log.
 */
export async function checkCompatible(dataset: Dataset, settings: Settings): Promise<Options> {
  const { store, snapshot } = dataset;
  const { location } = store;
  const named = datasetOptions(settings);
  const options = digestOf(named.ids) === snapshot.options?.ids ? { ...named, ids: snapshot.options?.ids } : named;
  const changes = snapshot.isBlank ? undefined : describeChanges(snapshot.options ?? {}, options);
  if (changes) {
    const anew = `To change that, make a new dataset with "wakeline convert ${location} -o NEW ${changes.flags}"`;
    const message = `${location} was made ${changes.cause}. ${changes.remedy}. ${anew}, or add --overwrite to start again.`;
    throw new WakelineError('conflict', message);
  }
  if (dataset.exists) return options;
  const [unlisted] = (await Promise.all(TABLES.map(({ name }) => store.list(name)))).flat();
  if (!unlisted) return options;
  // Another process may have made its first commit since we looked.
  await dataset.refresh();
  if (dataset.exists) return checkCompatible(dataset, settings);
  const cause = `${location} holds ${unlisted.path}, which no manifest lists`;
  throw new WakelineError('conflict', `${cause}. Move it away, or choose another output.`);
}
