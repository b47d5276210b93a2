import { WakelineError } from '../errors.ts';
import { type Counts, emptyCounts } from '../formats/counts.ts';
import type { Reason } from '../formats/rejects.ts';
import type { Sample } from './worker/tasks.ts';

/** What a run did. It counts only the records that this run read. */
export interface Summary extends Counts {
  /** Rows by table, without `rejects`. */
  tables: Record<string, number>;
  /** The first rejected record of each reason. */
  samples: Partial<Record<Reason, Sample>>;
  /** How many inputs had nothing that the dataset lacked. */
  skipped: number;
  seconds: number;
}

export const emptySummary = (): Summary => ({ ...emptyCounts(), tables: {}, samples: {}, skipped: 0, seconds: 0 });

/** Some inputs could not be read, or only in part. Everything else was converted, as `summary` says. */
export class IncompleteError extends WakelineError {
  readonly summary: Summary;
  /** One for each of those inputs. */
  readonly failures: readonly Error[];

  constructor(summary: Summary, failures: readonly Error[]) {
    const [first] = failures;
    super(first instanceof WakelineError ? first.code : 'input', failures.map(({ message }) => message).join('\n'));
    this.summary = summary;
    this.failures = failures;
  }
}
