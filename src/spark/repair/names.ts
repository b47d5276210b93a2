import type { ColumnAtPath } from '../column.ts';
import { ILLEGAL_IN_NAME, isRefused } from '../rules.ts';
import type { Versions } from '../versions.ts';

/**
 * New names for the fields of one struct. A name that Spark accepts stays with its field, and is never given to a
 * renamed one.
 */
export function repairNames(columns: readonly ColumnAtPath[], versions: Versions): string[] {
  const isIllegal = columns.map((column) => isRefused(column, 'name-characters', versions));
  const taken = new Set(columns.filter((_, i) => !isIllegal[i]).map(({ name }) => name.toLowerCase()));
  return columns.map(({ name, sameNameAs }, i) => {
    if (!isIllegal[i] && sameNameAs === undefined) return name;
    const stem = isIllegal[i] ? name.split(ILLEGAL_IN_NAME).join('_') : name;
    let free = stem;
    for (let n = 2; taken.has(free.toLowerCase()); n++) free = `${stem}_${n}`;
    taken.add(free.toLowerCase());
    return free;
  });
}
