import { readFileSync } from 'node:fs';
import { builtFile } from '../built.ts';
import { KernelMemory } from './memory.ts';

const loaded = new Map<string, unknown>();

/**
 * The functions of a kernel, on this thread's memory. The hottest loops are WebAssembly, which the build makes of the
 * AssemblyScript in each `assembly/` folder.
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
