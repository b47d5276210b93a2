import { readFileSync } from 'node:fs';
import { builtFile } from '../built.ts';
import { KernelMemory } from './memory.ts';

const loaded = new Map<string, unknown>();

/**
 * Loads a kernel once for this thread, on the thread's memory, and returns its functions.
 *
 * A kernel is a WebAssembly module that holds some of the hottest loops. The build compiles one from the AssemblyScript
 * in each `assembly/` folder. The decoders' kernels are fast paths: they read the common forms of input, and stop at
 * anything else, which TypeScript then reads.
 */
export function loadKernel<Exports>(name: string): Exports {
  if (!loaded.has(name)) loaded.set(name, instantiateKernel(name, KernelMemory.get().memory));
  return loaded.get(name) as Exports;
}

/** A new instance of a kernel on the given memory, for data that is too large for the thread's own. */
export function instantiateKernel<Exports>(name: string, memory: WebAssembly.Memory): Exports {
  const module = new WebAssembly.Module(readFileSync(builtFile(`${name}.wasm`)));
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}
