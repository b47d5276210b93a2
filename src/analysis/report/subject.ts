import type { Place } from './bounds.ts';
import type { Content } from './html.ts';
import type { Reader } from './reader.ts';

/** The part of the report that is specific to ships, aircraft or F1: a count such as "12 vessels", and the panels. */
export interface SubjectPanels {
  readonly tally: string | false;
  readonly panels: Content;
}

export type DrawSubject = (reader: Reader, tables: readonly string[], receiver?: Place) => Promise<SubjectPanels>;
