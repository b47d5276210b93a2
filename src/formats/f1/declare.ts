/** The words in which `packets/` declares layouts. Fields stand in the order of their bytes, with no padding. */
import { index, type Wire } from './wire.ts';
import { type ByYear, FIRST_YEAR, LAST_YEAR } from './years.ts';

/** A column. Its name ends in its unit. With a wire for each year, it is absent before the first. */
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

/** Which entries of a list are in use: those below `count`, and those with `evidence`. With neither, all are. */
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
  /** A table of its own, which takes the header and `car_index` along. Without one, it multiplies the rows around it. */
  readonly table?: TableName;
  /** Each field is an array of its own, one after the other. */
  readonly columnar?: boolean;
}

/** Items that share their bytes. The four letters before them choose. */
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
