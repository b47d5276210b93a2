import { type Difference, describeDifference } from './difference.ts';

/**
 * What is wrong with a file:
 * - `missing`, `extra`: the manifest lists it and it is not there, or the reverse
 * - `unfinished`: a job stopped while it moved files into place, and running it again finishes the move
 * - `manifest`: the manifest itself is damaged or gone
 * - `overlap`: a range of an input is stored twice
 * - `size`, `checksum`, `rows`: it is not what the manifest, or its own footer and pages, say
 * - `unreadable`: it is not Parquet, or is cut, encrypted or damaged
 * - `schema`: it does not come back with the intended schema, or with that of its table's other files
 * - `statistics`: its minimum, maximum or null count is not that of its values
 * - `value`: it holds a label that its enumeration does not declare
 */
export type FaultKind =
  | 'missing'
  | 'extra'
  | 'unfinished'
  | 'manifest'
  | 'overlap'
  | 'size'
  | 'checksum'
  | 'rows'
  | 'unreadable'
  | 'schema'
  | 'statistics'
  | 'value';

/** A fault without the name of its file, which the caller adds. */
export interface Finding extends Partial<Difference> {
  readonly kind: FaultKind;
  /** The whole finding in words, without the file's name. */
  readonly message: string;
}

/** One fault. Where two things were compared, it has `path`, `expected` and `found`. */
export interface Fault extends Finding {
  /** The file's path or URL. */
  readonly file: string;
}

/** A difference as a finding. `context` says where it was seen, or what was expected. */
export function differing(kind: FaultKind, difference: Difference, context: string): Finding {
  return { kind, message: `${describeDifference(difference)} (${context})`, ...difference };
}

/** Removes repeats. Several comparisons may find the same difference in a file's schema, and it is reported once. */
export function distinct(faults: readonly Fault[]): Fault[] {
  const seen = new Set<string>();
  return faults.filter(({ file, kind, path, expected, found, message }) => {
    const key = JSON.stringify(kind === 'schema' && path ? [file, path, expected, found] : [file, message]);
    return !seen.has(key) && seen.add(key);
  });
}
