import { refuse } from '../errors.ts';
import type { Feed, FeedOptions } from './feed.ts';
import { httpFeed } from './http.ts';
import { kafkaFeed } from './kafka/feed.ts';
import { stdinFeed } from './stdin.ts';
import { tcpFeed } from './tcp.ts';
import { udpFeed } from './udp.ts';
import { webSocketFeed } from './websocket.ts';

/** Checks a URL and its options, and connects to nothing yet. */
type Opener = (url: string, options: FeedOptions) => Feed | Promise<Feed>;

// One line a scheme.
const SCHEMES = new Map<string, Opener>([
  ['tcp', tcpFeed],
  ['udp', udpFeed],
  ['kafka', kafkaFeed],
  ['ws', webSocketFeed],
  ['wss', webSocketFeed],
  ['http', httpFeed],
  ['https', httpFeed],
]);

/** The longest that a timer can wait. */
const MAX_SECONDS = 24 * 24 * 3600;

export async function openFeed(url: string, options: FeedOptions): Promise<Feed> {
  const open = url === '-' ? stdinFeed : SCHEMES.get(/^(\w+):\/\//.exec(url)?.[1].toLowerCase() ?? '');
  if (!open) {
    const schemes = [...SCHEMES.keys()].map((scheme) => `${scheme}://`).join(', ');
    refuse(`A feed's URL starts with one of ${schemes}, or is - for stdin. For a file, use convert.`);
  }
  const { idleTimeout = 0, poll, subscribe } = options;
  if (!(idleTimeout >= 0 && idleTimeout <= MAX_SECONDS)) refuse('--idle-timeout takes a time from 0 to 24 days.');
  if (poll !== undefined && !(poll > 0 && poll <= MAX_SECONDS)) refuse('--poll takes a time above 0, up to 24 days.');
  if (poll !== undefined && open !== httpFeed) refuse('--poll goes with an http:// or https:// feed.');
  if (subscribe !== undefined && open !== webSocketFeed) refuse('--subscribe goes with a ws:// or wss:// feed.');
  return open(url, options);
}
