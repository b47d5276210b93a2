/** parquet-wasm, loaded on first use. Only its synchronous functions are used, since a panic in the others is uncatchable. */
import { channel } from 'node:diagnostics_channel';
import { createRequire } from 'node:module';
import type * as ParquetWasm from 'parquet-wasm';

/** The name of a diagnostics channel that gets a message just before parquet-wasm is compiled. */
export const WASM_LOADING = 'wakeline:parquet-wasm:loading';

let instance: typeof ParquetWasm | undefined;

/** Loads a private instance, bypassing the module cache, so that it can be thrown away after a panic. */
function instantiate(): typeof ParquetWasm {
  channel(WASM_LOADING).publish(undefined);
  const require = createRequire(import.meta.url);
  const path = require.resolve('parquet-wasm');
  const shared = require.cache[path];
  delete require.cache[path];
  try {
    return require(path);
  } finally {
    if (shared) require.cache[path] = shared;
    else delete require.cache[path];
  }
}

export function loadWasm(): typeof ParquetWasm {
  instance ??= instantiate();
  return instance;
}

/**
 * Runs `work` with parquet-wasm. If that panics, an error with the message `panic` is thrown. The result of `work` must
 * not point into WebAssembly memory.
 */
export function withWasm<T>(panic: string, work: (wasm: typeof ParquetWasm) => T): T {
  const wasm = loadWasm();
  try {
    return work(wasm);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    // A panic does not unwind, so the instance's stack and heap stay as they were at that moment.
    instance = undefined;
    throw new Error(panic, { cause: error });
  }
}
