import { Dataset } from '../../dataset/dataset.ts';
import { ownersIn } from '../../dataset/info.ts';
import { survey } from '../../dataset/survey.ts';
import { explain, refuse, WakelineError } from '../../errors.ts';
import { checkedTime, microsOf } from '../../filters/options.ts';
import { nameMatcher } from '../../io/glob.ts';
import type { S3Options } from '../../io/s3-options.ts';
import type { WriteOptions } from '../options.ts';
import type { DatasetTarget } from '../output/dataset-output.ts';
import type { Removed } from '../summary.ts';
import { Removal } from './removal.ts';
import { type ProgressOptions, rewriteTarget, untilCommitted } from './rewriter.ts';

/** What `remove` takes out. A row is removed if it matches any of these. */
export interface RemoveOptions extends S3Options, Omit<WriteOptions, 'compression'>, ProgressOptions {
  /** The rows received before this time, in ISO 8601. Their inputs stay known, so they are not converted again. */
  readonly before?: string | Date;
  /** All rows of the inputs and feeds with these names or globs. They are forgotten, and can be converted anew. */
  readonly inputs?: readonly string[];
  /** Drop from the log the files that have been deleted by hand. */
  readonly missing?: boolean;
  /** Only report what would be removed. */
  readonly dryRun?: boolean;
}

/** What `remove` took out, or would take out. */
export interface RemoveSummary extends Removed {
  /** The paths of the files that had been deleted by hand. */
  readonly missing: readonly string[];
  /** With `before`: how many rows have no time. `before` never removes those. */
  readonly undated: number;
  readonly seconds: number;
}

/**
 * The ids of the inputs that match these names or globs. Exact matches are tried first, because a real name may contain
 * `*` or `[`. The name of an archive or folder matches everything in it.
 */
async function idsNamed({ snapshot, store }: Dataset, patterns: readonly string[]): Promise<Set<string>> {
  const owners = ownersIn(snapshot).map(({ id }) => ({ id, names: snapshot.index.namesOf(id) }));
  const ids = new Set<string>();
  for (const pattern of patterns) {
    const having = (test: (name: string) => boolean) => owners.filter(({ names }) => names.some(test));
    const exact = having((name) => name === pattern || name.startsWith(`${pattern.replace(/\/+$/, '')}/`));
    const found = exact.length > 0 ? exact : having(await nameMatcher([pattern]));
    if (found.length === 0) {
      const remedy = `"wakeline info ${store.location}" lists them.`;
      throw new WakelineError('input', `${store.location} has no input called ${pattern}. ${remedy}`);
    }
    for (const { id } of found) ids.add(id);
  }
  return ids;
}

async function removeOnce(target: DatasetTarget, options: RemoveOptions): Promise<Omit<RemoveSummary, 'seconds'>> {
  const { dataset, settings } = target;
  const { inputs = [], dryRun, signal } = options;
  const before =
    options.before === undefined ? undefined : microsOf(checkedTime('--before', options.before, settings.timezone));
  const listed = options.missing ? (await survey(dataset)).listed : [];
  const missing = listed.filter(({ stored, staged }) => !stored && !staged).map(({ file }) => file.path);
  const undated =
    before === undefined ? 0 : dataset.snapshot.sortedFiles.reduce((sum, { times }) => sum + (times?.undated ?? 0), 0);
  const removal = new Removal(
    target,
    { before, ids: await idsNamed(dataset, inputs), paths: new Set(missing) },
    options,
  );
  try {
    const change = await (dryRun ? removal.count() : removal.stage());
    signal?.throwIfAborted();
    if (change && (change.removed?.length || change.forgotten?.length)) {
      removal.passToCommit();
      await dataset.commit({ ...change, kind: 'remove' });
    }
    return { ...removal.removed, missing, undated };
  } finally {
    await removal.discard();
  }
}

/**
 * Takes rows out of a dataset, local or `s3://`, in one commit. If it is stopped, either all of them are gone or none.
 */
export async function remove(location: string, options: RemoveOptions): Promise<RemoveSummary> {
  const started = performance.now();
  const { before, inputs = [], missing, dryRun, signal } = options ?? {};
  signal?.throwIfAborted();
  if (!Array.isArray(inputs) || inputs.some((name) => typeof name !== 'string' || name.replaceAll('/', '') === '')) {
    refuse('--input takes the name of an input, or a glob. In the library, `inputs` is an array of them.');
  }
  if (before === undefined && inputs.length === 0 && !missing)
    refuse('Say what to remove: --before, --input or --missing.');
  if (before !== undefined) checkedTime('--before', before, undefined);
  const dataset = await Dataset.openExisting(location);
  await (dryRun ? dataset.describeOldFiles() : dataset.recover());
  const target = rewriteTarget(dataset, options);
  try {
    const once = () => removeOnce(target, options);
    return {
      ...(await (dryRun ? once() : untilCommitted(target, once))),
      seconds: (performance.now() - started) / 1000,
    };
  } catch (error) {
    signal?.throwIfAborted();
    throw explain('output', `Cannot remove from ${location}`, error);
  } finally {
    await target.workers.close();
  }
}
