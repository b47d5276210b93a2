import type { Progress, ShapeOptions, WriteOptions } from '../convert/options.ts';
import type { FeedOptions } from '../feeds/feed.ts';
import type { SelectOptions } from '../filters/options.ts';
import type { Counts } from '../formats/counts.ts';
import type { DecodeOptions } from '../formats/format.ts';
import type { S3Options } from '../io/s3-options.ts';
import type { CaptureEvent } from '../recording/monitor.ts';

/** What Kafka messages look like, and how they get there. */
export interface SendOptions {
  /** `raw`, the default, sends each message's original records. `json` sends each decoded row. */
  readonly as?: 'raw' | 'json';
  /** A file that gives topics other names, a pair a line. */
  readonly topics?: string;
  /** Send the records that gave no row too. Default: true, unless `table` is given. */
  readonly sendRejects?: boolean;
  /** A client properties file, for TLS, SASL and any other setting of librdkafka. */
  readonly kafkaConfig?: string;
  /** A properties file for sending alone, where the feed comes from another cluster. Default: `kafkaConfig`. */
  readonly publishConfig?: string;
}

/** What became of the records, and what the brokers have acknowledged. */
export interface PublishSummary extends Counts {
  messages: number;
  /** Acknowledged messages by topic. */
  topics: Record<string, number>;
  /** Messages that were skipped because they are above the client's size limit, `message.max.bytes`. */
  tooLarge: number;
  seconds: number;
}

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
  /** For a live feed, aborting is the normal way to end, and the call resolves. For files, the call rejects. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /**
   * Called when a feed connects or disconnects, and for faults that do not end the run, such as a broker that is down.
   */
  readonly onEvent?: (event: CaptureEvent) => void;
}
