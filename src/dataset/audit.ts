/** Checks the log itself, for `verify`. Unlike opening a dataset, it reads every commit. */
import { isDeepStrictEqual } from 'node:util';
import { messageOf, throwIfShortage, WakelineError } from '../errors.ts';
import { type Dataset, replay } from './dataset.ts';
import { commitPath, readCheckpoint, versionsIn } from './log.ts';
import { CHECKPOINTS_FOLDER, LOG_FOLDER } from './paths.ts';
import { Snapshot } from './snapshot.ts';

export interface Audit {
  /** What is wrong with the log's files, in words. */
  readonly damage: readonly string[];
  /** Ranges of input that are stored twice. */
  readonly overlaps: readonly { readonly name: string; readonly start: number; readonly end: number }[];
}

const asJson = ({ sortedFiles, schemas, options }: Snapshot) =>
  JSON.parse(JSON.stringify([sortedFiles, schemas, options]));

async function checkFiles({ store }: Dataset): Promise<string[]> {
  const checkpoint = (await versionsIn(store, CHECKPOINTS_FOLDER)).at(-1) ?? 0;
  const last = Math.max(checkpoint, (await versionsIn(store, LOG_FOLDER)).at(-1) ?? 0);
  const summed = new Snapshot();
  const damage: string[] = [];
  const whole = await replay(store, last, async (snapshot) => {
    if (snapshot.version !== checkpoint) return;
    const remedy = `Delete ${CHECKPOINTS_FOLDER}, which the commits make up for.`;
    try {
      summed.apply(await readCheckpoint(store, checkpoint));
      if (!isDeepStrictEqual(asJson(summed), asJson(snapshot)))
        damage.push(`its checkpoint disagrees with its commits. ${remedy}`);
    } catch (error) {
      throwIfShortage(error);
      // A writer may have replaced it with a later one.
      if ((await versionsIn(store, CHECKPOINTS_FOLDER)).includes(checkpoint))
        damage.push(`${messageOf(error)}. ${remedy}`);
    }
  });
  if (whole.version < last) damage.push(`lacks ${commitPath(whole.version + 1)}. Restore it from a backup.`);
  return damage;
}

export async function auditLog(dataset: Dataset): Promise<Audit> {
  const damage = await checkFiles(dataset).catch((error) => {
    if (error instanceof WakelineError && error.code === 'input') return [error.message];
    throw error;
  });
  const { inputs, feeds } = dataset.snapshot.index;
  const overlaps = [...inputs.values(), ...feeds.values()].flatMap(({ name, overlaps = [] }) =>
    overlaps.map(([start, end]) => ({ name, start, end })),
  );
  return { damage, overlaps };
}
