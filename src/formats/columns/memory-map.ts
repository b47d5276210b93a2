/** Where things lie in the region of the kernel for CSV and JSON lines. It is both TypeScript and AssemblyScript. */
import { COLUMNS_REGION, KIB, SLACK_BYTES } from '../../kernel/memory-map.ts';

/** This much input is split at a time. A zero follows it. */
export const WINDOW_BYTES = 256 * KIB;
export const WINDOW = COLUMNS_REGION;

/** The names of the record's column and of the time's. */
export const MAX_NAME_BYTES = KIB;
export const RAW_NAME = WINDOW + WINDOW_BYTES + SLACK_BYTES;
export const TIME_NAME = RAW_NAME + MAX_NAME_BYTES;

/** The cells of one row. `assembly/cells.ts` has their layout. */
export const MAX_CELLS = 4096;
export const CELL_BYTES = 32;
export const CELLS = TIME_NAME + MAX_NAME_BYTES;

/**
 * The list of records, which `record-list.ts` describes: an int32, then two float64 and an int32 a record, and text.
 */
export const MAX_RECORDS = 8200;
export const LIST_COUNT = CELLS + MAX_CELLS * CELL_BYTES;
export const LIST_BASES = LIST_COUNT + 64;
export const LIST_TIMES = LIST_BASES + 8 * MAX_RECORDS;
export const LIST_ENDS = LIST_TIMES + 8 * MAX_RECORDS;
/** It is never longer than the window. */
export const LIST_TEXT = LIST_ENDS + 4 * MAX_RECORDS;

/** In place of the length of the time's name: no key is known, so a line with any time on it is left to TypeScript. */
export const ANY_KEY = -2;
