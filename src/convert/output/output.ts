import type { Format } from '../../formats/format.ts';
import type { KnownInputs } from '../input/identify.ts';
import type { UnitWork } from '../unit-work.ts';
import type { TableChunk } from '../worker/tasks.ts';

/** Rows that are published together, or not at all. */
export interface Unit {
  add(chunk: TableChunk): Promise<void>;
  /** Called when all chunks of one slice group have been added. */
  endSliceGroup?(format: Format): Promise<void>;
  /** Resolves once the buffers of the row groups added so far can be reused. It never rejects. */
  written(): Promise<void>;
  /** Makes the rows visible in the output. Returns how many bytes were written. */
  publish(work: UnitWork): Promise<number>;
  /** Removes what was not published. Harmless after `publish`. */
  discard(): Promise<void>;
}

/** A dataset, a single file, a stream or Kafka. */
export interface Output extends KnownInputs {
  /** What error messages call this output. */
  readonly name: string;
  /** Called with each slice group's format before it is decoded. Throws if this output cannot take that format. */
  admit(format: Format): void;
  /**
   * The messages that `--dedupe` remembered when an earlier run left this input or feed. Only a dataset stores them.
   */
  loadDedupeState?(id: string): Promise<Uint8Array | undefined>;
  /** Starts a unit of work. A file or a stream has only one. */
  begin(): Unit;
  /** Catches up with what other processes have written. */
  refresh?(): Promise<void>;
}
