/** A source declares what one publisher's archive looks like. The CSV or the JSON decoder follows that declaration. */
import type { Table } from '../../tables/table.ts';
import type { JsonObject } from '../columns/json-object.ts';
import type { Field } from './fields.ts';

/**
 * Makes a function that completes a row, for values that depend on several fields. `column` returns a column of the
 * staged rows, with NaN for null, times in microseconds, flags as 0 or 1, and labels as their index.
 */
export type Finish = (column: (name: string) => Float64Array) => (row: number) => void;

export interface Source {
  /** What `--format` calls it. */
  readonly name: string;
  /** What an error message calls it. */
  readonly title: string;
  readonly table: Table;
  /** By the name of a column or key, or by several with `|` between. Case and punctuation do not matter. */
  readonly fields: Readonly<Record<string, Field>>;
  /** The words that stand for null in any field. */
  readonly missing?: readonly string[];
  readonly finish?: Finish;
}

/** No two of its fields may fill the same column. */
export interface CsvSource extends Source {
  /**
   * The keys of `fields` that a header must have to be this source's. The first is searched for, so it should be rare.
   */
  readonly required: readonly string[];
  /** For a dialect that has no header: what its rows look like, and the header that they would have. */
  readonly headerless?: { readonly row: RegExp; readonly header: string };
}

/** A list whose items are arrays, each of them a row. Usual ones are read without `JSON.parse`, which is faster. */
export interface JsonList {
  readonly key: string;
  /** The document's other members that every row has. */
  readonly shared: readonly string[];
  /** An item has at least this many values, and the first is not null. */
  readonly leastValues: number;
  /** The index at which an item may have an object with more values. */
  readonly details: number;
}

export interface JsonSource extends Source {
  readonly list?: JsonList;
  /** The source is recognised if all of these match the first bytes of an input. */
  readonly signatures: readonly RegExp[];
  /**
   * Calls `row` for each row of a record, with the objects and arrays that hold its values. A later one overrides an
   * earlier, and an array's keys are its indices. Returns false if the record is not of this source.
   */
  rows(record: JsonObject, row: (...holders: unknown[]) => void): boolean;
}

/**
 * The `rows` of a source that has a `list`. An item of the wrong shape gives a row with no values, which is invalid.
 */
export const rowsOfList =
  ({ key, shared, leastValues, details }: JsonList): JsonSource['rows'] =>
  (record, row) => {
    const items = record[key];
    if (!Array.isArray(items)) return false;
    const common = Object.fromEntries(shared.map((name) => [name, record[name]]));
    for (const item of items) {
      if (Array.isArray(item) && item.length >= leastValues && item[0] !== null) row(common, item[details], item);
      else row();
    }
    return true;
  };
