/** Which of a dataset's rows a reader wants, and which files can hold them. The rules are those of `convert`. */

import type { DataFile } from '../dataset/commit.ts';
import { checkedShape, microsOf, type SelectOptions } from './options.ts';

/** A row is selected if it passes every filter that is given. */
export interface Selection {
  /** Microseconds since 1970. `until` is the first time that is left out. A row with no time fails both. */
  readonly from?: number;
  readonly until?: number;
  /** A row with no position passes. `west` above `east` crosses the antimeridian. */
  readonly bbox?: readonly [west: number, south: number, east: number, north: number];
  /** In the canonical form of `spellId`. */
  readonly ids?: readonly string[];
}

/** Validates a reader's filters in the same way as `convert`. A time with no offset is in UTC. */
export function selectionOf({ from, until, bbox, ids }: Pick<SelectOptions, keyof Selection>): Selection {
  const checked = checkedShape({ from, until, bbox, ids }, undefined);
  return {
    from: checked.from === undefined ? undefined : microsOf(checked.from),
    until: checked.until === undefined ? undefined : microsOf(checked.until),
    bbox: checked.bbox,
    ids: checked.ids?.map(String),
  };
}

/** False if the log shows that none of the file's rows is selected. A file of unknown times may hold anything. */
export function mayHold({ times }: Pick<DataFile, 'times'>, { from, until }: Selection): boolean {
  if (!times || (from === undefined && until === undefined)) return true;
  if (times.first === null || times.last === null) return false;
  return times.last >= (from ?? -Infinity) && times.first < (until ?? Infinity);
}

/** The ids as a column stores them: an address as six hex digits in upper case, and any other id as a number. */
export const storedIds = (ids: readonly string[], isAddress: boolean): (string | number)[] =>
  isAddress
    ? ids.filter((id) => id.length <= 6).map((id) => id.padStart(6, '0'))
    : ids.filter((id) => /^\d+$/.test(id)).map(Number);
