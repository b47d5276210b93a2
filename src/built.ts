import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** The URL of our package.json. It is resolved by the package's name, so it is found from src/, dist/ or a bundle. */
export const MANIFEST = pathToFileURL(createRequire(import.meta.url).resolve('wakeline/package.json'));

/** A file in `dist/`. Workers and kernels always come from there, also when the tests import the source. */
export const builtFile = (name: string): URL => new URL(`dist/${name}`, MANIFEST);
