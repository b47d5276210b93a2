import type { Place } from './frame.ts';
import type { Content } from './html.ts';
import type { Reader } from './reader.ts';

/** What is particular to one kind of telemetry: how many there are of it, and its panels. */
export interface Portrait {
  readonly tally: string | false;
  readonly panels: Content;
}

export type Portray = (reader: Reader, tables: readonly string[], receiver?: Place) => Promise<Portrait>;
