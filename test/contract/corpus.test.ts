import { describe } from 'vitest';
import { CORPUS, corpusFiles } from '../support/files.ts';
import { contract } from './contract.ts';

const inputs = [
  ...corpusFiles('ais').map((path) => ({ format: 'ais', path })),
  ...corpusFiles('adsb').map((path) => ({ format: path.endsWith('.sbs') ? 'sbs' : 'modes', path })),
  ...corpusFiles('f1', /^f1-/).map((path) => ({ format: 'f1', path })),
];

describe.skipIf(!CORPUS)('recorded files', () => contract(inputs, { verify: 'deep' }));
