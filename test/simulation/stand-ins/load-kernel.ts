/** The simulation's format and encoder are plain TypeScript, so it needs nothing of the build. */
export function loadKernel(name: string): never {
  throw new Error(`The simulation has no kernel "${name}"`);
}

export { loadKernel as instantiateKernel };
