import { createRequire } from 'node:module';

const manifest: { version: string; description: string } = createRequire(import.meta.url)('../package.json');

export const { version: VERSION, description: DESCRIPTION } = manifest;
