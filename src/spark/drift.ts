/** Spark takes a folder's schema from one file, and reads all the others as if they had it too. */
import type { Column } from './column.ts';
import { error, type Observation, type Outcome, warning } from './finding.ts';
import { SPARK_VERSIONS, since, type Versions } from './versions.ts';

/** Groups types into families. Spark can read a column as any other type of the same family. */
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

/** The conversions that Spark 4 makes while it reads, each as "the file's family, then the folder's". */
const WIDENINGS = ['int long', 'int double', 'float double'];

function isWiderDecimal(own: Column, folder: Column): boolean {
  if (own.kind !== 'decimal' || folder.kind !== 'decimal') return false;
  const addedScale = (folder.scale ?? 0) - (own.scale ?? 0);
  return addedScale >= 0 && (folder.precision ?? 0) - (own.precision ?? 0) >= addedScale;
}

/** Spark keeps a decimal in an int, a long or bytes. */
const storageOf = ({ precision = 0 }: Column): number => Number(precision > 9) + Number(precision > 18);

/** The versions that read a column of another family rightly. */
function convertedBy(own: Column, folder: Column): Versions {
  if (own.kind === 'null' && familyOf(folder) === 'bytes') return ['3.1'];
  if (isWiderDecimal(own, folder)) {
    return since(own.scale === folder.scale && storageOf(own) === storageOf(folder) ? '3.1' : '4.1');
  }
  return WIDENINGS.includes(`${familyOf(own)} ${familyOf(folder)}`) ? ['4.1'] : [];
}

/** The versions that read a timestamp's stored number as a long, or a long as a timestamp. */
function misreadBy(own: Column, folder: Column): Versions {
  if (own.kind === 'timestamp' && familyOf(folder) === 'long') return since('3.1');
  return familyOf(own) === 'long' && folder.kind === 'timestamp' ? ['3.1'] : [];
}

function outcomesOf(own: Column, folder: Column, source: string): Outcome[] {
  const types = `${own.typeName} as ${folder.typeName}, the type in ${source}`;
  const refusedBy = (refusing: Versions, reading: Versions) =>
    [error(`cannot read ${types}`, refusing), warning(`reads ${types}`, reading)].filter(({ versions }) => versions[0]);
  const except = (some: Versions) => SPARK_VERSIONS.filter((version) => !some.includes(version));
  const family = familyOf(own);
  if (family !== familyOf(folder)) {
    const misreading = misreadBy(own, folder);
    return refusedBy(except([...convertedBy(own, folder), ...misreading]), misreading);
  }
  if (family === 'int' && (own.bits ?? 0) > (folder.bits ?? 32)) return [warning(`reads ${types}, so values may wrap`)];
  if (folder.local && !own.local) return refusedBy(['3.5'], except(['3.5']));
  const isOtherMeaning = (own.local && !folder.local) || (family === 'bytes' && own.kind !== folder.kind);
  return isOtherMeaning ? [warning(`reads ${types}`)] : [];
}

/** How Spark reads a file's `columns` under `schema`, which it took from the file `source`. */
export function* checkDrift(
  columns: readonly Column[],
  schema: readonly Column[],
  source: string,
  parent = '',
): Generator<Observation> {
  const byName = new Map(schema.map((column) => [column.name.toLowerCase(), column]));
  for (const own of columns) {
    const [column, folder] = [parent + own.name, byName.get(own.name.toLowerCase())];
    if (!folder) {
      const remedy = '"wakeline repair" gives every file the column. Or read with the option mergeSchema.';
      yield { ...warning(`drops the column, because ${source} lacks it`), rule: 'added-column', column, remedy };
      continue;
    }
    const outcomes = outcomesOf(own, folder, source);
    const remedy = '"wakeline repair" gives every file one type, if there is one that holds all the values.';
    for (const outcome of outcomes) yield { ...outcome, rule: 'mixed-types', column, remedy };
    if (outcomes.length === 0) yield* checkDrift(own.children, folder.children, source, `${column}.`);
  }
}
