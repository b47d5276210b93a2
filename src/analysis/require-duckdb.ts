import { messageOf, throwIfShortage, WakelineError } from '../errors.ts';

/** Call this before importing a module that needs DuckDB, whose add-on not every machine has. */
export async function requireDuckDb(command: string): Promise<void> {
  try {
    await import('@duckdb/node-api');
  } catch (error) {
    throwIfShortage(error);
    const message =
      `"wakeline ${command}" needs DuckDB, which did not load on this machine (${process.platform}, ${process.arch}): ` +
      `${messageOf(error).split('\n')[0]}\n` +
      'DuckDB is built for 64-bit Linux, macOS and Windows. There, install Wakeline again without --omit=optional. ' +
      'Elsewhere, copy the dataset to such a machine. Only query and report need it.';
    throw new WakelineError('dependency', message, { cause: error });
  }
}
