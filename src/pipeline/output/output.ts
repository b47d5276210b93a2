import type { Commit } from '../../dataset/commit.ts';
import type { Ledger } from '../../dataset/ledger.ts';
import type { Format } from '../../formats/format.ts';
import type { Delivery } from '../worker/tasks.ts';

/** What a unit of work covers. */
export type Account = Pick<Commit, 'id' | 'sequence' | 'pieces' | 'finished' | 'counts'> &
  Partial<Pick<Commit, 'removes' | 'options' | 'sorted' | 'retracts'>> & {
    /** What `--dedupe` remembers of each input, by its feed or id. */
    readonly recent?: ReadonlyMap<string, Uint8Array>;
  };

/** Rows that are published together, or not at all. */
export interface Unit {
  add(delivery: Delivery): Promise<void>;
  /** Resolves once the row groups that were added are no longer needed, whatever has failed. */
  written(): Promise<void>;
  publish(account: Account): Promise<void>;
  /** Removes what was not published. Harmless after `publish`. */
  discard(): Promise<void>;
}

/** A dataset, a single file or a stream. */
export interface Output {
  /** For messages. */
  readonly name: string;
  readonly ledger: Ledger;
  /** Refuses an input that this output cannot take. */
  admit(format: Format): void;
  /** What `--dedupe` remembered where an earlier run left this input. Only a dataset keeps that. */
  recall?(input: string): Promise<Uint8Array | undefined>;
  /** A file or a stream has only one unit. */
  begin(): Unit;
  /** Does what is left once a run's units are published. */
  finish?(): Promise<void>;
}
