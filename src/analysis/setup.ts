/** What a user may choose about the tables and views of a query. */

import type { SelectOptions } from '../filters/options.ts';
import { type Selection, selectionOf } from '../filters/selection.ts';
import { type Thresholds, thresholdsOf } from './thresholds.ts';
import { readZones, type ZonePolygon } from './zone-file.ts';

export interface SetupOptions extends Pick<SelectOptions, keyof Selection> {
  /** A GeoJSON file. */
  readonly zones?: string;
  /** Thresholds, each as `name=value`. */
  readonly set?: readonly string[];
}

export interface Setup {
  readonly selection: Selection;
  readonly thresholds: Thresholds;
  readonly zones?: readonly ZonePolygon[];
}

export const setupOf = async (options: SetupOptions): Promise<Setup> => ({
  selection: selectionOf(options),
  thresholds: thresholdsOf(options.set),
  zones: options.zones === undefined ? undefined : await readZones(options.zones),
});
