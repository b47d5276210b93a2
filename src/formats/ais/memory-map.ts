/** Where things lie in the AIS kernel's region. It is both TypeScript and AssemblyScript. */
import { AIS_REGION, KIB, MIB } from '../../kernel/memory-map.ts';

/** The most messages in the list. It is no power of two, or all the lists would compete for the same cache sets. */
export const CAPACITY = 8200;
/** This much input is scanned at a time. With its lists, it stays in the processor's cache. */
export const WINDOW_BYTES = 512 * KIB;

/** An int32 each: how many messages, records and stations are listed, and how many tag checksums were wrong. */
export const MESSAGE_COUNT = AIS_REGION;
export const RECORD_COUNT = MESSAGE_COUNT + 4;
export const SOURCE_COUNT = RECORD_COUNT + 4;
export const BAD_TAG_COUNT = SOURCE_COUNT + 4;

/** A message's type has six bits. Types with the same layout share a queue. */
export const TYPES = 64;
/** An int32 a type: the number of its queue. Then one a queue: how many messages it has. */
export const QUEUE_OF_TYPE = AIS_REGION + 64;
export const QUEUE_COUNTS = QUEUE_OF_TYPE + 4 * TYPES;
/** An int32 for each value of a message's type and variant: the least length that is valid. */
export const MIN_BITS = QUEUE_COUNTS + 4 * TYPES;

/**
 * The offset, within a list, of a flag after its last entry. The flag says whether any message has a value in the list.
 */
export const IS_USED = 8 * CAPACITY;
const LIST = IS_USED + 64;

/** An int32 a message. */
export const TEXT_STARTS = AIS_REGION + 4 * KIB;
export const TEXT_ENDS = TEXT_STARTS + LIST;
/** How many records each message has. The number is negated once a row has stored them. */
export const RECORD_COUNTS = TEXT_ENDS + LIST;
/** The number of a station, and a character code, or -1. */
export const SOURCES = RECORD_COUNTS + LIST;
export const CHANNELS = SOURCES + LIST;

/** A float64 a message, NaN for none. */
export const LENGTHS = CHANNELS + LIST;
export const TIMES = LENGTHS + LIST;
export const OFFSETS = TIMES + LIST;
export const OWN_STATIONS = OFFSETS + LIST;
/** Only with `estimateTimes`. */
export const ESTIMATED = OWN_STATIONS + LIST;
/** A float64 a message too. Few logs have these, so a list is not initialised until its `IS_USED` flag is set. */
export const RELAY_TIMES = ESTIMATED + LIST;
export const SIGNALS = RELAY_TIMES + LIST;
export const SLOTS = SIGNALS + LIST;
export const ARRIVALS = SLOTS + LIST;

/** Two int32 a station: where its name starts and ends. Then the hash table that finds it. */
export const SOURCE_NAMES = ARRIVALS + LIST;
export const SOURCE_TABLE = SOURCE_NAMES + LIST;

/** For the table that is being filled: a bit for each message that has a row, each row's message, and the reverse. */
export const MARKS = SOURCE_TABLE + LIST;
export const MESSAGE_OF_ROW = MARKS + LIST;
export const ROW_OF_MESSAGE = MESSAGE_OF_ROW + LIST;
/** For the column that is being filled: the index of each station or channel, or -1. Or a lookup's values. */
export const LOOKUP = ROW_OF_MESSAGE + LIST;

export const JOINED = LOOKUP + LIST;
/**
 * A message's bytes are stored backwards, from its origin address down, so that a little-endian load needs no byte
 * swap.
 */
export const FIRST_ORIGIN = AIS_REGION + 4 * MIB;

/** A queue's entry is four int32: a message's origin, its length in bits, its row, and its number. */
export const ENTRY_BYTES = 16;
export const QUEUE_BYTES = ENTRY_BYTES * CAPACITY;
export const QUEUES = FIRST_ORIGIN + KIB;
/** The binary messages again, sorted by application. */
export const APPLICATION_QUEUES = QUEUES + TYPES * QUEUE_BYTES;

/** It has room for a few windows, and for the longest record and station when all their bytes become U+FFFD. */
export const TEXT = APPLICATION_QUEUES + QUEUE_BYTES;
