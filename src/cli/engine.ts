import { subscribe } from 'node:diagnostics_channel';
import { setFlagsFromString } from 'node:v8';
import { WASM_LOADING } from '../parquet/wasm.ts';

/**
 * Stops V8 from optimising code that runs only briefly, such as reading a file back. On a few cores its compiler
 * threads take that time from the workers. The flags hold for the whole process, so the library leaves them alone.
 */
function tuneEngine(): void {
  setFlagsFromString('--wasm-tiering-budget=100000000');
  // For `trimHeap`, in the workers.
  setFlagsFromString('--expose-gc');
  // Later versions have a quicker compiler for such code, and other flags.
  if (!process.versions.v8.startsWith('11.')) return;
  setFlagsFromString('--interrupt-budget=400000');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=400');
  // Short-lived buffers count towards the heap's limit. Our heap is small, so by default V8 would run a full garbage
  // collection every few slices.
  setFlagsFromString('--heap-growing-percent=500');
  // Most of parquet-wasm's five megabytes never run, so validate each function only when it is first called.
  setFlagsFromString('--wasm-lazy-validation');
}

/**
 * Sets the flags once a worker has started, or just before parquet-wasm is compiled. Node ships its own modules
 * compiled, but V8 refuses that code after any flag has changed, and a thread then takes twice as long to start.
 */
export function tuneEngineWhenNeeded(): void {
  process.once('worker', (worker) => worker.once('online', tuneEngine));
  subscribe(WASM_LOADING, tuneEngine);
}
