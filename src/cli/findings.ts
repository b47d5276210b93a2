import { count } from '../number-text.ts';
import type { SparkFinding } from '../spark/finding.ts';
import { emit, paint, printable } from './terminal.ts';

/** The most names shown in one list. `--json` has them all. */
const NAMES_SHOWN = 4;

export function shortList(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return printable(names.slice(0, NAMES_SHOWN).join(', ')) + (more > 0 ? ` and ${count(more)} more` : '');
}

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return [...groups.values()];
}

/** Prints items grouped by their files. Items that differ only in their column share one line. */
export async function printByFile<T extends { readonly files: readonly string[]; readonly column?: string }>(
  items: readonly T[],
  lines: (item: T, columns: string) => string,
): Promise<void> {
  for (const ofFiles of grouped(items, ({ files }) => files.join('\0'))) {
    await emit(`${paint('bold', shortList(ofFiles[0].files), process.stdout)}\n`);
    for (const alike of grouped(ofFiles, (item) => lines(item, ''))) {
      const columns = alike.flatMap(({ column }) => column ?? []);
      await emit(`${lines(alike[0], columns.length > 0 ? `${shortList(columns)}: ` : '')}\n`);
    }
  }
}

export function printFindings(findings: readonly SparkFinding[]): Promise<void> {
  return printByFile(findings, ({ severity, versions, message, remedy }, columns) => {
    const label = paint(severity === 'error' ? 'red' : 'yellow', severity.padEnd(7), process.stdout);
    const advice = paint('dim', printable(remedy), process.stdout);
    return `  ${label}  ${columns}${printable(message)} (${versions.join(', ')})\n           ${advice}`;
  });
}
