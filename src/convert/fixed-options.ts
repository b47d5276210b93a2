/** The options that a dataset fixes for all its rows, and those that it fixes for each input. */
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

/** As the log stores them: unset options are left out. */
const stored = (settings: Settings, names: readonly (keyof Settings)[]): Options =>
  JSON.parse(JSON.stringify(Object.fromEntries(names.map((name) => [name, settings[name]]))));

export const datasetOptions = (settings: Settings): Options => stored(settings, DATASET_OPTIONS);
export const inputOptions = (settings: Settings): Options => stored(settings, INPUT_OPTIONS);

/** Whether a run's options for its inputs are among those that an input was read with. */
export const matchesInputOptions = (reading: Options, settings: Settings): boolean =>
  isDeepStrictEqual(reading, { ...reading, ...inputOptions(settings) });

/** Version 1 stored a list of over 100 ids in this form. */
const digestOf = (ids: unknown) => Array.isArray(ids) && `${ids.length} ids, SHA-256 ${sha256(ids.join())}`;

/** A call's options, with the dataset's in the place of those that it does not name. */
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

/** Refuses to mix rows that were made with other options, or to write among files that are not ours. */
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
