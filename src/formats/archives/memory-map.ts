/** Where things lie in the region of the kernel for archives in CSV. It is both TypeScript and AssemblyScript. */
import { ARCHIVES_REGION, KIB, MIB, SLACK_BYTES } from '../../kernel/memory-map.ts';

/** The most rows in a batch. It is no power of two, or all the columns would compete for the same cache sets. */
export const CAPACITY = 1032;
/** This much input is read at a time. A zero follows it. */
export const WINDOW_BYTES = 256 * KIB;
export const WINDOW = ARCHIVES_REGION;

/** A float64 for each exponent up to 15. */
export const POWERS_OF_TEN = WINDOW + WINDOW_BYTES + SLACK_BYTES;

/** An int32 for each cell of the row that was last split: where its text starts and ends. */
export const MAX_WIDTH = 1024;
export const CELL_STARTS = POWERS_OF_TEN + 8 * 16;
export const CELL_ENDS = CELL_STARTS + 4 * MAX_WIDTH + SLACK_BYTES;

/** For each plain field: the int32 `cell` and `isTime`, and the float64 `least`, `most` and `factor`. */
export const MAX_FIELDS = 64;
export const PLAN_BYTES = 32;
export const PLANS = CELL_ENDS + 4 * MAX_WIDTH + SLACK_BYTES;
/** The cells of the other fields make a row's key. For each run of them, the first and the last as int32. */
export const RUNS = PLANS + PLAN_BYTES * MAX_FIELDS;
/** The rows' keys, one after another. They are no longer than their lines and line endings. */
export const KEYS = RUNS + 8 * MAX_FIELDS;

/**
 * An int32 a row: where its key ends, the key's slot in the dictionary, where its line starts and ends, and its code.
 */
export const KEY_ENDS = KEYS + WINDOW_BYTES + SLACK_BYTES;
export const KEY_SLOTS = KEY_ENDS + 4 * CAPACITY;
export const STARTS = KEY_SLOTS + 4 * CAPACITY;
export const ENDS = STARTS + 4 * CAPACITY;
export const KEY_CODES = ENDS + 4 * CAPACITY;
/** A float64 for each plain field and row, NaN for null. */
export const NUMBERS = KEY_CODES + 4 * CAPACITY;
/**
 * Odd cells: cells of plain fields that the kernel cannot parse. Each has five int32: row, field, code, start and end.
 */
export const ODD_BYTES = 20;
export const ODD_CELLS = NUMBERS + 8 * CAPACITY * MAX_FIELDS;

/** The dictionary of keys and odd cells: a hash table of the addresses of its entries, and then the entries. */
export const MAX_CODES = 64 * KIB;
export const SLOT_BITS = 18;
export const SLOTS = ODD_CELLS + ODD_BYTES * CAPACITY * MAX_FIELDS;
export const ENTRIES = SLOTS + (4 << SLOT_BITS);
export const ENTRIES_END = ENTRIES + 5 * MIB;

/** The keys' parsed values: a float64 for each key and each column that keys fill. Then the rows' values, by column. */
export const MAX_KEY_COLUMNS = 32;
export const KEY_VALUES = ENTRIES_END;
export const KEY_COLUMNS = KEY_VALUES + 8 * MAX_CODES * MAX_KEY_COLUMNS;
