/** The building blocks of the layouts in `packets/`. Fields are listed in the order of their bytes, with no padding. */
import { index, type Wire } from './wire.ts';
import { type ByYear, FIRST_YEAR, LAST_YEAR } from './years.ts';

/**
 * A column. Its name ends in its unit. If its `Wire` is given by year, the field is absent before the first of them.
 */
export type Field = readonly [name: string, wire: Wire | ByYear<Wire>, meaning: string];

/** Items that only some years have. */
export interface Period {
  readonly is: 'period';
  readonly first: number;
  readonly last: number;
  readonly items: readonly Item[];
}

export interface TableName {
  /** Without `f1_`. */
  readonly name: string;
  readonly meaning: string;
}

/**
 * Says which entries of a list are in use: the first `count`, and any other with a non-zero `evidence` field. If
 * neither is given, all entries are in use.
 */
export interface Usage {
  /** The earlier field that counts the entries. */
  readonly count?: string;
  /** Picks the fields that are zero in an unused entry. */
  readonly evidence?: (field: string) => boolean;
}

/** An array whose entries become rows. */
export interface List extends Usage {
  readonly is: 'list';
  readonly length: number | ByYear<number>;
  readonly items: readonly Item[];
  /**
   * Puts the entries in their own table, with the header and `car_index`. Without it, each entry is a row of the
   * enclosing table.
   */
  readonly table?: TableName;
  /** Each field is an array of its own, one after the other. */
  readonly columnar?: boolean;
}

/** Alternative items at the same bytes. The four-letter code just before them says which is present. */
export interface Union {
  readonly is: 'union';
  readonly variants: Readonly<Record<string, readonly Item[]>>;
}

export type Item = Field | Period | List | Union;

export interface Packet extends TableName {
  readonly id: number;
  readonly since: number;
  readonly items: readonly Item[];
}

export const between = (first: number, last: number, ...items: Item[]): Period => ({
  is: 'period',
  first,
  last,
  items,
});

export const since = (year: number, ...items: Item[]): Period => between(year, LAST_YEAR, ...items);

/** Up to and including `year`. */
export const until = (year: number, ...items: Item[]): Period => between(FIRST_YEAR, year, ...items);

export const list = (shape: Omit<List, 'is' | 'items'>, ...items: Item[]): List => ({ is: 'list', ...shape, items });

export const CAR_SLOTS: ByYear<number> = { 2018: 20, 2020: 22, 2026: 24 };

export const carIndex = (wire: Wire): Field => ['car_index', wire, "The car's slot, which it keeps for the session"];

/** The array of cars. */
export const cars = (usage: Usage, ...items: Item[]): List =>
  list({ length: CAR_SLOTS, ...usage }, carIndex(index), ...items);

/** A slot of nothing but zeros is unused. */
export const UNLESS_BLANK: Usage = { evidence: () => true };

/** For packets in which a car that is racing can be all zeros too. */
export const EVERY_SLOT: Usage = {};

function spread(parts: readonly string[]) {
  return (...[name, wire, meaning]: Field): Period =>
    since(
      FIRST_YEAR,
      ...parts.map((part): Field => [name.replace('*', part), wire, `${meaning}, ${part.replace('_', ' ')}`]),
    );
}

/** A column for each wheel, whose name takes the place of `*`. */
export const wheels = spread(['rear_left', 'rear_right', 'front_left', 'front_right']);

/** A column for each axis, whose name takes the place of `*`. */
export const axes = spread(['x', 'y', 'z']);
