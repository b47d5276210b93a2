import { readdirSync } from 'node:fs';
import { FORMATS } from '../../src/formats/registry.ts';
import { fixture } from '../support/files.ts';
import { contract } from './contract.ts';

contract(
  FORMATS.flatMap(({ name: format }) =>
    readdirSync(fixture(format)).map((name) => ({ format, path: fixture(format, name) })),
  ),
);
