import type { Command } from 'commander';
import { seconds } from './parse.ts';

/** How `capture` and `publish` read a live feed. */
export function addFeedOptions(command: Command): void {
  command
    .optionsGroup('Live feeds:')
    .option('--idle-timeout <time>', 'connect again after this much silence; 0 never does (default: 2m)', seconds)
    .option('--subscribe <file>', 'WebSocket: send this file on each connection, such as a key and an area')
    .option('--poll <time>', 'HTTP: ask for a document this often, and take what is new in it', seconds);
}
