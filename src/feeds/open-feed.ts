import { WakelineError } from '../errors.ts';
import type { Feed, FeedOptions } from './feed.ts';
import { kafkaFeed } from './kafka/feed.ts';
import { tcpFeed } from './tcp.ts';
import { udpFeed } from './udp.ts';

/** Checks a URL and its options, and connects to nothing yet. */
type Opener = (url: string, options: FeedOptions) => Feed | Promise<Feed>;

// One line a scheme.
const SCHEMES = new Map<string, Opener>([
  ['tcp', tcpFeed],
  ['udp', udpFeed],
  ['kafka', kafkaFeed],
]);

export async function openFeed(url: string, options: FeedOptions): Promise<Feed> {
  const open = SCHEMES.get(/^(\w+):\/\//.exec(url)?.[1].toLowerCase() ?? '');
  if (open) return open(url, options);
  const schemes = [...SCHEMES.keys()].map((scheme) => `${scheme}://`).join(', ');
  throw new WakelineError('usage', `A feed's URL starts with one of ${schemes}. For a file, use convert.`);
}
