/** Runs rolldown.config.js. Rolldown's own command lists every chunk on stdout, which spoils `npm pack --json`. */
import { build } from 'rolldown';
import config from '../rolldown.config.js';

await build(config);
