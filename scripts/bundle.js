/** Runs rolldown.config.js. Rolldown's own command lists every chunk on stdout, which spoils `npm pack --json`. */
import { chmodSync } from 'node:fs';
import { build } from 'rolldown';
import config from '../rolldown.config.js';

await build(config);
// npm makes the command executable only when it first links it, so `npx wakeline` would fail once dist/ is made anew.
chmodSync(new URL('../dist/cli/main.js', import.meta.url), 0o755);
