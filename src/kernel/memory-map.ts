/**
 * The regions of a thread's one WebAssembly memory, which all its kernels share. This file is both TypeScript and
 * AssemblyScript. The regions are generous, because a page that is never touched takes no memory.
 */

export const KIB = 1024;
export const MIB = KIB * KIB;

/** A kernel's loop may read, and write, this far past the end of an array. */
export const SLACK_BYTES = 128;

/** Each decoder divides its region further, in its own `memory-map.ts`. The kernels' constants lie below the first. */
export const AIS_REGION = 64 * KIB;
export const SBS_REGION = AIS_REGION + 42 * MIB;
export const COLUMNS_REGION = SBS_REGION + MIB;
export const ARCHIVES_REGION = COLUMNS_REGION + MIB;
export const SNAPPY_REGION = ARCHIVES_REGION + 26 * MIB;

/** Temporary space for any caller. Its contents last only for one call that fills some rows or encodes a column. */
export const SCRATCH = SNAPPY_REGION + MIB;
export const SCRATCH_END = SCRATCH + 56 * MIB;

/** The columns that a worker builds. */
export const BUILDERS = SCRATCH_END;
export const MEMORY_BYTES = BUILDERS + 112 * MIB;
