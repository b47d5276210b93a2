import { WakelineError } from '../../errors.ts';
import type { Column } from '../column.ts';
import { checkColumns } from '../rules.ts';

/** The rules for which there is no mend. */
const BEYOND_REPAIR = ['variant', 'no-such-type', 'far-timestamp', 'lzo', 'alp'];

/** Names what is beyond repair, before a decoder trips over it. */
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
