import { describe } from 'vitest';
import { CORPUS, corpusFiles } from '../support/files.ts';
import { contract } from './contract.ts';

const inputs = [
  ...corpusFiles('ais').map((path) => ({ format: 'ais', path })),
  ...corpusFiles('adsb').map((path) => ({ format: path.endsWith('.sbs') ? 'sbs' : 'modes', path })),
  // The .jsonl files beside these are another parser's results.
  ...corpusFiles('f1', /\.pcap$/).map((path) => ({ format: 'f1', path })),
];

describe.skipIf(!CORPUS)('recorded files', () => contract(inputs, { verify: 'deep' }));
