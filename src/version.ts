import { readFileSync } from 'node:fs';
import { MANIFEST } from './built.ts';

const manifest: { version: string; description: string } = JSON.parse(readFileSync(MANIFEST, 'utf8'));

export const { version: VERSION, description: DESCRIPTION } = manifest;
