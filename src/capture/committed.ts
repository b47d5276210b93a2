import { Dataset } from '../dataset/dataset.ts';
import { addCounts, addTallies } from '../formats/counts.ts';
import type { InputFile } from '../io/input.ts';
import { isRejects } from '../pipeline/layout.ts';
import { emptySummary, type Summary } from '../pipeline/summary.ts';

/** What a dataset's manifest says of these segments, in however many attempts they were converted. */
export async function committedOf(dataset: string, segments: readonly InputFile[]): Promise<Summary> {
  const names = new Set(segments.map(({ name }) => name));
  const summary = emptySummary();
  for (const { pieces, counts, parts } of (await Dataset.inspect(dataset)).commits) {
    if (!pieces.some(({ name }) => names.has(name))) continue;
    addCounts(summary, counts);
    for (const { table, rows } of parts) if (!isRejects(table)) addTallies(summary.tables, { [table]: rows });
  }
  return summary;
}
