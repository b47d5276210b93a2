import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** Found by the package's own name, which works from the source, from `dist/` and from a bundle. */
export const MANIFEST = pathToFileURL(createRequire(import.meta.url).resolve('wakeline/package.json'));

/** A file in `dist/`. Workers and kernels always come from there, also when the tests import the source. */
export const builtFile = (name: string): URL => new URL(`dist/${name}`, MANIFEST);
