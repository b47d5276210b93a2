/** Where things lie in the SBS kernel's region. It is both TypeScript and AssemblyScript. */
import { SBS_REGION } from '../../../kernel/memory-map.ts';

/** This much input is scanned at a time. With its columns, it stays in the processor's cache. */
export const WINDOW_BYTES = 1 << 17;
/** No usual line is shorter than 72 bytes. */
const CAPACITY = 1832;
export const COLUMN_BYTES = 8 * CAPACITY;

/** Columns of a float64 a line, NaN for an empty field. */
export const STARTS = SBS_REGION;
export const ENDS = STARTS + COLUMN_BYTES;
export const KINDS = ENDS + COLUMN_BYTES;
export const ADDRESSES = KINDS + COLUMN_BYTES;
export const SESSION_IDS = ADDRESSES + COLUMN_BYTES;
export const AIRCRAFT_IDS = SESSION_IDS + COLUMN_BYTES;
export const FLIGHT_IDS = AIRCRAFT_IDS + COLUMN_BYTES;
export const GENERATED = FLIGHT_IDS + COLUMN_BYTES;
export const LOGGED = GENERATED + COLUMN_BYTES;
export const TEXT_STARTS = LOGGED + COLUMN_BYTES;
export const TEXT_ENDS = TEXT_STARTS + COLUMN_BYTES;

/** A column for each of the fields 12 to 22. */
export const NUMBERS = TEXT_ENDS + COLUMN_BYTES;
export const NUMBER_FIELDS = 11;
export const SQUAWK_FIELD = 6;

export const TEXT = NUMBERS + NUMBER_FIELDS * COLUMN_BYTES;
