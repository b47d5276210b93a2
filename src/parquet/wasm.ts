/** parquet-wasm, loaded on first use. Only its synchronous functions are used, since a panic in the others is uncatchable. */
import { createRequire } from 'node:module';
import type * as ParquetWasm from 'parquet-wasm';

let instance: typeof ParquetWasm | undefined;

/** An instance that nothing else holds, so that it can be thrown away. */
function instantiate(): typeof ParquetWasm {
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

/** `panic` says what it means if parquet-wasm gives up. */
export function withWasm(panic: string, work: (wasm: typeof ParquetWasm) => Uint8Array): Uint8Array {
  instance ??= instantiate();
  try {
    return work(instance);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    // A panic does not unwind, so the instance's stack and heap stay as they were at that moment.
    instance = undefined;
    throw new Error(panic, { cause: error });
  }
}
