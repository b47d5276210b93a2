import { WakelineError } from '../../errors.ts';

/** One thing that `repair` changed. */
export interface SparkChange {
  readonly kind:
    | 'type'
    | 'name'
    | 'codec'
    | 'encoding'
    | 'calendar'
    | 'added'
    | 'order'
    | 'nullable'
    | 'footer'
    | 'file';
  /** The column's path in the input. Absent from a change of the whole file. */
  readonly column?: string;
  readonly from: string;
  readonly to: string;
  /** How many values were not kept exactly, and the first of them. */
  readonly loss?: { readonly values: number; readonly example: string };
  /** The inputs in which it was made. */
  readonly files: readonly string[];
}

/** A change in the file that is being repaired. Its `loss` is counted up as rows are converted. */
export interface Change extends Omit<SparkChange, 'files' | 'loss'> {
  loss?: { values: number; example: string };
}

/** A value would not be kept exactly. This stops the whole repair, whereas most errors only skip their file. */
export class LossError extends WakelineError {
  constructor(file: string, { column, from, to }: Change, example: string) {
    const cause = `Column "${column}" of ${file} would lose part of ${example}, in the change from ${from} to ${to}.`;
    super('input', `${cause} Nothing was written. Add --allow-loss to round such values down.`);
  }
}

/** One entry for each change, with all the files in which it was made. */
export function mergeChanges(files: readonly { name: string; changes: readonly Change[] }[]): SparkChange[] {
  const merged = new Map<string, Change & { files: string[] }>();
  for (const { name, changes } of files) {
    for (const { loss, ...change } of changes) {
      const entry = merged.get(JSON.stringify(change)) ?? { ...change, files: [] };
      merged.set(JSON.stringify(change), entry);
      if (entry.files.at(-1) !== name) entry.files.push(name);
      if (loss) entry.loss = { ...loss, ...entry.loss, values: loss.values + (entry.loss?.values ?? 0) };
    }
  }
  return [...merged.values()];
}
