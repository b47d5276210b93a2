/** `capture --publish`. The recording comes first, so nothing that Kafka does can stop it or hold it up. */

import { messageOf } from '../errors.ts';
import { Relay } from '../publish/relay.ts';
import { throttleWarnings } from '../throttle-warnings.ts';
import type { CaptureOptions } from './options.ts';
import type { Tap } from './tap.ts';

/** The most bytes of the feed that wait in memory for a broker. Past this, the oldest are dropped. */
const BACKLOG_BYTES = 64 * 2 ** 20;

const DATASET_HAS_IT = 'The capture itself has lost nothing.';

export async function kafkaTap(
  url: string,
  feedName: string,
  options: CaptureOptions,
  log: (warning: string) => void,
): Promise<Tap> {
  const warn = throttleWarnings((message) => log(`Publishing: ${message}`));
  const relay = await Relay.open(url, feedName, options, {
    warn,
    refused: ({ message }) => warn(message),
  });
  let dropped = 0;
  relay.signal.addEventListener('abort', () => warn(messageOf(relay.signal.reason)));
  relay.start();
  return {
    follow(writes) {
      for (const written of writes) relay.add(written);
      const more = relay.trim(BACKLOG_BYTES);
      dropped += more;
      if (more > 0) warn(`Kafka is too far behind, so ${dropped} bytes of the feed were skipped. ${DATASET_HAS_IT}`);
    },
    async close() {
      await relay.close();
      const { tooLarge } = relay.summary;
      const unsent = dropped + relay.backlog;
      if (unsent > 0) warn(`About ${unsent} bytes of the feed did not reach Kafka. ${DATASET_HAS_IT}`);
      if (tooLarge > 0) warn(`${tooLarge} messages were above the size limit. ${DATASET_HAS_IT}`);
    },
  };
}
