/**
 * Which forms of time a kernel may parse outside tag blocks. It leaves a record with any other form to TypeScript. This
 * file is both TypeScript and AssemblyScript.
 */

export const NO_TIMES = 0;
/** Unix times, and those that state their offset from UTC. */
export const ZONED_TIMES = 1;
/** Also those that name no zone, as UTC. */
export const ANY_TIMES = 2;
