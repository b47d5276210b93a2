import { readFileSync } from 'node:fs';
import { builtFile } from './built.ts';

/** The hottest loops are WebAssembly, which the build makes of the AssemblyScript in each `assembly/` folder. */
export function loadKernel<Exports>(name: string): Exports & { readonly memory: WebAssembly.Memory } {
  const module = new WebAssembly.Module(readFileSync(builtFile(`${name}.wasm`)));
  return new WebAssembly.Instance(module).exports as Exports & { readonly memory: WebAssembly.Memory };
}
