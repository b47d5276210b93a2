import { WakelineError } from '../errors.ts';
import type { DecodeOptions } from '../formats/format.ts';
import { findInputs } from '../io/find-inputs.ts';
import type { Progress, ShapeOptions } from '../pipeline/options.ts';
import { settingsOf } from '../pipeline/settings.ts';
import type { PublishSummary, SendOptions } from './options.ts';
import { publishFiles } from './publish-files.ts';
import { openPublisher } from './publisher.ts';

export interface PublishOptions
  extends SendOptions,
    DecodeOptions,
    Pick<ShapeOptions, 'format' | 'source' | 'table' | 'raw'> {
  /** Files, folders, globs, archives, `s3://` URLs, or `-` for stdin; or the URL of one live feed. */
  readonly inputs: readonly string[];
  /** `kafka://host:port/topic`. `{table}` or `{kind}` in the topic's name splits the messages over several. */
  readonly to: string;
  /** Stops a feed, which is its normal end. For files, the call then rejects. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Is told of faults that the run outlasts, such as a broker that is away. */
  readonly onWarning?: (message: string) => void;
}

/**
 * Sends raw records or decoded rows to Kafka, keyed by vehicle, and resolves when the brokers have acknowledged all of
 * them. It needs the package `@confluentinc/kafka-javascript`. It keeps no state, so a second call sends a file again.
 */
export async function publish(options: PublishOptions): Promise<PublishSummary> {
  const { inputs, to, signal, raw, as } = options;
  signal?.throwIfAborted();
  if (inputs.length === 0) throw new WakelineError('usage', 'Name at least one input.');
  if (raw === false && as !== 'json') throw new WakelineError('usage', '--no-raw goes with --as json.');
  settingsOf(options, 'stream');
  const files = await findInputs(inputs);
  const publisher = await openPublisher(to, options);
  publisher.sender.connection.onWarning = (words) => options.onWarning?.(words);
  try {
    return await publishFiles(files, publisher, options);
  } finally {
    await publisher.sender.close();
  }
}
