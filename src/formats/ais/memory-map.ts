/** Where things lie in the kernel's memory. It is both TypeScript and AssemblyScript. Untouched pages cost nothing. */

const KIB = 1024;
const MIB = KIB * KIB;

/** The most messages that wait to become rows. A power of two would put all lists in one set of the cache. */
export const CAPACITY = 8200;
/** So much input is scanned at a time. With its lists, it stays in the processor's cache. */
export const WINDOW_BYTES = 512 * KIB;

/** Three int32: how many messages and how many stations are listed, and how many tag checksums were wrong. */
export const MESSAGE_COUNT = 64;
export const SOURCE_COUNT = 68;
export const BAD_TAG_COUNT = 72;
/** An int32 for each value of a message's type and variant: the least length that is sound. */
export const LEAST_BITS = KIB;

const LIST = 8 * CAPACITY;

/** An int32 a message. Its bits lie below its origin, the first byte highest, so that no load needs a byte swap. */
export const ORIGINS = 4 * KIB;
export const TEXT_STARTS = ORIGINS + LIST;
export const TEXT_ENDS = TEXT_STARTS + LIST;
export const RECORD_COUNTS = TEXT_ENDS + LIST;
/** The number of a station, and a character code, or -1. */
export const SOURCES = RECORD_COUNTS + LIST;
export const CHANNELS = SOURCES + LIST;

/** A float64 a message, NaN for none. */
export const LENGTHS = CHANNELS + LIST;
export const TIMES = LENGTHS + LIST;
export const OFFSETS = TIMES + LIST;
export const OWN_STATIONS = OFFSETS + LIST;
export const RELAY_TIMES = OWN_STATIONS + LIST;
export const SIGNALS = RELAY_TIMES + LIST;
export const SLOTS = SIGNALS + LIST;
export const ARRIVALS = SLOTS + LIST;

/** Two int32 a station: where its name starts and ends. Then the hash table that finds it. */
export const SOURCE_NAMES = ARRIVALS + LIST;
export const SOURCE_TABLE = SOURCE_NAMES + LIST;

/** One column of the new rows: a float64 a row with NaN for null, and then as its builder holds it. */
export const STAGED = SOURCE_TABLE + LIST;
export const STAGED_INTS = STAGED + LIST;
export const STAGED_VALID = STAGED_INTS + LIST;
/** Where each of the new rows' raw values ends. */
export const RAW_ENDS = STAGED_VALID + LIST;

export const JOINED = RAW_ENDS + LIST;
/** The origin of the sentence that TypeScript is reading, and that of the first listed message. */
export const READING_ORIGIN = JOINED + 2 * LIST;
export const FIRST_ORIGIN = 3 * MIB;
export const LOOKUPS = FIRST_ORIGIN + KIB;

/** Three int32 a message, for each section of a layout and each table. */
export const QUEUES = 4 * MIB;
export const QUEUE_BYTES = 12 * CAPACITY;

/** Each has room for a few windows, and for the longest record and station when all their bytes become U+FFFD. */
export const TEXT = 16 * MIB;
export const RAW = TEXT + 28 * MIB;
export const MEMORY_BYTES = RAW + 16 * MIB;
