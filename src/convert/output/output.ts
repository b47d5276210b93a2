import type { Format } from '../../formats/format.ts';
import type { KnownInputs } from '../input/identify.ts';
import type { UnitWork } from '../unit-work.ts';
import type { TableChunk } from '../worker/tasks.ts';

/** Rows that are published together, or not at all. */
export interface Unit {
  add(chunk: TableChunk): Promise<void>;
  /** All the deliveries of one load have been added. */
  endSliceGroup?(format: Format): Promise<void>;
  /** Resolves once the row groups that were added are no longer needed, whatever has failed. */
  written(): Promise<void>;
  /** Gives the bytes that it wrote. */
  publish(work: UnitWork): Promise<number>;
  /** Removes what was not published. Harmless after `publish`. */
  discard(): Promise<void>;
}

/** A dataset, a single file, a stream or Kafka. */
export interface Output extends KnownInputs {
  /** For messages. */
  readonly name: string;
  /** Refuses an input that this output cannot take. */
  admit(format: Format): void;
  /** What `--dedupe` remembered where an earlier run left this input or feed. Only a dataset keeps that. */
  loadDedupeState?(id: string): Promise<Uint8Array | undefined>;
  /** A file or a stream has only one unit. */
  begin(): Unit;
  /** Takes in what other processes have written. */
  refresh?(): Promise<void>;
}
