/** The contract on one small file. The slow tests beside this one hold every fixture and every recording to it. */
import { fixture } from '../support/files.ts';
import { contract } from './contract.ts';

contract([{ format: 'ais', path: fixture('ais', 'every-shape.nmea') }]);
