import { WakelineError } from '../../errors.ts';
import type { Column } from '../column.ts';
import { checkColumns } from '../rules.ts';

/** The rules whose findings `repair` cannot fix. */
const BEYOND_REPAIR = ['variant', 'no-such-type', 'far-timestamp', 'lzo', 'alp'];

/** Throws a clear error for a column that cannot be repaired, before a decoder fails on it with an obscure one. */
export function requireRepairable(name: string, columns: readonly Column[]): void {
  const beyond = [...checkColumns(columns)].find(
    ({ rule, severity }) => severity === 'error' && BEYOND_REPAIR.includes(rule),
  );
  if (beyond) {
    const cause = `${beyond.message} (${beyond.versions.join(', ')}), and repair cannot carry it over`;
    throw new WakelineError('input', `Cannot repair column "${beyond.column}" of ${name}: ${cause}. ${beyond.remedy}`);
  }
  if (columns.length === 0) throw new WakelineError('input', `Cannot repair ${name}: it has no columns.`);
}
