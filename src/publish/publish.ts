import type { Progress, ShapeOptions, WriteOptions } from '../convert/options.ts';
import { settingsOf } from '../convert/settings.ts';
import { checkInputs } from '../convert/validate-options.ts';
import { WakelineError } from '../errors.ts';
import type { FeedOptions } from '../feeds/feed.ts';
import type { SelectOptions } from '../filters/options.ts';
import type { DecodeOptions } from '../formats/format.ts';
import { findInputs } from '../io/find-inputs.ts';
import { isS3 } from '../io/names.ts';
import type { S3Options } from '../io/s3-options.ts';
import { occasional } from '../occasional.ts';
import type { CaptureEvent } from '../recording/monitor.ts';
import type { PublishSummary, SendOptions } from './options.ts';
import { publishFeed } from './publish-feed.ts';
import { publishFiles } from './publish-files.ts';
import { openPublisher } from './publisher.ts';

/** What `publish` sends, and where to. */
export interface PublishOptions
  extends S3Options,
    SendOptions,
    FeedOptions,
    DecodeOptions,
    SelectOptions,
    Pick<WriteOptions, 'threads'>,
    Pick<ShapeOptions, 'format' | 'source' | 'table' | 'raw'> {
  /** Files, folders, globs, archives, `s3://` URLs, or `-` for stdin; or the URL of one live feed. */
  readonly inputs: readonly string[];
  /** `kafka://host:port/topic`. `{table}` or `{kind}` in the topic's name splits the messages over several. */
  readonly to: string;
  /** Stops a feed, which is its normal end. For files, the call then rejects. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Is told of a feed's connections, and of faults that the run outlasts, such as a broker that is away. */
  readonly onEvent?: (event: CaptureEvent) => void;
}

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
  if (raw === false && as !== 'json') throw new WakelineError('usage', '--no-raw goes with --as json.');
  // The offsets that come with `raw` put the messages in order, so even --no-raw needs them.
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
  publisher.sender.connection.onWarning = occasional((message) => options.onEvent?.({ level: 'warning', message }));
  try {
    return await publishFiles(files, publisher, settings, options);
  } finally {
    await publisher.sender.close();
  }
}
