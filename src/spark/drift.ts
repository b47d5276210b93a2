/** Spark takes a folder's schema from one file, and reads all the others as if they had it too. */
import type { Column } from './column.ts';
import { error, type Observation, type Outcome, warning } from './finding.ts';
import { upTo } from './versions.ts';

/** Spark reads any type of one family as any other of it. */
function familyOf({ kind, bits = 0, precision, scale }: Column): string {
  if (kind === 'int' || kind === 'uint') {
    const needed = kind === 'uint' ? bits * 2 : bits;
    return needed > 64 ? 'decimal 20 0' : needed > 32 ? 'long' : 'int';
  }
  if (kind === 'null') return 'int';
  if (kind === 'float') return bits === 64 ? 'double' : 'float';
  if (kind === 'decimal') return `decimal ${precision} ${scale}`;
  if (kind === 'int96') return 'timestamp';
  return ['string', 'json', 'binary', 'fixed'].includes(kind) ? 'bytes' : kind;
}

/** From a file's family to the folder's: what Spark 4 converts as it reads. */
const WIDENINGS = ['int long', 'int double', 'float double'];

function isWiderDecimal(own: Column, folder: Column): boolean {
  if (own.kind !== 'decimal' || folder.kind !== 'decimal') return false;
  const addedScale = (folder.scale ?? 0) - (own.scale ?? 0);
  return addedScale >= 0 && (folder.precision ?? 0) - (own.precision ?? 0) >= addedScale;
}

function outcomeOf(own: Column, folder: Column, source: string): Outcome | undefined {
  const types = `${own.spelt} as ${folder.spelt}, the type in ${source}`;
  const [from, to] = [familyOf(own), familyOf(folder)];
  if (from !== to) {
    const widens = WIDENINGS.includes(`${from} ${to}`) || isWiderDecimal(own, folder);
    return error(`cannot read ${types}`, widens ? upTo('3.5') : undefined);
  }
  if (from === 'int' && (own.bits ?? 0) > (folder.bits ?? 32)) return warning(`reads ${types}, so values may wrap`);
  const isOtherMeaning = Boolean(own.local) !== Boolean(folder.local) || (from === 'bytes' && own.kind !== folder.kind);
  return isOtherMeaning ? warning(`reads ${types}`) : undefined;
}

/** How Spark reads a file's `columns` under `schema`, which it took from the file `source`. */
export function* judgeDrift(
  columns: readonly Column[],
  schema: readonly Column[],
  source: string,
  parent = '',
): Generator<Observation> {
  const byName = new Map(schema.map((column) => [column.name.toLowerCase(), column]));
  for (const own of columns) {
    const [column, folder] = [parent + own.name, byName.get(own.name.toLowerCase())];
    if (!folder) {
      const remedy = 'Read with the option mergeSchema, or give every file the column.';
      yield { ...warning(`drops the column, because ${source} lacks it`), rule: 'added-column', column, remedy };
      continue;
    }
    const outcome = outcomeOf(own, folder, source);
    const remedy = 'Write every file with one type, or read the files apart and cast.';
    if (outcome) yield { ...outcome, rule: 'mixed-types', column, remedy };
    else yield* judgeDrift(own.children, folder.children, source, `${column}.`);
  }
}
