/**
 * An application-specific message is a binary message (type 6 or 8) whose data has a published layout. Its designated
 * area code (DAC) and function identifier (FID) say which. To add one, declare an `Application` in this folder, and
 * export it from `all.ts`.
 */
import type { Table } from '../../../tables/table.ts';
import type { RowLayout } from '../messages/fields.ts';

/** Type 6 is addressed, and type 8 is broadcast. */
export type BinaryType = 6 | 8;

/** One layout of an application's data. */
export interface Form {
  readonly types: readonly BinaryType[];
  readonly ids: readonly (readonly [dac: number, fid: number])[];
  /** The lengths of data that match. Any other is stored only as bytes, because some senders reuse a known id. */
  readonly dataBits: readonly [least: number, most?: number];
  /**
   * Returns the row's layout, given the bit at which the data starts. `dac`, `fid` and `destination_mmsi` are filled in
   * as well, if the table has those columns.
   */
  readonly row: (start: number) => RowLayout;
}

/** A table, and the messages that add a row to it. Each such message also has its row in `ais_binary`. */
export interface Application {
  readonly table: Table;
  readonly forms: readonly Form[];
}
