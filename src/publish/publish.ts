import { settingsOf } from '../convert/settings.ts';
import { checkInputs } from '../convert/validate-options.ts';
import { WakelineError } from '../errors.ts';
import { findInputs } from '../io/find-inputs.ts';
import { isS3 } from '../io/names.ts';
import { throttleWarnings } from '../throttle-warnings.ts';
import type { PublishOptions, PublishSummary } from './options.ts';
import { publishFeed } from './publish-feed.ts';
import { publishFiles } from './publish-files.ts';
import { openPublisher } from './publisher.ts';

const FILTERS = ['from', 'until', 'bbox', 'ids', 'types', 'dedupe'] as const;

const isFeed = (input: string): boolean => /^\w{2,}:\/\//.test(input) && !isS3(input);

/**
 * Sends raw records or decoded rows to Kafka, keyed by vehicle, and resolves when the brokers have acknowledged all of
 * them. It needs the package `@confluentinc/kafka-javascript`. It keeps no state, so a second call sends a file again.
 */
export async function publish(options: PublishOptions): Promise<PublishSummary> {
  const { inputs, to, signal, raw, as } = options;
  signal?.throwIfAborted();
  checkInputs(inputs);
  if (raw === false && as !== 'json')
    throw new WakelineError('usage', '--no-raw goes with --as json. Add that, or leave out --no-raw.');
  // Always decode with `raw`, even for --no-raw. It adds the input offsets, by which the messages are put in order.
  const settings = settingsOf({ ...options, raw: true, geometry: undefined, h3: undefined }, 'messages');
  if (inputs.some(isFeed)) {
    if (inputs.length > 1) throw new WakelineError('usage', 'A live feed never ends, so it must be the only input.');
    const filter = FILTERS.find((name) => options[name] !== undefined);
    if (filter) throw new WakelineError('usage', `--${filter} goes with files. A live feed is published whole.`);
    return publishFeed(inputs[0], options);
  }
  if (options.poll !== undefined || options.subscribe !== undefined) {
    throw new WakelineError('usage', '--poll and --subscribe go with the URL of a live feed.');
  }
  const files = await findInputs(inputs, { signal: options.signal });
  const publisher = await openPublisher(to, options);
  publisher.sender.connection.onWarning = throttleWarnings((message) =>
    options.onEvent?.({ level: 'warning', message }),
  );
  try {
    return await publishFiles(files, publisher, settings, options);
  } finally {
    await publisher.sender.close();
  }
}
