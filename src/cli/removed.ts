import type { Removed } from '../convert/summary.ts';
import { count, plural, size } from '../number-text.ts';
import { printable } from './terminal.ts';

const NAMES_SHOWN = 10;

export function listOf(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${count(names.length - NAMES_SHOWN)} more` : '';
  return `${printable(names.slice(0, NAMES_SHOWN).join(', '))}${more}`;
}

/** What `remove`, `--replace` or `--overwrite` took out of a dataset, or would. */
export function describeRemoved({ rows, files, bytes, inputs }: Removed, isDryRun: boolean): string {
  if (files + inputs.length === 0) return 'Nothing to remove.';
  const total = Object.values(rows).reduce((sum, some) => sum + some, 0);
  const [removed, forgot] = isDryRun ? ['Would remove', 'Would forget'] : ['Removed', 'Forgot'];
  return [
    `${removed} ${plural(total, 'row')} (${size(Math.max(0, bytes))}) from ${plural(files, 'file')}`,
    ...Object.entries(rows).map(([table, some]) => `  ${count(some).padStart(count(total).length)}  ${table}`),
    ...(inputs.length > 0 ? [`${forgot} ${plural(inputs.length, 'input')}: ${listOf(inputs)}`] : []),
  ].join('\n');
}
